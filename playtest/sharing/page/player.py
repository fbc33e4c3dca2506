"""A saved player without NumPy, for a browser. Its sums are exact, so it plays the same moves."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from operator import mul
from struct import iter_unpack
from typing import Any

from ...core.rules import Rules
from ...encoding.encoder import TERM, Encoder, Encoding
from ...encoding.vocabulary import vocabulary_from
from ...learning.choosing import (
    ENDING,
    INPUT_BITS,
    LARGEST_INPUT,
    LAYER_BITS,
    VALUES,
    WEIGHT_BITS,
    Chooser,
)


def _unpacked(code: str, data: bytes) -> list[Any]:
    return [number for (number,) in iter_unpack(code, data)]


def _bounded(values: Iterable[float]) -> list[float]:
    bounded = (max(-LARGEST_INPUT, min(each, LARGEST_INPUT)) for each in values)
    return [round(each * 2**INPUT_BITS) / 2**INPUT_BITS for each in bounded]


def _relu(values: Iterable[float]) -> list[float]:
    return [round(max(0, each) * 2**LAYER_BITS) / 2**LAYER_BITS for each in values]


class PlainPlayer(Chooser):
    """`saved` is what a `.player` file holds. `outputs` is `Network.forward` for one decision."""

    def __init__(self, saved: Mapping[str, Any], level: str = "hard") -> None:
        super().__init__()
        self._saved, self.level, self.reach = saved, level, saved["reach"]
        self._encoder: Encoder | None = None
        self._columns: dict[str, list[list[float]]] = {}
        for name, packed in saved["weights"].items():
            whole, width = _unpacked("<i", base64.b64decode(packed["int32"])), packed["shape"][-1]
            flat = [each / 2**WEIGHT_BITS for each in whole]
            self._columns[name] = [flat[at::width] for at in range(width)]

    @property
    def digest(self) -> str:
        return str(self._saved["digest"])

    @property
    def trained_on(self) -> str:
        return str(self._saved["history"]["game"])

    def encoder(self, rules: Rules[Any]) -> Encoder:
        if self._encoder is None or self._encoder.rules is not rules:
            self._encoder = Encoder(vocabulary_from(self._saved["vocabulary"]), rules)
        return self._encoder

    def outputs(self, encoding: Encoding) -> tuple[list[float], list[float], float]:
        saved, dot, biased = self._saved, self._dot, self._biased
        numbers = zip(_unpacked("d", encoding.state), saved["centre"], saved["scale"], strict=True)
        state = _bounded((value - centre) * scale for value, centre, scale in numbers)
        flat = iter(_unpacked("q", encoding.relations))
        rows = [
            _bounded(each * next(flat) for each in saved["relation_scale"]) for _ in encoding.kinds
        ]
        pooled = [max(column) for column in zip(*rows, strict=True)]
        lower = _relu(
            dot("first", at, state) + dot("pooled", at, pooled) for at in self._units("first")
        )
        upper = _relu(biased("second", at, lower) for at in self._units("second"))
        context = [dot("context", at, upper) for at in self._units("context")]
        terms, weights, logits = iter_unpack(TERM, encoding.terms), dict[int, float](), []
        for row, kind, size in zip(rows, encoding.kinds, encoding.sizes, strict=True):
            logit = 0.0
            for name, source, factor in islice(terms, size):
                if name not in weights:
                    weights[name] = biased("terms", name, upper)
                logit += state[source] * factor * weights[name]
            hidden = _relu(
                dot("relations", at, row) + context[at] + self._columns["kinds"][at][kind]
                for at in self._units("context")
            )
            logits.append(logit + (dot("output", kind, hidden) + dot("bypass", kind, row)))
        return (
            logits,
            [biased("forecasts", at, upper) for at in VALUES],
            biased("terms", ENDING, upper),
        )

    def _units(self, layer: str) -> range:
        return range(len(self._columns[layer]))

    def _dot(self, layer: str, unit: int, below: Sequence[float]) -> float:
        return sum(map(mul, below, self._columns[layer][unit]))

    def _biased(self, layer: str, unit: int, below: Sequence[float]) -> float:
        return self._dot(layer, unit, below) + self._columns[f"{layer}_bias"][unit][0]
