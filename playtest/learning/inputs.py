"""What a training finds out about its inputs: more and more of their names, and their sizes."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from .config import CONFIG
from .network import Batch, Network, widened
from .vocabulary import Vocabulary

SELDOM = 10  # times that a number or a term must be met before it is worth a name
LARGEST_FAMILY = 300  # of terms that differ only in an argument. More would each learn only noise.
LEAST_SPREAD = 0.5
SETTLED = 30  # minibatches, after which a size only drifts


class Names:
    """What a `known` vocabulary has keeps its meaning and its place."""

    def __init__(self, found: Vocabulary, known: Vocabulary | None = None) -> None:
        self._met: dict[str, Counter[str]] = defaultdict(Counter)
        self.vocabulary = found
        if known is not None:
            self.vocabulary = replace(
                known,
                shapes={**found.shapes, **known.shapes},
                units={**found.units, **known.units},
                deals_for_standing=found.deals_for_standing,
                layout=found.layout,
            )
            self.add([{field: dict.fromkeys(getattr(found, field), SELDOM) for field in _limits()}])

    def add(self, unnamed: list[dict[str, dict[str, int]]], least: int = SELDOM) -> bool:
        """Whether the vocabulary has grown. The commonest come first, in case room runs out."""
        old, grown = self.vocabulary, dict[str, Any]()
        for each in unnamed:
            for field, names in each.items():
                self._met[field].update(names)
        for field, most in _limits().items():
            names, met = getattr(old, field), self._met[field]
            for name in names:
                met.pop(name, None)
            enough = 1 if field in ("of_relations", "of_kinds") else least
            new = sorted((-times, name) for name, times in met.items() if times >= enough)
            if field == "of_moves":
                sizes = Counter(map(_family, [*names, *met]))
                new = [each for each in new if sizes[_family(each[1])] <= LARGEST_FAMILY]
            added = [name for _, name in new[: most - len(names)]]
            grown[field] = (*names, *added)
        self.vocabulary = replace(old, **grown)
        return self.vocabulary != old

    def unread(self) -> tuple[str, ...]:
        """The fields of the observation that have parts for which there was no room."""
        names = list(self._met["too_deep"])
        if len(self.vocabulary.of_states) >= CONFIG.most_names:
            names += self._met["of_states"].keys() - set(self.vocabulary.of_states)
        return tuple(sorted({name.partition("/")[0] for name in names}))


def _family(term: str) -> str:
    """Such as `buy: ` for `buy: Iron`, or `move 1 is ` for `move 1 is Lima`."""
    return "".join(term.partition(": " if ": " in term else " is ")[:2])


def _limits() -> dict[str, int]:
    return {
        "of_states": CONFIG.most_names,
        "of_moves": CONFIG.most_names,
        "of_relations": CONFIG.most_relations,
        "of_kinds": CONFIG.most_kinds,
    }


class Scales:
    """Running means. A relation is scaled by its size where it applies, and keeps its zero."""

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
