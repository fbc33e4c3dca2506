"""A training's progress bar, with its learning curve at the end of the line."""

from __future__ import annotations

from collections.abc import Sequence

from ..api.game import Game
from ..core.language import tr
from ..running.limits import limits_here
from ..running.runner import Means, progress_bar
from .playing.history import Milestone

STEPS = "▁▂▃▄▅▆▇█"


class Progress:
    def __init__(self, game: Game, budget: int, means: Means, adapts: bool = False) -> None:
        self._budget, self._told = budget, means.told
        self._bar = progress_bar(budget, "decision", means.progress, limits_here())
        if self._bar is not None:
            self._bar.bar_format = "{l_bar}{bar}| " + tr("at most {remaining} left") + "{postfix}"
            doing = tr("Adapting to {game}" if adapts else "Learning {game}", game=game.title)
            self._bar.set_description_str(f"{doing} ", refresh=False)

    def reach(self, decisions: int) -> None:
        decisions = min(decisions, self._budget)
        if self._bar is not None:
            self._bar.update(decisions - self._bar.n)
        if self._told is not None:
            self._told(decisions / self._budget)

    def show(self, milestones: Sequence[Milestone]) -> None:
        if self._bar is not None:
            wins = [each.showing.win for each in milestones]
            curve = "".join(STEPS[min(len(STEPS) - 1, int(win * len(STEPS)))] for win in wins)
            rival = milestones[-1].showing.rival
            self._bar.set_postfix_str(f"{curve} {wins[-1]:.0%} against {rival}", refresh=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
