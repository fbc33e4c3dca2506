"""A state as a position that people can read and type, and back."""

from __future__ import annotations

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from ...core.state.position import Field
from ...core.state.state_json import to_plain
from .city import City
from .moves import CHARACTERS
from .state import LAUNCH, MARK, NO_TILE, NOBODY, OPEN, PHASES, PLAY, Shuttle, State, Traveller

if TYPE_CHECKING:
    from .moves import Legality

KEYS = (
    *("round", "first", "to_play", "scores", "markers", "shuttles", "clock", "bag", "delivered"),
    *("vanished", "used_characters", "next_first", "last_round", "openings"),
    *("phase", "turn", "extra"),
)
TURN_KEYS = ("actions_used", "extra_actions", "character_used", "moved", "halted", "bought")
HIGHEST_LEVEL = 6


def empty_table(rules: Legality) -> State:
    players, state = rules.params.players, State()
    state.scores = [rules.params.start_score] * players
    state.openings = [0] * players
    state.owner = [NOBODY] * len(rules.city.ids)
    state.fleets = [[] for _ in range(players)]
    state.delivered = [[] for _ in range(players)]
    return state


def write(city: City, state: State) -> dict[str, Any]:
    def ids(tiles: list[int]) -> list[str]:
        return [city.tiles[tile].id for tile in tiles]

    def on_clock(traveller: Traveller) -> dict[str, Any]:
        entry = {"tile": city.tiles[traveller.tile].id, "row": traveller.row}
        if traveller.reserved_by != NOBODY:
            entry.update(reserved_by=traveller.reserved_by, reserved_until=traveller.reserved_until)
        return entry

    shuttles = [shuttle for fleet in state.fleets for shuttle in fleet]
    position = {
        "round": state.round,
        "first": state.first,
        "to_play": state.player,
        "scores": list(state.scores),
        "markers": {city.ids[at]: seat for at, seat in enumerate(state.owner) if seat != NOBODY},
        "shuttles": [
            {
                "id": shuttle.name,
                "at": city.ids[shuttle.at],
                "level": shuttle.level,
                "tile": None if shuttle.tile == NO_TILE else city.tiles[shuttle.tile].id,
            }
            for shuttle in shuttles
        ],
        "clock": [on_clock(traveller) for traveller in state.clock],
        "bag": ids(state.bag),
        "delivered": [ids(tiles) for tiles in state.delivered],
        "vanished": ids(state.vanished),
        "used_characters": list(state.used_characters),
        "next_first": None if state.next_first == NOBODY else state.next_first,
        "last_round": state.last_round,
        "openings": list(state.openings),
    }
    turn = {
        "actions_used": state.actions_used,
        "extra_actions": state.extra_actions,
        "character_used": state.character_used,
        "moved": [s.name for s in sorted(shuttles, key=lambda s: s.arrival) if s.arrival],
        "halted": [shuttle.name for shuttle in shuttles if shuttle.halted],
        "bought": [shuttle.name for shuttle in shuttles if shuttle.new],
    }
    if state.phase != PLAY:
        position["phase"] = PHASES[state.phase]
    if any(turn.values()):
        position["turn"] = turn
    if state.extra:
        position["extra"] = to_plain(state.extra)
    return position


def read(rules: Legality, position: Mapping[str, Any]) -> State:
    given, state, city = Field(position).only(*KEYS), empty_table(rules), rules.city
    players = rules.params.players
    placed: dict[str, str] = {}

    def seat(field: Field, default: int | None = None) -> int:
        return field.whole(default, high=players - 1)

    def station(field: Field) -> int:
        return city.index[field.among(city.index, "station")]

    def tile(field: Field) -> int:
        return city.tile_index[field.once(city.tile_index, "tile", placed)]

    phase = given["phase"]
    state.phase = PHASES.index(phase.among(PHASES, "phase")) if phase.given else PLAY
    begun = int(state.phase >= PLAY)
    state.round = given["round"].whole(begun, low=begun)
    state.first = seat(given["first"], 0)
    state.player = seat(given["to_play"], state.first)
    state.next_first = seat(given["next_first"], NOBODY)
    state.last_round = given["last_round"].flag()
    state.scores = [f.whole(rules.params.start_score) for f in given["scores"].per_seat(players)]
    state.openings = [f.whole(0, high=3) for f in given["openings"].per_seat(players)]
    for where, owner in given["markers"].pairs():
        state.owner[station(where)] = seat(owner)
    for entry in given["shuttles"].each():
        name = str(entry.only("id", "at", "level", "tile")["id"].value)
        if not re.fullmatch(f"[0-{players - 1}][a-z]", name):
            raise entry["id"].refuse(f'a shuttle is a seat below {players} and a letter, as "0a".')
        fleet = state.fleets[int(name[0])]
        if any(shuttle.name == name for shuttle in fleet):
            raise entry["id"].refuse(f'there are two shuttles "{name}".')
        level = entry["level"].whole(1, low=1, high=HIGHEST_LEVEL)
        aboard = tile(entry["tile"]) if entry["tile"].given else NO_TILE
        fleet.append(Shuttle(name, int(name[0]), station(entry["at"]), level, aboard))
    for entry in given["clock"].each():
        holder = seat(entry.only("tile", "row", "reserved_by", "reserved_until")["reserved_by"], -1)
        until = entry["reserved_until"].whole(state.round) if holder != NOBODY else 0
        row = entry["row"].whole(1, low=1, high=12)
        state.clock.append(Traveller(tile(entry["tile"]), row, holder, until))
    state.bag = sorted(tile(field) for field in given["bag"].each())
    state.bag_count = len(state.bag)
    state.delivered = [
        [tile(f) for f in own.each()] for own in given["delivered"].per_seat(players)
    ]
    state.vanished = [tile(field) for field in given["vanished"].each()]
    state.used_characters = [
        field.among(CHARACTERS, "character") for field in given["used_characters"].each()
    ]
    state.extra = {str(key.value): deepcopy(value.value) for key, value in given["extra"].pairs()}
    _read_turn(given["turn"].only(*TURN_KEYS), state)
    _check_set_up(phase, state)
    return state


def _read_turn(turn: Field, state: State) -> None:
    fleet = {shuttle.name: shuttle for shuttle in state.fleets[state.player]}

    def listed(key: str) -> list[Shuttle]:
        return [fleet[field.among(fleet, "shuttle of the player's")] for field in turn[key].each()]

    state.actions_used = turn["actions_used"].whole(0)
    state.extra_actions = turn["extra_actions"].whole(0)
    state.character_used = turn["character_used"].flag()
    for arrival, shuttle in enumerate(listed("moved"), 1):
        shuttle.arrival = arrival
    for shuttle in listed("halted"):
        shuttle.halted = True
    for shuttle in listed("bought"):
        shuttle.new = True


def _check_set_up(phase: Field, state: State) -> None:
    """Refuse a set-up that could not go on."""
    seats = len(state.scores)
    for place in range(seats if state.phase <= LAUNCH else 0):
        seat = (state.first + place) % seats
        chosen = state.phase != OPEN or place < (state.player - state.first) % seats
        opening, markers = state.openings[seat], state.markers(seat)
        due = state.phase == MARK and seat == state.player
        if (
            (chosen and not opening)
            or markers > opening - due
            or (state.phase == OPEN and markers)
            or (state.phase == LAUNCH and markers < opening)
        ):
            raise phase.refuse(f"seat {seat}'s opening and markers do not fit this step of set-up.")
