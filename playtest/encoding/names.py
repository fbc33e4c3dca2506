"""How a vocabulary grows, as more and more is met in play."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

from .vocabulary import Vocabulary

SELDOM = 10  # times that a number or a term must be met before it is worth a name
LARGEST_FAMILY = 300  # of terms that differ only in an argument. More would each learn only noise.
MOST_NAMES = 1500  # of numbers in an observation, and of terms
ROOM = {"of_states": MOST_NAMES, "of_moves": MOST_NAMES, "of_relations": 256, "of_kinds": 32}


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
            self.add([{field: dict.fromkeys(getattr(found, field), SELDOM) for field in ROOM}])

    def add(self, unnamed: list[dict[str, dict[str, int]]], least: int = SELDOM) -> bool:
        """Whether the vocabulary has grown. The commonest come first, in case room runs out."""
        old, grown = self.vocabulary, dict[str, Any]()
        for each in unnamed:
            for field, names in each.items():
                self._met[field].update(names)
        for field, most in ROOM.items():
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
        if len(self.vocabulary.of_states) >= MOST_NAMES:
            names += self._met["of_states"].keys() - set(self.vocabulary.of_states)
        return tuple(sorted({name.partition("/")[0] for name in names}))


def _family(term: str) -> str:
    """Such as `buy: ` for `buy: Iron`, or `move 1 is ` for `move 1 is Lima`."""
    return "".join(term.partition(": " if ": " in term else " is ")[:2])
