"""A card: its columns, the cards like it in each pile, and how it would fare in a trick."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from ...content.values import Table
from .columns import Columns, Group, in_parts
from .view import UNSEEN, Pile, View

MOST_SUITS: Final = 12
FEWEST_RANKS: Final = 5
IN_A_PILE: Final = ("copies", "alike", "higher", "none higher", "alike otherwise")
IN_A_TRICK: Final = ("follows", "wins", "wins with a lower card")
OF_A_HAND: Final = ("number", "highest left", "second", "third", "unseen that are lower")
OF_SUITS: Final = ("longest", "second", "three or more", "four or more")
OF_A_TRICK: Final = ("size", "last is best", "second last is best", "is trumped", "may be beaten")


class Card:
    """Its `suit` is its value in the first column that sorts the rows into a few groups, such as a
    colour. `group` is that in the second such column."""

    def __init__(self, id: Any, suit: str, group: str, rank: int, traits: dict[str, float]) -> None:
        self.id = id
        self.suit = suit
        self.group = group
        self.rank = rank
        self.traits = [f"column {trait}" for trait in traits]
        self.columns: Group | None = None
        self.amounts = [in_parts(amount) for amount in traits.values()]


def cards_in(content: Mapping[str, Any], traits: dict[str, dict[str, float]]) -> dict[Any, Card]:
    cards: dict[Any, Card] = {}
    for table in content.values():
        if not isinstance(table, Table) or not table.columns:
            continue
        rows = list(table)
        key = table.naming_column
        suits, ranks = list[str](), list[tuple[int, str]]()
        for column in table.columns:
            cells = [row[column] for row in rows]
            if all([isinstance(cell, str) and cell.isalpha() for cell in cells]):
                if 1 < len(set(cells)) <= min(MOST_SUITS, 2 * len(rows) // 3):
                    suits.append(column)
            elif all([type(cell) is int for cell in cells]) and len(set(cells)) >= FEWEST_RANKS:
                ranks.append((len(set(cells)), column))
        for row in rows:
            words = [*[str(row[column]) for column in suits], "", ""]
            rank, id = row[max(ranks)[1]] if ranks else 0, row[key]
            cards.setdefault(id, Card(id, words[0], words[1], rank, traits.get(str(id), {})))
    return cards


class Cards:
    def __init__(
        self, view: View, columns: Columns, cards: dict[Any, Card], tricks: tuple[str, ...]
    ) -> None:
        self.view = view
        self.columns = columns
        self.cards = cards
        self.tricks = tricks
        self.piles: list[tuple[Pile, list[Card]]] | None = None
        self.trick: list[Card] = []
        self.best = 0  # the strength of the trick's best card

    def look(self, common: list[int]) -> None:
        self.piles, self.trick = None, []
        for pile, cards in self.known() if self.tricks else []:
            if pile.name in self.tricks and cards:
                self.trick = cards
                self._describe_trick(common)
            elif pile.owner == self.view.seat:
                self._describe_hand(cards, common)

    def known(self) -> list[tuple[Pile, list[Card]]]:
        if self.piles is None:
            cards = self.cards
            self.piles = [
                (pile, [cards[id] for id in pile.cards if id in cards]) for pile in self.view.piles
            ]
        return self.piles

    def is_marked(self, word: str) -> bool:
        """Whether the table names it, as it does trumps, or a colour that is done with."""
        for name, tally in self.view.tallies.items():
            if tally.get(word) and " +" not in name:
                return True
        return False

    def suits_of(self, seat: int) -> dict[str, int]:
        """How many cards it is seen to have in each suit that is not marked."""
        held: dict[str, int] = {}
        for pile, cards in self.known():
            for card in cards if pile.owner == seat else []:
                if card.suit and not self.is_marked(card.suit):
                    held[card.suit] = held.get(card.suit, 0) + 1
        return held

    def describe_suits(self, common: list[int]) -> None:
        for seat in range(self.view.seats):
            counts = [*sorted(self.suits_of(seat).values(), reverse=True), 0, 0]
            values = [counts[0], counts[1], int(counts[0] >= 3), int(counts[0] >= 4)]
            self.columns.of(self.view.whose("suits", seat), OF_SUITS).add(common, values)

    def describe(self, card: Card, row: list[int]) -> None:
        columns = self.columns
        if card.columns is None:
            card.columns = Group(card.traits, columns.places, columns.unnamed)
        card.columns.add(row, card.amounts)
        is_marked = self.is_marked(card.suit)
        for pile, others in self.known():
            if others:
                name = f"{pile.name} if marked" if is_marked and pile.owner >= 0 else pile.name
                columns.of(name, IN_A_PILE).add(row, _compared(card, others))
            if card.id in pile.lacks:
                columns.of(f"{pile.name} lacks it").add(row, [1])
        for name, tally in self.view.tallies.items():
            for word in (card.suit, card.group):
                if word in tally:
                    columns.of(f"{name} of its suit").add(row, [in_parts(tally[word])])
        if self.trick:
            columns.of("played to a trick", IN_A_TRICK).add(row, self._in_the_trick(card))

    def _strength(self, card: Card) -> int:
        if self.is_marked(card.suit):
            return 2000 + card.rank
        return 1000 + card.rank if card.suit == self.trick[0].suit else 0

    def _describe_hand(self, hand: list[Card], common: list[int]) -> None:
        unseen = [card for pile, cards in self.known() if pile.name == UNSEEN for card in cards]
        for card in hand:
            alike, higher = _compared(card, unseen)[1:3]
            values = [1, int(higher == 0), int(higher == 1), int(higher == 2), alike - higher]
            name = "own marked cards" if self.is_marked(card.suit) else "own other cards"
            self.columns.of(name, OF_A_HAND).add(common, values)

    def _describe_trick(self, common: list[int]) -> None:
        strengths = [self._strength(card) for card in self.trick]
        self.best = max(strengths)
        place = strengths.index(self.best)
        best, after, higher = self.trick[place], len(strengths) - place, 0
        for pile, cards in self.known():
            if pile.name == UNSEEN:
                higher = _compared(best, cards)[2]
        is_trumped = best.suit != self.trick[0].suit
        values = [len(strengths), int(after == 1), int(after == 2), int(is_trumped), min(higher, 2)]
        self.columns.of("the trick", OF_A_TRICK).add(common, values)

    def _in_the_trick(self, card: Card) -> list[int]:
        strength, lower = self._strength(card), 0
        for pile, others in self.known():
            for other in others if pile.owner == self.view.seat else []:
                if other.suit == card.suit and self.best < self._strength(other) < strength:
                    lower += 1
        return [int(card.suit == self.trick[0].suit), int(strength > self.best), lower]


def _compared(card: Card, others: list[Card]) -> list[int]:
    copies = alike = higher = grouped = 0
    for other in others:
        if other is card:
            copies += 1
        if card.suit and other.suit == card.suit:
            alike += 1
            if other.rank > card.rank:
                higher += 1
        if card.group and other.group == card.group:
            grouped += 1
    return [copies, alike, higher, int(card.rank > 0 and not higher), grouped]
