"""All that a learned player takes in at one decision."""

from __future__ import annotations

from struct import Struct
from typing import Any

import numpy as np

from ...core.chance import Chance, Luck
from ...core.rules import Rules, writes
from .menus import Menus
from .reading import Reader
from .traits import neighbours_in, traits_in
from .vocabulary import Vocabulary


class Senses:
    """A vocabulary at work on one set of rules. It reads the content as these rules have it, so a
    changed price shows at once."""

    def __init__(self, vocabulary: Vocabulary, rules: Rules[Any]) -> None:
        traits, seats = traits_in(rules.content), len(rules.scores(rules.setup(Chance())))
        self.vocabulary, self.rules = vocabulary, rules
        self.reader = Reader(vocabulary, traits, seats)
        self.menus = Menus(vocabulary, traits, neighbours_in(rules.content), seats)
        self._has_features = writes(rules, "features")
        self._pack = Struct(f"{len(vocabulary.of_states)}d").pack
        self.last_standing: Any = ()

    def read(self, observation: Any, seat: int) -> list[float]:
        more: dict[str, Any] = {"round": self.rules.round(observation) or 0}
        if self._has_features:
            more["features"] = self.rules.features(observation, seat)
        self.last_standing = self.standing(observation)
        return self.reader.read(observation, seat, self.last_standing, more)

    def row(self, observation: Any, seat: int) -> Any:
        return np.frombuffer(self._pack(*self.read(observation, seat)))

    def packed(self, rows: list[list[float]]) -> Any:
        """As a matrix. NumPy itself takes several times as long over a list."""
        return np.frombuffer(b"".join([self._pack(*row) for row in rows])).reshape(len(rows), -1)

    def standing(self, observation: Any) -> Any:
        """Where a score is secret, one that the seat might imagine, and always the same one."""
        if not self.vocabulary.deals_for_standing:
            try:
                return self.rules.standing(observation)
            except Exception:  # a card that is face down, where the survey met none
                pass
        return self.rules.standing(self.rules.determinize(observation, Luck()))
