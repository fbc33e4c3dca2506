"""Reading a position that a person typed. Every refusal names the key."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import ContentError, brief, suggest
from ..values import as_flag, as_name, as_whole

LARGEST = 10**9


class Field:
    """One value in a position, and the path to it."""

    def __init__(self, value: Any, path: str = "position") -> None:
        self.value = value
        self.path = path

    @property
    def given(self) -> bool:
        return self.value is not None

    def refuse(self, reason: str) -> ContentError:
        return ContentError(f"{self.path}: {reason}")

    def _mapping(self) -> Mapping[Any, Any]:
        if self.given and not isinstance(self.value, Mapping):
            raise self.refuse(f"expected keys and values, not {brief(self.value)}.")
        return self.value or {}

    def only(self, *keys: str) -> Field:
        for key in self._mapping():
            if key not in keys:
                raise self.refuse(f"there is no key {brief(key)}.{suggest(key, keys)}")
        return self

    def __getitem__(self, key: str) -> Field:
        return Field(self._mapping().get(key), f"{self.path}.{key}")

    def pairs(self) -> list[tuple[Field, Field]]:
        return [
            (Field(key, self.path), Field(value, f"{self.path}.{key}"))
            for key, value in self._mapping().items()
        ]

    def each(self) -> list[Field]:
        if not self.given:
            return []
        if isinstance(self.value, str | Mapping) or not isinstance(self.value, Iterable):
            raise self.refuse(f"expected a list, not {brief(self.value)}.")
        return [Field(item, f"{self.path}[{at}]") for at, item in enumerate(self.value)]

    def per_seat(self, players: int) -> list[Field]:
        """One field a seat; all empty if the key is missing."""
        fields = self.each()
        if fields and len(fields) != players:
            raise self.refuse(f"{len(fields)} entries for {players} players; give one a seat.")
        return fields or [Field(None, self.path)] * players

    def whole(self, default: int | None = None, low: int = 0, high: int = LARGEST) -> int:
        if not self.given and default is not None:
            return default
        number = as_whole(self.value)
        if number is None or not low <= number <= high:
            span = f"from {low:,} to {high:,}"
            raise self.refuse(f"expected a whole number {span}, not {brief(self.value)}.")
        return number

    def flag(self) -> bool:
        answer = as_flag(self.value) if self.given else False
        if answer is None:
            raise self.refuse(f"expected true or false, not {brief(self.value)}.")
        return answer

    def once(self, known: Iterable[str], noun: str, placed: dict[str, str]) -> str:
        """A piece that can be in only one place. `placed` notes where each was found."""
        name = self.among(known, noun)
        if placed.setdefault(name, self.path) != self.path:
            raise self.refuse(f"{noun} {brief(name)} is already at {placed[name]}.")
        return name

    def among(self, known: Iterable[str], noun: str) -> str:
        if not self.given:
            raise self.refuse(f"the {noun} is missing.")
        name = as_name(self.value)
        if name not in known:
            raise self.refuse(f"there is no {noun} {brief(name)}.{suggest(name, known)}")
        return name
