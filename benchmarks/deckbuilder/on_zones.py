"""The deck-builder on `pt.Zones` and `pt.Turns`."""

from dataclasses import dataclass

import playtest as pt

from .cards import ACTIONS, CARDS, COSTS, START, TREASURES, points
from .strategies import Strategy

ATTACKS = {"Militia": "discard down", "Witch": "curse"}


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    actions: int = 1
    buys: int = 1
    coins: int = 0
    over: bool = False


class OnZones(pt.Rules[State]):
    CARDS = CARDS

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 2), live=False, help="Alone, it ends at 4 Provinces")

    def setup(self, chance: pt.Chance) -> State:
        zones = pt.Zones(
            self.params.players,
            supply=pt.zone({id: card.pile for id, card in self.CARDS.items()}),
            trash=pt.zone(),
            deck=pt.zone(START, each=True, seen="nobody", ordered=True, refill="discards"),
            discards=pt.zone(each=True, ordered=True),
            hand=pt.zone(each=True, seen="owner"),
            play=pt.zone(each=True),
        )
        for seat in range(self.params.players):
            zones.draw("deck", "hand", chance, 5, seat=seat)
        return State(zones, pt.Turns(self.params.players))

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        asked, hand = state.turns.asked, state.zones.counts(("hand", state.turns.decider))
        if asked == "discard":
            return [pt.Move("discard", id) for id in hand]
        if asked:
            moves = [pt.Move(asked, id) for id in hand if asked == "trash" or id == "Moat"]
            return [*moves, pt.Move("pass")]
        moves, coins = [], state.coins  # treasures stay in the hand, and count by themselves
        for id, copies in hand.items():
            if id in TREASURES:
                coins += TREASURES[id] * copies
            elif id in ACTIONS and state.actions:
                moves.append(pt.Move("play", id))
        for id, left in state.zones.counts("supply").items():
            if COSTS[id] <= coins and left:
                moves.append(pt.Move("buy", id))
        return [*moves, pt.Move("pass")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, question = state.zones, state.turns, state.turns.question
        for seat, step in turns.resolve(move):
            if step.kind == "buy":
                zones.move(step.args[0], "supply", "discards", seat=seat)
                state.coins -= self.cost(step.args[0])
                state.actions, state.buys = 0, state.buys - 1
            elif step.kind == "play":
                self.play(state, seat, step.args[0], chance)
            elif step.kind in ("trash", "discard"):
                goal = "trash" if step.kind == "trash" else "discards"
                zones.move(step.args[0], "hand", goal, seat=seat)
            elif step.kind == "reveal" and question:
                zones.show("hand", "Moat", seat=seat)
                turns.cancel(seat, question.args[0])
            elif step.kind == "discard down":
                turns.ask(seat, "discard", times=zones.count("hand", seat=seat) - 3)
            elif step.kind == "curse" and zones.count("supply", "Curse"):
                zones.move("Curse", "supply", "discards", seat=seat)
            elif step.kind == "pass" and question:
                turns.cancel(seat, question.kind)
            elif step.kind == "pass":
                state.buys = 0
        if not state.buys:
            self.end_turn(state, turns.seat, chance)

    def cost(self, id: str) -> int:
        return COSTS[id]

    def play(self, state: State, seat: int, id: str, chance: pt.Chance) -> None:
        card = self.CARDS[id]
        state.zones.move(id, "hand", "play", seat=seat)
        state.zones.draw("deck", "hand", chance, card.cards, seat=seat)
        state.actions += card.actions - 1
        state.buys += card.buys
        state.coins += card.coins
        if id == "Chapel":
            state.turns.ask(seat, "trash", times=4)
        for rival in state.turns.rivals if id in ATTACKS else ():
            state.turns.ask(rival, "reveal", ATTACKS[id])
            state.turns.later(rival, ATTACKS[id])

    def end_turn(self, state: State, seat: int, chance: pt.Chance) -> None:
        state.zones.move_all("hand", "discards", seat=seat)
        state.zones.move_all("play", "discards", seat=seat)
        state.zones.draw("deck", "hand", chance, 5, seat=seat)
        left = state.zones.counts("supply")
        last = 4 if self.params.players == 1 else 0
        state.over = left["Province"] <= last or list(left.values()).count(0) >= 3
        state.turns.end_turn()
        state.actions, state.buys, state.coins = 1, 1, 0

    def scores(self, state: State) -> list[int]:
        return [points(state.zones.owned(seat)) for seat in range(self.params.players)]

    def result(self, state: State) -> pt.Result:
        if not state.over:
            return None
        return pt.highest_wins(self.scores(state), ties=[-n for n in state.turns.taken])

    # For the strategies

    def provinces(self, state: State) -> int:
        return state.zones.count("supply", "Province")

    def copies(self, state: State, seat: int, card: str) -> int:
        return state.zones.owned(seat).get(card, 0)

    def bots(self) -> dict[str, type[pt.Bot]]:
        return {"strategy": Strategy}
