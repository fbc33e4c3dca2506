"""How weights move down their gradients: matrices by Muon (Jordan and others, 2024), which gives a
faint direction as long a step as a strong one, and the rest by Adam (Kingma and Ba, 2015)."""

from __future__ import annotations

from math import sqrt

import numpy as np

from .config import CONFIG
from .network import Array, widened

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
MOMENTUM, MEMORY = 0.9, 0.99


class Optimizer:
    def __init__(self) -> None:
        self._momenta: dict[str, Array] = {}
        self._squares: dict[str, Array] = {}
        self._steps = 0

    def step(self, weights: dict[str, Array], gradients: dict[str, Array], rate: float) -> None:
        self._steps += 1
        for name, gradient in gradients.items():
            momentum = _decayed_sum(self._momenta, name, MOMENTUM, gradient)
            if name in MUON:
                direction = orthogonalised(MOMENTUM * momentum + gradient)
                weights[name] -= (rate * CONFIG.muon_rate * MUON[name]) * direction
            else:
                squares = _decayed_sum(self._squares, name, MEMORY, gradient * gradient)
                unbiased = (1 - MOMENTUM) * sqrt((1 - MEMORY**self._steps) / (1 - MEMORY))
                direction = momentum / (np.sqrt(squares) + 1)
                weights[name] -= (rate * CONFIG.adam_rate * ADAM[name] * unbiased) * direction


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
