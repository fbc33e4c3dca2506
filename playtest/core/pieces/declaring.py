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
SEEN: Final = ("all", "owner", "nobody")
KEPT_NAMES: Final = ("memory", "unseen")  # a position has these keys beside the zones


class Zone(NamedTuple):
    cards: Any  # a list, or for a supply a dict of counts
    each: bool
    seen: str
    ordered: bool
    refill: str
    leave: int


def zone(
    cards: Any = (),
    *,
    each: Any = False,
    seen: Any = "all",
    ordered: Any = False,
    refill: Any = "",
    leave: Any = 0,
) -> Zone:
    """A place for cards or tokens, for `pt.Zones`. `cards` lists ids, or gives a count for each.

    With `each`, every seat has its own, and starts with these cards. It is `seen` by `"all"`, its
    `"owner"` or `"nobody"`. An `ordered` zone has a top, and starts shuffled if nobody sees it.
    When it runs out, the zone named by `refill` is shuffled into it, but for the top `leave` cards.
    """
    if seen not in SEEN:
        raise RulesError(f"A zone cannot be seen by {brief(seen)}.{suggest(seen, SEEN)}")
    refill, leave = str(refill or ""), as_count(leave, "cards to leave")
    if seen == "owner" and not each:
        raise RulesError('A zone with seen="owner" needs an owner. Add each=True.')
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise RulesError(f"A zone's cards are a list of ids, or counts by id; not {brief(cards)}.")
    if not isinstance(cards, Mapping):
        return Zone(_listed(cards), bool(each), seen, bool(ordered), refill, leave)
    counts = {as_card(card): as_count(count, "copies") for card, count in cards.items()}
    as_count(sum(counts.values()), "cards in a zone")
    if seen == "all" and not ordered:
        return Zone(counts, bool(each), seen, False, refill, leave)
    copies = (card for card, count in counts.items() for _ in range(count))
    return Zone(_listed(copies), bool(each), seen, bool(ordered), refill, leave)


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
        if declared.leave and not (source and zones[source].ordered):
            raise RulesError(
                f"To leave its top cards, the refill of {brief(name)} must be ordered."
            )
