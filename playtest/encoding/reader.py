"""An observation as a row of numbers, whatever the state is made of."""

from __future__ import annotations

from enum import Enum
from numbers import Real
from typing import Any, Final

from ..core.move import Move
from ..core.pieces.bags import Bag, Deck
from ..core.pieces.board.board import Board, contents_of
from ..core.pieces.board.contents import Contents
from ..core.pieces.dice_pool import Dice
from ..core.pieces.piles import HIDDEN, KNOWN, Pile
from ..core.pieces.sealed import Sealed
from ..core.pieces.stock.stock import BANK, Stock, resources_of, tokens_of
from ..core.pieces.turns import Turns, sealed_seats
from ..core.pieces.zones import Zones, piles_of, pools_of
from ..core.state.parts import parts_of
from .vocabulary import A_SEAT, BY_PLACE, BY_SEAT, COUNTED, FEW_VALUES, GROWS, Vocabulary

DEEPEST: Final = 8  # levels into a state, which also ends a walk round a cycle
MOST_KEPT: Final = 1024  # slots under one slot. A text that is new every time would never stop.
MANY_IDS: Final = 32
LARGEST: Final = 1e9
_LAST: Final = ("last",)
_PILES: Final = ("items", "unseen", "discards")
_UNREAD: Final = ("name", "shuffles", "options")  # the bookkeeping of a bag or a sealed choice


class Slot:
    """One path into the observation, and the place of its number in the row, or -1."""

    def __init__(self, name: str, shape: str, how: int, index: int, depth: int) -> None:
        self.name = name
        self.shape = shape
        self.how = how
        self.index = index
        self.depth = depth
        self.total = 0.0  # in the observation that is being read
        self.is_met = False
        self.pooled = False  # it takes all the items of a list
        # One card in one place is known by its traits alone. Its id there is too rare to learn.
        self.is_one_place = False
        self.named: dict[Any, Slot] = {}
        self.cards: dict[Any, Slot] = {}
        self.places: list[Slot] = []
        self.seats: list[Slot] = []
        self.traits: list[Slot] = []  # if the path ends in the id of a content row
        self.amounts: list[float] = []


def read_parts(value: Any) -> Any:
    if isinstance(value, Bag | Sealed):
        return {name: part for name, part in vars(value).items() if name not in _UNREAD}
    return parts_of(value)


def is_record(value: Any) -> bool:
    """Whether `parts_of` gives this object's `__dict__`, and so that of all its class."""
    special = isinstance(value, Enum | Bag | Sealed | Move) or hasattr(value, "__slots__")
    own, parts = getattr(value, "__dict__", None), parts_of(value)
    return not special and bool(own) and type(parts) is dict and list(parts) == list(own or ())


def _is_hidden(card: Any) -> bool:
    return card is HIDDEN or (type(card) is str and card == HIDDEN)


def is_by_seat(entries: dict[Any, Any], seats: int) -> bool:
    return len(entries) == seats and all(seat in entries for seat in range(seats))


def word(key: Any) -> str:
    """A key or a card as part of a name."""
    if isinstance(key, Enum):
        return key.name
    if isinstance(key, tuple):
        return "/".join([f"#{part}" if type(part) is int else word(part) for part in key])
    if isinstance(key, Real) and key == int(float(key)):  # True and 1.0 are the same key as 1
        return str(int(float(key)))
    text = str(key)
    return type(key).__name__ if " at 0x" in text else text


class Reader:
    def __init__(
        self, vocabulary: Vocabulary, traits: dict[str, dict[str, float]], seats: int
    ) -> None:
        self.shapes = vocabulary.shapes
        self.indices = {name: at for at, name in enumerate(vocabulary.of_states)}
        self.traits = traits
        self.has_many_ids: bool = vocabulary.has_many_ids
        self.seats = seats
        self.seat = 0
        self.blank = [1.0] + [0.0] * (len(self.indices) - 1)
        self.met: list[Slot] = []
        self.records: dict[type, bool] = {}  # whether a class's instances are just their fields
        self.unnamed: dict[str, int] | None = None  # in training: how often each new name came up
        self.too_deep: set[str] = set()
        self.state = Slot("", "", 0, -1, 0)
        self.table = Slot("table/", "table/", 0, -1, 0)

    def read(self, observation: Any, seat: int, standing: Any, more: Any) -> list[float]:
        """`standing` has a number for each seat, and `more` further values by name."""
        self._forget()  # the last reading may have been cut short
        self.seat = seat
        self._read(observation, self.state)
        self._add(self._under(self._under(self.table, "seat"), seat), 1.0)
        slot, best = self._under(self.table, "standing"), -LARGEST
        for other in range(self.seats):
            points = float(standing[other])
            self._add(self._of_seat(slot, other), points)
            if other != seat and points > best:
                best = points
        if self.seats > 1:
            self._add(self._under(self.table, "lead"), float(standing[seat]) - best)
        self._read(more, self.table)
        return self._row()

    def _row(self) -> list[float]:
        for at in range(len(self.met)):
            card = self.met[at]
            for trait in range(len(card.traits)):
                self._add(card.traits[trait], card.amounts[trait] * card.total)
        row = self.blank.copy()
        for slot in self.met:
            if slot.index >= 0:
                row[slot.index] += slot.total
            elif self.unnamed is not None and slot.total != 0.0 and slot.name:
                name = slot.name[:-1]
                self.unnamed[name] = self.unnamed.get(name, 0) + 1
        return row

    def _forget(self) -> None:
        for slot in self.met:
            slot.total, slot.is_met = 0.0, False
        self.met = []

    # Slots are made when first met.

    def _new(self, parent: Slot, part: str, shape: str) -> Slot:
        name, shape = f"{parent.name}{part}/", f"{parent.shape}{shape}/"
        how, index = self.shapes.get(shape[:-1], 0), self.indices.get(name[:-1], -1)
        return Slot(name, shape, how, index, parent.depth + 1)

    def _under(self, parent: Slot, key: Any) -> Slot:
        slot = parent.named.get(key)
        if slot is None:
            part = word(key)
            is_field = isinstance(key, str) and key not in self.traits
            slot = self._new(parent, part, part if is_field else "*")
            slot.pooled, slot.is_one_place = part == "*", key == _LAST
            if len(parent.named) < MOST_KEPT:
                parent.named[key] = slot
        return slot

    def _card(self, parent: Slot, id: Any) -> Slot:
        """Whatever is added to it is also added to the parent's traits, by the card's row."""
        slot = parent.cards.get(id)
        if slot is None:
            part = word(id)
            slot = self._new(parent, part, "*")
            for trait, amount in self.traits.get(part, {}).items():
                if amount:
                    slot.traits.append(self._under(parent, f"~{trait}"))
                    slot.amounts.append(amount)
            is_one_of_many = self.has_many_ids and slot.index < 0 and part in self.traits
            if is_one_of_many or (parent.is_one_place and slot.traits):
                slot.name, slot.index = "", -1
            if len(parent.cards) < MOST_KEPT:
                parent.cards[id] = slot
        return slot

    def _of_seat(self, parent: Slot, seat: int) -> Slot:
        if not parent.seats:
            parent.seats = [self._new(parent, f"+{after}", "*") for after in range(self.seats)]
        return parent.seats[(seat - self.seat) % self.seats]

    def _at_place(self, parent: Slot, place: int) -> Slot:
        while len(parent.places) <= place:
            slot = self._new(parent, f"#{len(parent.places)}", "*")
            slot.is_one_place = not slot.how & FEW_VALUES
            parent.places.append(slot)
        return parent.places[place]

    def _add(self, slot: Slot, amount: float) -> None:
        if -LARGEST < amount < LARGEST:
            slot.total += amount
            if not slot.is_met:
                slot.is_met = True
                self.met.append(slot)

    def _count(self, parent: Slot, card: Any, copies: float) -> None:
        self._add(self._card(parent, card), copies)

    # Plain values

    def _read(self, value: Any, slot: Slot) -> None:
        kind = type(value)
        if kind is str:
            self._read_text(value, slot)
        elif kind is int:
            self._read_whole(value, slot)
        elif kind is bool or kind is float:
            self._add(slot, float(value))
        elif value is None:
            self._add(self._under(slot, "none"), 1.0)
        elif slot.depth > DEEPEST:
            self.too_deep.add(slot.name)
        elif kind is list:
            self._read_list(value, slot)
        elif kind is dict:
            self._read_dict(value, slot)
        elif isinstance(value, Zones):
            self._read_zones(value, slot)
        elif isinstance(value, Turns):
            self._read_turns(value, slot)
        elif isinstance(value, Stock):
            self._read_stock(value, slot)
        elif isinstance(value, Board):
            self._read_board(contents_of(value), slot)
        elif isinstance(value, Dice):
            self._read_cards(list(value.faces), slot, None)
            self._add(self._under(slot, "rerolls"), float(value.rerolls))
        elif self.records.get(kind, False):
            self._read_dict(value.__dict__, slot)
        elif isinstance(value, Deck):
            self._read_deck(value, slot)
        else:
            self._read_other(value, slot)

    def _read_other(self, value: Any, slot: Slot) -> None:
        if slot.pooled and isinstance(value, tuple):  # a card such as ("hearts", 5)
            self._count(slot, word(value), 1.0)
        if type(value) not in self.records:
            self.records[type(value)] = is_record(value)
        self._read(value.__dict__ if self.records[type(value)] else read_parts(value), slot)

    def _read_text(self, text: str, slot: Slot) -> None:
        if slot.how & BY_PLACE:
            self._read_list(list(text), slot)
        else:
            self._count(slot, text, 1.0)

    def _read_whole(self, number: int, slot: Slot) -> None:
        if slot.how & A_SEAT and 0 <= number < self.seats:
            self._add(self._of_seat(slot, number), 1.0)
        if slot.how & FEW_VALUES or (slot.pooled and slot.how & COUNTED):
            self._count(slot, number, 1.0)
        if -1_000_000_000 < number < 1_000_000_000:
            self._add(slot, float(number))

    def _read_list(self, items: list[Any], slot: Slot) -> None:
        if slot.how & BY_SEAT and len(items) == self.seats:
            for seat in range(self.seats):
                self._read(items[seat], self._of_seat(slot, seat))
            return
        together = self._under(slot, "*")
        for item in items:
            self._read(item, together)
        if slot.how & BY_PLACE:
            for place in range(len(items)):
                self._read(items[place], self._at_place(slot, place))
        if slot.how & GROWS:
            self._add(slot, float(len(items)))
            if items:
                self._read(items[-1], self._under(slot, _LAST))

    def _read_dict(self, entries: dict[Any, Any], slot: Slot) -> None:
        if slot.how & BY_SEAT and is_by_seat(entries, self.seats):
            for seat in range(self.seats):
                self._read(entries[seat], self._of_seat(slot, seat))
            return
        for key, value in entries.items():
            entry = self._under(slot, key)
            if type(value) is int and not entry.how and key in self.traits:
                self._count(slot, key, float(value))
            else:
                self._read(value, entry)

    # The kit's pieces

    def _read_deck(self, deck: Any, slot: Slot) -> None:
        """In a deck-builder, `all` is all the cards of one seat."""
        everything = self._under(slot, "all")
        self._read_cards(list(deck.items), self._under(slot, "items"), everything)
        self._read_cards(list(deck.unseen), self._under(slot, "unseen"), everything)
        self._read_discards(list(deck.discards), self._under(slot, "discards"), everything)
        for hand in deck.hands:
            self._count_all(list(hand), everything)
        for name, part in vars(deck).items():
            if name not in _PILES and name not in _UNREAD:
                self._read(part, self._under(slot, name))

    def _read_zones(self, zones: Zones, slot: Slot) -> None:
        owned, pools = self._under(slot, "owned"), pools_of(zones)
        owners: dict[int, int] = {}  # by pool: the seat that has all of it, or -1
        piles = piles_of(zones)
        refills = [pile.plan.refill for pile in piles if pile.plan.refill]
        for pile in piles:
            place, owner = self._under(slot, pile.plan.name), pile.plan.owner
            if owner is not None and pile.plan.name in refills and pile.stock is None:
                place = self._of_seat(place, owner)
                self._read_discards(pile.cards, place, self._of_seat(owned, owner))
            elif owner is None:
                self._read_pile(pile, place, None)
            else:
                self._read_pile(pile, self._of_seat(place, owner), self._of_seat(owned, owner))
            if not pile.plan.is_seen_by(self.seat):
                holder, last = -1 if owner is None else owner, KNOWN
                for mark in pile.marks:
                    if mark[self.seat] != last:
                        last = mark[self.seat]
                        owners[last] = holder if owners.get(last, holder) == holder else -1
        for pool, cards in pools.items():
            holder = owners.get(pool, -1)
            if holder < 0:
                self._read_cards(cards, self._under(slot, "unseen"), None)
            else:
                self._count_all(cards, self._of_seat(owned, holder))

    def _read_pile(self, pile: Pile, slot: Slot, owned: Slot | None) -> None:
        if pile.stock is not None:
            for card, copies in pile.stock.items():
                self._add(self._under(slot, card), float(copies))
                if not copies:
                    self._add(self._under(slot, "empty"), 1.0)
                elif owned is not None:
                    self._count(owned, card, float(copies))
            return
        cards = pile.cards
        self._read_cards(cards, slot, owned)
        if pile.plan.ordered and pile.end < len(cards):
            self._read(cards[-1], self._under(slot, _LAST))

    def _read_discards(self, cards: list[Any], slot: Slot, owned: Slot) -> None:
        """Which of a deck's cards lie here says little, and drowns what the whole deck says."""
        self._add(slot, float(len(cards)))
        self._count_all(cards, owned)
        if cards:
            self._read(cards[-1], self._under(slot, _LAST))

    def _read_cards(self, cards: list[Any], slot: Slot, owned: Slot | None) -> None:
        self._add(slot, float(len(cards)))
        for card in cards:
            if not _is_hidden(card):
                self._count_one(card, slot)
        if owned is not None:
            self._count_all(cards, owned)

    def _count_all(self, cards: list[Any], slot: Slot) -> None:
        """The slot itself counts those that are face up."""
        for card in cards:
            if not _is_hidden(card):
                self._count_one(card, slot)
                self._add(slot, 1.0)

    def _count_one(self, card: Any, slot: Slot) -> None:
        if type(card) is str or type(card) is int:
            self._count(slot, card, 1.0)
        else:
            self._read(card, self._under(slot, "*"))

    def _read_stock(self, stock: Stock, slot: Slot) -> None:
        tokens, kinds = tokens_of(stock), resources_of(stock).names
        self._read_counts(kinds, tokens.bank, self._under(slot, BANK))
        for seat in range(self.seats):
            held, discounts = self._of_seat(slot, seat), self._under(slot, "discounts")
            self._add(held, float(stock.count(seat)))
            self._read_counts(kinds, tokens.held[seat], held)
            self._read_counts(kinds, tokens.discounts[seat], self._of_seat(discounts, seat))

    def _read_counts(self, kinds: tuple[str, ...], counts: list[int], slot: Slot) -> None:
        for kind in range(len(kinds)):
            if counts[kind] > 0:
                self._add(self._under(slot, kinds[kind]), float(counts[kind]))

    def _read_board(self, contents: Contents, slot: Slot) -> None:
        """A small one is read place by place. A large one is left to the moves' relations."""
        self._add(self._under(slot, "tiles"), float(len(contents.laid)))
        if len(contents.plan.geometry.places) > MANY_IDS:
            return
        for site, seat in contents.owners.items():
            self._count(self._of_seat(self._under(slot, "owners"), seat), site, 1.0)
        for pawn, site in contents.pawns.items():
            self._count(self._of_holder(self._under(slot, "pawns"), pawn), site, 1.0)
        for (kind, seat), stacks in contents.stacks.items():
            for site, count in stacks.items():
                self._count(self._of_holder(self._under(slot, kind), seat), site, float(count))

    def _of_holder(self, parent: Slot, holder: Any) -> Slot:
        is_a_seat = type(holder) is int and holder >= 0
        return self._of_seat(parent, holder) if is_a_seat else self._under(parent, holder)

    def _read_turns(self, turns: Turns, slot: Slot) -> None:
        self._add(self._of_seat(self._under(slot, "turn"), turns.seat), 1.0)
        self._add(self._under(self._under(slot, "phase"), turns.phase), 1.0)
        playing = turns.playing
        if len(playing) < self.seats:
            for seat in range(self.seats):
                if seat not in playing:
                    self._add(self._of_seat(self._under(slot, "out"), seat), 1.0)
        self._add(self._under(slot, "actions"), float(turns.actions))
        if turns.draft is not None:
            self._read_cards(list(turns.draft.args), self._under(slot, "draft"), None)
        question = turns.question
        if question is None:
            return
        asked = self._under(self._under(slot, "asked"), question.kind)
        self._add(asked, 1.0)
        for place, argument in enumerate(question.args):
            self._read(argument, self._at_place(asked, place))
            if type(argument) is int and 0 <= argument < self.seats:
                self._add(self._of_seat(asked, argument), 1.0)
        for seat in sealed_seats(turns):
            self._add(self._of_seat(self._under(slot, "answered"), seat), 1.0)
