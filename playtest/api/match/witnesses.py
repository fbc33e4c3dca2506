"""Who may know a roll or a draw: the seats whose observation would differ had it gone otherwise."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import Any

from ...core.chance.scripted import Outcome, Recorded, Scripted
from ...core.log import Log
from ...core.move import Move
from ...core.pieces import Deck, sealed_count, secrets_in
from ...core.play.playout import Playout
from ...core.rules import writes
from ...draw.table import things_in

OTHER_ROLLS, OTHER_DRAWS = 20, 2  # tried in place of one outcome
MOST_TRIES = 120  # for one move; what is left untried is told to nobody


class Witnesses:
    def __init__(
        self, before: Playout, after: Playout, move: Move, key: tuple[int, int], chance: Scripted
    ) -> None:
        self.before, self.after, self.move = before, after, move
        self.key, self.chance = key, chance
        self._found: dict[int, tuple[int, ...] | None] = {}
        self._seen: list[Any] = []
        self._tries = 0

    def of(self, outcome: Outcome) -> tuple[int, ...] | None:
        """`None` is every seat."""
        if outcome.at not in self._found:
            seats = self._seats(outcome)
            self._found[outcome.at] = None if len(seats) == self.after.seats else tuple(seats)
        return self._found[outcome.at]

    def _seats(self, outcome: Outcome) -> list[int]:
        after, seats = self.after, list(range(self.after.seats))
        if outcome.dealt_to in seats:
            return [outcome.dealt_to]
        decks = [piece.name for piece in secrets_in(after.state) if isinstance(piece, Deck)]
        seals = sealed_count(after.state) > sealed_count(self.before.state)
        hidden = writes(after.rules, "observe") or seals or outcome.source in decks
        if not hidden and (outcome.is_roll or not self._has_plain_hands):
            return seats
        self._seen = self._seen or self._observations(after)
        tried, position = False, after.rules.position
        for other in self._others(outcome):
            self._tries += 1
            if self._tries > MOST_TRIES:
                return []
            with suppress(Exception):  # that outcome leads to other draws
                given = Recorded(self.chance.outcomes)
                given[outcome.at] = other
                twin = self.before.fork(after.rules, Scripted(*self.key, given))
                twin.play(self.move, Log())
                tried = True
                # A roll that leaves the same state, as two misses do, leaves nothing to hide.
                if not (outcome.is_roll and position(twin.state) == position(after.state)):
                    theirs = self._observations(twin)
                    seats = [seat for seat in seats if theirs[seat] != self._seen[seat]]
        return seats if tried else self._taker(outcome)

    def _others(self, outcome: Outcome) -> list[Any]:
        possible = self.chance.sources[outcome.at][1]
        if outcome.is_roll or outcome.source == "lot":
            others = [each for each in possible if each != self.chance.outcomes[outcome.at]]
            return others[:: -(-len(others) // OTHER_ROLLS) or 1]
        others = [each for each in possible if _card(each) != _card(outcome.value)]
        return [each for each in others if str(each) not in self.chance.outcomes][:OTHER_DRAWS]

    def _observations(self, table: Playout) -> list[Any]:
        rules, seats = table.rules, range(table.seats)
        if not self._has_plain_hands:
            return [rules.position(rules.observe(table.state, seat)) for seat in seats]
        tables = [things_in(rules, table.state, table.seats, seat) for seat in seats]
        return [[[heap.cards for heap in t.heaps], t.gauges, t.squares, t.markers] for t in tables]

    @cached_property
    def _has_plain_hands(self) -> bool:
        """Lists that the game does not hide, but that the kit's table draws as hands."""
        rules, state = self.after.rules, self.after.state
        if writes(rules, "view") or writes(rules, "observe") or list(secrets_in(state)):
            return False
        return any(heap.private for heap in things_in(rules, state, self.after.seats, None).heaps)

    def _taker(self, outcome: Outcome) -> list[int]:
        """The last cards of a deck could not have been others. Only their taker is told."""
        card, takers = _card(outcome.value), []
        for seat in range(self.after.seats):
            if _copies_held(self.after, seat, card) > _copies_held(self.before, seat, card):
                takers.append(seat)
        return takers if len(takers) == 1 else []


def _card(drawn: Any) -> str:
    return str(drawn).partition(" #")[0]  # copies are numbered


def _copies_held(table: Playout, seat: int, card: str) -> int:
    heaps = things_in(table.rules, table.state, table.seats, None).heaps
    hands = [heap for heap in heaps if heap.private and heap.owner == seat]
    return sum(str(each) == card for hand in hands for each in hand.cards)
