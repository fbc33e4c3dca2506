"""How weights move down their gradients: matrices by Muon (Jordan and others, 2024), which gives a
faint direction as long a step as a strong one, and the rest by Adam (Kingma and Ba, 2015)."""

from __future__ import annotations

from math import sqrt

import numpy as np

from .config import CONFIG
from .network import Array, Inputs, widened

# Each weight's step, as a share of its method's rate.
MUON = {"first": 0.5, "pooled": 1.0, "second": 1.0, "relations": 1.0, "context": 0.5, "terms": 0.3}
ADAM = {
    "terms_bias": 1.0,
    "output": 0.5,
    "bypass": 0.5,
    "kinds": 0.3,
    "second_bias": 0.1,
    "value": 0.1,
    "value_bias": 0.1,
}
DECAYING = ("first", "terms")  # which would otherwise learn a few thousand games by heart
MOMENTUM, MEMORY = 0.9, 0.99


class Optimizer:
    def __init__(self) -> None:
        self._momenta: dict[str, Array] = {}
        self._squares: dict[str, Array] = {}
        self._steps = 0
        self._centre: Array = 0.0  # of each pooled relation, in a column
        self._scale: Array = 1.0

    def standardise(self, inputs: list[Inputs]) -> None:
        """Pooled relations learn as if their mean were 0 and their spread 1. Otherwise a total that
        is always large, such as the fires on a map, would hardly tell on the values."""
        if inputs[0].pooled is not None:
            pooled = np.concatenate([each.pooled for each in inputs])
            self._centre = pooled.mean(axis=0)[:, None]
            self._scale = 1 / np.maximum(pooled.std(axis=0), CONFIG.least_pooled_spread)[:, None]

    def step(
        self, weights: dict[str, Array], gradients: dict[str, Array], rate: float, decay: float
    ) -> None:
        self._steps += 1
        if "pooled" in gradients:  # the first row of "first" is that layer's bias
            centred = gradients["pooled"] - self._centre * gradients["first"][0]
            gradients = {**gradients, "pooled": self._scale * centred}
        steps = {name: self._step_of(name, gradient) for name, gradient in gradients.items()}
        if "pooled" in steps:
            steps["pooled"] *= self._scale
            steps["first"][0] -= (self._centre * steps["pooled"]).sum(axis=0)
        for name in DECAYING:
            steps[name] += decay * weights[name]
        for name, step in steps.items():
            weights[name] -= rate * step

    def _step_of(self, name: str, gradient: Array) -> Array:
        momentum = _decayed_sum(self._momenta, name, MOMENTUM, gradient)
        if name in MUON:
            return (CONFIG.muon_rate * MUON[name]) * orthogonalised(MOMENTUM * momentum + gradient)
        squares = _decayed_sum(self._squares, name, MEMORY, gradient * gradient)
        unbiased = (1 - MOMENTUM) * sqrt((1 - MEMORY**self._steps) / (1 - MEMORY))
        return (CONFIG.adam_rate * ADAM[name] * unbiased) * momentum / (np.sqrt(squares) + 1)


def _decayed_sum(sums: dict[str, Array], name: str, decay: float, more: Array) -> Array:
    """Weights grow with the vocabulary, and so must what is kept of them."""
    sums[name] = decay * widened(sums[name], more.shape) + more if name in sums else more
    return sums[name]


def orthogonalised(matrix: Array) -> Array:
    """With its singular values brought near to 1, by Newton and Schulz's iteration."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if is_tall else matrix) / (np.linalg.norm(matrix) + 1e-7)
    for _ in range(4):
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * (square @ square) - 4.775 * square) @ x
    return x.T if is_tall else x
