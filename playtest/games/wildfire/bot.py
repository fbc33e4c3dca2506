"""A bot for Wildfire that plays as a sensible beginner would."""

from typing import Any

import playtest as pt


class Crew(pt.Bot):
    """Digs as soon as it can, hands on plans that another collects, and fights the worst fire."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        seat = rules.player(observation)
        return max(moves, key=lambda move: self.value(rules, observation, seat, move))

    def value(self, rules: Any, state: Any, seat: int, move: pt.Move) -> float:
        here = state.board.at(seat)
        if move.kind == "dig":
            return 100
        if move.kind == "discard":
            return -self.use(rules, state, seat, move.args[0])
        if move.kind == "give":
            theirs, mine = (
                self.use(rules, state, each, move.args[0]) for each in (move.args[2], seat)
            )
            return 20 if theirs >= mine > 0 else -1
        if move.kind == "douse":
            return self.pull(rules, state, seat, here) + 0.5
        if move.kind == "wait" or (
            move.kind == "fly" and self.use(rules, state, seat, move.args[0])
        ):
            return -1
        return 0.7 * self.pull(rules, state, seat, move.args[0])

    def use(self, rules: Any, state: Any, seat: int, plan: str) -> int:
        """How many plans of that district the seat has, while they are still needed."""
        district = rules.district[plan]
        held = [each for each in state.zones["hand", seat] if rules.district[each] == district]
        return 0 if district in state.firebreaks else len(held)

    def pull(self, rules: Any, state: Any, seat: int, place: str) -> float:
        """That of the best thing to do within reach, which fades with each step."""
        needed = rules.params.plans - (state.role[seat] == "engineer")
        ready = {
            rules.district[plan]
            for plan in state.zones["hand", seat]
            if self.use(rules, state, seat, plan) >= needed
        }
        fires, best = state.board.where("fire"), 0.0
        for other, steps in {place: 0, **state.board.reach(place)}.items():
            worth = 12 if rules.district.get(other) in ready else fires.get(other, 0) ** 2
            best = max(best, worth * 0.7**steps)
        return best
