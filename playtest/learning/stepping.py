"""How weights move along their slopes: matrices by Muon (Jordan and others, 2024), which gives a
faint direction as long a step as a strong one, and the rest by Adam (Kingma and Ba, 2015)."""

from __future__ import annotations

from math import sqrt
from typing import Any

import numpy as np

from .playing.exact import snap
from .playing.network import Brain
from .playing.sizes import WEIGHT_BITS

MUON = {"first": 0.02, "second": 0.02, "terms": 0.006}  # the length of a step at full pace
ADAM = {"second_bias": 0.001, "terms_bias": 0.01, "forecasts": 0.001, "forecasts_bias": 0.001}
MOMENTUM, MEMORY = 0.9, 0.99
EVENINGS = 4


class Stepper:
    def __init__(self, brain: Brain) -> None:
        self.speeds = Brain(**{name: 0 * values for name, values in vars(brain).items()})
        self.sizes = Brain(**{name: 0 * values for name, values in vars(brain).items()})
        self._fading = 1.0

    def step(self, brain: Brain, slopes: dict[str, Any], pace: float) -> None:
        self._fading *= MEMORY
        for name, slope in slopes.items():
            weights, speed = getattr(brain, name), getattr(self.speeds, name)
            speed *= MOMENTUM
            speed += slope
            if name in MUON:
                weights += _evened(speed * MOMENTUM + slope) * (pace * MUON[name])
            else:
                size = getattr(self.sizes, name)
                size *= MEMORY
                size += slope * slope
                unbiased = (1 - MOMENTUM) * sqrt((1 - self._fading) / (1 - MEMORY))
                weights += speed / (np.sqrt(size) + 1) * (pace * ADAM[name] * unbiased)
            snap(weights, WEIGHT_BITS)


def _evened(matrix: Any) -> Any:
    """With its singular values brought near to 1, by Newton and Schulz's iteration."""
    largest = np.abs(matrix).max()
    if not largest:
        return matrix
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = snap((matrix.T if is_tall else matrix) / largest, 16)
    x /= sqrt((x * x).sum())
    for _ in range(EVENINGS):
        square = snap(snap(x, 22) @ x.T, 22)
        factor = 2.0315 * (square @ square) - 4.775 * square + 3.4445 * np.eye(len(square))
        x = snap(factor, 22) @ x
    return x.T if is_tall else x
