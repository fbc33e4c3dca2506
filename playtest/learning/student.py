"""A network that learns from lessons, by proximal policy optimisation (Schulman and others, 2017).

The slopes are worked out by hand, and rounded as `exact.py` asks.
"""

from __future__ import annotations

from dataclasses import replace
from math import sqrt
from typing import Any

import numpy as np

from .lessons import Lesson
from .playing.exact import snap
from .playing.network import WEIGHTS, Brain, chances_of, liking_of, with_endings
from .playing.sizes import ENDING, FORECASTS, INPUT_BITS, LARGEST_WEIGHT, WEIGHT_BITS
from .stepping import Stepper

LOWER, UPPER = 96, 64  # units in each layer
SLOPE_BITS = 14
FORECAST_WEIGHT = 3.0  # against that of the moves
TRUST = 0.5  # how far a move's chance may go from what it was in the games
REVIVAL = 0.01  # and how much further it may rise, so that a move once dropped can come back
WHIM_WEIGHT = 0.5
HOPELESS = 0.003  # a chance that a failed whim need not lower any further
UNSETTLING = 0.5
MERCY = 0.1  # of the doubt: it keeps even a bad move in play now and then, in case that was wrong


def blank_brain(luck: np.random.RandomState) -> Brain:
    """One that knows no name yet, and so plays at random."""
    return Brain(
        centre=np.zeros(1),
        scale=np.ones(1),
        first=_drawn(luck, 1, LOWER, 0.1),
        second=_drawn(luck, LOWER, UPPER, sqrt(2 / LOWER)),
        second_bias=np.zeros(UPPER),
        terms=np.zeros((UPPER, 1)),
        terms_bias=np.ones(1),
        forecasts=_drawn(luck, UPPER, len(FORECASTS), 0.02),
        forecasts_bias=np.zeros(len(FORECASTS)),
    )


def _drawn(luck: np.random.RandomState, rows: int, columns: int, spread: float) -> Any:
    return snap((luck.random_sample((rows, columns)) - 0.5) * sqrt(12) * spread, WEIGHT_BITS)


def _widened(brain: Brain, states: int, moves: int) -> Brain:
    """With room for so many names. The new ones count for nothing yet."""
    more_states, more_moves = (0, states - len(brain.centre)), (0, moves - len(brain.terms_bias))
    return replace(
        brain,
        centre=np.pad(brain.centre, more_states),
        scale=np.pad(brain.scale, more_states, constant_values=1.0),
        first=np.pad(brain.first, (more_states, (0, 0))),
        terms=np.pad(brain.terms, ((0, 0), more_moves)),
        terms_bias=np.pad(brain.terms_bias, more_moves),
    )


def copy_of(brain: Brain) -> Brain:
    return Brain(**{name: values.copy() for name, values in vars(brain).items()})


def unsettled(brain: Brain) -> Brain:
    """With the same favourites, but less sure of them."""
    terms, bias = (snap(each * UNSETTLING, WEIGHT_BITS) for each in (brain.terms, brain.terms_bias))
    return replace(brain, terms=terms, terms_bias=bias)


class Student:
    def __init__(self, brain: Brain) -> None:
        self.brain = copy_of(brain)
        self.settled = copy_of(brain)  # a running mean, which plays better than any one step does
        self._stepper = Stepper(brain)

    def widen(self, states: int, moves: int, luck: np.random.RandomState) -> None:
        """The first names of the observation get weights to start from."""
        is_blank, stepper = len(self.brain.centre) == 1, self._stepper
        self.brain, self.settled, stepper.speeds, stepper.sizes = (
            _widened(each, states, moves)
            for each in (self.brain, self.settled, stepper.speeds, stepper.sizes)
        )
        if is_blank:
            drawn = _drawn(luck, states - 1, self.brain.first.shape[1], 2 / sqrt(states))
            self.brain.first[1:] = self.settled.first[1:] = drawn

    def learn(self, lesson: Lesson, gains: Any, pace: float, doubt: float) -> None:
        """`gains` says how good each chosen move turned out. `doubt` keeps other moves in play."""
        brain, offers = self.brain, lesson.offers
        inputs = np.zeros((len(gains), len(brain.centre)))
        np.multiply(lesson.inputs, 2.0**-INPUT_BITS, out=inputs[:, : lesson.inputs.shape[1]])
        lower, upper = brain.layers(inputs)
        weights = brain.weights(upper)
        liking, places = liking_of(weights, offers)
        by_move = _toward_better_moves(lesson, with_endings(liking, weights, offers), gains, doubt)
        by_term = snap(by_move[offers.move_of_term] * offers.amounts, SLOPE_BITS)
        by_weight = np.bincount(places, by_term, weights.size).reshape(weights.shape)
        by_ending = snap(by_move * offers.endings, SLOPE_BITS)
        by_weight[:, ENDING] += np.bincount(offers.decision_of_move, by_ending)
        errors = np.clip(lesson.targets - brain.forecast(upper), -3, 3)
        errors = snap(errors * (FORECAST_WEIGHT * ~lesson.forced[:, None]), SLOPE_BITS)
        by_upper = by_weight @ brain.terms.T + errors @ brain.forecasts.T
        by_upper = snap(by_upper, SLOPE_BITS) * (upper > 0)
        by_lower = snap(by_upper @ brain.second.T, SLOPE_BITS) * (lower > 0)
        slopes = {
            "first": inputs.T @ by_lower,
            "second": lower.T @ by_upper,
            "second_bias": by_upper.sum(axis=0),
            "terms": upper.T @ by_weight,
            "terms_bias": by_weight.sum(axis=0),
            "forecasts": upper.T @ errors,
            "forecasts_bias": errors.sum(axis=0),
        }
        self._stepper.step(brain, slopes, pace)

    def settle(self, share: float) -> None:
        for name in WEIGHTS:
            weights, mean = getattr(self.brain, name), getattr(self.settled, name)
            np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
            mean += share * (weights - mean)
            snap(mean, WEIGHT_BITS)
        self.settled.centre, self.settled.scale = self.brain.centre, self.brain.scale


def _toward_better_moves(lesson: Lesson, liking: Any, gains: Any, doubt: float) -> Any:
    """How the liking of each move should change."""
    offers = lesson.offers
    decisions, chosen = offers.decision_of_move, offers.starts + lesson.chosen
    chances = chances_of(liking, offers)
    above = liking - np.bincount(decisions, chances * liking)[decisions]
    ratios = chances[chosen] / lesson.chances
    has_risen = chances[chosen] > lesson.chances * (1 + TRUST) + REVIVAL
    far_enough = np.where(gains > 0, has_risen, ratios < 1 - TRUST)
    far_enough |= (gains < 0) & (lesson.chances < HOPELESS)
    pulls = np.where(far_enough, 0.0, gains * np.minimum(ratios, 2.0))
    pulls *= np.where(lesson.forced, WHIM_WEIGHT, 1.0)
    changes = -chances * (pulls[decisions] + doubt * above)
    changes[chosen] += pulls
    return changes + MERCY * doubt * (1 / offers.moves[decisions] - chances)
