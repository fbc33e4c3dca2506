"""Hamlet: worker placement for three, over seven rounds.

Each place takes one worker a round, and a good that nobody takes piles up. A hut costs 4 wood and
gives another worker, up to four. Three buildings are on offer, which are worth points. At the end
of a round each worker eats one grain, or costs 2 points.
"""

from typing import Any

import playtest as pt

SEATS, ROUNDS, HUT, MOST_WORKERS, HUNGER = 3, 7, 4, 4, 2
PLACES = {  # the good, and how much of it comes each round
    "forest": ("wood", 3),
    "copse": ("wood", 2),
    "quarry": ("stone", 2),
    "pit": ("stone", 1),
    "field": ("grain", 4),
    "garden": ("grain", 3),
    "pond": ("grain", 2),
}
BUILDINGS = {  # wood, stone, points
    "Shed": (2, 0, 2),
    "Well": (0, 2, 4),
    "Barn": (4, 1, 7),
    "Mill": (2, 3, 9),
    "Church": (4, 5, 17),
}
State = dict[str, Any]


class Steward(pt.Bot):
    """Feeds its workers, builds a hut early, builds what is worth most, and takes the best pile."""

    def choose(
        self, rules: Any, observation: State, moves: list[pt.Move], luck: pt.Luck
    ) -> pt.Move:
        own, left = observation["players"][observation["seat"]], ROUNDS - observation["round"]

        def worth(move: pt.Move) -> float:
            if move.kind == "build":
                return BUILDINGS[move.args[0]][2] * (1.0 if left else 9.0)
            if move.kind == "hut":
                return 12.0 if left >= 4 else -1.0
            good, count = "grain", 1
            if move.kind == "take":
                good, count = PLACES[move.args[0]][0], observation["piles"][move.args[0]]
            if good != "grain":
                return count * {"wood": 1.2, "stone": 2.0}[good] * (left > 0 or own["free"] > 1)
            short = max(0, own["workers"] - own["grain"])
            return HUNGER * min(count, short) + 0.8 * max(0, count - short) * (left > 0)

        return max(moves, key=worth)


class Hamlet(pt.Rules[State]):
    def setup(self, chance: pt.Chance) -> State:
        deck = pt.Deck([*BUILDINGS] * 4)
        player = {"wood": 0, "stone": 0, "grain": 2, "workers": 2, "free": 2, "points": 0}
        return {
            "deck": deck,
            "offer": [deck.draw(chance) for _ in range(3)],
            "players": [dict(player) for _ in range(SEATS)],
            "piles": {place: count for place, (_, count) in PLACES.items()},
            "used": [],
            "seat": 0,
            "round": 1,
            "over": False,
        }

    def player(self, state: State) -> int:
        return int(state["seat"])

    def moves(self, state: State) -> list[pt.Move]:
        own = state["players"][state["seat"]]
        moves = [pt.Move("take", place) for place in PLACES if place not in state["used"]]
        if own["wood"] >= HUT and own["workers"] < MOST_WORKERS and "hut" not in state["used"]:
            moves.append(pt.Move("hut"))
        for name in sorted(set(state["offer"])):
            if own["wood"] >= BUILDINGS[name][0] and own["stone"] >= BUILDINGS[name][1]:
                moves.append(pt.Move("build", name))
        return [*moves, pt.Move("forage")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        own = state["players"][state["seat"]]
        own["free"] -= 1
        if move.kind == "take":
            own[PLACES[move.args[0]][0]] += state["piles"][move.args[0]]
            state["piles"][move.args[0]] = 0
            state["used"].append(move.args[0])
        elif move.kind == "hut":
            own.update(wood=own["wood"] - HUT, workers=own["workers"] + 1)
            state["used"].append("hut")
        elif move.kind == "build":
            wood, stone, points = BUILDINGS[move.args[0]]
            own.update(wood=own["wood"] - wood, stone=own["stone"] - stone)
            own["points"] += points
            state["offer"].remove(move.args[0])
        else:
            own["grain"] += 1
        later = [(state["seat"] + step) % SEATS for step in range(1, SEATS + 1)]
        if waiting := [seat for seat in later if state["players"][seat]["free"]]:
            state["seat"] = waiting[0]
        else:
            self.end_round(state, chance)

    def end_round(self, state: State, chance: pt.Chance) -> None:
        for own in state["players"]:
            own["points"] -= HUNGER * max(0, own["workers"] - own["grain"])
            own.update(grain=max(0, own["grain"] - own["workers"]), free=own["workers"])
        for place, (_, count) in PLACES.items():
            state["piles"][place] += count
        drawn = [state["deck"].draw(chance) for _ in range(3 - len(state["offer"]))]
        state["offer"] += [name for name in drawn if name]
        state.update(used=[], seat=state["round"] % SEATS, over=state["round"] == ROUNDS)
        state["round"] += not state["over"]

    def scores(self, state: State) -> list[int]:
        return [own["points"] for own in state["players"]]

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state["over"] else None

    def bots(self) -> dict[str, type[pt.Bot]]:
        return {"steward": Steward}
