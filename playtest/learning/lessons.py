"""What a batch of games has to teach, packed for the way back from a worker."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .judging import Grader
from .playing.exact import snap
from .playing.network import Offers
from .playing.outcomes import is_finished, outcome_of
from .playing.sizes import INPUT_BITS
from .selfplay import SelfPlay

SMALLEST_LESSON, MOST_LESSONS = 512, 4  # decisions; and to a batch


@dataclass
class Lesson:
    """Decisions in a shuffled order, as many as go into one step of learning."""

    inputs: Any  # in units of 2 ** -INPUT_BITS
    offers: Offers
    chosen: Any
    chances: Any
    forced: Any
    surprises: Any  # how much better than forecast it went: the win, and the lead
    targets: Any  # what the forecasts should have been


@dataclass
class Harvest:
    """All that a worker sends back from a batch."""

    games: int
    lengths: list[int]  # in moves, of the games that were finished
    outcomes: Any  # for each game and seat: its share of the win, and its lead
    unnamed_states: dict[str, int]
    unnamed_moves: Counter[str]
    decisions: int = 0
    lessons: list[Lesson] = field(default_factory=list)
    sums: Any = None  # of each number of the observation, and of its square
    squares: Any = None


def harvest(games: SelfPlay, unnamed: dict[str, int], judge: Grader, seed: int) -> Harvest:
    made, tables = games.play(), [each.table for each in games.sittings]
    outcomes = [outcome_of(table, seat) for table in tables for seat in range(table.seats)]
    lengths = [table.played for table in tables if is_finished(table)]
    found = Harvest(len(tables), lengths, np.array(outcomes), unnamed, games.unnamed_moves)
    if made is None:
        return found
    found.decisions = count = len(made.chosen)
    rows = snap(np.clip(made.rows, -1e4, 1e4), 4)
    found.sums, found.squares = rows.sum(axis=0), (rows * rows).sum(axis=0)
    surprises, targets = judge.verdicts(made, games.sittings)
    order = np.random.RandomState(seed % 2**32).permutation(count)
    found.lessons = [
        Lesson(
            (made.inputs[part] * 2**INPUT_BITS).astype(np.int16),
            _some_of(made.offers, part),
            made.chosen[part],
            made.chances[part],
            made.forced[part],
            surprises[part],
            targets[part],
        )
        for part in np.array_split(order, min(MOST_LESSONS, max(1, count // SMALLEST_LESSON)))
    ]
    return found


def _some_of(offers: Offers, decisions: Any) -> Offers:
    moves = _spans(offers.starts[decisions], offers.moves[decisions])
    sizes = offers.sizes[moves]
    terms = _spans((np.cumsum(offers.sizes) - offers.sizes)[moves], sizes)
    amounts = offers.amounts[terms].astype(np.float32)
    names = offers.names[terms].astype(np.int32)
    return Offers(offers.moves[decisions], sizes, names, amounts, offers.endings[moves])


def _spans(starts: Any, lengths: Any) -> Any:
    """The numbers of all these ranges, one range after another."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
