"""One play, from its players' entries on a sheet."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import isnan, nan

from ....api.game import Game
from ....content.notices import note
from ....content.readers.marks import Unreadable
from ....core.errors import ContentError, brief
from ....core.language import tr
from ..numbers import BLANKS, number, number_or_nan, ordinal
from ..play import Opinion, Play, loosely, of_teams, worth_keeping
from .columns import NO, YES, Entry
from .lengths import Lengths
from .marks import marked


def _of_the_play(entries: Sequence[Entry], column: str) -> str:
    return next((entry.cells[column] for entry in entries if entry.cells.get(column)), "")


def _name(text: str) -> str:
    return " ".join(text.split())[:100]


def _date(entries: Sequence[Entry]) -> str:
    return _of_the_play(entries, "date").removesuffix(" 00:00:00")[:40]


def opinions_in(where: str, entries: Sequence[Entry]) -> list[Opinion]:
    """Each player's own. One that stands alone on the play's first row is the whole table's."""
    opinions = []
    for entry in entries:
        rating = number_or_nan(entry.rating.partition("/")[0])
        # In French, `note` may also head a remark.
        words = entry.rating if isnan(rating) and entry.rating.lower() not in BLANKS else ""
        said = None if isnan(rating) else rating, "\n".join(filter(None, [words, entry.comment]))
        opinions.append(Opinion(_name(entry.player), _date(entries), *said, where, 0, entry.row))
    opinions = worth_keeping(opinions)
    is_only = len({(each.rating, each.comment) for each in opinions}) == 1
    if not is_only or min(entry.row for entry in entries) not in [o.occasion for o in opinions]:
        return opinions
    names = dict.fromkeys(_name(entry.player) for entry in entries if entry.player)
    return [opinions[0]._replace(player=", ".join(names))]


def play_of(
    where: str, entries: list[Entry], own: Sequence[str], lengths: Lengths, game: Game
) -> Play:
    """`own` are the game's own columns."""
    for reason in (
        c for entry in entries for c in entry.cells.values() if isinstance(c, Unreadable)
    ):
        raise ContentError(reason)

    def whole(column: str) -> str:
        return _of_the_play(entries, column)

    def if_readable(column: str, read: Callable[[str], float]) -> float:
        try:
            return read(whole(column))
        except ContentError as error:
            note(tr("{where}: {error} The rest of the play is kept.", where=where, error=error))
            return nan

    entries, ordered = _in_order(entries)
    teams = _teams(entries)
    scores = of_teams([number(entry.score, "score") for entry in entries], teams)
    if any(map(isnan, scores)):
        raise ContentError(tr("a player has no score."))
    numbered = whole("play") or whole("game") * any(map(str.isdigit, whole("game")))
    players = [_name(entry.player) for entry in entries]
    return Play(
        where,
        players,
        scores,
        _wins(entries, game),
        ordered,
        if_readable("rounds", lambda text: number(text, tr("number of rounds"))),
        if_readable("minutes", lengths.minutes),
        _date(entries),
        whole("version")[:200],
        opinions_in(where, entries),
        teams,
        [entry.bot[:100] for entry in entries] if all(entry.bot for entry in entries) else (),
        {name: [number(e.cells[name], name) for e in entries] for name in own if whole(name)},
        {"role": [_name(entry.role) for entry in entries]},
        # With no number of its own, a play like another may well be another.
        (numbered, whole("date"), whole("version"), *players, *scores) if numbered else None,
    )


def _teams(entries: Sequence[Entry]) -> list[str]:
    """A player with no team, among teams, is alone."""
    spelt: dict[str, str] = {}
    names = [_name(entry.team) or f"seat {seat}" for seat, entry in enumerate(entries)]
    teams = [spelt.setdefault(loosely(name), name) for name in names]
    return teams if any(entry.team for entry in entries) and len(spelt) > 1 else []


def _wins(entries: Sequence[Entry], game: Game) -> list[float] | None:
    won = marked(entries, "winner")
    if game.rules_class.cooperative or len(entries) == 1:
        result = loosely(_of_the_play(entries, "winner"))
        if any(won) or result in YES:
            return [1.0] * len(entries)
        return [0.0] * len(entries) if result in NO else None
    ranks = [ordinal(entry.rank) for entry in entries]
    if not any(won):
        won = [rank == 1 and 0 not in ranks for rank in ranks]
    return list(map(float, won)) if any(won) else None


def _in_order(entries: list[Entry]) -> tuple[list[Entry], int]:
    """Also how many of them are known to be in the order of play."""
    has_seats = all(entry.seat for entry in entries)
    if has_seats:
        seats = [ordinal(entry.seat) for entry in entries]
        if None in seats:
            raise ContentError(
                tr("its seat {seat} is not a number.", seat=brief(entries[seats.index(None)].seat))
            )
        if len(set(seats)) < len(seats):
            raise ContentError(tr("two players have the same seat."))
        entries = sorted(entries, key=lambda entry: ordinal(entry.seat) or 0)
    first = marked(entries, "first")
    start = first.index(True) if sum(first) == 1 else 0
    return entries[start:] + entries[:start], len(entries) if has_seats else int(sum(first) == 1)
