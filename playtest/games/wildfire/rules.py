"""Wildfire's rules. The roads are in map.csv, and each place's district is in cards.csv."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

from .bot import Crew

DISTRICTS = {"pines": "green", "heath": "purple", "moor": "tan", "fen": "blue"}
TOKENS = pt.Resources({"fire": "#f0541e", "firebreak": "black"})
ROLES = ("warden", "engineer", "scout", "courier")
CALM = {"easy": 5, "normal": 3, "hard": 2}  # weather cards that are shuffled with the Gust
ABLAZE = 3  # fires on one place


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    board: pt.Board
    role: list[str]
    firebreaks: list[str]  # the districts that have one
    flare_ups: int = 0
    lost: bool = False


def role(seat: int) -> Any:
    return pt.param(
        ROLES[seat], choices=ROLES, live=False, group="Roles", help=f"That of seat {seat}"
    )


class Wildfire(pt.Rules[State]):
    """Dig a firebreak in each of the four districts, together, before the fire gets away.

    Deal each player three plans, face up. Turn up six sparks, and put 3, 3, 2, 2, 1 and 1 fires on
    those places. Shuffle the Gust with the Calm cards. Everyone starts at the last spark.

    You have four actions a turn. Walk along a road. Fly to a place by discarding its plan. Douse a
    fire where you are. Give a plan to a player who is with you. Or dig a firebreak where you are,
    by discarding {plans} plans of that district.

    The warden douses all the fires of a place, and the engineer needs one plan less. The scout
    walks two roads at once, and the courier gives plans from anywhere.

    Then draw two plans, keep seven, and turn up a weather card. A Gust puts three fires on a new
    spark, and shuffles the burnt sparks onto their deck. Last, turn up {sparks} sparks, and add
    a fire to each. A fourth fire flares up instead, and adds one to each neighbour that has room.

    You all lose with {flare_ups} flare-ups, or when you cannot draw your plans.
    """

    name, title, cooperative = "wildfire", "Wildfire", True
    Content = {
        "map": pt.network("map.csv", positions="places.csv"),
        "cards": pt.table("cards.csv", {"id": str, "kind": tuple(DISTRICTS)}, refers={"id": "map"}),
    }

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 4), live=False, group="Set-up", help="Seats in play")
        difficulty: str = pt.param(
            "normal", choices=CALM, live=False, group="Set-up", help="How often it gusts"
        )
        role_0: str = role(0)
        role_1: str = role(1)
        role_2: str = role(2)
        role_3: str = role(3)
        plans: int = pt.param(4, range=(2, 6), group="Play", help="Plans for a firebreak")
        sparks: int = pt.param(2, range=(1, 4), group="Play", help="Fires that start each turn")
        flare_ups: int = pt.param(5, range=(1, 12), group="Play", help="That many lose the game")

    @cached_property
    def district(self) -> dict[str, str]:
        return {card["id"]: card["kind"] for card in self.content["cards"]}

    def setup(self, chance: pt.Chance) -> State:
        seats, weather = self.params.players, {"Gust": 1, "Calm": CALM[self.params.difficulty]}
        zones = pt.Zones(
            seats,
            plans=pt.zone(list(self.district), seen="nobody", ordered=True),
            discards=pt.zone(ordered=True),
            sparks=pt.zone(list(self.district), seen="nobody", ordered=True, refill="burnt"),
            burnt=pt.zone(ordered=True),
            weather=pt.zone(weather, seen="nobody", ordered=True, refill="past_weather"),
            past_weather=pt.zone(ordered=True),
            hand=pt.zone(each=True),
        )
        board = pt.Board(
            seats,
            self.content["map"],
            terrain=self.district,
            colours=DISTRICTS,
            tokens=TOKENS,
            supply={"firebreak": len(DISTRICTS)},
        )
        for place, fires in zip(
            zones.draw("sparks", "burnt", chance, 6), (3, 3, 2, 2, 1, 1), strict=False
        ):
            board.add(place, "fire", fires)
        for seat in range(seats):
            zones.draw("plans", "hand", chance, 3, seat=seat)
            board.put(seat, zones["burnt"][-1])
        roles = [getattr(self.params, f"role_{seat}") for seat in range(seats)]
        return State(zones, pt.Turns(seats, actions=4), board, roles, [])

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        turns, board, seat = state.turns, state.board, state.turns.decider
        hand, here, role = state.zones["hand", seat], board.at(seat), state.role[seat]
        if turns.asked:
            return pt.Move.each("discard", hand)
        district, needed = board.terrain(here), self.params.plans - (role == "engineer")
        plans = [plan for plan in hand if self.district[plan] == district]
        can_dig = len(plans) >= needed and district not in state.firebreaks
        moves = turns.some_of("dig", plans, needed) if can_dig else []
        if turns.draft and moves:
            return moves
        moves += pt.Move.each(
            "walk", board.reach(here, 2) if role == "scout" else board.neighbours(here)
        )
        moves += pt.Move.each("fly", [plan for plan in hand if plan != here])
        for other in turns.rivals:
            if role == "courier" or board.at(other) == here:
                moves += [pt.Move("give", plan, "seat", other) for plan in hand]
        return [*moves, pt.Move("douse", here) if board.count(here, "fire") else pt.Move("wait")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, board = state.zones, state.turns, state.board
        for seat, step in turns.resolve(move):
            kind, args = step.kind, step.args
            if kind in ("walk", "fly"):
                board.put(seat, args[0])
            elif kind == "douse":
                fires = board.count(args[0], "fire") if state.role[seat] == "warden" else 1
                board.remove(args[0], "fire", fires)
            elif kind == "give":
                zones.move(args[0], ("hand", seat), ("hand", args[2]))
            elif kind == "dig":
                board.add(board.at(seat), "firebreak")
                state.firebreaks.append(board.terrain(board.at(seat)))
                for each in turns.playing:
                    log.points(each, "firebreaks", 1)
            elif kind == "burn":
                self.burn(state, chance)
            if kind in ("fly", "dig", "discard"):
                for plan in args:
                    zones.move(plan, "hand", "discards", seat=seat)
            if kind not in ("discard", "burn"):
                self.spend_action(state, seat, chance)

    def spend_action(self, state: State, seat: int, chance: pt.Chance) -> None:
        state.turns.spend()
        if not state.turns.actions and len(state.firebreaks) < len(DISTRICTS):
            state.lost = len(state.zones.draw("plans", "hand", chance, 2, seat=seat)) < 2
            state.turns.ask(seat, "discard", times=state.zones.count("hand", seat=seat) - 7)
            state.turns.later(seat, "burn")

    def burn(self, state: State, chance: pt.Chance) -> None:
        zones = state.zones
        if zones.draw("weather", "past_weather", chance) == ["Gust"]:
            self.ignite(state, zones.draw("sparks", "burnt", chance)[0], ABLAZE)
            zones.stack("burnt", "sparks", chance)
        for place in zones.draw("sparks", "burnt", chance, self.params.sparks):
            self.ignite(state, place, 1)
        state.lost = state.lost or state.flare_ups >= self.params.flare_ups
        state.turns.end_turn()

    def ignite(self, state: State, place: str, fires: int) -> None:
        board, room = state.board, ABLAZE - state.board.count(place, "fire")
        board.add(place, "fire", min(fires, room))
        if fires > room:
            state.flare_ups += 1
            for neighbour in board.neighbours(place):
                board.add(neighbour, "fire", min(1, ABLAZE - board.count(neighbour, "fire")))

    def scores(self, state: State) -> list[int]:
        return [len(state.firebreaks)] * len(state.role)

    def result(self, state: State) -> pt.Result:
        seats = len(state.role)
        if len(state.firebreaks) == len(DISTRICTS):
            return pt.Ending("firebreaks dug", [1.0] * seats)
        if not state.lost:
            return None
        is_ablaze = state.flare_ups >= self.params.flare_ups
        return pt.Ending("too many flare-ups" if is_ablaze else "out of plans", [0.0] * seats)

    def bots(self) -> dict[str, object]:
        return {"crew": Crew, "best": "crew"}
