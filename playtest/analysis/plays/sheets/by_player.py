"""A sheet with a row for each player."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import isclose, isnan

from ....api.game import Game
from ....content.notices import some
from ....core.errors import ContentError
from ....core.language import tr
from ....core.rules import has_teams
from ..numbers import are_numbers, number_or_nan, ordinal
from ..play import loosely
from .columns import Column, Entry, entries_of, meaning
from .marks import marked
from .places import with_places

OF_A_PLAY = ("game", "play", "date", "clock")
TWO_PLAYS = 4  # the fewest rows that could be two plays


def plays_in(
    title: str, columns: list[Column], numbers: Sequence[int], game: Game
) -> list[list[Entry]]:
    _settle_score(title, columns)
    for column in meaning(columns, "number"):
        column.meaning = "play" if game.seats == 1 or rows_share(column.cells) else ""
    for column in meaning(columns, "seat"):  # an app writes 0 for all, and a person "North"
        if column.filled and len({ordinal(cell) for cell in column.filled} - {None}) < 2:
            column.meaning = ""
    for column in meaning(columns, "min"):
        column.meaning = "minutes"
    plays = [
        play
        for rows in _sharing(entries_of(columns, numbers))
        for play in _split(title, rows, game)
    ]
    plays.sort(key=lambda play: play[0].row)
    return with_places(title, plays, meaning(columns, "place"), game)


def _settle_score(title: str, columns: list[Column]) -> None:
    """A total is the score if it is the only one, or adds up the parts that are beside it."""
    scores = meaning(columns, "score")
    parts = [c for c in columns if c.meaning in ("", "score") and are_numbers(c.cells)]
    parts += [column for column in columns if column.meaning.startswith("points_")]
    totals = [c for c in meaning(columns, "total") if not scores or _adds_up(c, parts)]
    best = totals or [column for column in scores if "score" in column.word][:1] or scores
    if any(column.cells != best[0].cells for column in best):
        raise ContentError(
            tr(
                '{title}: {names} could each be "score". Rename one.',
                title=title,
                names=some(column.title for column in best),
            )
        )
    for column in meaning(columns, "score", "total"):
        column.meaning = "score" if column is best[0] else ""


def _adds_up(total: Column, parts: Sequence[Column]) -> bool:
    """In most rows, since people slip."""
    right = 0
    for at, cell in enumerate(total.cells):
        values = [number_or_nan(part.cells[at]) for part in parts]
        right += isclose(number_or_nan(cell), sum(each for each in values if not isnan(each)))
    return 2 * right > len(total.filled)


def rows_share(cells: Sequence[str]) -> bool:
    """Whether each number is on neighbouring rows, or on the first of them."""
    runs = [number for number, _ in groupby(filter(None, cells))]
    return 0 < 2 * len(runs) <= len(cells)


def _sharing(entries: list[Entry]) -> list[list[Entry]]:
    """The rows of each number or date, which may be written on the first row only."""
    keys = [tuple(entry.cells.get(name, "") for name in OF_A_PLAY) for entry in entries]
    only_on_first = not any(any(a[1:]) and any(b[1:]) for a, b in pairwise(keys))
    groups: dict[object, list[Entry]] = {}
    above, began = ("",) * len(OF_A_PLAY), 0
    for entry, key in zip(entries, keys, strict=True):
        if any(new and new != old for new, old in zip(key, above, strict=True)):
            above = key
        if only_on_first and any(key[1:]):
            began = entry.row
        filled = entry.with_cells(**dict(zip(OF_A_PLAY, above, strict=True)))
        groups.setdefault((above, began), []).append(filled)
    return list(groups.values())


def _split(title: str, rows: list[Entry], game: Game) -> list[list[Entry]]:
    """A seat or a name that comes again begins another play, unless that would be a guess."""
    who = next(
        (n for n in ("seat", "player", "place") if all(r.cells.get(n) for r in rows)), "player"
    )
    plays: list[list[Entry]] = []
    tables: list[set[str]] = []
    for row in rows:
        mark = loosely(row.cells.get(who, ""))
        if not plays or (mark and mark in tables[-1]):
            plays.append([])
            tables.append(set())
        plays[-1].append(row)
        tables[-1].add(mark)
    if who == "player" and _is_a_guess(plays, tables, game):
        raise ContentError(
            tr(
                "{title}, rows {row} to {other_row}: nothing says where one play ends and "
                'the next begins. Add a column "play", with a number for each.',
                title=title,
                row=rows[0].row,
                other_row=rows[-1].row,
            )
        )
    return plays


def _is_a_guess(plays: list[list[Entry]], tables: list[set[str]], game: Game) -> bool:
    first, fits = plays[0][0], all(len(play) == game.seats for play in plays)
    is_numbered = first.play or any(map(str.isdigit, first.game))
    if len(plays) > 1 and not fits and any(table != tables[0] for table in tables):
        return True
    if is_numbered or max(map(len, plays)) < TWO_PLAYS:
        return False
    return not first.date or any(_has_rival_winners(play, game) for play in plays)


def _has_rival_winners(play: list[Entry], game: Game) -> bool:
    if game.rules_class.cooperative or has_teams(game.rules) or play[0].team:
        return False
    won = marked(play, "winner")
    return len({entry.score for entry, has_won in zip(play, won, strict=True) if has_won}) > 1
