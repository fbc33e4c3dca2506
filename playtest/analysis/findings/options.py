"""Faults in the options: a kind of move that is dead, overlooked or dominant."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan
from typing import Any

import numpy as np

from ...api.match import Match
from ...core.chance.chance import Chance
from ...core.language import Term, tr, translatable, word
from ...core.statistics import intervals
from ...core.statistics.intervals import Difference
from ..charts import answer_charts
from ..charts.spec import Spec
from ..denials import is_the_only_way_to_score
from ..restrict import RARE_USE
from .probe import Evidence, Probe, span

DOMINANT_USE, DOMINANT_OFFER = 0.8, 0.5
MATTERS = 0.05  # a change in one seat's wins


def _in_wins(change: Difference) -> str:
    low, high = change.interval()
    return tr("{value:+.1%} ({low:+.1%} to {high:+.1%})", value=change.value, low=low, high=high)


def _use_chart(games: Evidence) -> Spec:
    rows = [
        {"label": word(kind, "move"), **UnusedOption(kind).estimate(games)._asdict()}
        for kind in games.kinds
    ]
    title = {"text": tr("Players who choose it, of those who can"), "subtitle": tr("95% intervals")}
    return answer_charts.spans(rows, title, None, percent=True)


@dataclass
class UnusedOption(Probe):
    """A kind of move that hardly anyone chooses. Making a seat use it tells whose fault that is."""

    move: str

    def sample(self, games: Evidence) -> Any:
        offered = (games.counts(f"offered_{self.move}") > 0).sum(axis=1)
        chosen = (games.counts(f"preferred_{self.move}") > 0).sum(axis=1)
        return np.where(offered, chosen / np.maximum(1, offered), nan)

    def found(self, games: Evidence, alpha: float) -> bool:
        return self.estimate(games).value < RARE_USE and self.verdict(games) == self.kind

    def gains(self, games: Evidence) -> dict[str, Difference]:
        return {how: run.cost for how, run in games.made_to_use(self.move).items()}

    def verdict(self, games: Evidence) -> str:
        gains = self.gains(games).values()
        if any(gain.interval(intervals.ALPHA / len(gains))[0] > 0 for gain in gains):
            return OverlookedOption.kind
        useless = all(gain.interval()[1] < MATTERS for gain in gains)
        return DeadOption.kind if useless else UntestedOption.kind

    def weight(self, games: Evidence) -> float:
        return 1 / (2 * len(games.kinds))

    def figures(self, games: Evidence) -> str:
        use = self.estimate(games)
        return tr(
            "{value:.0%} of the players who can choose it ever do ({span}, over "
            "{games:,} games). Making one seat use it {effect}.",
            value=use.value,
            span=span(use),
            games=use.games,
            effect=self._when_made_to(games),
        )

    def _when_made_to(self, games: Evidence) -> str:
        (once, first), (often, second) = self.gains(games).items()
        said = tr("{once} changes its wins by {change}", once=Term(once), change=_in_wins(first))
        return (
            said
            if first == second
            else tr(
                "{said}; {often}, by {change}",
                said=said,
                often=Term(often),
                change=_in_wins(second),
            )
        )

    def seconded(self, games: Evidence) -> str:
        if self.move not in games.kinds:
            return tr(": it never had that choice")
        use = self.estimate(games).value
        return tr(
            ": {use:.0%} of its players choose it, and using it {effect}",
            use=use,
            effect=self._when_made_to(games),
        )

    def chart(self, games: Evidence) -> Spec:
        return _use_chart(games)

    def example(self, games: Evidence) -> Match:
        passed = games.counts(f"offered_{self.move}") * (
            games.counts(f"preferred_{self.move}") == 0
        )
        return games.frames.match(int(passed.sum(axis=1).argmax()))


class DeadOption(UnusedOption):
    kind = translatable("dead option")

    def found(self, games: Evidence, alpha: float) -> bool:
        return self.estimate(games, alpha).high < RARE_USE and super().found(games, alpha)

    def confirmed(self, games: Evidence) -> bool:
        """A looser player may well use it. Then it is dead if they lose nothing without it."""
        if self.move not in games.kinds or self.verdict(games) != self.kind:
            return False
        unused = self.estimate(games).high < RARE_USE
        return unused or games.cost_of(self.move).interval()[0] > -MATTERS

    def sentence(self, games: Evidence) -> str:
        return tr(
            '"{move}" is a dead option: {figures}',
            move=word(self.move, "move"),
            figures=self.figures(games),
        )

    def seconded(self, games: Evidence) -> str:
        said = super().seconded(games)
        if self.move in games.kinds and self.estimate(games).high >= RARE_USE:
            said += tr("; never using it, by {change}", change=_in_wins(games.cost_of(self.move)))
        return said


class OverlookedOption(UnusedOption):
    kind = translatable("overlooked option")

    def confirmed(self, games: Evidence) -> bool:
        """A looser player may stumble on it often, and still gain by being made to use it."""
        return self.move in games.kinds and self.verdict(games) == self.kind

    def weight(self, games: Evidence) -> float:
        return max(gain.value for gain in self.gains(games).values()) * games.frames.game.seats

    def sentence(self, games: Evidence) -> str:
        return tr(
            '"{move}" helps, but {bots} overlooks it: {figures} People who find it will '
            "play another game than these figures show.",
            move=word(self.move, "move"),
            bots=Term(games.frames.bots[0]),
            figures=self.figures(games),
        )


class UntestedOption(UnusedOption):
    kind = translatable("untested option")

    def sentence(self, games: Evidence) -> str:
        return tr(
            '"{move}" is untested: {figures} More games would settle that.',
            move=word(self.move, "move"),
            figures=self.figures(games),
        )


@dataclass
class DominantOption(Probe):
    move: str
    kind = translatable("dominant option")

    def sample(self, games: Evidence) -> Any:
        offered = games.counts(f"offered_{self.move}").sum(axis=1)
        chosen = games.counts(f"preferred_{self.move}").sum(axis=1)
        return np.where(offered, chosen / np.maximum(1, offered), nan)

    def _others(self, games: Evidence) -> list[str]:
        return [kind for kind in games.kinds if kind != self.move]

    def found(self, games: Evidence, alpha: float) -> bool:
        contested = sum(games.counts(f"preferred_{kind}").sum() for kind in games.kinds)
        common = games.counts(f"offered_{self.move}").sum() >= DOMINANT_OFFER * contested
        if not (common and self.estimate(games, alpha).low > DOMINANT_USE):
            return False
        needed = games.cost_of(self.move).interval(alpha)[1] < -MATTERS
        if not needed or self._is_the_only_way_to_score(games):
            return False
        return games.cost_of(*self._others(games)).interval()[0] > -MATTERS

    def _is_the_only_way_to_score(self, games: Evidence) -> bool:
        rules = games.frames.game.rules
        start = np.mean(rules.scores(rules.setup(Chance())))
        free, denied = (each.mean() - start for each in games.without(self.move).own("score"))
        return is_the_only_way_to_score(float(free), float(denied))

    def doubt(self, games: Evidence, checks: Evidence) -> str:
        runs = [each.without(self.move) for each in (games, checks)]
        if all(run.is_a_large_loss and not run.has_adapted for run in runs):
            return tr("That is unclear, since neither player can learn to do without it.")
        return ""

    def weight(self, games: Evidence) -> float:
        return -games.cost_of(self.move).value * games.frames.game.seats

    def sentence(self, games: Evidence) -> str:
        use = self.estimate(games)
        return tr(
            '"{move}" is dominant: players choose it {value:.0%} of the time that they '
            "can ({span}). Forbidding it to one seat changes that seat's wins by "
            "{change}; playing nothing else, by {alone}.",
            move=word(self.move, "move"),
            value=use.value,
            span=span(use),
            change=_in_wins(games.cost_of(self.move)),
            alone=_in_wins(games.cost_of(*self._others(games))),
        )

    def chart(self, games: Evidence) -> Spec:
        changes = {
            tr("never {move}", move=word(self.move, "move")): games.cost_of(self.move),
            tr("always {move}", move=word(self.move, "move")): games.cost_of(*self._others(games)),
        }
        rows = [
            {"label": label, "value": each.value, "low": each.interval()[0]}
            | {"high": each.interval()[1]}
            for label, each in changes.items()
        ]
        title = {"text": tr("One seat restricted"), "subtitle": tr("95% intervals")}
        return answer_charts.spans(rows, title, tr("change in wins"), percent=True, line=0)

    def example(self, games: Evidence) -> Match:
        run = games.without(self.move)
        return run.free.match(run.telling_game)
