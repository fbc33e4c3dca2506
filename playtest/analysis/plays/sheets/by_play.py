"""A sheet with a row for each play, and a column of scores for each player."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import factorial, isclose, isnan, prod
from statistics import fmean, mode

from ....api.game import Game
from ....content.notices import note, some
from ....core.errors import ContentError, brief
from ....core.language import tr
from ..numbers import BLANKS, are_numbers, number_or_nan
from .columns import Column, Entry, entries_of, meaning
from .marks import names_in

_NUMBERED = re.compile(
    r"(score|points|name|nom|team|equipe)?(player|joueur|seat|siege|p|j)?(\d{1,2})"
    r"(score|points|name|nom|team|equipe)?"
)
# A column with one of these headings may be worked out from the scores beside it.
SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    **dict.fromkeys(("total", "totals", "totaux", "sum", "somme"), sum),
    **dict.fromkeys(("mean", "average", "avg", "moyenne"), fmean),
    **dict.fromkeys(("max", "best", "high"), max),
    **dict.fromkeys(("min", "worst", "low"), min),
    **dict.fromkeys(("margin", "diff", "difference", "ecart"), lambda s: max(s) - min(s)),
}
NAMES = ("max", "best", "low", "bot")  # a player, unless the values say otherwise
MAYBE_NAMES = ("min", "sum", "win", "won", "n", "no", "id")
TELLING = 100  # what chance gives once in so many sheets is no chance
TAKEN = "a player's own"  # the meaning of a column that is about one seat

Seats = list[dict[str, Column | str]]  # for each: a column, or what is the same on every row


def plays_in(
    title: str, columns: list[Column], numbers: Sequence[int], game: Game
) -> list[list[Entry]]:
    for column in meaning(columns, "number"):
        values = [number_or_nan(cell) for cell in column.filled]
        steps = {b - a for a, b in pairwise(values)}
        if steps <= {1} or steps == {-1} or not are_numbers(column.cells):
            column.meaning = "play"
    seats = _numbered(title, columns) or _named(title, columns, game)
    for column in meaning(columns, "min", "number"):
        column.meaning = "minutes" if column.meaning == "min" else "play"
    for column in meaning(columns, "total", "score", "place", "rank", "seat", "player", "team"):
        column.meaning = ""
    entries = entries_of([column for column in columns if column.meaning != TAKEN], numbers)
    return [list(_across(entry, at, seats)) for at, entry in enumerate(entries)]


def _across(entry: Entry, at: int, seats: Seats) -> Iterator[Entry]:
    """A row with no scores is still a play, whose comment must be kept."""
    cells = [{k: v if isinstance(v, str) else v.cells[at] for k, v in s.items()} for s in seats]
    scored = [each for each in cells if each["score"].lower() not in BLANKS]
    if not scored and (entry.rating or entry.comment):
        yield entry
    yield from (entry.with_cells(**each) for each in scored)


def _numbered(title: str, columns: list[Column]) -> Seats:
    """`Player 1`, `Score 1`, and so on."""
    seats: dict[int, dict[str, Column | str]] = {}
    for column in meaning(columns, ""):
        found = _NUMBERED.fullmatch(column.word)
        if found and any(found.group(1, 2, 4)):
            is_a_team = {"team", "equipe"} & {found[1], found[4]}
            part = "team" if is_a_team else "score" if are_numbers(column.cells) else "player"
            seats.setdefault(int(found[3]), {"seat": found[3]})[part] = column
    scored = [seats[number] for number in sorted(seats) if "score" in seats[number]]
    if scored and not meaning(columns, "first") and _go_by_something_else(scored):
        note(
            tr(
                "{title}: the players do not seem to be in the order of play. Add a "
                'column "first".',
                title=title,
            )
        )
        scored = [{part: each for part, each in seat.items() if part != "seat"} for seat in scored]
    elif scored:
        note(
            tr(
                "{title}: the numbers in the players' headings are taken for the order of play.",
                title=title,
            )
        )
    for each in (each for seat in scored for each in seat.values()):
        if isinstance(each, Column):
            each.meaning = TAKEN
    return scored


def _go_by_something_else(seats: Seats) -> bool:
    """Whether the scores are sorted on every row, or the names are, too often for chance."""
    scores, names = (
        [each for seat in seats if isinstance(each := seat.get(part), Column)]
        for part in ("score", "player")
    )
    rows = [_scores_at(scores, at) for at in range(len(scores[0].cells))]
    if prod(factorial(len(row)) for row in rows[:TELLING]) < TELLING:
        return False
    are_sorted = any(all(row == sorted(row, reverse=way) for row in rows) for way in (True, False))
    return are_sorted or (bool(names) and all(len(set(each.filled)) == 1 for each in names))


def _named(title: str, columns: list[Column], game: Game) -> Seats:
    numeric = [column for column in columns if are_numbers(column.cells)]
    sure = [c for c in numeric if not c.meaning and c.word not in SUMMARIES]
    doubtful = [c for c in numeric if c.word in (*NAMES, *MAYBE_NAMES) and c.meaning != "play"]
    for column in doubtful.copy():
        others = [each for each in doubtful if each is not column]
        if _sums_up(column, sure) or _sums_up(column, sure + others):
            doubtful.remove(column)
            column.meaning = ""
        elif column.meaning == "winner" and set(column.filled) <= {"0", "1"}:
            doubtful.remove(column)
    sure += [column for column in doubtful if _is_named(column, columns) or column.word in NAMES]
    sure += _by_the_seats(title, [each for each in doubtful if each not in sure], sure, game)
    # A sheet that names its players in a column cannot have others in its headings.
    if any(not are_numbers(c.cells) and c.filled for c in meaning(columns, "players")):
        sure = [column for column in sure if _is_named(column, columns)]
    if not sure or not _scores_are_theirs(columns, sure):
        raise ContentError(
            tr(
                '{title} needs the columns "player" and "score", or a column of scores '
                "for each player. Its headings are {names}.",
                title=title,
                names=some(column.title for column in columns),
            )
        )
    players = [column for column in columns if column in sure]
    note(
        tr(
            "{title}: these columns are taken for players: {names}.",
            title=title,
            names=some(c.title for c in players),
        )
    )
    for column in players:
        column.meaning = TAKEN
    return [{"player": column.title, "score": column} for column in players]


def _scores_at(columns: Sequence[Column], at: int) -> list[float]:
    return [each for column in columns if not isnan(each := number_or_nan(column.cells[at]))]


def _sums_up(column: Column, players: Sequence[Column]) -> bool:
    """In most rows, since people slip."""
    summary, right = SUMMARIES.get(column.word), 0
    for at, cell in enumerate(column.cells):
        if summary and len(scores := _scores_at(players, at)) > 1:
            right += isclose(number_or_nan(cell), summary(scores))
    return 2 * right > len(column.filled)


def _is_named(column: Column, columns: Sequence[Column]) -> bool:
    lists = [each for each in meaning(columns, "players", "winner", "first") if each is not column]
    return any(names_in(column.title) & names_in(cell) for each in lists for cell in each.filled)


def _by_the_seats(
    title: str, doubtful: list[Column], sure: list[Column], game: Game
) -> list[Column]:
    """They are players if the game needs them, and are not if it has no room for them."""
    if not doubtful:
        return []
    rows = [at for at, cell in enumerate(doubtful[0].cells) if cell]
    others = mode(len(_scores_at(sure, at)) for at in rows)
    if others + len(doubtful) <= game.seats:
        return doubtful
    players = game.params.declared().get("players")
    if others >= (game.seats if players is None else max(players.range or players.choices or [99])):
        return []
    raise ContentError(
        tr(
            "{title}: {other_title} could be a player's name, or something else. Give "
            'it a longer heading, such as "Minutes" or the whole name.',
            title=title,
            other_title=brief(doubtful[0].title),
        )
    )


def _scores_are_theirs(columns: Sequence[Column], players: Sequence[Column]) -> bool:
    """Beside the players' own columns, `score` can only be the winner's, and `player` a name."""
    for column in meaning(columns, "score")[:1]:
        rows = [(at, number_or_nan(cell)) for at, cell in enumerate(column.cells) if cell]
        if 2 * sum(score in _scores_at(players, at) for at, score in rows) < len(rows):
            return False
    titles = {name for column in players for name in names_in(column.title)}
    return all(
        len(set(column.filled)) < 2 or any(titles & names_in(cell) for cell in column.filled)
        for column in meaning(columns, "player")
    )
