"""A bot's move at a table, and its reasons."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from math import inf
from typing import TYPE_CHECKING

from ...core.bot import Memories, Reason, luck_with, seated
from ...core.errors import IllegalMove
from ...core.language import tr
from ...core.move import Move
from ...core.play.playout import Playout
from ..players import Player
from .steps import Key

if TYPE_CHECKING:
    import pandas as pd

SHOWN = 6  # moves, in a notebook and in the Workbench


@dataclass(frozen=True, repr=False)
class Explanation:
    """`move` is the bot's choice, and `table` its value and its reason for each move."""

    bot: str
    move: Move
    reasons: tuple[Reason, ...]  # the chosen move first, then by value
    forced: bool

    @property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        rows = [(str(each.move), each.value, each.why) for each in self.reasons]
        return pd.DataFrame(rows, columns=["move", "value", "why"]).set_index("move")

    def __str__(self) -> str:
        return with_its_reason(self, tr("{bot} would play {move}.", bot=self.bot, move=self.move))

    def __repr__(self) -> str:
        return f"<Explanation: {self}>"

    def rows_html(self) -> str:
        rows = "".join(
            f"<tr><td><code>{escape(str(each.move))}</code></td>"
            f"<td>{'' if each.value is None else f'{each.value:.2f}'}</td>"
            f'<td style="text-align:left">{escape(each.why)}</td></tr>'
            for each in self.reasons[:SHOWN]
        )
        return f"<table>{rows}</table>" if len(self.reasons) > 1 else ""

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self))}</p>{self.rows_html()}"


def with_its_reason(found: Explanation, said: str) -> str:
    why = next((each.why for each in found.reasons if each.move == found.move), "")
    why = tr("It is the only legal move") if found.forced else why
    return f"{said} {why}." if why else said


def choice(table: Playout, key: Key, chooser: Player, memories: Memories | None = None) -> Move:
    """With no `memories`, the bot comes fresh to the table."""
    if table.result is not None:
        raise IllegalMove(tr("The game is over: there is no move to play."))
    luck = luck_with({} if memories is None else memories, *key)
    return table.ask(chooser.bot, type(chooser.bot).looks, luck)


def explain(
    table: Playout, key: Key, chooser: Player, memories: Memories | None = None
) -> Explanation:
    memories = {} if memories is None else memories
    move, luck = choice(table, key, chooser, memories), luck_with(memories, *key)
    moves, reasons = table.legal(), []
    if len(moves) > 1:
        table.prepare(luck)
        seen = table.rules.observe(table.state, table.seat)
        bot = seated(chooser.bot, table.seat, memories)
        reasons = list(bot.reasons(table.rules, seen, moves.copy(), luck))
    reasons.sort(key=lambda each: (each.move != move, inf if each.value is None else -each.value))
    return Explanation(chooser.name, move, tuple(reasons), len(moves) == 1)
