"""What a batch of games has to teach: for each decision, how it turned out against the forecast."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..bots.learned.exact import mean_of, snap
from ..bots.learned.network import END, INPUT_BITS, LEAD, WIN, Offers
from ..bots.learned.outcomes import is_finished, outcome_of
from .selfplay import Decisions, SelfPlay, Sitting

LESSON = 512  # decisions
FORECASTS_HINDSIGHT = 0.8  # the least; see `_looking_back`
LAST_DECISIONS = 2  # of each seat, at which the game counts as about to end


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


def harvest(
    games: SelfPlay, unnamed: dict[str, int], lead_unit: float, hindsight: float, seed: int
) -> Harvest:
    made, tables = games.play(), [each.table for each in games.sittings]
    outcomes = [outcome_of(table, seat) for table in tables for seat in range(table.seats)]
    lengths = [table.played for table in tables if is_finished(table)]
    found = Harvest(len(tables), lengths, np.array(outcomes), unnamed, games.unnamed_moves)
    if made is None:
        return found
    found.decisions = count = len(made.chosen)
    rows = snap(np.clip(made.rows, -1e4, 1e4), 4)
    found.sums, found.squares = rows.sum(axis=0), (rows * rows).sum(axis=0)
    surprises, targets = _judged(made, games.sittings, outcomes, lead_unit, hindsight)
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
        for part in np.array_split(order, max(1, round(count / LESSON)))
    ]
    return found


def _judged(
    made: Decisions,
    sittings: list[Sitting],
    outcomes: list[tuple[float, float]],
    lead_unit: float,
    hindsight: float,
) -> tuple[Any, Any]:
    """A lesson's `surprises` and `targets`, for all the decisions."""
    wins, leads = made.forecasts[:, WIN], made.forecasts[:, LEAD] + made.leads / lead_unit
    surprises, targets = np.zeros((len(wins), 2)), made.forecasts.copy()
    targets[:, END] = np.bincount(made.offers.decision_of_move, made.offers.endings != 0) > 0
    seats = [(each.table, decisions) for each in sittings for decisions in each.decisions]
    for (table, decisions), (share, lead) in zip(seats, outcomes, strict=True):
        at = np.array(decisions, dtype=int)
        forced = made.forced[at].tolist()
        if is_finished(table):
            targets[at[-LAST_DECISIONS:], END] = 1
        for column, expected, end in ((WIN, wins, 2 * share - 1), (LEAD, leads, lead / lead_unit)):
            forecasts = expected[at].tolist()
            surprises[at, column] = _looking_back(forecasts, forced, end, hindsight)
            further = max(hindsight, FORECASTS_HINDSIGHT)
            targets[at, column] += _looking_back(forecasts, forced, end, further)
    # With the game all but decided, points count for little, and a change in the odds for much.
    openness = 1 - 0.95 * wins * wins
    surprises[:, LEAD] *= openness * max(1.0, 0.3 / mean_of(openness))
    return surprises / np.sqrt(1 - 0.9 * wins * wins)[:, None], targets


def _looking_back(
    forecasts: list[float], forced: list[bool], end: float, hindsight: float
) -> list[float]:
    """Each decision gets the change in the forecast that followed it, and a fading share of the
    later changes (Schulman and others, 2016). It is not blamed for a later whim."""
    surprises, after, later = [0.0] * len(forecasts), end, 0.0
    for at in reversed(range(len(forecasts))):
        surprises[at] = after - forecasts[at] + hindsight * later
        after, later = forecasts[at], 0.0 if forced[at] else surprises[at]
    return surprises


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
