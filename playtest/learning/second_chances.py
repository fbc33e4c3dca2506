"""A row whose cells have changed is tried afresh, whatever the player had thought of it.

Whims alone are too rare to bring back a move that was dropped. And a player that has learned that
dear cards are good likes a card less for being made cheaper.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ..api.fingerprint import digest
from ..api.game import Game
from ..content.values import Table
from .lessons import Lesson
from .playing.exact import mean_of
from .playing.network import Brain, chances_of, liking_of
from .playing.sizes import INPUT_BITS, LARGEST_WEIGHT

FAIR_CHANCE = 0.15  # of being chosen when it is on offer
ALL_TOGETHER = 0.45  # the most that the chances of many changed rows add up to
STEP = 0.25  # of liking


def row_marks(game: Game) -> dict[str, str]:
    """For each id, a digest of its rows."""
    rows: dict[str, list[str]] = {}
    for table in game.materials.items.values():
        if isinstance(table, Table) and table.columns:
            key = "id" if "id" in table.columns else table.columns[0]
            for row in table:
                rows.setdefault(str(row[key]), []).append(repr(row))
    return {id: digest(each, 4) for id, each in rows.items()}


def changed_rows(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [id for id, mark in now.items() if before and before.get(id) != mark]


def give_second_chances(
    brain: Brain, names: Sequence[str], lessons: Sequence[Lesson], rows: Sequence[str]
) -> None:
    """Raise the liking for each move that names one of `rows`, until it gets a fair chance where
    `lessons` have it on offer. Held so for a while, the network learns what the row does, and where
    it is best taken. Then self-play lowers it again, if it is still bad."""
    endings = tuple(f"{link}{row}" for row in rows for link in (": ", " is "))
    terms = [at for at, name in enumerate(names) if name.endswith(endings)]
    wanted = min(FAIR_CHANCE, ALL_TOGETHER / max(1, len(rows)))
    likings = [_liking(brain, each) for each in lessons] if terms else []
    for term in terms:
        named = [each.offers.move_of_term[each.offers.names == term] for each in lessons]
        while any(map(len, named)) and brain.terms_bias[term] + STEP < LARGEST_WEIGHT:
            parts = list(zip(lessons, likings, named, strict=True))
            chances = [chances_of(liking, each.offers)[moves] for each, liking, moves in parts]
            if mean_of(np.concatenate(chances)) >= wanted:
                break
            brain.terms_bias[term] += STEP
            for _, liking, moves in parts:
                liking[moves] += STEP


def _liking(brain: Brain, lesson: Lesson) -> np.ndarray:
    inputs = np.zeros((len(lesson.inputs), len(brain.centre)))
    inputs[:, : lesson.inputs.shape[1]] = lesson.inputs * 2.0**-INPUT_BITS
    return liking_of(brain.weights(brain.layers(inputs)[1]), lesson.offers)[0]
