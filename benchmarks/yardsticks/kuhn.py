"""Kuhn poker (Kuhn, 1950), and what the best reply to a strategy gains."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations

import playtest as pt

CARDS = ("Jack", "Queen", "King")
ENDS = {  # what is at stake, and who has folded
    "check check": (1, None),
    "bet call": (2, None),
    "check bet call": (2, None),
    "bet fold": (1, 1),
    "check bet fold": (1, 0),
}
# The chance of each move, for a card held after these moves.
Strategy = Callable[[str, list[str]], dict[str, float]]


@dataclass
class State:
    deck: pt.Deck
    said: list[str] = field(default_factory=list)
    chips: list[int] = field(default_factory=lambda: [0, 0])


def options(said: list[str]) -> list[str]:
    return ["call", "fold"] if "bet" in said else ["check", "bet"]


def won_by_first(cards: tuple[str, ...], said: list[str]) -> int:
    stake, folded = ENDS[" ".join(said)]
    first_wins = CARDS.index(cards[0]) > CARDS.index(cards[1]) if folded is None else folded == 1
    return stake if first_wins else -stake


class Kuhn(pt.Rules[State]):
    """It is played for chips, so a seat's share of the win goes with the chips that it takes."""

    def setup(self, chance: pt.Chance) -> State:
        state = State(pt.Deck(CARDS, hands=2))
        for seat in (0, 1):
            state.deck.deal(seat, chance)
        return state

    def player(self, state: State) -> int:
        return len(state.said) % 2

    def moves(self, state: State) -> list[pt.Move]:
        return [pt.Move(kind) for kind in options(state.said)]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        state.said.append(move.kind)
        if " ".join(state.said) in ENDS:
            won = won_by_first(tuple(hand[0] for hand in state.deck.hands), state.said)
            state.chips = [won, -won]

    def scores(self, state: State) -> list[int]:
        return state.chips

    def result(self, state: State) -> pt.Result:
        return [0.5 + chips / 4 for chips in state.chips] if any(state.chips) else None


def best_reply_gains(strategy: Strategy) -> float:
    """Chips a hand, over both seats. Against perfect play it is 0."""

    def value(seat: int, deals: dict[tuple[str, ...], float], said: list[str]) -> float:
        if " ".join(said) in ENDS:
            won = sum(chance * won_by_first(cards, said) for cards, chance in deals.items())
            return -won if seat else won
        if len(said) % 2 == seat:
            return max(value(seat, deals, [*said, move]) for move in options(said))
        return sum(
            value(
                seat,
                {cards: p * strategy(cards[1 - seat], said)[move] for cards, p in deals.items()},
                [*said, move],
            )
            for move in options(said)
        )

    deals = list(permutations(CARDS, 2))
    return sum(
        value(seat, {cards: 1 / 12 for cards in deals if cards[seat] == held}, [])
        for seat in (0, 1)
        for held in CARDS
    )


def strategy_of(bot: pt.Bot, tries: int = 4000) -> Strategy:
    """How often the bot makes each move, found by asking it."""
    rules = pt.load(Kuhn).new_rules()
    found: dict[tuple[str, ...], dict[str, float]] = {}

    def chances(card: str, said: list[str]) -> dict[str, float]:
        if (card, *said) not in found:
            seat, deck = len(said) % 2, pt.Deck([each for each in CARDS if each != card], hands=2)
            deck.hands[seat].append(card)
            deck.deal(1 - seat, pt.Chance())
            seen, luck = rules.observe(State(deck, list(said)), seat), pt.Luck()
            made = [bot.choose(rules, seen, rules.moves(seen), luck).kind for _ in range(tries)]
            found[card, *said] = {move: made.count(move) / tries for move in options(said)}
        return found[card, *said]

    return chances
