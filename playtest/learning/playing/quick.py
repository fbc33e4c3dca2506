"""The network for one decision at a time, where each call to NumPy costs more than its sums do.

It gives exactly what `Brain` gives. Its numbers are scaled so that `rint` does the work of `snap`,
and each layer has one more unit, which is constant and carries the next one's bias.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy import maximum, minimum, rint

from .menus import Menu
from .network import Brain
from .sizes import END, ENDING, INPUT_BITS, LARGEST_INPUT, LAYER_BITS

INPUT, LAYER = 2.0**INPUT_BITS, 2.0**LAYER_BITS


def _with_constant(weights: Any, source: int) -> Any:
    column = np.zeros(len(weights))
    column[source] = 1.0
    return np.column_stack([weights, column])


class QuickBrain:
    def __init__(self, brain: Brain) -> None:
        self._centre, self._scale = brain.centre, brain.scale * INPUT
        self._largest = np.full(len(brain.centre), LARGEST_INPUT * INPUT)
        self._least = -self._largest
        self._first = _with_constant(brain.first, 0) * (LAYER / INPUT)
        self._second = _with_constant(np.vstack([brain.second, brain.second_bias]), -1)
        terms = np.vstack([brain.terms, brain.terms_bias]) / INPUT
        end = np.append(brain.forecasts[:, END], brain.forecasts_bias[END])
        self._last = np.column_stack([terms, end]) / LAYER
        self._zeros = np.zeros(self._first.shape[1]), np.zeros(self._second.shape[1])

    def liking(self, row: Any, menu: Menu) -> tuple[list[float], float, float]:
        """For each move, the logarithm of its odds. Then the forecast of an end, and how much a
        move's ending counts for."""
        inputs = row - self._centre
        inputs *= self._scale
        rint(maximum(minimum(inputs, self._largest), self._least), inputs)
        lower = rint(maximum(inputs.dot(self._first), self._zeros[0]))
        weights = rint(maximum(lower.dot(self._second), self._zeros[1])).dot(self._last)
        terms = inputs[menu.sources]
        terms *= menu.factors
        terms *= weights[menu.names]
        liking = np.bincount(menu.moves, terms).tolist()
        return liking, weights.item(-1), weights.item(ENDING) * INPUT
