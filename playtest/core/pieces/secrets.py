"""Finding the secret pieces in a state, hiding them from a seat, and guessing at them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from ..chance import Chance
from ..state_json import fields_of

HIDDEN: Final = "?"  # what a seat sees in place of another's card or choice


class Secret:
    """A piece of which a seat knows only part."""

    def _hide(self, seat: int) -> None:
        raise NotImplementedError

    def _guess(self, chance: Chance) -> None:
        raise NotImplementedError


def secrets_in(value: Any, depth: int = 4) -> Iterator[Secret]:
    """The secret pieces in a state: among its fields, and in its lists, dicts and objects."""
    if isinstance(value, Secret):
        yield value
    elif depth:
        parts = value if isinstance(value, list | tuple) else (fields_of(value) or {}).values()
        for part in parts:
            if not (part is None or isinstance(part, int | str | float | type)):
                yield from secrets_in(part, depth - 1)


def hide(state: Any, seat: int) -> Any:
    for secret in secrets_in(state):
        secret._hide(seat)
    return state


def guess(observation: Any, chance: Chance) -> Any:
    for secret in secrets_in(observation):
        secret._guess(chance)
    return observation
