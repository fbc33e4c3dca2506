"""What a batch of games has to teach: for each decision, how it turned out against the forecast."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..bots.learned.exact import snap
from ..bots.learned.network import INPUT_BITS, LEAD, WIN, Offers
from ..bots.learned.outcomes import is_finished, outcome_of
from .selfplay import Played
from .settings import S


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

    lessons: list[Lesson]
    decisions: int
    sums: Any  # of each number of the observation, and of its square
    squares: Any
    outcomes: Any  # for each game and seat: its share of the win, and its lead
    lengths: list[int]  # in moves, of the games that were finished
    games: int
    unnamed_states: dict[str, int]
    unnamed_moves: Counter[str]


def harvest(played: Played, unnamed: dict[str, int], lead_unit: float, seed: int) -> Harvest:
    count = len(played.chosen)
    forecasts = played.forecasts.copy()
    forecasts[:, LEAD] += played.leads / lead_unit
    outcomes, surprises = [], np.zeros((count, 2))
    errors = np.zeros((count, 2))
    forced = played.forced.tolist()
    for sitting in played.sittings:
        for seat, decisions in enumerate(sitting.decisions):
            share, lead = outcome_of(sitting.table, seat)
            outcomes.append((share, lead))
            for column, end in ((WIN, 2 * share - 1), (LEAD, lead / lead_unit)):
                values = forecasts[decisions, column].tolist()
                cuts = [forced[at] for at in decisions]
                surprises[decisions, column] = _looking_back(values, cuts, end, S.lam)
                errors[decisions, column] = _looking_back(values, cuts, end, S.vlam)
    order = np.random.RandomState(seed % 2**32).permutation(count)
    targets = played.forecasts + errors
    lessons = [
        Lesson(
            (played.inputs[part] * 2**INPUT_BITS).astype(np.int16),
            _some_of(played.offers, part),
            played.chosen[part],
            played.chances[part],
            played.forced[part],
            surprises[part],
            targets[part],
        )
        for part in np.array_split(order, max(1, round(count / S.lesson)))
    ]
    rows = snap(np.clip(played.rows, -1e4, 1e4), 4)
    return Harvest(
        lessons,
        count,
        rows.sum(axis=0),
        (rows * rows).sum(axis=0),
        np.array(outcomes),
        [each.table.played for each in played.sittings if is_finished(each.table)],
        len(played.sittings),
        unnamed,
        played.unnamed_moves,
    )


def _looking_back(forecasts: list[float], forced: list[bool], end: float, trust: float) -> list[float]:
    """Each decision gets the change in the forecast that followed it, and a fading share of the
    later changes (Schulman and others, 2016). It is not blamed for a later whim."""
    surprises, after, later = [0.0] * len(forecasts), end, 0.0
    for at in reversed(range(len(forecasts))):
        surprises[at] = after - forecasts[at] + trust * later
        after, later = forecasts[at], 0.0 if forced[at] else surprises[at]
    return surprises


def _some_of(offers: Offers, decisions: Any) -> Offers:
    moves = _spans(offers.starts[decisions], offers.moves[decisions])
    sizes = offers.sizes[moves]
    terms = _spans((np.cumsum(offers.sizes) - offers.sizes)[moves], sizes)
    amounts = offers.amounts[terms].astype(np.float32)
    return Offers(offers.moves[decisions], sizes, offers.names[terms].astype(np.int32), amounts)


def _spans(starts: Any, lengths: Any) -> Any:
    """The numbers of all these ranges, one range after another."""
    return np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
