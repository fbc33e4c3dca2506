"""A scripted demonstration: captions, moves and forced dice, one cue at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ...api.arguments import whole
from ...api.match import Match
from ...api.match.steps import Step
from ...core.errors import IllegalMove, ParameterError, PlaytestError, brief
from .model import Model, new_seed


@dataclass(frozen=True)
class Cue:
    """One step of `pt.Workbench(game, script=[...])`, and the caption to show after it.

    It changes `rules`, plays the move or moves in `play`, then lets greedy play `until_round`
    begins. `outcomes` forces the dice and draws of `play`, in order.
    """

    caption: str
    play: str | Sequence[str] = ()
    _: KW_ONLY
    outcomes: Sequence[Any] = ()
    rules: Mapping[str, Any] | None = None
    until_round: int = 0


def _perform(cue: Cue, match: Match) -> None:
    if cue.rules:
        match.retune(**cue.rules)
    forced = list(cue.outcomes)
    for move in [cue.play] if isinstance(cue.play, str) else cue.play:
        taken = match.timeline.outcomes_taken(move) if forced else 0
        match.play(move, outcomes=forced[:taken])
        del forced[:taken]
    if forced:
        raise IllegalMove(f"Its moves leave these outcomes unused: {brief(forced)}.")
    last = whole("until_round", cue.until_round, 0, 10_000)
    while not match.is_over and match.round < last:
        match.step()


class Script:
    """The class may play on from any cue. The next one takes the table back to where it was."""

    def __init__(self, model: Model, cues: Iterable[Cue | str]) -> None:
        if isinstance(cues, str) or not isinstance(cues, Iterable):
            raise ParameterError(f"script is a list of pt.Cue, not {brief(cues)}.")
        self.cues = [Cue(cue) if isinstance(cue, str) else cue for cue in cues]
        if not self.cues or not all(isinstance(cue, Cue) for cue in self.cues):
            raise ParameterError("script is a list of at least one pt.Cue or caption.")
        self._model, self._match, self.at = model, model.session.match, 0
        # Any bots think now, once. In class each cue only repeats the steps that it made here.
        rehearsal, self._steps = self._match.branch(), list[list[Step]]()
        for number, cue in enumerate(self.cues, 1):
            before = len(rehearsal.timeline.past())
            try:
                _perform(cue, rehearsal)
            except PlaytestError as error:
                raise ParameterError(f"Cue {number} of the script: {error}") from None
            self._steps.append(rehearsal.timeline.past()[before:])
        self._places = [self._match.timeline.at]  # before each cue so far
        self.go(0)

    @property
    def is_on_the_table(self) -> bool:
        return self._model.session.match is self._match

    def new_game(self) -> None:
        """Under the rules that the script began with, whatever its cues have changed since."""
        cued = {name.partition(".")[0] for cue in self.cues for name in cue.rules or ()}
        now, first = self._model.game, self._match.timeline[self._places[0]].game
        wanted = now.variant({n: v for n, v in first.differences(now).items() if n in cued})
        self._model.put_on_table(Match(wanted, new_seed()))
        self._model.session.begin()

    def go(self, number: int) -> None:
        self._model.put_on_table(self._match)
        timeline = self._match.timeline
        timeline.return_to(self._places[number])
        for step in self._steps[number]:
            timeline.repeat(step)
        self._places[number + 1 :] = [timeline.at]
        self.at = number
