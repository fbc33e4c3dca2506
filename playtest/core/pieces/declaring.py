"""`pt.zone`: one zone as a game declares it, and the piles that it stands for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral
from sys import intern
from typing import Any, Final, NamedTuple

from ..errors import RulesError, brief, suggest
from .piles import HIDDEN

MAX_CARDS: Final = 100_000  # in one zone, or in one call
MAX_SEATS: Final = 60
SEEN: Final = ("all", "owner", "nobody", "team", "others")
KEPT_NAMES: Final = ("memory", "unseen")  # a position has these keys beside the zones


class Zone(NamedTuple):
    cards: Any  # a list, or for a supply a dict of counts
    each: bool
    seen: str
    ordered: bool
    refill: str
    leave: int
    teams: tuple[Any, ...]  # a label for each seat; or the seats that see a shared zone
    source: str
    size: int


def zone(
    cards: Any = (),
    *,
    each: Any = False,
    seen: Any = "all",
    ordered: Any = False,
    refill: Any = "",
    leave: Any = 0,
    teams: Any = (),
    source: Any = "",
    size: Any = 0,
) -> Zone:
    """A place for cards or tokens, for `pt.Zones`. `cards` lists ids, or gives a count for each.

    With `each`, every seat has its own, and starts with these cards. It is `seen` by `"all"`, its
    `"owner"`, the `"others"`, the owner's `"team"` among the `teams`, a list of seats, or
    `"nobody"`. An `ordered` zone has a top, and starts shuffled if nobody sees it.
    When it runs out, the zone named by `refill` is shuffled into it, but for the top `leave` cards.
    `zones.top_up` fills it to its `size` from the zone named by `source`.
    """
    if isinstance(seen, list | tuple | range):
        seen, teams = "seats", [as_seat(seat, MAX_SEATS) for seat in seen]
    elif seen not in SEEN:
        raise RulesError(f"A zone cannot be seen by {brief(seen)}.{suggest(seen, SEEN)}")
    elif seen not in ("all", "nobody") and not each:
        raise RulesError(f'A zone with seen="{seen}" needs an owner. Add each=True.')
    if bool(source) != bool(size):
        raise RulesError('A zone that is topped up needs both, as in source="deck", size=4.')
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise RulesError(f"A zone's cards are a list of ids, or counts by id; not {brief(cards)}.")
    return Zone(
        _contents(cards, seen == "all" and not ordered),
        bool(each),
        seen,
        bool(ordered),
        str(refill or ""),
        as_count(leave, "cards to leave"),
        tuple(teams),
        str(source or ""),
        as_count(size, "cards in a zone"),
    )


def _contents(cards: Any, may_be_a_supply: bool) -> Any:
    if not isinstance(cards, Mapping):
        return _listed(cards)
    counts = {as_card(card): as_count(count, "copies") for card, count in cards.items()}
    as_count(sum(counts.values()), "cards in a zone")
    if may_be_a_supply:
        return counts
    return _listed(card for card, count in counts.items() for _ in range(count))


def viewers_of(name: str, declared: Any, owner: int, seats: int) -> int:
    """A bit for each seat that sees the faces."""
    seen, teams, everyone = declared.seen, declared.teams, (1 << seats) - 1
    if seen == "all" or seen == "nobody":
        return everyone if seen == "all" else 0
    if seen == "owner" or seen == "others":
        return 1 << owner if seen == "owner" else everyone - (1 << owner)
    if seen == "seats":
        return sum([1 << as_seat(seat, seats) for seat in set(teams)])
    if len(teams) != seats:
        raise RulesError(f"{brief(name)} needs a team for each seat, as in teams=[0, 1, 0, 1].")
    return sum([1 << seat for seat in range(seats) if teams[seat] == teams[owner]])


def _listed(cards: Iterable[Any]) -> list[Any]:
    listed: list[Any] = []
    for card in cards:
        if len(listed) == MAX_CARDS:
            raise RulesError(f"A zone cannot start with more than {MAX_CARDS:,} cards.")
        listed.append(as_card(card))
    return listed


def as_card(card: Any) -> Any:
    if isinstance(card, str) and card != HIDDEN:
        return intern(str(card))  # equal cards are then one object, which is quick to compare
    if isinstance(card, Integral) and not isinstance(card, bool):
        return int(card)
    raise RulesError(
        f'A card is its id: a whole number, or any text but "{HIDDEN}". {brief(card)} is not one. '
        "Keep what is printed on it in a table."
    )


def as_count(count: Any, what: str) -> int:
    if type(count) is int and 0 <= count <= MAX_CARDS:
        return count
    if isinstance(count, bool) or not isinstance(count, Integral):
        raise RulesError(f"The number of {what} must be a whole number, not {brief(count)}.")
    if not 0 <= int(count) <= MAX_CARDS:
        raise RulesError(f"The number of {what} must be 0 to {MAX_CARDS:,}, not {brief(count)}.")
    return int(count)


def as_seats(seats: Any) -> int:
    count = as_count(seats, "seats")
    if not 1 <= count <= MAX_SEATS:
        raise RulesError(f"A table has 1 to {MAX_SEATS} seats, not {count}.")
    return count


def as_seat(seat: Any, seats: int) -> int:
    if type(seat) is int:
        number: int = seat
        if 0 <= number < seats:
            return number
    if not isinstance(seat, Integral) or not 0 <= int(seat) < seats:
        raise RulesError(f"There is no seat {brief(seat)}. The seats are 0 to {seats - 1}.")
    return int(seat)


def check_zones(zones: Mapping[str, Any]) -> None:
    for name, declared in zones.items():
        if not isinstance(declared, Zone):
            raise RulesError(f"Declare {brief(name)} with pt.zone(…), not {brief(declared)}.")
        if name in KEPT_NAMES:
            raise RulesError(f"A zone cannot be called {brief(name)}; choose another name.")
    for name, declared in zones.items():
        source = declared.refill
        if source and (source not in zones or source == name):
            hint = suggest(source, [other for other in zones if other != name])
            raise RulesError(f"{brief(name)} cannot be refilled from {brief(source)}.{hint}")
        if declared.source and (declared.source not in zones or declared.source == name):
            hint = suggest(declared.source, [other for other in zones if other != name])
            raise RulesError(
                f"{brief(name)} cannot be topped up from {brief(declared.source)}.{hint}"
            )
        if declared.leave and not (source and zones[source].ordered):
            raise RulesError(
                f"To leave its top cards, the refill of {brief(name)} must be ordered."
            )
