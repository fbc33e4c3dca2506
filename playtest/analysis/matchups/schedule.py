"""Who meets whom. Every option sits in each of the seats equally often."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, islice, permutations
from math import comb, factorial
from random import Random
from typing import Any

from ...api.game import Game
from ...core.errors import ParameterError, brief
from ...core.params import plain

MOST_OPTIONS = 30
MOST_SEATINGS = 900
_NUMBERED = re.compile(r"(.*?)(\d+)")

Seating = tuple[Any, ...]  # an option for each setting


@dataclass(frozen=True)
class Schedule:
    game: Game
    names: tuple[str, ...]
    seats: tuple[int, ...]  # the one that each setting is for
    options: tuple[Any, ...]
    variants: dict[Seating, Game]

    @classmethod
    def of(cls, game: Game, names: object, options: object = None) -> Schedule:
        settings = _settings(game, names)
        chosen, variants, refusal = _options(game, settings, options), dict[Seating, Game](), None
        for seatings in _tables(chosen, len(settings)):
            try:
                variants |= {s: game.variant(dict(zip(settings, s, strict=True))) for s in seatings}
            except ParameterError as error:  # the rules forbid these to meet
                refusal = error
        if refusal and not variants:
            raise refusal
        met = tuple(each for each in chosen if any(each in seating for seating in variants))
        return cls(game, settings, _seats(settings, game.seats), met, variants)


def families(game: Game, least_seats: int = 2) -> list[list[str]]:
    """Parameters such as `faction_0` and `faction_1`: one for each seat, with the same choices."""
    found: dict[tuple[Any, ...], dict[int, str]] = defaultdict(dict)
    for name, param in game.params.declared().items():
        if (numbered := _NUMBERED.fullmatch(name)) and len(param.choices or ()) > 1:
            found[numbered[1], repr(param.choices)][int(numbered[2])] = name
    wanted = [(each, range(min(each), min(each) + game.seats)) for each in found.values()]
    return [
        [each[seat] for seat in seats]
        for each, seats in wanted
        if game.seats >= least_seats and seats.start < 2 and all(seat in each for seat in seats)
    ]


def _settings(game: Game, names: object) -> tuple[str, ...]:
    is_a_list = isinstance(names, Iterable) and not isinstance(names, str)
    given = list(islice(names, game.seats + 1)) if isinstance(names, Iterable) and is_a_list else []
    for name in given:
        game.declared(name)
    if not 2 <= len(set(given)) == len(given) <= game.seats:
        raise ParameterError(
            f'Name a setting for each seat, such as ["faction_0", "faction_1"], '
            f"not {brief(names)}. {game.title} has {game.seats} now."
        )
    return tuple(given)


def _seats(names: Sequence[str], seats: int) -> tuple[int, ...]:
    """By the numbers in their names, if those are seats', and otherwise in order."""
    numbers = [int(found[2]) for name in names if (found := _NUMBERED.fullmatch(name))]
    if len(set(numbers)) == len(names):
        if max(numbers) < seats:
            return tuple(numbers)
        if max(numbers) == seats and min(numbers) > 0:
            return tuple(number - 1 for number in numbers)
    return tuple(range(len(names)))


def _options(game: Game, names: Sequence[str], given: object) -> list[Any]:
    params = [game.declared(name) for name in names]
    if given is None:
        given = [c for c in params[0].choices or () if all(c in (p.choices or ()) for p in params)]
        if len(given) < 2:
            raise ParameterError(
                f"{' and '.join(names)} have no choices in common. List some with options=."
            )
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ParameterError(f"options is a list of values, not {brief(given)}.")
    checked = [plain(p.check(each)) for each in islice(given, MOST_OPTIONS + 1) for p in params]
    options = list(dict.fromkeys(checked))
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise ParameterError(f"There must be 2 to {MOST_OPTIONS} different options.")
    return options


def _tables(options: list[Any], places: int) -> list[list[Seating]]:
    """For each set of options that meet, the ways in which it is seated. Like never meets only
    like: such games tell nothing, and would draw every figure toward fair."""
    if len(options) < places:
        sets = [s for s in combinations_with_replacement(options, places) if len(set(s)) > 1]
    elif comb(len(options), places) * places <= MOST_SEATINGS:
        sets = list(combinations(options, places))
    else:
        sets = _sample(options, places)
    if len(options) >= places and len(sets) * factorial(places) <= MOST_SEATINGS // 6:
        return [list(permutations(each)) for each in sets]
    return [list(dict.fromkeys(s[at:] + s[:at] for at in range(places))) for s in sets]


def _sample(options: list[Any], places: int) -> list[Seating]:
    """Neighbours in a few shuffled rings, so that each option plays equally often."""
    luck, sets = Random(0), list[Seating]()
    for _ in range(MOST_SEATINGS // places // len(options)):
        ring = sorted(options, key=lambda _: luck.random()) * 2
        sets += [tuple(ring[at : at + places]) for at in range(len(options))]
    return sets
