"""Score sheets: a row for each player, or a row for each play and a column for each player."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import isnan
from typing import Any, NamedTuple

from ...api.game import Game
from ...content.notices import note, some
from ...content.readers.headings import heading
from ...content.readers.marks import Unreadable
from ...content.readers.rows import read_rows
from ...core.errors import ContentError, brief
from .numbers import BLANKS, minutes, number
from .play import Found, Play

HEADINGS = {
    "game": "game jeu gamename nomdujeu",
    "play": "play partie match id no n number numero session gameid gameno gamenumber playid "
    "npartie nopartie numerodepartie ndepartie",
    "date": "date day jour played playedon",
    "player": "player joueur joueuse name nom playername prenom who",
    "seat": "seat siege place order ordre turnorder ordredutour ordredejeu position",
    "score": "score points pts vp pv total finalscore scorefinal",
    "minutes": "minutes min mins duration duree dureemin durationmin length time temps",
    "version": "version variant variante rules regles",
    "rounds": "rounds manches tours turns",
    "winner": "winner win won gagnant gagnante vainqueur victoire",
    "first": "first firstplayer startplayer startingplayer premier premierjoueur",
    "rating": "rating note avis",
    "comment": "comment comments commentaire commentaires notes remarques remarque",
    "bot": "bot",
    "players": "players joueurs playercount nbjoueurs nombredejoueurs location lieu",
}
_MEANINGS = {word: name for name, words in HEADINGS.items() for word in words.split()}
_NUMBERED = re.compile(
    r"(?:(score|points)|(name|nom))?(player|joueur|seat|siege|p|j)?(\d{1,2})(?:(score|points)|(name|nom))?"
)
YES = ("1", "x", "yes", "y", "oui", "o", "true", "vrai", "w", "win", "won", "✓", "✔")
TOTALS = ("total", "totals", "totaux", "mean", "average", "moyenne", "sum", "somme")
TITLE_ROWS = 20


class Entry(NamedTuple):
    """One player in one play."""

    row: int
    cells: Mapping[str, str]

    def __getattr__(self, name: str) -> str:
        return self.cells.get(name, "")


def from_sheet(source: Any, game: Game, name: str | None) -> Found:
    title, rows = read_rows(source, "plays")
    if not rows:
        raise ContentError(f"{title} is empty.")
    known = [sum(heading(cell) in _MEANINGS for cell in cells) for _, cells in rows[:TITLE_ROWS]]
    top = known.index(max(known))
    headings, below = rows[top][1], rows[top + 1 :]
    below = [
        (n, cells) for n, cells in below if heading(next(filter(None, cells), "")) not in TOTALS
    ]
    own = _own_columns(game)
    meant = {
        at: own.get(heading(cell)) or _MEANINGS.get(heading(cell))
        for at, cell in enumerate(headings)
    }
    columns = {name: at for at, name in reversed(meant.items()) if name}
    if not any(heading(headings[at]) == "seat" for at in meant) and "seat" in columns:
        note(f"{title}: {brief(headings[columns['seat']])} is taken for the order of play.")
    others = {at: cell for at, cell in enumerate(headings) if cell and not meant[at]}
    lines = [Entry(n, {name: _at(cells, at) for name, at in columns.items()}) for n, cells in below]
    if "score" in columns and {"player", "seat", "game", "play"} & columns.keys():
        if others:
            note(f"{title}: these columns are not used: {some(others.values())}.")
        groups = list(_by_row(_of_this_game(_filled_down(lines), game, name, title)))
    else:
        wanted = {line.row for line in _of_this_game(lines, game, name, title)}
        seats = _seats_in(title, headings, others, [cells for _, cells in below])
        groups = [
            [Entry(line.row, {**line.cells, **cells}) for cells in _across(row, seats)]
            for line, (_, row) in zip(lines, below, strict=True)
            if line.row in wanted
        ]
    found = Found()
    for group in filter(None, groups):
        where = f"{title}, row {group[0].row}"
        try:
            found.plays.append(_play(where, group, list(dict.fromkeys(own.values())), game))
        except ContentError as error:
            found.skipped[where] = str(error)
    return found


def _at(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _own_columns(game: Game) -> dict[str, str]:
    """A sheet may also have columns of `results.games`, by name or by label."""
    kind = game.rules_class
    names = [*kind.counts, *kind.own_metrics, *(f"points_{each}" for each in kind.sources)]
    labels = {heading(label): name for name, label in kind.own_metrics.items()}
    found = labels | {heading(name): name for name in names}
    return {word: name for word, name in found.items() if word not in _MEANINGS}


def _filled_down(lines: list[Entry]) -> list[Entry]:
    """What is true of a whole play may be written on its first row only."""
    filled: list[Entry] = []
    for line in lines:
        is_the_same = filled and not (line.game or line.play or line.date)
        above = (
            {k: filled[-1].cells.get(k, "") for k in ("game", "play", "date")}
            if is_the_same
            else {}
        )
        filled.append(Entry(line.row, {**line.cells, **above}))
    return filled


def _of_this_game(lines: list[Entry], game: Game, name: str | None, title: str) -> list[Entry]:
    """The column `game` has either the names of games, or a number for each play."""
    names = dict.fromkeys(line.game for line in lines if line.game)
    wanted = {heading(each) for each in ([name] if name else [game.name, game.title])}
    if ours := [line for line in lines if heading(line.game) in wanted]:
        if len(ours) < len(lines):
            note(f"{title}: {len(lines) - len(ours):,} rows are of other games, and are left out.")
        return ours
    if name or (
        len(names) > 1 and not any(re.search(r"\d", each) or len(each) < 3 for each in names)
    ):
        raise ContentError(f"{title} has plays of {some(names)}. Say which with name=.")
    return lines


def _by_row(lines: list[Entry]) -> Iterator[list[Entry]]:
    """A play's rows share its number or its date. A seat or a name that comes again begins one."""
    plays: dict[tuple[str, ...], list[list[Entry]]] = {}
    for line in lines:
        alike = plays.setdefault((line.game, line.play, line.date), [[]])
        who = "seat" if line.seat else "player"
        mark = line.cells.get(who, "").casefold().split()
        if mark and any(each.cells[who].casefold().split() == mark for each in alike[-1]):
            alike.append([])
        alike[-1].append(line)
    yield from sorted((play for each in plays.values() for play in each), key=lambda p: p[0].row)


def _seats_in(
    title: str, headings: list[str], others: Mapping[int, str], rows: list[list[str]]
) -> list[dict[str, Any]]:
    """For each player's columns: where the score is, and where the name is or what it is."""

    def has_numbers(at: int) -> bool:
        cells, count = [_at(row, at) for row in rows if _at(row, at).lower() not in BLANKS], 0
        for cell in cells:
            with suppress(ContentError):
                count += not isnan(number(cell, "score"))
        return 2 * count > len(cells)

    numbered: dict[int, dict[str, Any]] = {}
    for at, cell in others.items():
        if (found := _NUMBERED.fullmatch(heading(cell))) and any(found.group(1, 2, 3, 5, 6)):
            seat = numbered.setdefault(int(found[4]), {"seat": found[4]})
            seat["score" if has_numbers(at) else "named"] = at
    if seats := [numbered[n] for n in sorted(numbered) if "score" in numbered[n]]:
        note(f"{title}: the numbers in the players' headings are taken for the order of play.")
        return seats
    seats = [{"player": cell, "score": at} for at, cell in others.items() if has_numbers(at)]
    if not seats:
        raise ContentError(
            f'{title} needs the columns "player" and "score", or a column of scores for each '
            f"player. Its headings are {some(filter(None, headings))}."
        )
    note(f"{title}: these columns are taken for players: {some(each['player'] for each in seats)}.")
    return seats


def _across(row: list[str], seats: list[dict[str, Any]]) -> Iterator[dict[str, str]]:
    for seat in seats:
        if (score := _at(row, seat["score"])).lower() not in BLANKS:
            name = _at(row, seat["named"]) if "named" in seat else seat.get("player", "")
            yield {"score": score, "player": name, "seat": seat.get("seat", "")}


def _play(where: str, lines: list[Entry], own: list[str], game: Game) -> Play:
    for reason in (c for line in lines for c in line.cells.values() if isinstance(c, Unreadable)):
        raise ContentError(reason)

    def whole(column: str) -> str:
        return next((line.cells[column] for line in lines if line.cells.get(column)), "")

    def if_readable(column: str, read: Callable[[str], float]) -> float:
        try:
            return read(whole(column))
        except ContentError as error:
            note(f"{where}: {error} The rest of the play is kept.")
            return float("nan")

    lines, has_order = _in_order(lines)
    scores = [number(line.score, "score") for line in lines]
    if any(map(isnan, scores)):
        raise ContentError("a player has no score.")
    marked = _marked(lines, "winner")
    wins = [each / sum(marked) for each in marked] if any(marked) else None
    if game.rules_class.cooperative or len(lines) == 1:
        wins = [float(any(marked))] * len(lines) if whole("winner") else None
    ratings = [each for line in lines if not isnan(each := _rating(line.rating))]
    numbered = whole("play") or whole("game") * any(map(str.isdigit, whole("game")))
    players = [" ".join(line.player.split())[:100] for line in lines]
    return Play(
        where,
        players,
        scores,
        wins,
        has_order,
        if_readable("rounds", lambda text: number(text, "number of rounds")),
        if_readable("minutes", minutes),
        whole("date").removesuffix(" 00:00:00")[:30],
        whole("version")[:200],
        sum(ratings) / len(ratings) if ratings else float("nan"),
        "\n".join(dict.fromkeys(line.comment for line in lines if line.comment)),
        {name: [number(line.cells[name], name) for line in lines] for name in own if whole(name)},
        # With no number of its own, a play like another may well be another.
        (numbered, whole("date"), whole("version"), *players, *scores) if numbered else None,
        bots=[line.bot[:100] for line in lines] if all(line.bot for line in lines) else (),
    )


def _rating(text: str) -> float:
    """In French, `note` may also head a remark."""
    with suppress(ContentError):
        return number(text.partition("/")[0], "rating")
    return float("nan")


def _marked(lines: list[Entry], column: str) -> list[bool]:
    """By a tick on a player's row, or by their name."""
    cells = [line.cells.get(column, "").casefold() for line in lines]
    named = {
        name.strip() for cell in cells for name in [cell, *re.split(r"[,;&/+]| and | et ", cell)]
    }
    is_shared = len({line.row for line in lines}) < len(lines)
    return [
        (bool(line.player) and line.player.casefold() in named)
        or (not is_shared and (cell in YES or bool(re.fullmatch(r"1\.0|0?[.,]\d*[1-9]\d*", cell))))
        or (is_shared and len(named) == 1 and cell in YES[2:])
        for line, cell in zip(lines, cells, strict=True)
    ]


def _in_order(lines: list[Entry]) -> tuple[list[Entry], bool]:
    if all(line.seat for line in lines):
        places = [number(re.sub(r"(st|nd|rd|th|er|re|e|ème)$", "", e.seat), "seat") for e in lines]
        if len(set(places)) < len(places):
            raise ContentError("two players have the same seat.")
        lines = [line for _, line in sorted(zip(places, lines, strict=True), key=lambda p: p[0])]
        first = _marked(lines, "first")
        start = first.index(True) if sum(first) == 1 else 0
        return lines[start:] + lines[:start], True
    if sum(first := _marked(lines, "first")) == 1:
        if len(lines) > 2:
            note("After the first player, play is taken to go round in the order of the sheet.")
        return lines[first.index(True) :] + lines[: first.index(True)], True
    return lines, len(lines) == 1
