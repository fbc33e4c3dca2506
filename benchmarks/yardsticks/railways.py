"""Railways: collect coloured cards, lay track between towns, and complete secret tickets."""

from dataclasses import dataclass
from typing import Any

import playtest as pt

COLOURS = ["red", "blue", "green", "yellow"]
WILD = "wild"
POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10}

TOWNS = [
    {"id": town, "x": x, "y": y}
    for town, x, y in [
        ("Alder", 0, 0), ("Brack", 3, 0), ("Corrie", 6, 0), ("Dunmere", 10, 0),
        ("Elm", 1, 2), ("Fallow", 4, 2), ("Garth", 7, 2), ("Holt", 10, 3),
        ("Ives", 0, 5), ("Juniper", 3, 4), ("Kiln", 6, 4), ("Larch", 9, 5),
        ("Marsh", 1, 7), ("Nettle", 4, 6), ("Osier", 7, 7), ("Port Quill", 11, 7),
    ]
]  # fmt: skip
ROUTES = [
    {"from": start, "to": end, "kind": colour, "length": length}
    for start, end, colour, length in [
        ("Alder", "Brack", "red", 3), ("Brack", "Corrie", "blue", 3),
        ("Corrie", "Dunmere", "green", 5), ("Alder", "Elm", "yellow", 2),
        ("Brack", "Fallow", "green", 2), ("Corrie", "Garth", "yellow", 1),
        ("Dunmere", "Holt", "red", 3), ("Elm", "Fallow", "blue", 3),
        ("Fallow", "Garth", "red", 3), ("Fallow", "Garth", "yellow", 3),
        ("Garth", "Holt", "blue", 4), ("Elm", "Ives", "green", 3),
        ("Elm", "Juniper", "red", 2), ("Fallow", "Juniper", "grey", 1),
        ("Garth", "Kiln", "green", 2), ("Holt", "Larch", "grey", 2),
        ("Ives", "Juniper", "yellow", 4), ("Juniper", "Kiln", "blue", 3),
        ("Juniper", "Kiln", "green", 3), ("Kiln", "Larch", "yellow", 3),
        ("Ives", "Marsh", "grey", 2), ("Juniper", "Nettle", "grey", 2),
        ("Kiln", "Nettle", "red", 2), ("Larch", "Osier", "blue", 2),
        ("Larch", "Osier", "red", 2), ("Marsh", "Nettle", "blue", 4),
        ("Nettle", "Osier", "green", 4), ("Osier", "Port Quill", "yellow", 5),
        ("Holt", "Port Quill", "green", 4), ("Larch", "Port Quill", "grey", 3),
    ]
]  # fmt: skip
TICKETS = [
    {"id": f"{start} to {end}", "from": start, "to": end, "points": points}
    for start, end, points in [
        ("Alder", "Kiln", 7), ("Alder", "Marsh", 7), ("Alder", "Port Quill", 13),
        ("Brack", "Nettle", 5), ("Brack", "Holt", 8), ("Corrie", "Osier", 8),
        ("Corrie", "Ives", 9), ("Dunmere", "Juniper", 10), ("Dunmere", "Osier", 7),
        ("Elm", "Larch", 8), ("Elm", "Garth", 6), ("Fallow", "Marsh", 7),
        ("Fallow", "Osier", 7), ("Garth", "Port Quill", 8), ("Holt", "Nettle", 7),
        ("Ives", "Kiln", 7), ("Marsh", "Larch", 9), ("Brack", "Larch", 9),
    ]
]  # fmt: skip
CARDS = [{"id": colour, "colour": colour} for colour in [*COLOURS, WILD]]


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    board: pt.Board
    track: list[int]


class Railways(pt.Rules[State]):
    """Take two cards, claim a route, or draw tickets. The most points win."""

    Content = {
        "map": pt.network(
            [{key: row[key] for key in ("from", "to", "kind")} for row in ROUTES], positions=TOWNS
        ),
        "routes": pt.table(ROUTES, {"from": str, "to": str, "kind": str, "length": int}),
        "tickets": pt.table(TICKETS, {"id": str, "from": str, "to": str, "points": int}),
        "cards": pt.table(CARDS, {"id": str, "colour": str}),
    }

    class Params(pt.Params):
        players: int = pt.param(3, range=(2, 4), live=False)
        track: int = pt.param(20, range=(10, 30), live=False, help="Each seat's lengths of track")
        bonus: int = pt.param(8, range=(0, 20), help="Points for the longest route")
        rounds: int = pt.param(40, range=(10, 80), help="The last round, if track is left")

    def setup(self, chance: pt.Chance) -> State:
        seats = self.params.players
        cards = {**dict.fromkeys(COLOURS, 16), WILD: 10}
        zones = pt.Zones(
            seats,
            deck=pt.zone(cards, seen="nobody", ordered=True, refill="discards"),
            discards=pt.zone(ordered=True),
            market=pt.zone(source="deck", size=5),
            tickets=pt.zone(list(self.content["tickets"].by_id), seen="nobody", ordered=True),
            hand=pt.zone(each=True, seen="owner"),
            offered=pt.zone(each=True, seen="owner"),
            kept=pt.zone(each=True, seen="owner"),
        )
        zones.top_up(chance)
        turns = pt.Turns(seats, actions=2)
        for seat in range(seats):
            zones.draw("deck", "hand", chance, 4, seat=seat)
            zones.draw("tickets", "offered", chance, 3, seat=seat)
            turns.ask(seat, "keep", 2)
        board = pt.Board(seats, self.content["map"], lengths=self.content["routes"])
        return State(zones, turns, board, [self.params.track] * seats)

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        zones, turns, seat = state.zones, state.turns, state.turns.decider
        if turns.question:
            offered = zones["offered", seat]
            return turns.some_of("keep", offered, turns.question.args[0], len(offered))
        is_first = turns.actions == 2
        faces = sorted({card for card in zones["market"] if is_first or card != WILD})
        moves = pt.Move.each("take", faces)
        if zones.count("deck") or zones.count("discards"):
            moves.append(pt.Move("draw", "deck"))
        if is_first:
            moves += self.claims(state, seat)
            if zones.count("tickets"):
                moves.append(pt.Move("survey", "tickets"))
        return moves or [pt.Move("pass")]

    def claims(self, state: State, seat: int) -> list[pt.Move]:
        """Each route that the seat can pay for, with the colour that it pays in."""
        board, hand = state.board, state.zones["hand", seat]
        return [
            pt.Move("claim", line, colour)
            for line in open_lines(state, seat)
            for colour in colours_for(board, line)
            if hand.count(colour) + hand.count(WILD) >= board.length(line)
        ]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns = state.zones, state.turns
        for seat, step in turns.resolve(move):
            if step.kind == "keep":
                for ticket in step.args:
                    zones.move(ticket, "offered", "kept", seat=seat)
                zones.move_all("offered", "tickets", seat=seat)
                zones.shuffle("tickets")
            elif step.kind == "survey":
                zones.draw("tickets", "offered", chance, 3, seat=seat)
                turns.ask(seat, "keep", 1)
                turns.later(seat, "finish")
            elif step.kind == "take":
                zones.move(step.args[0], "market", "hand", seat=seat)
                turns.spend(2 if step.args[0] == WILD else 1)
            elif step.kind == "draw":
                zones.draw("deck", "hand", chance, seat=seat)
                turns.spend(1)
            elif step.kind == "claim":
                self.claim(state, seat, step.args[0], step.args[1], log)
            zones.top_up(chance)
            if step.kind in ("claim", "finish", "pass") or not turns.actions:
                turns.end_turn()

    def claim(self, state: State, seat: int, line: str, colour: str, log: pt.Log) -> None:
        """Pay for a route, with wild cards last. Running low on track begins the last round."""
        length = state.board.length(line)
        for _ in range(length):
            card = colour if colour in state.zones["hand", seat] else WILD
            state.zones.move(card, "hand", "discards", seat=seat)
        state.board.claim(line, seat)
        state.track[seat] -= length
        log.points(seat, "routes", POINTS[length])
        if state.track[seat] <= 2:
            state.turns.last_round()

    def scores(self, state: State) -> list[int]:
        board, tickets = state.board, self.content["tickets"].by_id
        longest = [board.longest_route(seat) for seat in range(self.params.players)]
        scores = []
        for seat, length in enumerate(longest):
            score = sum(POINTS[board.length(line)] for line in board.owned(seat))
            for id in state.zones["kept", seat]:
                row = tickets[id]
                is_done = board.distance(row["from"], row["to"], seat=seat) is not None
                score += row["points"] if is_done else -row["points"]
            scores.append(score + (self.params.bonus if length == max(longest) > 0 else 0))
        return scores

    def result(self, state: State) -> pt.Result | None:
        is_over = state.turns.is_over or state.turns.round > self.params.rounds
        return pt.highest_wins(self.scores(state)) if is_over else None

    def bots(self) -> dict[str, Any]:
        return {"scripted": scripted}


def colours_for(board: pt.Board, line: str) -> list[str]:
    """A grey route takes cards of any one colour."""
    return COLOURS if board.kind(line) == "grey" else [board.kind(line)]


def open_lines(state: State, seat: int) -> list[str]:
    """The free routes that the seat has track for. No seat may own both of a parallel pair."""
    board = state.board
    joined = [set(board.ends(line)) for line in board.owned(seat)]
    return [
        line
        for line in board.free_lines()
        if board.length(line) <= state.track[seat] and set(board.ends(line)) not in joined
    ]


def missing_lines(state: State, seat: int, ticket: Any) -> list[str]:
    """The routes still to claim on the cheapest way to complete a ticket, if there is one."""
    board = state.board
    own, usable = board.owned(seat), open_lines(state, seat)
    shut = [line for line in board.lines() if line not in own and line not in usable]
    route = board.route(ticket["from"], ticket["to"], avoid=shut, costs=dict.fromkeys(own, 0))
    return [line for line in route or () if line not in own]


def scripted(rules: Railways, state: State, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
    """Keep the shortest tickets, collect cards for their routes, and then build long routes."""
    board, seat = state.board, state.turns.decider
    tickets = rules.content["tickets"].by_id
    if state.turns.asked == "keep":
        return min(
            moves, key=lambda move: sum(tickets[id]["points"] for id in move.args if id in tickets)
        )
    wanted = [
        line for id in state.zones["kept", seat] for line in missing_lines(state, seat, tickets[id])
    ]
    claims = [m for m in moves if m.kind == "claim" and (not wanted or m.args[0] in wanted)]
    if claims:
        return max(claims, key=lambda move: board.length(move.args[0]))
    colours = {board.kind(line) for line in wanted}
    takes = [move for move in moves if move.kind == "take" and move.args[0] in colours]
    draws = [move for move in moves if move.kind == "draw"]
    return (takes or draws or moves)[0]
