"""A column `place`, which is the order of play on some sheets, and of finishing on others."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from ....api.game import Game
from ....content.notices import note
from ....core.errors import ContentError, brief
from ....core.language import tr
from ..numbers import number_or_nan, ordinal
from ..winners import ways_to_win
from .columns import Column, Entry
from .marks import marked

Rows = list[list[Entry]]


def with_places(title: str, plays: Rows, columns: Sequence[Column], game: Game) -> Rows:
    placed = [p for p in plays if len(p) > 1 and all(ordinal(e.place) is not None for e in p)]
    if not columns or not placed:  # it may say where they played
        for column in columns:
            column.meaning = ""
        return plays
    where = f"{title}: {brief(columns[0].title)}"
    name = _meaning(where, placed, game)
    order = tr("the order of play") if name == "seat" else tr("the finishing order")
    note(
        tr(
            '{where} is taken for {order}. To say which it is, call it "seat" or "rank".',
            where=where,
            order=order,
        )
    )
    return [[e.with_cells(**{name: e.place}) for e in play] for play in plays] if name else plays


def _meaning(where: str, plays: Rows, game: Game) -> str:
    """Empty for a finishing order that is too doubtful to name the winner."""
    has_ranks = any(play[0].rank for play in plays)
    if any(play[0].seat for play in plays):
        return "" if has_ranks else "rank"
    if has_ranks or game.rules_class.cooperative:
        return "seat"
    if any(len({ordinal(entry.place) for entry in play}) < len(play) for play in plays):
        return "rank"  # no two players share a seat
    signs = {way.sign for way in ways_to_win(game)}
    misses = min(sum(not _is_a_ranking(play, sign) for play in plays) for sign in signs or (1, -1))
    if not misses:
        return "rank" if signs else ""
    knows_winners = signs or all(any(marked(play, "winner")) for play in plays)
    if knows_winners and 3 * misses >= len(plays):
        return "seat"
    raise ContentError(
        tr(
            '{where} could be the order of play or the finishing order. Call it "seat" or "rank".',
            where=where,
        )
    )


def _is_a_ranking(play: list[Entry], sign: int) -> bool:
    """Whether the winner comes first, or with no winner marked, whether the scores are in order."""
    places, won = [ordinal(entry.place) or 0 for entry in play], marked(play, "winner")
    if any(won):
        return won[places.index(min(places))]
    scores = [sign * number_or_nan(entry.score) for entry in play]
    pairs = permutations(range(len(play)), 2)
    return not any(places[a] < places[b] and scores[a] < scores[b] for a, b in pairs)
