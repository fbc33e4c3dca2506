"""The deck-builder on one `pt.Deck` a seat, with its own queue of questions."""

from dataclasses import dataclass, field

import playtest as pt

from .cards import ACTIONS, CARDS, COSTS, START, TREASURES, points
from .strategies import Strategy


@dataclass
class State:
    decks: list[pt.Deck]
    supply: dict[str, int]
    owned: list[dict[str, int]]
    turns: list[int]
    play: list[str] = field(default_factory=list)
    asked: list[tuple[int, str]] = field(default_factory=list)
    seat: int = 0
    round: int = 1
    actions: int = 1
    buys: int = 1
    coins: int = 0
    over: bool = False


class OnDecks(pt.Rules[State]):
    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 2), live=False, help="Alone, it ends at 4 Provinces")

    def setup(self, chance: pt.Chance) -> State:
        seats = self.params.players
        decks = [pt.Deck(START, hands=seats, name=f"deck {seat}") for seat in range(seats)]
        for seat, deck in enumerate(decks):
            deck.deal(seat, chance, 5)
        supply = {id: card.pile for id, card in CARDS.items()}
        owned = [{id: START.count(id) for id in START} for _ in decks]
        return State(decks, supply, owned, [0] * seats)

    def player(self, state: State) -> int:
        return state.asked[0][0] if state.asked else state.seat

    def moves(self, state: State) -> list[pt.Move]:
        seat, asked = self.player(state), state.asked[0][1] if state.asked else ""
        hand = state.decks[seat].hands[seat]
        if asked == "discard":
            return [pt.Move("discard", id) for id in sorted(set(hand))]
        if asked == "trash":
            return [*[pt.Move("trash", id) for id in sorted(set(hand))], pt.Move("pass")]
        if asked:
            return [*([pt.Move("reveal", "Moat")] if "Moat" in hand else []), pt.Move("pass")]
        moves, coins = [], state.coins  # treasures stay in the hand, and count by themselves
        for id in hand:
            if id in TREASURES:
                coins += TREASURES[id]
            elif id in ACTIONS and state.actions and pt.Move("play", id) not in moves:
                moves.append(pt.Move("play", id))
        for id, left in state.supply.items():
            if COSTS[id] <= coins and left:
                moves.append(pt.Move("buy", id))
        return [*moves, pt.Move("pass")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat = self.player(state)
        deck, asked = state.decks[seat], state.asked.pop(0)[1] if state.asked else ""
        if move.kind == "buy":
            self.gain(state, seat, move.args[0])
            state.coins -= COSTS[move.args[0]]
            state.actions, state.buys = 0, state.buys - 1
        elif move.kind == "play":
            self.play(state, seat, move.args[0], chance)
        elif move.kind == "discard":
            deck.discard(move.args[0], seat=seat)
        elif move.kind == "trash":
            deck.hands[seat].remove(move.args[0])
            state.owned[seat][move.args[0]] -= 1
        elif move.kind == "pass" and asked == "Militia":
            state.asked += [(seat, "discard")] * (len(deck.hands[seat]) - 3)
        elif move.kind == "pass" and asked == "Witch" and state.supply["Curse"]:
            self.gain(state, seat, "Curse")
        elif move.kind == "pass" and asked == "trash":
            state.asked = []
        elif not asked:
            state.buys = 0
        if not state.buys:
            self.end_turn(state, seat, chance)

    def gain(self, state: State, seat: int, id: str) -> None:
        state.supply[id] -= 1
        state.owned[seat][id] = state.owned[seat].get(id, 0) + 1
        state.decks[seat].discard(id)

    def play(self, state: State, seat: int, id: str, chance: pt.Chance) -> None:
        card, deck = CARDS[id], state.decks[seat]
        deck.hands[seat].remove(id)
        state.play.append(id)
        deck.deal(seat, chance, card.cards)
        state.actions += card.actions - 1
        state.buys += card.buys
        state.coins += card.coins
        if id == "Chapel":
            state.asked = [(seat, "trash")] * 4
        elif id in ("Militia", "Witch"):
            state.asked = [(rival, id) for rival in range(len(state.decks)) if rival != seat]

    def end_turn(self, state: State, seat: int, chance: pt.Chance) -> None:
        deck = state.decks[seat]
        deck.discards += deck.hands[seat] + state.play
        deck.hands[seat], state.play = [], []
        deck.deal(seat, chance, 5)
        last = 4 if self.params.players == 1 else 0
        state.over = state.supply["Province"] <= last or list(state.supply.values()).count(0) >= 3
        state.turns[seat] += 1
        state.seat = (seat + 1) % len(state.decks)
        state.round += state.seat == 0 and not state.over
        state.actions, state.buys, state.coins = 1, 1, 0

    def scores(self, state: State) -> list[int]:
        return [points(cards) for cards in state.owned]

    def result(self, state: State) -> pt.Result:
        if not state.over:
            return None
        return pt.highest_wins(self.scores(state), ties=[-n for n in state.turns])

    # For the strategies

    def provinces(self, state: State) -> int:
        return state.supply["Province"]

    def copies(self, state: State, seat: int, card: str) -> int:
        return state.owned[seat].get(card, 0)

    def bots(self) -> dict[str, type[pt.Bot]]:
        return {"strategy": Strategy}
