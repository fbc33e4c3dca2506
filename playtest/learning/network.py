"""The policy and value network, forwards and backwards.

Two layers read the observation, and the largest of each relation among the moves. From them come
the values, a weight for each term, and a context. A move's logit is the weighted sum of its terms,
plus what one small layer, shared by all moves, makes of its relations in that context.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..encoding.encoder import Encoding
from ..encoding.vocabulary import Vocabulary
from .choosing import ENDING, INPUT_BITS, LARGEST_INPUT, LARGEST_WEIGHT, LAYER_BITS, WEIGHT_BITS

Array = Any
TERMS = np.dtype([("name", "i8"), ("source", "i8"), ("factor", "f8")])
# NumPy takes longer over a Python number than over an array, and one decision takes many calls.
TO_INPUT, TO_LAYER, TO_WEIGHT = (
    np.array(1.5 * 2.0 ** (52 - bits)) for bits in (INPUT_BITS, LAYER_BITS, WEIGHT_BITS)
)
HIGHEST, LOWEST = np.array(LARGEST_INPUT), np.array(-LARGEST_INPUT)
LEAST_SPREAD = 0.5  # of an input
SETTLED = 30  # minibatches, after which an input's size only drifts
SHAPES = {
    "first": ("states", "lower"),
    "pooled": ("relations", "lower"),
    "second": ("lower", "upper"),
    "second_bias": ("upper",),
    "value": ("upper", "values"),
    "value_bias": ("values",),
    "terms": ("upper", "terms"),
    "terms_bias": ("terms",),
    "context": ("upper", "hidden"),
    "relations": ("relations", "hidden"),
    "kinds": ("kinds", "hidden"),
    "output": ("hidden", "kinds"),
    "bypass": ("relations", "kinds"),
}


class Batch(NamedTuple):
    """Decisions, their moves in one line, and those moves' terms in another."""

    states: Array
    counts: Array  # for each decision, of its moves
    relations: Array
    kinds: Array
    sizes: Array  # for each move, in terms
    terms: Array

    @classmethod
    def of(cls, encodings: Sequence[Encoding]) -> Batch:
        kinds = np.array(list(chain.from_iterable(each.kinds for each in encodings)))
        states = np.frombuffer(b"".join([each.state for each in encodings]))
        relations = np.frombuffer(b"".join([each.relations for each in encodings]), "i8")
        return cls(
            states.reshape(len(encodings), -1),
            np.array([len(each.kinds) for each in encodings]),
            relations.reshape(len(kinds), -1),
            kinds,
            np.array(list(chain.from_iterable(each.sizes for each in encodings))),
            np.frombuffer(b"".join([each.terms for each in encodings]), TERMS),
        )


class Menu(NamedTuple):
    """Where a batch's moves and terms belong, for one network."""

    kinds: Array
    outputs: Array  # for each move, its place among the outputs of all the moves
    starts: Array  # for each decision, of its moves
    decision_of_move: Array
    move_of_term: Array
    places: Array  # for each term, of its weight among those of all the decisions
    sources: Array  # and of its number among theirs
    factors: Array


class Inputs(NamedTuple):
    states: Array
    relations: Array
    pooled: Array
    amounts: Array  # for each term
    menu: Menu


class Outputs(NamedTuple):
    logits: Array
    values: Array  # the win is the `tanh` of its value, from -1 to 1
    ending_weights: Array
    lower: Array
    upper: Array
    hidden: Array


def _snap(values: Array, shift: Array) -> Array:
    """Round in place. Adding so large a number pushes the last bits out."""
    values += shift
    values -= shift
    return values


def widened(values: Array, shape: Sequence[int], fill: float = 0.0) -> Array:
    if values.shape == tuple(shape):
        return values
    more = [(0, new - old) for old, new in zip(values.shape, shape, strict=True)]
    return np.pad(values, more, constant_values=fill)


@dataclass
class Network:
    """One that `is_exact` rounds as a saved player must. The one in training does not."""

    weights: dict[str, Array]
    centre: Array  # of each number of the observation. That of the first, which is always 1, is 0.
    scale: Array
    relation_scale: Array
    is_exact: bool = False

    def exact(self) -> Network:
        weights = {
            name: _snap(np.clip(each, -LARGEST_WEIGHT, LARGEST_WEIGHT).astype(float), TO_WEIGHT)
            for name, each in self.weights.items()
        }
        return Network(weights, self.centre, self.scale, self.relation_scale, True)

    def menu(self, batch: Batch) -> Menu:
        decision_of_move = np.arange(len(batch.counts)).repeat(batch.counts)
        moves, terms = np.arange(len(batch.kinds)), batch.terms
        move_of_term = moves.repeat(batch.sizes)
        decision_of_term = decision_of_move[move_of_term]
        return Menu(
            batch.kinds,
            moves * len(self.weights["kinds"]) + batch.kinds,
            batch.counts.cumsum() - batch.counts,
            decision_of_move,
            move_of_term,
            decision_of_term * len(self.weights["terms_bias"]) + terms["name"],
            decision_of_term * len(self.scale) + terms["source"],
            terms["factor"].copy(),
        )

    def inputs(self, batch: Batch) -> Inputs:
        """A batch may be from before the vocabulary last grew."""
        states = widened(batch.states, (len(batch.counts), len(self.scale)))
        relations = widened(batch.relations, (len(batch.kinds), len(self.relation_scale)))
        return self.scaled(states, relations, self.menu(batch))

    def scaled(self, states: Array, relations: Array, menu: Menu) -> Inputs:
        states = states - self.centre
        states *= self.scale
        states = self._bounded(states)
        amounts = states.take(menu.sources) * menu.factors
        if len(self.relation_scale) == 1:
            return Inputs(states, None, None, amounts, menu)
        relations = self._bounded(relations * self.relation_scale)
        return Inputs(states, relations, np.maximum.reduceat(relations, menu.starts), amounts, menu)

    def forward(self, inputs: Inputs) -> Outputs:
        """It says `dot` for `@`, which is slower on one decision."""
        w, (states, relations, pooled, amounts, menu) = self.weights, inputs
        lower = states.dot(w["first"])
        if relations is not None:
            lower += pooled.dot(w["pooled"])
        upper = self._relu(self._relu(lower).dot(w["second"]) + w["second_bias"])
        term_weights = upper.dot(w["terms"]) + w["terms_bias"]
        logits = np.bincount(menu.move_of_term, amounts * term_weights.take(menu.places))
        hidden = None
        if relations is not None:
            hidden = relations.dot(w["relations"])
            hidden += upper.dot(w["context"]).take(menu.decision_of_move, axis=0)
            hidden += w["kinds"].take(menu.kinds, axis=0)
            by_kind = self._relu(hidden).dot(w["output"]) + relations.dot(w["bypass"])
            logits += by_kind.take(menu.outputs)
        values = upper.dot(w["value"]) + w["value_bias"]
        return Outputs(logits, values, term_weights[:, ENDING], lower, upper, hidden)

    def backward(
        self, inputs: Inputs, outputs: Outputs, d_logits: Array, d_values: Array, d_endings: Array
    ) -> dict[str, Array]:
        """The gradient of each weight, from those of the outputs."""
        w, lower, upper, hidden = self.weights, outputs.lower, outputs.upper, outputs.hidden
        shape, d_values = (len(upper), len(w["terms_bias"])), d_values.astype(upper.dtype)
        by_term = d_logits[inputs.menu.move_of_term] * inputs.amounts
        d_terms = np.bincount(inputs.menu.places, by_term, shape[0] * shape[1]).reshape(shape)
        d_terms = d_terms.astype(upper.dtype)
        d_terms[:, ENDING] += d_endings
        d_upper = d_terms @ w["terms"].T + d_values @ w["value"].T
        grads = {
            "terms": upper.T @ d_terms,
            "terms_bias": d_terms.sum(axis=0),
            "value": upper.T @ d_values,
            "value_bias": d_values.sum(axis=0),
        }
        if hidden is not None:
            kinds = np.eye(len(w["kinds"]), dtype=upper.dtype)[inputs.menu.kinds]
            d_by_kind = kinds * d_logits.astype(upper.dtype)[:, None]
            d_hidden = d_by_kind @ w["output"].T
            d_hidden *= hidden > 0
            d_context = np.add.reduceat(d_hidden, inputs.menu.starts)
            d_upper += d_context @ w["context"].T
            grads["output"] = hidden.T @ d_by_kind
            grads["bypass"] = inputs.relations.T @ d_by_kind
            grads["kinds"] = kinds.T @ d_hidden
            grads["relations"] = inputs.relations.T @ d_hidden
            grads["context"] = upper.T @ d_context
        d_upper *= upper > 0
        d_lower = d_upper @ w["second"].T
        d_lower *= lower > 0
        grads["second"], grads["second_bias"] = lower.T @ d_upper, d_upper.sum(axis=0)
        grads["first"] = inputs.states.T @ d_lower
        if hidden is not None:
            grads["pooled"] = inputs.pooled.T @ d_lower
        return grads

    def _bounded(self, values: Array) -> Array:
        np.minimum(values, HIGHEST, out=values)
        np.maximum(values, LOWEST, out=values)
        if self.is_exact:
            return _snap(values, TO_INPUT)
        return values.astype(self.weights["first"].dtype)

    def _relu(self, values: Array) -> Array:
        """In place."""
        np.maximum(values, 0.0, out=values)
        return _snap(values, TO_LAYER) if self.is_exact else values


def log_softmax(logits: Array, inputs: Inputs) -> Array:
    """Over the moves of each decision."""
    logits = logits - np.maximum.reduceat(logits, inputs.menu.starts)[inputs.menu.decision_of_move]
    totals = np.add.reduceat(np.exp(logits), inputs.menu.starts)
    return logits - np.log(totals)[inputs.menu.decision_of_move]


class Scales:
    """Running means of the inputs. A relation is scaled by its size where it applies, and keeps
    its zero."""

    def __init__(self, known: Network | None) -> None:
        self._states, self._relations = np.zeros((3, 1)), np.zeros((2, 1))  # the first row counts
        if known is not None:
            squares = known.centre**2 + known.scale**-2.0
            self._states = np.array([np.full(len(squares), SETTLED), known.centre, squares])
            squares = np.maximum(known.relation_scale, 1e-9) ** -2.0
            self._relations = np.array([np.full(len(squares), SETTLED), squares])

    def follow(self, vocabulary: Vocabulary, batches: list[Batch], drift: float) -> None:
        self._states = widened(self._states, (3, len(vocabulary.of_states)))
        self._relations = widened(self._relations, (2, len(vocabulary.of_relations)))
        for batch in batches:
            states, relations = np.clip(batch.states, -1e4, 1e4), batch.relations
            measured = np.array([states.mean(axis=0), (states * states).mean(axis=0)])
            _follow(self._states[:, : states.shape[1]], measured, True, drift / len(batches))
            used = np.count_nonzero(relations, axis=0)
            squares = np.einsum("ij,ij->j", relations, relations) / np.maximum(used, 1)
            _follow(self._relations[:, : len(used)], squares, used > 0, drift / len(batches))

    def apply_to(self, network: Network) -> None:
        _, means, squares = self._states
        network.centre = means.copy()
        network.scale = 1 / np.sqrt(np.maximum(squares - means * means, LEAST_SPREAD**2))
        network.relation_scale = 1 / np.sqrt(np.maximum(self._relations[1], 1))
        network.centre[0], network.scale[0], network.relation_scale[0] = 0.0, 1.0, 0.0


def _follow(
    kept: np.ndarray, measured: np.ndarray, was_met: np.ndarray | bool, drift: float
) -> None:
    kept[0] += was_met
    rates = np.where(kept[0] < SETTLED, 1 / np.maximum(kept[0], 1), drift) * was_met
    kept[1:] += rates * (measured - kept[1:])
