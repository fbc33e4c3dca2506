"""A saved player without NumPy, for a browser. Its sums are exact, so it plays the same moves."""

from __future__ import annotations

import base64
import struct
from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any

from ...bots.trained import Trained
from ...core.chance.chance import Luck
from ...core.move import Move
from ...core.rules import Rules
from .choosing import drawn, name_at
from .endings import NEAR, endings_of
from .sight import Sight
from .sizes import END, ENDING, INPUT_BITS, LARGEST_INPUT, LAYER_BITS, WEIGHT_BITS
from .vocabulary import vocabulary_from


def _snapped(value: float, bits: int) -> float:
    return round(value * 2**bits) / 2**bits


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return sum(map(mul, a, b))


class PlainBrain:
    """`saved` is what a `.player` file holds."""

    def __init__(self, saved: Mapping[str, Any]) -> None:
        self.saved, self.vocabulary = saved, vocabulary_from(saved["vocabulary"])
        self._columns: dict[str, list[list[float]]] = {}
        for name, packed in saved["weights"].items():
            data, width = base64.b64decode(packed["int32"]), packed["shape"][-1]
            flat = [each / 2**WEIGHT_BITS for each in struct.unpack(f"<{len(data) // 4}i", data)]
            self._columns[name] = [flat[at::width] for at in range(width)]

    def inputs(self, row: Sequence[float]) -> list[float]:
        numbers = zip(row, self.saved["centre"], self.saved["scale"], strict=True)
        scaled = ((value - centre) * scale for value, centre, scale in numbers)
        return [
            _snapped(max(-LARGEST_INPUT, min(each, LARGEST_INPUT)), INPUT_BITS) for each in scaled
        ]

    def upper(self, inputs: Sequence[float]) -> list[float]:
        lower = [
            _snapped(max(0, _dot(inputs, each)), LAYER_BITS) for each in self._columns["first"]
        ]
        units = range(len(self._columns["second"]))
        return [_snapped(max(0, self.unit("second", at, lower)), LAYER_BITS) for at in units]

    def unit(self, layer: str, at: int, below: Sequence[float]) -> float:
        return _dot(below, self._columns[layer][at]) + self._columns[f"{layer}_bias"][at][0]


class PlainPlayer(Trained):
    def __init__(self, brain: PlainBrain, level: str) -> None:
        super().__init__()
        self._brain, self._level = brain, level
        self._sight: Sight | None = None

    @property
    def name(self) -> str:
        return name_at(self._level)

    @property
    def digest(self) -> str:
        return str(self._brain.saved["digest"])

    @property
    def trained_on(self) -> str:
        return str(self._brain.saved["history"]["game"])

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        brain, seat = self._brain, rules.player(observation)
        if self._sight is None or self._sight.rules is not rules:
            self._sight = Sight(brain.vocabulary, rules)
        inputs = brain.inputs(self._sight.read(observation, seat))
        upper, weights, liking = brain.upper(inputs), dict[int, float](), []
        for move in moves:
            total = 0.0
            for name, source, factor in self._sight.terms.of(move, seat)[0]:
                if name not in weights:
                    weights[name] = brain.unit("terms", name, upper)
                total += inputs[source] * factor * weights[name]
            liking.append(total)
        if brain.unit("forecasts", END, upper) > NEAR:
            endings = endings_of(rules, observation, moves, liking, luck)
            weight = brain.unit("terms", ENDING, upper)
            liking = [each + weight * ending for each, ending in zip(liking, endings, strict=True)]
        return moves[drawn(liking, brain.saved["reach"], self._level, luck)]
