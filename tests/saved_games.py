"""The rules of the matches in `saved/ce62e92`. Like those files, they are never edited."""

import playtest as pt


class Copies(pt.Rules):
    """A `pt.Deck` that holds several of each card, and runs out often enough to be reshuffled."""

    POINTS = {"Ant": 1, "Bee": 2, "Cat": 3}

    def setup(self, chance):
        deck = pt.Deck(["Ant"] * 5 + ["Bee"] * 3 + ["Cat"] * 2, hands=2)
        for seat in (0, 1):
            deck.deal(seat, chance, 3)
        return {"deck": deck, "scores": [0, 0], "turn": 0}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        hand = state["deck"].hands[self.player(state)]
        return [pt.Move("play", card) for card in sorted(set(hand))]

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        state["deck"].discard(move.args[0], seat=seat)
        state["deck"].deal(seat, chance)
        state["scores"][seat] += self.POINTS[move.args[0]]
        state["turn"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["turn"] == 20 else None


class Hands(pt.Rules):
    """Plain lists, which are dealt by `chance.sample` and filled up by `chance.draw`."""

    def setup(self, chance):
        stock = list(range(1, 19))
        dealt = chance.sample(stock, 6, "stock")
        stock = [card for card in stock if card not in dealt]
        return {"hands": [dealt[:3], dealt[3:]], "stock": stock, "scores": [0, 0], "turn": 0}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("play", card) for card in state["hands"][self.player(state)]]

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        state["hands"][seat].remove(move.args[0])
        state["scores"][seat] += move.args[0] + chance.roll("d6")
        if state["stock"]:
            state["hands"][seat].append(chance.draw(state["stock"], "stock"))
            state["stock"].remove(state["hands"][seat][-1])
        state["turn"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return None if any(state["hands"]) else pt.highest_wins(state["scores"])
