"""What every analysis gives back: a table, a chart and a sentence."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

import pandas as pd

from ..api.game import Game
from ..core.errors import ParameterError
from ..core.language import figures, listed, tr, trn
from ..running.frames import Frames
from .chart import Chart
from .charts.spec import Spec


class Answer:
    """`table` has the numbers, `plot()` the chart, and `str()` the conclusion in words."""

    table: pd.DataFrame
    title: str

    def sentences(self) -> Sequence[str]:
        """The conclusion, a sentence at a time."""
        raise NotImplementedError

    def _spec(self) -> Spec:
        raise NotImplementedError

    def plot(self) -> Chart:
        """The chart."""
        return Chart(self._spec(), self.title)

    def to_dict(self) -> dict[str, Any]:
        """The sentences and the table's rows as JSON data."""
        return {"title": self.title, "text": str(self), "table": records(self.table)}

    def __str__(self) -> str:
        return " ".join(self.sentences())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}. {self}>"

    def _words_html(self) -> str:
        return f"<p><b>{escape(self.title)}</b><br>{escape(str(self))}</p>"

    def _repr_html_(self) -> str:
        return f"{self._words_html()}{self.plot()._repr_html_()}{table_html(self.table)}"


def list_html(found: Answer) -> str:
    """Its title, and each sentence on a line of its own."""
    lines = "".join(f"<li>{escape(sentence)}</li>" for sentence in found.sentences())
    return f"<p><b>{escape(found.title)}</b></p><ul>{lines}</ul>"


def number(value: float) -> str:
    return figures(f"{value:,.0f}" if abs(value) >= 1000 or value % 1 == 0 else f"{value:.3f}")


def table_html(table: pd.DataFrame) -> str:
    html = table.dropna(axis=1, how="all").to_html(border=0, na_rep="", float_format=number)
    return f'<div style="overflow-x:auto">{html}</div>'


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    if set(table.index.names) & set(table.columns):  # a parameter that is named like a metric
        table = table.rename_axis([f"set_{name}" for name in table.index.names])
    return json.loads(table.reset_index().to_json(orient="records", default_handler=str))


def changes(new: Game, old: Game) -> str:
    """How one game differs from another, as its settings are written."""
    parts = [new.name] if new.rules_class is not old.rules_class or new.name != old.name else []
    has_settings = old.params.declared() or old.materials.items
    return ", ".join(parts + (new.changes_from(old) if has_settings else new.changed()))


def kept(bots: Any) -> Any:
    """Bots that can be seated more than once, which those from a generator cannot."""
    return list(bots) if isinstance(bots, Iterator) else bots


def bots_of(frames: Frames) -> str:
    return "/".join(dict.fromkeys(frames.bots))


def who_played(runs: Iterable[Frames]) -> str:
    names = dict.fromkeys(tr(bots_of(frames)) for frames in runs)
    return tr("Played by {bots}.", bots=listed(names))


def at_each_count(game: Game, players: Any) -> dict[int | None, Game]:
    """The game for each number of players asked for. With `None`, the game as it is."""
    if players is None:
        return {None: game}
    if "players" not in game.params.declared():
        raise ParameterError(f'{game.name} has no parameter "players".')
    counts = (
        players if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    )
    games = [game.variant({"players": count}) for count in counts]
    if not games:
        raise ParameterError("players is a number of players, or a list of at least one.")
    return {each.params.players: each for each in games}


def with_count(count: int | None, sentence: str) -> str:
    if count is None:
        return sentence
    return trn(
        "With {n} player, {what}",
        "With {n} players, {what}",
        count,
        what=sentence[0].lower() + sentence[1:],
    )


def indexed(rows: list[dict[str, Any]], *keys: str) -> pd.DataFrame:
    """Indexed by `keys`, and by `players` first if several counts were asked for."""
    table = pd.DataFrame(rows)
    if "players" in table and table["players"].isna().all():
        table = table.drop(columns="players")
    return table.set_index(["players", *keys] if "players" in table else list(keys))
