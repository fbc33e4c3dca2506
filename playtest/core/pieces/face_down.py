"""Plain lists that the schema takes for hands and decks, hidden from a seat and dealt again.

Their hidden cards form *pools*, as in zones: a seat knows which cards a pool has, but not where
each lies. Plain lists do not say where a card came from, so that is not always so, and then there
is `trouble`.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

from ..chance.chance import Chance, Luck
from ..log import SILENT
from ..move import Move
from ..play.playout import Players, Playout, dealt
from ..state.copying import copy_state
from ..state.state_json import to_plain
from .piles import HIDDEN
from .schema import ANY, CARDS, ROWS, Part, Schema, twin_of

MOVES = 150  # of a random game, in which to look for cards that come from nowhere

Change = Callable[[Part, Any, int | None], Any]  # of a list, which it is given with its owner


class Back(str):
    """A `"?"` that knows its pool, and the type of the list in which it lies."""

    pool: list[Any]
    kind: type

    def __deepcopy__(self, memo: object) -> Back:
        return self


def name_of(card: Any) -> str:
    return card if type(card) is str else repr(to_plain(card))


class FaceDown:
    def __init__(self, rules: Any, schema: Schema) -> None:
        self._rules, self._schema = twin_of(rules), schema
        self.parts = [part for part in schema.root.below() if part.seen != "all"]
        self._on_the_way = {
            part.path[:at] for part in self.parts for at in range(len(part.path) + 1)
        }
        owned = sorted((p for p in self.parts if p.has_an_owner), key=lambda p: p.seen != "owner")
        self._cards = {part: _cards_seen(part) for part in self.parts}
        # A part's pool goes by the first hand, or a seat's own deck, that has had the same cards.
        self._head = {
            part: next((each for each in owned if self._cards[each] & self._cards[part]), part)
            for part in self.parts
        }
        heads = [part for part in owned if self._head[part] is part]
        self._by_owner = {head: self._stays_with_its_owner(head) for head in heads}
        self.can_hide = not self.parts or self._keeps_the_game_playable()

    def has_had(self, card: Any) -> bool:
        """Whether such a card is ever in a seat's secret lists."""
        return any(name_of(card) in self._cards[head] for head in self._by_owner)

    def hands(self, state: Any) -> list[tuple[int, Any]]:
        """Each list that only its owner sees, after that owner."""
        entries = [each for each in self._schema.root.walk(state) if each.part.seen == "owner"]
        return [(each.owner, each.value or ()) for each in entries if each.owner is not None]

    def size_of_decks(self, state: Any) -> int:
        entries = self._schema.root.walk(state)
        return sum(len(each.value or ()) for each in entries if each.part.seen == "nobody")

    def hide(self, observation: Any, seat: int) -> Any:
        pools: dict[object, list[Any]] = {}

        def turn_over(part: Part, cards: Any, owner: int | None) -> Any:
            if (part.seen == "owner" and owner == seat) or any(type(c) is Back for c in cards):
                return cards
            back = Back(HIDDEN)
            back.pool = pools.setdefault(self._pool(part, owner) or object(), [])
            back.kind = type(cards)
            back.pool += [card for card in cards if card is not None]
            return [card if card is None else back for card in cards]

        observation = self._changed(self._schema.root, observation, turn_over)
        for pool in pools.values():
            pool.sort(key=name_of)
        return observation

    def guess(self, state: Any, chance: Chance) -> Any:
        left: dict[int, list[Any]] = {}

        def deal(part: Part, cards: Any, owner: int | None) -> Any:
            back = next((card for card in cards if type(card) is Back), None)
            if back is None:
                return cards
            if id(back.pool) not in left:
                left[id(back.pool)] = copy_state(back.pool, {})
            pool = left[id(back.pool)]
            faces = [pool.pop(chance.pick(range(len(pool)))) if c is back else c for c in cards]
            return back.kind(faces)

        return self._changed(self._schema.root, state, deal)

    def make_up(self, state: Any, seat: int, chance: Chance) -> Any:
        """With any cards that were ever seen there, in the lists that the seat does not see."""

        def deal(part: Part, cards: Any, owner: int | None) -> Any:
            seen = [card for sample in part.samples for card in sample or () if card is not None]
            if (part.seen == "owner" and owner == seat) or not seen:
                return cards
            return type(cards)([card if card is None else chance.pick(seen) for card in cards])

        return self._changed(self._schema.root, state, deal)

    def _pool(self, part: Part, owner: int | None) -> object:
        """`None` is for a deck that has a pool to itself."""
        head = self._head[part]
        if head not in self._by_owner or (self._by_owner[head] and owner is None):
            return None
        return head, owner if self._by_owner[head] else None

    def _changed(self, part: Part, value: Any, change: Change, owner: int | None = None) -> Any:
        if part.seen != "all":
            return change(part, value, owner) if isinstance(value, ROWS) else value
        for key, item, under, seat in part.entries(value, owner):
            if under.path in self._on_the_way:
                value = _with(value, key, self._changed(under, item, change, seat))
        return value

    def _totals(self, head: Part, state: Any, by_owner: bool) -> Counter[tuple[object, str]]:
        """All the cards that are like those of `head`, wherever they lie."""
        totals = Counter[tuple[object, str]]()
        for _, value, part, owner in self._schema.root.walk(state):
            cards = value or () if part.kind == CARDS else [value] * isinstance(value, str)
            if owner is not None or not by_owner:
                names = [name for name in map(name_of, cards) if name in self._cards[head]]
                totals.update((owner if by_owner else None, name) for name in names)
        return totals

    def _with_head(self, head: Part) -> list[Part]:
        return [part for part in self.parts if self._head[part] is head and part is not head]

    def _stays_with_its_owner(self, head: Part) -> bool:
        """As in a deck-builder, where all know which cards each seat has."""
        totals = [self._totals(head, state, True) for state in self._schema.set_ups]
        decks = [part.has_an_owner for part in self._with_head(head)]
        return bool(totals[0]) and totals[1:] == totals[:-1] and (any(decks) or not decks)

    def _keeps_the_game_playable(self) -> bool:
        rules = self._rules
        try:
            for state in (*self._schema.set_ups, *self._schema.states):
                seat = rules.player(state)
                seen = self.hide(rules.copy(state), seat)
                rules.position(seen), rules.round(seen), self.guess(rules.copy(seen), Luck())
                if rules.player(seen) != seat:
                    return False
        except Exception:
            return False
        return True

    @cached_property
    def trouble(self) -> str:
        """Why bots would know too much, or imagine what cannot be. It is empty if they do not."""
        if not self.can_hide:
            return "the rules need them to say whose turn it is, or to write a position"
        for head, by_owner in self._by_owner.items():
            decks = [part for part in self._with_head(head) if not part.has_an_owner]
            if self._schema.are_counts(head):
                return "they hold counts, and not cards"
            if not by_owner and (decks[1:] or any(ANY in deck.path for deck in decks)):
                return "they mix the cards of several decks"
            if self._comes_from_nowhere(head, by_owner):
                return "the cards that were not dealt are nowhere in the state"
        return ""

    def _comes_from_nowhere(self, head: Part, by_owner: bool) -> bool:
        """Luck may move cards about. If it changes which there are, a pool gives that away."""

        def held(state: Any) -> list[Any]:
            return [to_plain(e.value) for e in self._schema.root.walk(state) if e.part is head]

        def differ(one: Any, other: Any) -> bool:
            totals = [self._totals(head, state, by_owner) for state in (one, other)]
            return totals[0] != totals[1] and held(one) != held(other)

        def under_other_luck(table: Playout, moves: list[Move], move: Move) -> bool:
            twins = [table.fork(self._rules, Chance(seed, table.played)) for seed in (1, 2)]
            for twin in twins:
                twin.play(move, SILENT)
            found.append(differ(twins[0].state, twins[1].state))
            return found[-1]

        first, *others = self._schema.set_ups
        found = [differ(first, other) for other in others]
        with suppress(Exception):  # a real game will meet the fault, and report it
            dealt(self._rules).play_out(Players(Luck()), under_other_luck, MOVES)
        return any(found)


def _cards_seen(part: Part) -> set[str]:
    return {name_of(card) for cards in part.samples for card in cards or () if card is not None}


def _with(holder: Any, key: Any, value: Any) -> Any:
    """The holder, with this value in one of its places."""
    if hasattr(holder, "_replace"):
        return holder._replace(**{key: value})
    if isinstance(holder, tuple):
        return (*holder[:key], value, *holder[key + 1 :])
    if isinstance(holder, list | dict | deque):
        holder[key] = value
    else:
        object.__setattr__(holder, key, value)
    return holder
