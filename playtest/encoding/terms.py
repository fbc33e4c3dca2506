"""The moves on offer, as terms that a network weighs.

A term has a name, a factor, and a source: the place in the observation's row of a number that it is
multiplied by. So `buy Iron` has terms for its kind, for itself, for Iron's traits, and for each
number of the observation that is about Iron, such as the copies that the seat owns. The last two
sorts have the same names for every card, which is how one card teaches about another.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import isfinite
from typing import Any, Final

from ..content.effects import calls_in
from ..content.values import Network, Table
from ..core.move import Move
from ..core.state.parts import parts_of
from .reader import word
from .vocabulary import ALWAYS, Vocabulary

LARGEST_FACTOR: Final = 4.0
MOST_TRAITS: Final = 48  # of one table
Term = tuple[str, int, float]
Traits = dict[str, dict[str, float]]  # by id, then by trait


def traits_in(content: Mapping[str, Any]) -> Traits:
    """What each row says of its card, as numbers, so that cards alike are played alike."""
    found: Traits = {}
    for table in content.values():
        if isinstance(table, Table) and table.columns:
            key = table.naming_column
            rows = {str(row[key]): _of_row(row, key) for row in table}
            holders = Counter([name for row in rows.values() for name in row])
            # A trait that one row alone has says no more than its id does.
            shared = {name for name, rows in holders.most_common(MOST_TRAITS) if rows > 1}
            for id, row in rows.items():
                found.setdefault(id, {}).update({n: v for n, v in row.items() if n in shared})
    return found


def _of_row(row: Mapping[str, Any], key: str) -> dict[str, float]:
    traits: dict[str, float] = {}
    for column, cell in row.items():
        if column == key:
            continue
        if isinstance(cell, int | float):
            traits[column] = float(cell) if isfinite(cell) else 0.0
        elif isinstance(cell, str) and cell:
            for effect, numbers in calls_in(cell) or [(cell, ())]:
                for place, number in enumerate(numbers or [1]):
                    name = f"{column} {effect}" + f" {place + 1}" * (place > 0)
                    traits[name] = traits.get(name, 0.0) + number
        elif isinstance(cell, tuple | list):
            traits.update({f"{column} {item}": float(cell.count(item)) for item in cell})
    return traits


def neighbours_in(content: Mapping[str, Any]) -> dict[str, list[str]]:
    """For each place of a map, the places one line away."""
    maps = [each for each in content.values() if isinstance(each, Network)]
    return {place: each.beside(place) for each in maps for place in each.ids}


def arguments_of(move: Move) -> list[Any]:
    """Texts and numbers: those of the move, and those inside any tuple or object that it names."""
    found: list[Any] = []
    waiting: list[Any] = list(move.args)
    if len(waiting) < 64 and all([type(each) is str or type(each) is int for each in waiting]):
        return waiting
    while waiting and len(found) + len(waiting) < 64:
        value: Any = waiting.pop(0)
        if value is not None and type(value) not in (str, int, float):
            value = parts_of(value)
        if isinstance(value, dict | list):
            waiting[:0] = value.values() if isinstance(value, dict) else value
        else:
            found.append(str(value) if value is None else value)
    return found


class Terms:
    def __init__(
        self, vocabulary: Vocabulary, traits: Traits, beside: dict[str, list[str]], seats: int
    ) -> None:
        self._vocabulary, self._traits, self._beside = vocabulary, traits, beside
        self._seats = seats
        self._indices = {name: at for at, name in enumerate(vocabulary.of_moves)}
        self._about = _by_subject(vocabulary.of_states)

    def of(
        self, kind: str, arguments: list[Any], seat: int
    ) -> tuple[list[tuple[int, int, float]], list[str]]:
        """Those that the vocabulary has, each name as its place there; and the others' names."""
        terms = [term for term in self._terms(kind, arguments, seat) if term[2]]
        known = [term for term in terms if term[0] in self._indices] or [(ALWAYS, 0, 0.0)]
        numbered = [
            (self._indices[name], source, min(max(float(factor), -LARGEST_FACTOR), LARGEST_FACTOR))
            for name, source, factor in known
        ]
        return numbered, [name for name, _, _ in terms if name not in self._indices]

    def _terms(self, kind: str, arguments: list[Any], seat: int) -> Iterator[Term]:
        yield kind, 0, 1.0
        words = [word(argument) for argument in arguments]
        for place, argument in enumerate(arguments):
            role = f"{kind} {place}"
            if role in self._vocabulary.seat_arguments and argument in range(self._seats):
                after = f"+{(int(argument) - seat) % self._seats}"
                yield f"{role} is {after}", 0, 1.0
                yield from self._pointers(f"{role} seat", after)
            if len(arguments) > 1:
                yield f"{role} is {words[place]}", 0, 1.0
            yield from self._of_argument(role, argument)
            if type(argument) is int and place and type(arguments[place - 1]) is int:
                yield from self._of_square(role, arguments[place - 1], argument)
        if arguments:
            yield f"{kind}: {' '.join(words)}", 0, 1.0

    def _of_argument(self, role: str, argument: Any) -> Iterator[Term]:
        text, units = word(argument), self._vocabulary.units
        if isinstance(argument, int | float):
            size = argument / units.get(role, 1.0) if abs(argument) < 1e9 else 0.0
            yield f"{role} size", 0, size
            yield f"{role} size squared", 0, size * size / 2
        if isinstance(argument, int):  # people count places from 0 or from 1
            yield from self._pointers(f"{role} from 0", f"#{text}")
            yield from self._pointers(f"{role} from 1", f"#{argument - 1}")
        for trait, amount in self._traits.get(text, {}).items():
            yield f"{role} ~{trait}", 0, amount / units.get(trait, 1.0)
        yield from self._pointers(role, text)
        for other in self._beside.get(text, []):
            for name, source, _ in self._pointers(f"{role} beside", other):
                yield name, source, 0.5

    def _of_square(self, role: str, row: int, column: int) -> Iterator[Term]:
        for down, right in product((-1, 0, 1), repeat=2):
            square = f"#{row + down}/#{column + right}"
            yield from self._pointers(f"{role} square {down} {right}", square)

    def _pointers(self, role: str, subject: str) -> Iterator[Term]:
        for pattern, source in self._about.get(subject, []):
            yield f"{role} {pattern}", source, 1.0


def _by_subject(names: Sequence[str]) -> dict[str, list[tuple[str, int]]]:
    """For each card, seat, place or square: the numbers about it, named with `$` in its stead."""
    about: dict[str, list[tuple[str, int]]] = {}
    for source, name in enumerate(names):
        parts = name.split("/")
        for at, part in enumerate(parts):
            spans = [1] + [2] * (part[:1] == "#" and "".join(parts[at + 1 : at + 2])[:1] == "#")
            for span in spans:
                pattern = "/".join([*parts[:at], "$", *parts[at + span :]])
                about.setdefault("/".join(parts[at : at + span]), []).append((pattern, source))
    return about
