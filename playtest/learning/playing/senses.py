"""All that a learned player takes in at one decision, as arrays."""

from __future__ import annotations

from struct import Struct
from typing import Any

import numpy as np

from ...core.rules import Rules
from .menus import Menus
from .sight import Sight
from .vocabulary import Vocabulary


class Senses(Sight):
    def __init__(self, vocabulary: Vocabulary, rules: Rules[Any]) -> None:
        super().__init__(vocabulary, rules)
        self.menus = Menus(self.terms, bool(vocabulary.seat_arguments))
        self._pack = Struct(f"{len(vocabulary.of_states)}d").pack

    def row(self, observation: Any, seat: int) -> Any:
        return np.frombuffer(self._pack(*self.read(observation, seat)))

    def packed(self, rows: list[list[float]]) -> Any:
        """As a matrix. NumPy itself takes several times as long over a list."""
        return np.frombuffer(b"".join([self._pack(*row) for row in rows])).reshape(len(rows), -1)
