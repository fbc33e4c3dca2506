"""From a chart to one of its games, on the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...api.match import Match
from ...api.sides import is_contest
from ...core.errors import PlaytestError
from ...core.language import tr, translatable
from ...session.naming import settings_told
from ..model.commands import Message
from ..model.model import Model
from ..model.questions import Example
from ..parts import bare as w
from ..parts.common import offer, row, styled
from .panel import Panel

# By chart: the words, the metric, and which game by that metric.
OFFERED = {
    "curves": [
        (translatable("a typical game"), "score", "typical"),
        (translatable("the highest scores"), "score", "highest"),
        (translatable("the lowest scores"), "score", "lowest"),
        (translatable("the closest finish"), "margin", "lowest"),
        (translatable("the widest win"), "margin", "highest"),
        (translatable("the most lead changes"), "lead_changes", "highest"),
    ],
    "details": [
        (translatable("a game of typical length"), "rounds", "typical"),
        (translatable("the shortest game"), "rounds", "lowest"),
        (translatable("the longest game"), "rounds", "highest"),
        (translatable("the first player's best result"), "first_player_win", "highest"),
        (translatable("the last player's best result"), "last_player_win", "highest"),
    ],
}
OFFERED["own"] = [*OFFERED["curves"][:3], *OFFERED["details"][1:3]]


def choices(chart: str, model: Model) -> list[Example]:
    def finder(metric: str, which: str) -> Callable[[], Match]:
        def find() -> Match:
            with model.lock:
                results = model.simulation.current
            if results is None:
                raise PlaytestError(tr("No game has been played under these rules yet."))
            return results.example(metric, which)

        return find

    return [
        (tr(words), finder(metric, which))
        for words, metric, which in OFFERED[chart]
        if is_contest(model.game) or metric in ("score", "rounds")
    ]


class Examples(Panel):
    """A list of games and a button."""

    def __init__(self, model: Model, offered: Sequence[Example] = ()) -> None:
        super().__init__(model)
        self._list = w.Dropdown(description=tr("Example"))
        open = self.button(tr("Open game"), tr("Put this game on the table"), self._open)
        self.widget = styled(row(self._list, open), "examples")
        self.offer(offered)

    def offer(self, offered: Sequence[Example]) -> None:
        self._finders = dict(offered)
        chosen = self._list.value if self._list.value in self._finders else None
        options = [(settings_told(self.model.game, words), words) for words in self._finders]
        offer(self._list, options, chosen or next(iter(self._finders), None))

    def _open(self) -> None:
        """The bots play the game again, which takes as long as it did the first time."""
        self.session.advice.ask(self._finders[self._list.value], self._put_on_table)

    def _put_on_table(self, match: Match) -> None:
        self.model.put_on_table(match)
        said = tr(
            "Game {n} is on the table, at its end. The earlier match is kept, under Match.",
            n=match.index,
        )
        self.model.message = Message(said)
        self.model.bring_into_view("top")
