"""`pt.Resources`: the kinds of token that a game has, and the ways to write an amount of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any, NamedTuple

from ...errors import RulesError, brief, suggest
from ...language import tr, word
from ...scene.colours import colours_for
from ...state.read_only import ReadOnlyDict
from ..declaring import as_count

ANY = "any"  # in a cost or a discount: of whichever kinds the seat likes
MOST_KINDS, MOST_REMEMBERED = 40, 20_000
NOTHING = ("", "-", "–", "—", "0", "free", "none", "nothing")
KEPT_NAMES = (ANY, "bank", "for", "id", "seat", "?")

Counts = Sequence[int]  # one for each kind, and last the number that may be of any

_BETWEEN = re.compile(r"[,;+&]|\band\b|(?<=[^\W\d])\s+(?=\d+\s*[^\W\d])")
_ONE_KIND = re.compile(r"(?:(\d{1,6})\s*(?:[x×] )?)?\s*\{?([^\d{}]+?)\}?(?:\s+[x×]?(\d{1,6}))?")


class Amount(str):
    """Declare an effect's argument as this, and a cell gives it text such as `2 wood, 1 ore`."""


class Resources:
    """The kinds of resource or token in a game: a list of names, or a colour for each name.

    `icons` gives a kind a letter or an emoji. A `wild` kind pays in place of any other.
    As the type of a column in `pt.table`, it reads cells such as `2 wood, 1 ore`.
    """

    def __init__(self, kinds: Any, *, icons: Any = None, wild: str = "") -> None:
        if isinstance(kinds, str) or not isinstance(kinds, Iterable):
            raise RulesError(f'Resources are a list such as ["wood", "ore"], not {brief(kinds)}.')
        self.names: tuple[str, ...] = tuple(kinds)
        _check_names(self.names)
        self.colours = colours_for(self.names, kinds if isinstance(kinds, Mapping) else {})
        self.icons = {name: str(icon) for name, icon in dict(icons or {}).items()}
        self.wild = wild
        self.numbers = {name: at for at, name in enumerate(self.names)}
        for name in (*self.icons, *([wild] if wild else [])):
            self.number(name)
        # Amounts that have been read: by their text, or by the address of their row.
        self.known: dict[Any, list[int]] = {}
        self._rows: list[Any] = []  # so that no other object is given such an address

    def __iter__(self) -> Any:
        return iter(self.names)

    def __repr__(self) -> str:
        return f"Resources({list(self.names)}, wild={self.wild!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.colours, self.icons, self.wild)

    def number(self, kind: Any) -> int:
        if not isinstance(kind, str) or kind not in self.numbers:
            raise RulesError(f"There is no resource {brief(kind)}.{suggest(kind, self.names)}")
        return self.numbers[kind]

    def amount(self, amount: Any) -> dict[str, int]:
        """By kind, from text, a dict, a list of names, a number of any kind, or a card's row."""
        return dict(self.pairs(self.counts(amount)))

    def pairs(self, counts: Counts) -> list[tuple[str, int]]:
        return [(name, n) for name, n in zip((*self.names, ANY), counts, strict=False) if n]

    def counts(self, amount: Any) -> list[int]:
        """The result is shared, and must not be changed."""
        is_a_row = type(amount) is ReadOnlyDict
        key = id(amount) if is_a_row else amount if isinstance(amount, str) else None
        if key in self.known:
            return self.known[key]
        counts = [0] * (len(self.names) + 1)
        for kind, n in self._read(amount):
            is_any = kind == ANY
            at = self.number(kind) if not is_any else -1 if len(self.names) > 1 else 0
            counts[at] += as_count(n, "tokens" if is_any else kind)
        if key is not None:
            if len(self.known) > MOST_REMEMBERED:
                self.known.clear()
                self._rows.clear()
            self.known[key] = counts
            self._rows.append(amount)
        return counts

    def cost_columns(self, row: Mapping[str, Any]) -> dict[str, str]:
        """The columns that hold a row's cost, each with its kind. A column `cost` has none."""
        if "cost" in row:
            return {"cost": ""}
        for forms in (("cost_{}", "cost {}", "{}_cost", "{} cost"), ("{}",)):
            named = {form.format(kind): kind for kind in (*self.names, ANY) for form in forms}
            if found := {column: kind for column, kind in named.items() if column in row}:
                return found
        return {}

    def _read(self, amount: Any) -> list[tuple[Any, Any]]:
        if isinstance(amount, str):
            return self._read_text(amount)
        if isinstance(amount, Integral):
            return [(ANY, amount)]
        if isinstance(amount, Mapping) and "id" in amount:
            columns = self.cost_columns(amount)
            if not columns:
                raise RulesError(
                    f'The row {brief(amount["id"])} has no cost. Give its table a column "cost", '
                    f'or one for each resource, such as "{self.names[0]}".'
                )
            if "cost" in columns:
                return self._read(amount["cost"])
            return [(kind, amount[column] or 0) for column, kind in columns.items()]
        if isinstance(amount, Mapping):
            return list(amount.items())
        if isinstance(amount, Iterable):
            return [(kind, 1) for kind in amount]
        raise RulesError(f'An amount is written "2 wood, 1 ore", not {brief(amount)}.')

    def _read_text(self, text: str) -> list[tuple[Any, Any]]:
        if text in self.numbers:
            return [(text, 1)]
        if text.strip().lower() in NOTHING:
            return []
        spelt = {name.lower() + end: name for end in ("s", "") for name in (*self.names, ANY)}
        spelt = {name[:-1].lower(): name for name in self.names if name.endswith("s")} | spelt
        pairs: list[tuple[Any, Any]] = []
        for part in filter(None, map(str.strip, _BETWEEN.split(text))):
            found = _ONE_KIND.fullmatch(f"{part} {ANY}" if part.isdecimal() else part)
            if not found or (found[1] and found[3]):
                example = f"2 {self.names[0]}, 1 {self.names[-1]}"
                said = tr(
                    "{text} is not an amount, such as {like}.",
                    text=brief(text),
                    like=brief(example),
                )
                raise RulesError(said)
            name = " ".join(found[2].split())
            if name.lower() not in spelt:
                said = tr("There is no resource {name}.", name=brief(name))
                raise RulesError(said + suggest(name, self.names))
            pairs.append((spelt[name.lower()], int(found[1] or found[3] or 1)))
        return pairs


class InWords(NamedTuple):
    """An amount in a sentence, in the language of the moment at which it is read."""

    pairs: Sequence[tuple[str, int]]

    def __str__(self) -> str:
        return ", ".join(f"{n} {word(kind, 'thing')}" for kind, n in self.pairs) or tr("nothing")


def _check_names(names: tuple[Any, ...]) -> None:
    if len(names) > MOST_KINDS or len(set(map(str, names))) < len(names):
        raise RulesError(f"Name up to {MOST_KINDS} kinds of resource, each of them once.")
    for name in names:
        if not isinstance(name, str) or not name.strip() or name in KEPT_NAMES:
            raise RulesError(f"A resource cannot be called {brief(name)}; choose another name.")


def _unpickle(colours: Any, icons: Any, wild: str) -> Resources:
    return Resources(colours, icons=icons, wild=wild)


def as_resources(kinds: Any) -> Resources:
    """A plain list or dict is declared at each set-up, and read only once."""
    if isinstance(kinds, Resources):
        return kinds
    if isinstance(kinds, Mapping) and all(isinstance(each, str) for each in kinds.values()):
        return _declared(tuple(kinds.items()))
    if isinstance(kinds, list | tuple) and all(isinstance(each, str) for each in kinds):
        _check_names(tuple(kinds))
        return _declared(tuple((kind, "") for kind in kinds))
    return Resources(kinds)


@lru_cache(maxsize=64)
def _declared(kinds: tuple[tuple[str, str], ...]) -> Resources:
    return Resources(dict(kinds))
