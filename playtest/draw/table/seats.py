"""Which lists of a state have an entry for each seat. Three dice among three players do not."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ...core.chance.chance import Chance
from ...core.rules import Rules
from ...core.state.state_json import fields_of

DEPTH = 3


@lru_cache(maxsize=8)
def not_by_seat(rules: Rules[Any]) -> frozenset[str]:
    """The lists whose length at set-up is not the number of seats, with these players or others."""
    variants = [rules]
    players = getattr(rules.params, "players", None)
    for other in (players + 1, players - 1) if type(players) is int else ():
        with suppress(Exception):  # the game cannot be played by that many
            params = type(rules.params)(**{**vars(rules.params), "players": other})
            variants.append(type(rules)(params, rules.content))
            break
    paths: set[str] = set()
    for variant in variants:
        with suppress(Exception):
            state = variant.setup(Chance())
            seats = len(variant.scores(state))
            paths.update(path for path, size in _lengths(state, "", DEPTH) if size != seats)
    return frozenset(paths)


def _lengths(value: Any, path: str, depth: int) -> Iterator[tuple[str, int]]:
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        yield path, len(value)
    elif depth and not isinstance(value, str | int | float):
        named = value._asdict() if hasattr(value, "_asdict") else fields_of(value)
        for name, item in (named or {}).items():
            yield from _lengths(item, f"{path}.{name}", depth - 1)
