"""`pt.Zones`: where the cards are, and who knows it."""

from __future__ import annotations

from operator import index
from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief, suggest
from .declaring import as_card, as_count, as_seat, as_seats, check_zones, viewers_of
from .holdings import Holdings, as_observed, counted
from .imagining import ALL_THE_REST, deal_again, forget_secrets, hide_from
from .knowledge import Knowledge
from .moving import (
    check_stackable,
    fix_top,
    lay,
    lift,
    lift_top,
    order_if_seen,
    prepare,
    shuffle_into,
    stack_on,
    take,
    take_top,
    turn_up,
)
from .notes import Address, CardsNote
from .piece import Piece
from .piles import KNOWN, WATCHER, Pile, PilePlan, in_order, own, seen_by
from .zone_positions import fill_zones, zones_position


class Zones(Piece):
    """Named places for cards and tokens, each declared with `pt.zone`. It keeps their secrets.

    A place is a zone's name, or `(name, seat)`. A method's `seat` stands for any seat left out.
    `zones["hand", 0]` gives the cards there, from the bottom up, or by id where there is no order.
    In an observation, a card that the seat does not know is `"?"`.
    """

    def __init__(self, seats: Any, /, **zones: Any) -> None:
        super().__init__()
        self._seats = as_seats(seats)
        self._first: dict[str, int] = {}  # by zone: where its piles begin
        self._table = Knowledge([], [KNOWN] * self._seats)
        self._holdings = Holdings()
        self._viewer = -1  # in an observation, whose it is
        self._unseen: dict[int, list[Any]] = {}  # and the cards of each pool
        if zones:
            check_zones(zones)
        for name, declared in zones.items():
            self._lay_out(name, declared)

    def _lay_out(self, name: str, declared: Any) -> None:
        piles = self._table.piles
        self._first[name] = len(piles)
        for seat in range(self._seats if declared.each else 1):
            viewers = viewers_of(name, declared, seat, self._seats)
            plan = PilePlan(name, seat if declared.each else None, self._seats, viewers, declared)
            pile = Pile(plan, [], [])
            piles.append(pile)
            if isinstance(declared.cards, dict):
                pile.stock = dict(declared.cards)
            elif declared.cards:
                pile.cards, pile.marks = list(declared.cards), [plan.known] * len(declared.cards)
                if not plan.ordered or not plan.viewers:
                    shuffle_into(self._table, pile, [])

    # Reading

    def __getitem__(self, place: Any) -> tuple[Any, ...]:
        return tuple(self._read(place, None).listed())

    def count(self, place: Any, card: Any = None, *, seat: Any = None) -> int:
        """How many cards are there, or how many copies of one."""
        pile = self._read(place, seat)
        if card is None:
            return pile.size()
        return pile.cards.count(card) if pile.stock is None else pile.stock.get(card, 0)

    def counts(self, place: Any, *, seat: Any = None) -> dict[Any, int]:
        """Each id that is there, with its number of copies. A supply lists its empty piles too."""
        pile = self._read(place, seat)
        return counted(pile.cards) if pile.stock is None else pile.stock.copy()

    def owned(self, seat: Any) -> dict[Any, int]:
        """The copies of each id in all of a seat's zones, as far as an observation can tell."""
        owner = self._seat(seat)
        if self._viewer < 0:
            return self._holdings.of(owner, self._table.piles)
        return as_observed(owner, self._table.piles, self._viewer, self._unseen)

    def unseen(self, place: Any, *, seat: Any = None) -> list[Any]:
        """In an observation: all the cards among which the `"?"`s of this place are."""
        marks = self._read(place, seat).marks if self._unseen else []
        pools = {mark[self._viewer] for mark in marks}
        return in_order([card for pool in pools for card in self._unseen.get(pool, [])])

    # Moving cards

    def draw(
        self,
        source: Any,
        target: Any,
        chance: Any,
        count: Any = 1,
        *,
        seat: Any = None,
        face_up: Any = False,
    ) -> list[Any]:
        """Take cards off the top, or by lot where there is no order. Returns those that there were.

        With `face_up`, every seat sees them on the way.
        """
        origin, goal = self._pile(source, seat), self._pile(target, seat)
        witnesses = self._witnesses(origin, goal, face_up)
        drawn: list[Any] = []
        luck = _as_chance(chance)
        for _ in range(as_count(count, "cards")):
            if not origin.cards and not origin.size() and not self._refill(origin):
                break
            card, mark = take_top(self._table, origin, luck, witnesses)
            goal.add(card, goal.plan.on_arrival(mark, witnesses), False)
            drawn.append(card)
            self._holdings.moved(card, origin, goal)
            if self._notes is not None:
                self._note("draw", origin, goal, [card], witnesses)
        return drawn

    def top_up(self, chance: Any, name: Any = None, *, seat: Any = None) -> None:
        """Fill each zone that has a `size` from its `source`; or only this zone, or this seat's."""
        if name is not None and not self._read(name, 0).plan.size:
            raise RulesError(
                f"To be topped up, {brief(name)} needs a size and a source in its pt.zone."
            )
        for at in range(len(self._table.piles)):
            pile = self._table.piles[at]
            plan = pile.plan
            if pile.size() < plan.size and name in (None, plan.name) and seat in (None, plan.owner):
                self.draw(plan.source, plan.name, chance, plan.size - pile.size(), seat=plan.owner)

    def move(
        self,
        card: Any,
        source: Any,
        target: Any,
        *,
        seat: Any = None,
        face_up: Any = False,
        bottom: Any = False,
    ) -> None:
        """Move one card that the rules name. In an ordered zone it goes on top, or `bottom`."""
        origin, goal = self._pile(source, seat), self._pile(target, seat)
        witnesses = self._witnesses(origin, goal, face_up)
        card, mark = take(self._table, origin, card, witnesses)
        goal.add(card, goal.plan.on_arrival(mark, witnesses), bool(bottom))
        self._holdings.moved(card, origin, goal)
        if self._notes is not None:
            self._note("move under" if bottom else "move", origin, goal, [card], witnesses)

    def move_all(self, source: Any, target: Any, *, seat: Any = None, face_up: Any = False) -> None:
        """Move every card of a place. In an ordered zone they go on top."""
        if not self._read(source, seat).size():
            self._read(target, seat)  # a wrong name is refused even now
            return
        origin, goal = self._pile(source, seat), self._pile(target, seat)
        if origin is not goal:
            check_stackable(origin, goal)
            witnesses = self._witnesses(origin, goal, face_up)
            if self._notes is not None:
                self._note("move all", origin, goal, origin.listed(), witnesses)
            prepare(self._table, origin, goal, witnesses)
            lay(lift(origin), goal, witnesses)
            order_if_seen(self._table, goal)
            self._holdings.mixed(origin, goal)

    def swap(self, one: Any, other: Any, *, seat: Any = None) -> None:
        """Two places exchange all their cards. Each seat remembers those that it gave away."""
        a, b = self._pile(one, seat), self._pile(other, seat)
        if a is not b:
            witnesses = a.plan.viewers | b.plan.viewers
            if self._notes is not None:
                self._note("swap", a, b, [], witnesses)
                self._note("swapped", a, b, a.listed(), witnesses)
                self._note("swapped", b, a, b.listed(), witnesses)
            prepare(self._table, a, b, witnesses)
            prepare(self._table, b, a, witnesses)
            from_a, from_b = lift(a), lift(b)
            lay(from_a, b, witnesses)
            lay(from_b, a, witnesses)
            order_if_seen(self._table, a)
            order_if_seen(self._table, b)
            self._holdings.mixed(a, b)

    def rotate(self, name: Any, steps: Any = 1) -> None:
        """Every seat passes these cards to the next seat, or with `steps=-1` to the one before."""
        piles = self._piles(name, None)
        goals = [piles[(at + index(steps)) % len(piles)] for at in range(len(piles))]
        witnesses = [piles[at].plan.viewers | goals[at].plan.viewers for at in range(len(piles))]
        for at, pile in enumerate(piles):
            self._note("move all", pile, goals[at], pile.listed(), witnesses[at])
        for at, lifted in enumerate([lift(pile) for pile in piles]):
            lay(lifted, goals[at], witnesses[at])
        self._holdings.forget()

    def put(self, card: Any, target: Any, count: Any = 1, *, seat: Any = None) -> None:
        """Bring a card into the game, in sight of every seat."""
        goal, cards = self._pile(target, seat), [as_card(card)] * as_count(count, "cards")
        for each in cards:
            goal.add(each, goal.plan.known, False)
        self._holdings.forget()
        if self._notes is not None and cards:
            self._note("put", goal, goal, cards, self._everyone())

    def remove(self, card: Any, source: Any, *, seat: Any = None) -> None:
        """Take a card out of the zones, in sight of every seat, as when a tile goes on a board."""
        origin = self._pile(source, seat)
        if not origin.plan.is_open:
            self.show(source, card, seat=seat)
        take(self._table, origin, card, self._everyone())
        self._holdings.forget()

    def stack(self, source: Any, target: Any, chance: Any, *, seat: Any = None) -> None:
        """Shuffle the cards of one place, and put them on top of another that nobody sees."""
        origin, goal = self._pile(source, seat), self._pile(target, seat)
        if origin is goal or goal.plan.viewers or not goal.plan.ordered:
            raise RulesError(
                f"To have cards stacked on it, the {goal.plan.label} must be another zone, "
                'ordered and seen by "nobody".'
            )
        self._note("stack", origin, goal, [], 0)
        self._holdings.mixed(origin, goal)
        stack_on(self._table, origin, goal, _as_chance(chance))

    def shuffle(self, place: Any, *others: Any, seat: Any = None) -> None:
        """Shuffle a place, with the cards of the others. With no seat, they are every seat's."""
        pile = self._pile(place, seat)
        self._shuffle(pile, [each for other in others for each in self._piles(other, seat)])

    # Showing cards

    def show(self, place: Any, card: Any = None, *, seat: Any = None, to: Any = None) -> None:
        """Show the cards of a place, or one of them, `to` a seat or several. By default, to all."""
        pile, witnesses = self._pile(place, seat), self._audience(to)
        turn_up(self._table, pile, card, witnesses)
        if card is None:
            self._note("show", pile, pile, pile.listed(), witnesses)
        else:
            self._note("show one", pile, pile, [card], witnesses)

    def lacks(self, place: Any, cards: Any, *, seat: Any = None) -> None:
        """Play has shown everyone that none of these cards is there, as when a seat cannot follow
        suit. Bots imagine no deal that says otherwise, until a card arrives there."""
        pile, absent = self._pile(place, seat), frozenset(cards)
        if isinstance(cards, str):
            raise RulesError(f"lacks takes a list of cards, such as [{brief(cards)}].")
        for card in pile.listed():
            if card in absent:
                raise RulesError(f"The {pile.plan.label} does not lack {brief(card)}: it is there.")
        if not pile.plan.is_open and pile.cards:
            pile.lacks = pile.lacks | absent

    def look(
        self, place: Any, chance: Any, count: Any = 1, *, seat: Any = None, to: Any = None
    ) -> list[Any]:
        """The top cards of an ordered place, the topmost first. They stay where they are.

        They are shown to `seat`, or `to` others instead; with neither, to all.
        """
        pile, wanted = self._pile(place, seat), as_count(count, "cards")
        witnesses = self._audience(seat if to is None else to) | pile.plan.viewers
        if not pile.plan.ordered:
            raise RulesError(f"The {pile.plan.label} has no top to look at. Give it ordered=True.")
        fix_top(self._table, pile, _as_chance(chance), wanted, witnesses)
        if len(pile.cards) < wanted and pile.plan.refill:
            cards, marks = pile.cards, pile.marks
            pile.clear()
            self._refill(pile)
            pile.cards.extend(cards)
            pile.marks.extend(marks)
            fix_top(self._table, pile, chance, wanted, witnesses)
        first = max(0, len(pile.cards) - wanted)
        pile.marks[first:] = [seen_by(mark, witnesses) for mark in pile.marks[first:]]
        top = pile.cards[first:][::-1]
        if self._notes is not None and top:
            self._note("look", pile, pile, top, witnesses)
        return top

    def _refill(self, pile: Pile) -> bool:
        if not pile.plan.refill:
            return False
        sources = self._piles(pile.plan.refill, pile.plan.owner)
        left = [lift_top(source, pile.plan.leave) for source in sources] if pile.plan.leave else []
        filled = [source for source in sources if source.size()]
        if filled:
            self._shuffle(pile, filled)
        for at, top in enumerate(left):
            lay(top, sources[at], 0)
        return bool(filled)

    def _shuffle(self, pile: Pile, others: list[Pile]) -> None:
        if self._notes is not None:
            for other in [each for each in others if each.size()] or [pile]:
                self._note("shuffle", other, pile, [], 0)
        for other in others:
            self._holdings.mixed(other, pile)
        shuffle_into(self._table, pile, others)
        order_if_seen(self._table, pile)

    # Places and seats

    def _read(self, place: Any, seat: Any) -> Pile:
        return self._table.piles[self._number(place, seat)]

    def _pile(self, place: Any, seat: Any) -> Pile:
        """A pile that is about to change."""
        return own(self._table.piles, self._number(place, seat))

    def _number(self, place: Any, seat: Any) -> int:
        name = place
        if isinstance(place, tuple) and len(place) == 2:
            name, seat = place[0], place[1]
        first = self._first.get(name, -1) if isinstance(name, str) else -1
        if first < 0:
            raise RulesError(f"There is no zone {brief(name)}.{suggest(name, self._first)}")
        if self._table.piles[first].plan.owner is None:
            return first
        if seat is None:
            raise RulesError(f'Each seat has its own "{name}". Say whose, as in ("{name}", 0).')
        return first + self._seat(seat)

    def _piles(self, place: Any, seat: Any) -> list[Pile]:
        if seat is None and isinstance(place, str) and self._read(place, 0).plan.owner is not None:
            return [self._pile(place, owner) for owner in range(self._seats)]
        return [self._pile(place, seat)]

    def _seat(self, seat: Any) -> int:
        return as_seat(seat, self._seats)

    def _everyone(self) -> int:
        return (1 << self._seats) - 1

    def _audience(self, to: Any) -> int:
        if to is None:
            return self._everyone()
        audience = 0
        for seat in to if hasattr(to, "__iter__") and not isinstance(to, str) else [to]:
            audience |= 1 << self._seat(seat)
        return audience

    def _witnesses(self, origin: Pile, goal: Pile, face_up: Any) -> int:
        return self._everyone() if face_up else origin.plan.viewers | goal.plan.viewers

    def _note(self, verb: str, origin: Pile, goal: Pile, cards: list[Any], witnesses: int) -> None:
        if self._notes is not None:
            source, target = (Address(pile.plan.name, pile.plan.owner) for pile in (origin, goal))
            self._notes.append(CardsNote(verb, source, target, tuple(cards), witnesses))

    # What the kit asks

    def _copy(self) -> Zones:
        for pile in self._table.piles:
            pile.shared = True
        piles = self._table.piles.copy()
        last_pools = self._table.last_pools.copy()
        return _made_of(self._first, piles, last_pools, self._viewer, self._unseen)

    def __reduce__(self) -> tuple[Any, ...]:
        table = self._table
        return _made_of, (self._first, table.piles, table.last_pools, self._viewer, self._unseen)

    def _hide(self, seat: int) -> None:
        if self._viewer < 0:
            if seat == WATCHER:
                seat, self._table.last_pools[0] = 0, forget_secrets(self._table.piles)
            self._viewer = self._seat(seat)
            self._holdings.forget()
            self._unseen = hide_from(self._table.piles, seat)
            last_pools = [ALL_THE_REST] * self._seats
            last_pools[seat] = self._table.last_pools[seat]
            self._table.last_pools = last_pools

    def _guess(self, chance: Chance) -> None:
        if self._viewer >= 0:
            deal_again(self._table.piles, self._viewer, self._unseen, chance)
            self._viewer, self._unseen = -1, {}

    def _has_secrets(self) -> bool:
        return True

    def _position(self) -> dict[str, Any]:
        return zones_position(self._table.piles, self._viewer, self._unseen)

    def _fill(self, data: Any, where: str) -> None:
        self._holdings.forget()
        fill_zones(self._table, data, where)
        for pile in self._table.piles:
            order_if_seen(self._table, pile)


def _as_chance(chance: Any) -> Chance:
    if not isinstance(chance, Chance):
        raise RulesError(f"Give `chance` before the number of cards. It was {brief(chance)}.")
    return chance


def piles_of(zones: Zones) -> list[Pile]:
    """For the kit to draw."""
    return zones._table.piles


def cards_in(zones: Zones, name: Any, seat: Any) -> list[Any]:
    """The list itself, which must not be changed."""
    return zones._read(name, seat).listed()


def pools_of(zones: Zones) -> dict[int, list[Any]]:
    """In an observation: the cards of each pool that the seat cannot tell apart."""
    return zones._unseen


def _made_of(
    first: dict[str, int],
    piles: list[Pile],
    last_pools: list[int],
    viewer: int,
    unseen: dict[int, list[Any]],
) -> Zones:
    zones = Zones(1)
    zones._seats, zones._first = len(last_pools), first
    zones._viewer, zones._unseen = viewer, unseen
    zones._table.piles, zones._table.last_pools = piles, last_pools
    return zones
