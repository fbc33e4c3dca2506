"""From a sheet to its plays: the rows that count, and which of the two forms it has."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isclose, isnan
from typing import Any

from ....api.game import Game
from ....content.cells import decimal_mark
from ....content.notices import note, some
from ....content.readers.files import NumberedRows
from ....content.readers.headings import heading
from ....content.readers.rows import read_rows
from ....content.readers.slips import without_asides
from ....core.errors import ContentError, brief
from ....core.language import tr
from ..numbers import number_or_nan
from ..play import MOST_SEATS, Found
from . import by_play, by_player
from .columns import NO, TICKS, YES, Column, columns_of, is_a_heading, meaning
from .lengths import Lengths, are_times_of_day
from .scoring import opinions_in, play_of

TOTALS = ("total", "totals", "totaux", "mean", "average", "moyenne", "sum", "somme")
TITLE_ROWS = 20


def from_sheet(source: Any, game: Game, name: str | None) -> Found:
    title, rows = read_rows(source, "plays")
    if not rows:
        raise ContentError(tr("{title} is empty.", title=title))
    known = [(sum(map(is_a_heading, cells)), sum(map(bool, cells)) > 1) for _, cells in rows]
    top = known.index(max(known[:TITLE_ROWS]))
    headings, own = rows[top][1], _own_columns(game)
    rows = without_asides(title, headings, rows[top + 1 :], range(len(headings)))
    rows = _without_totals(headings, _with_plain_numbers(rows))
    rows = _of_this_game(title, headings, rows, game, name)
    columns = columns_of(headings, [cells for _, cells in rows], own)
    _settle_times(title, columns)
    _settle_results(columns)
    form = by_player if _has_a_row_for_each_player(columns, game) else by_play
    plays = form.plays_in(title, columns, [number for number, _ in rows], game)
    if unused := [column.title for column in columns if not column.meaning]:
        note(tr("{title}: these columns are not used: {unused}.", title=title, unused=some(unused)))
    found, counts = Found(), list(dict.fromkeys(own.values()))
    lengths = Lengths([entry.minutes for play in plays for entry in play])
    for entries in filter(None, plays):
        where = tr("{title}, row {row}", title=title, row=entries[0].row)
        try:
            found.plays.append(play_of(where, entries, counts, lengths, game))
        except ContentError as error:
            found.skip(where, error, opinions_in(where, entries))
    return found


def _own_columns(game: Game) -> dict[str, str]:
    """A sheet may also have columns of `results.games`, by name or by label."""
    kind = game.rules_class
    names = [*kind.counts, *kind.own_metrics, *(f"points_{each}" for each in kind.sources)]
    labels = {heading(label): name for name, label in kind.own_metrics.items()}
    found = labels | {heading(name): name for name in names}
    return {word: name for word, name in found.items() if not is_a_heading(word)}


def _with_plain_numbers(rows: NumberedRows) -> NumberedRows:
    """`1.2E+01` is 12. Among decimal commas, `1.250` is as doubtful as `1,250` is anywhere."""
    has_commas = any(decimal_mark(cell) == "," for _, cells in rows for cell in cells)

    def plain(cell: str) -> str:
        if has_commas and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", cell):
            return cell.replace(".", ",")
        return f"{float(cell):.15g}" if re.fullmatch(r"-?\d(\.\d+)?[eE][-+]\d\d", cell) else cell

    return [(number, list(map(plain, cells))) for number, cells in rows]


def _without_totals(headings: list[str], rows: NumberedRows) -> NumberedRows:
    """Among the players' names, `Sum` is one more, unless it always adds up the rows above it."""
    columns = columns_of(headings, [cells for _, cells in rows], {})
    labels = [heading(next(filter(None, cells), "")) for _, cells in rows]
    totals = {at for at, label in enumerate(labels) if label in TOTALS}
    for names in meaning(columns, "player")[:1]:
        scores = meaning(columns, "score", "total")
        for word in TOTALS:
            own = {at for at, cell in enumerate(names.cells) if heading(cell) == word}
            adds_up = all(any(_is_a_total(each.cells, at) for each in scores) for at in own)
            totals = totals | own if adds_up else totals - own
    return [row for at, row in enumerate(rows) if at not in totals]


def _is_a_total(cells: Sequence[str], at: int) -> bool:
    """The sum or the mean of a play's rows, or of all that are above."""
    total, above = number_or_nan(cells[at]), [number_or_nan(cell) for cell in cells[:at]]
    above = [each for each in above if not isnan(each)]
    counts = [count for count in (*range(2, MOST_SEATS), len(above)) if 2 <= count <= len(above)]
    return isnan(total) or any(
        isclose(total, sum(above[-count:]) / by, abs_tol=0.05)
        for count in counts
        for by in (1, count)
    )


def _of_this_game(
    title: str, headings: list[str], rows: NumberedRows, game: Game, name: str | None
) -> NumberedRows:
    """The column `game` has either the names of games, or a number for each play."""
    columns = columns_of(headings, [cells for _, cells in rows], {})
    cells = next((column.cells for column in meaning(columns, "game")), [""] * len(rows))
    wanted = {heading(each) for each in ([name] if name else [game.name, game.title])}
    ours, above = [], ""
    for row, cell in zip(rows, cells, strict=True):
        if heading(above := cell or above) in wanted:
            ours.append(row)
    if ours and len(ours) < len(rows):
        note(
            tr(
                "{title}: {n:,} rows are of other games, and are left out.",
                title=title,
                n=len(rows) - len(ours),
            )
        )
    names = dict.fromkeys(filter(None, cells))
    are_numbers = any(re.search(r"\d", each) or len(each) < 3 for each in names)
    if not ours and names and (name or (len(names) > 1 and not are_numbers)):
        raise ContentError(
            tr(
                "{title} has plays of {names}. Say which with name=.",
                title=title,
                names=some(names),
            )
        )
    return ours or rows


def _settle_times(title: str, columns: list[Column]) -> None:
    for column in meaning(columns, "time"):
        column.meaning = "clock" if are_times_of_day(column.filled) else "minutes"
        if column.meaning == "clock":
            note(
                tr(
                    "{title}: {other_title} is taken for the time of day. If it is the "
                    'length, call it "minutes".',
                    title=title,
                    other_title=brief(column.title),
                )
            )


def _settle_results(columns: list[Column]) -> None:
    for column in meaning(columns, "result"):
        are_wins = {cell.casefold() for cell in column.filled} <= {*YES, *NO}
        column.meaning = "winner" if are_wins else ""
    for column in meaning(columns, "winner"):
        if column.filled and {cell.casefold() for cell in column.filled} <= set(TICKS):
            column.cells = [cell or "no" for cell in column.cells]  # a box that is not ticked


def _has_a_row_for_each_player(columns: list[Column], game: Game) -> bool:
    if not meaning(columns, "score", "total"):
        return False
    if meaning(columns, "player", "seat") or game.seats == 1:
        return True
    numbers = [column.cells for column in meaning(columns, "play", "game")]
    return bool(meaning(columns, "score")) and any(map(by_player.rows_share, numbers))
