"""A scripted demonstration: captions, moves and forced dice, one cue at a time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any

import ipywidgets as w

from ...api.arguments import whole
from ...api.match import Match
from ...core.errors import IllegalMove, ParameterError, PlaytestError, brief
from ...core.language import tr
from ..panels.panel import Panel, row, styled
from ..transport import Transport
from .model import Model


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

    def _perform(self, match: Match) -> None:
        if self.rules:
            match.retune(**self.rules)
        forced = list(self.outcomes)
        for move in [self.play] if isinstance(self.play, str) else self.play:
            taken = match._outcomes_taken(move) if forced else 0
            match.play(move, outcomes=forced[:taken])
            del forced[:taken]
        if forced:
            raise IllegalMove(f"Its moves leave these outcomes unused: {brief(forced)}.")
        last = whole("until_round", self.until_round, 0, 10_000)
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
        rehearsal = model.match.branch()
        for number, cue in enumerate(self.cues, 1):
            try:
                cue._perform(rehearsal)
            except PlaytestError as error:
                raise ParameterError(f"Cue {number} of the script: {error}") from None
        self._model, self._match, self.at = model, model.match, 0
        self._places = [model.match._timeline.at]  # before each cue so far
        self.go(0)

    def go(self, number: int) -> None:
        self._model.put_on_table(self._match)
        self._model.forget_last_change()
        timeline = self._match._timeline
        timeline.follow(self._places[number])
        self.cues[number]._perform(self._match)
        self._places[number + 1 :] = [timeline.at]
        self.at = number


class ScriptPanel(Panel):
    def __init__(self, model: Model, transport: Transport, script: Script) -> None:
        super().__init__(model)
        self._script, self._transport = script, transport
        self._caption = styled(w.HTML(), "caption")
        self._back = self.button("‹ " + tr("Back"), "", lambda: self._step(-1))
        self._next = self.button(tr("Next") + " ›", "", lambda: self._step(1))
        self._count = w.Label()
        self.widget = styled(row(self._caption, self._count, self._back, self._next), "script")

    def _step(self, by: int) -> None:
        self._transport.stop()
        self._script.go(max(0, min(len(self._script.cues) - 1, self._script.at + by)))

    def refresh(self) -> None:
        at, cues = self._script.at, self._script.cues
        self._caption.value = f'<div role="status">{escape(str(cues[at].caption))}</div>'
        self._count.value = f"{at + 1} / {len(cues)}"
        self._back.disabled, self._next.disabled = at == 0, at == len(cues) - 1
