"""A network that learns from lessons, by proximal policy optimisation (Schulman and others, 2017)."""

from __future__ import annotations

from dataclasses import replace
from math import sqrt
from typing import Any

import numpy as np

from ..bots.learned.exact import snap
from ..bots.learned.network import (
    INPUT_BITS,
    LARGEST_WEIGHT,
    WEIGHT_BITS,
    WEIGHTS,
    Brain,
    chances_of,
)
from .lessons import Lesson
from .settings import S

SLOPE_BITS = 14


def blank_brain(luck: np.random.RandomState) -> Brain:
    """One that knows no name yet, and so plays at random."""
    lower, upper = S.lower, S.upper
    return Brain(
        centre=np.zeros(1),
        scale=np.ones(1),
        first=_drawn(luck, 1, lower, 0.1),
        second=_drawn(luck, lower, upper, sqrt(2 / lower)),
        second_bias=np.zeros(upper),
        terms=np.zeros((upper, 1)),
        terms_bias=np.zeros(1),
        forecasts=_drawn(luck, upper, 2, 0.02),
        forecasts_bias=np.zeros(2),
    )


def _drawn(luck: np.random.RandomState, rows: int, columns: int, spread: float) -> Any:
    return snap((luck.random_sample((rows, columns)) - 0.5) * sqrt(12) * spread, WEIGHT_BITS)


def widened(brain: Brain, states: int, moves: int) -> Brain:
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


class Student:
    def __init__(self, brain: Brain) -> None:
        self.brain = copy_of(brain)
        self.settled = copy_of(brain)  # a running mean, which plays better than any one step does
        self._speeds = Brain(**{name: 0 * values for name, values in vars(brain).items()})
        self._sizes = copy_of(self._speeds)
        self._fading = 1.0

    def widen(self, states: int, moves: int, luck: np.random.RandomState | None) -> None:
        """With `luck`, the new names of the observation get weights to start from."""
        known = len(self.brain.centre)
        for name in ("brain", "settled", "_speeds", "_sizes"):
            setattr(self, name, widened(getattr(self, name), states, moves))
        if luck is not None and states > known:
            drawn = _drawn(luck, states - known, self.brain.first.shape[1], S.init / sqrt(states))
            self.brain.first[known:] = self.settled.first[known:] = drawn

    def learn(self, lesson: Lesson, gains: Any, pace: float, doubt: float, barrier: float) -> None:
        """`gains` says how good each chosen move turned out. `doubt` keeps other moves in play."""
        brain, offers = self.brain, lesson.offers
        inputs = np.zeros((len(gains), len(brain.centre)))
        np.multiply(lesson.inputs, 2.0**-INPUT_BITS, out=inputs[:, : lesson.inputs.shape[1]])
        lower, upper = brain.layers(inputs)
        liking, places = brain.liking(upper, offers)
        by_move = _toward_better_moves(lesson, liking, gains, doubt, barrier)
        by_term = snap(by_move[offers.move_of_term] * offers.amounts, SLOPE_BITS)
        size = len(gains) * len(brain.terms_bias)
        by_weight = np.bincount(places, by_term, size).reshape(len(gains), -1)
        errors = np.clip(lesson.targets - brain.forecast(upper), -3, 3)
        errors = snap(errors * (S.value * ~lesson.forced[:, None]), SLOPE_BITS)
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
        self._step(slopes, pace)

    def _step(self, slopes: dict[str, Any], pace: float) -> None:
        """Adam (Kingma and Ba, 2015)."""
        self._fading *= S.b2
        for name, slope in slopes.items():
            weights, speed, size = (
                getattr(each, name) for each in (self.brain, self._speeds, self._sizes)
            )
            speed *= 0.9
            speed += slope
            if S.muon and name in S.mset:
                x = speed * 0.9 + slope
                x = (x / (np.sqrt((x * x).sum()) + 1e-9)).astype(np.float32)
                tall = x.shape[0] > x.shape[1]
                x = x.T if tall else x
                for _ in range(S.ns):
                    a = x @ x.T
                    x = 3.4445 * x + (-4.7750 * a + 2.0315 * (a @ a)) @ x
                weights *= 1 - pace * S.decay
                weights += (x.T if tall else x) * (pace * S.muon * (S.tp if name == "terms" else 1))
                snap(weights, WEIGHT_BITS)
                continue
            size *= S.b2
            slope *= slope
            size += slope
            step = np.sqrt(size, out=slope)
            step += S.eps
            np.divide(speed, step, out=step)
            quicker = S.bias if name == "terms_bias" else S.tp if name == "terms" else 1
            step *= pace * quicker * 0.1 * sqrt((1 - self._fading) / (1 - S.b2))
            if S.decay and name in ("first", "terms"):
                weights *= 1 - pace * S.decay
            weights += step
            snap(weights, WEIGHT_BITS)

    def settle(self, share: float) -> None:
        for name in WEIGHTS:
            weights, mean = getattr(self.brain, name), getattr(self.settled, name)
            np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)
            mean += share * (weights - mean)
            snap(mean, WEIGHT_BITS)
        self.settled.centre, self.settled.scale = self.brain.centre, self.brain.scale


def _toward_better_moves(lesson: Lesson, liking: Any, gains: Any, doubt: float, barrier: float) -> Any:
    """How the liking of each move should change."""
    offers = lesson.offers
    decisions, chosen = offers.decision_of_move, offers.starts + lesson.chosen
    chances = chances_of(liking, offers)
    above = liking - np.bincount(decisions, chances * liking)[decisions]
    ratios = chances[chosen] / lesson.chances
    far_enough = np.where(gains > 0, ratios > 1 + S.clip, ratios < 1 - S.clip)
    pulls = np.where(far_enough, 0.0, gains * np.minimum(ratios, 2.0))
    pulls *= np.where(lesson.forced, S.forced, 1.0)
    changes = -chances * (pulls[decisions] + doubt * above)
    changes[chosen] += pulls
    # However bad a move looks, this keeps it in play now and then, in case that was wrong.
    return changes + barrier * (1 / offers.moves[decisions] - chances)
