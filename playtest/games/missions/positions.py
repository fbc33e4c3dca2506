"""A state as a position that people can read and type, and back."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from ...core.state.position import LARGEST, Field
from ...core.state.state_json import to_plain
from .moves import Legality
from .state import NO_UNIT, NOBODY, PHASES, PLAY, Mission, State

KEYS = (
    *("round", "to_play", "scores", "missions", "units", "deck", "discard", "left_out", "shuffles"),
    *("rolled", "last_try", "promoted", "deadlocked", "deadlocks", "progress", "phase", "extra"),
)
PROGRESS = ("turns", "stalled", "paid", "reached")


def empty_table(rules: Legality) -> State:
    players, coast, state = rules.params.players, rules.coast, State()
    state.scores = [0] * players
    state.missions = [None] * players
    state.at = [unit.base for unit in coast.units]
    state.holder = [NOBODY] * len(coast.units)
    state.deck = list(range(len(coast.cards)))
    state.promoted = [tuple(0 for _, xp in coast.grades if xp <= 0)] * players
    return state


def write(rules: Legality, state: State) -> dict[str, Any]:
    coast, cells = rules.coast, rules.coast.terrain.names
    position = {
        "round": state.round,
        "to_play": state.player,
        "scores": list(state.scores),
        "missions": [
            held and {"card": rules.card(held).id, "done": held.done, "abandoned": held.abandoned}
            for held in state.missions
        ],
        "units": [
            {"id": coast.units[unit].id, "at": cells[state.at[unit]], "player": seat}
            for unit, seat in enumerate(state.holder)
            if seat != NOBODY
        ],
        "deck": [coast.cards[card].id for card in state.deck if not rules.obstacles[card]],
        "discard": [coast.cards[card].id for card in state.discard],
        "shuffles": state.shuffles,
        "promoted": [list(rounds) for rounds in state.promoted],
        "progress": [
            held and {key: getattr(held, key) for key in PROGRESS} for held in state.missions
        ],
        "deadlocks": state.deadlocks,
    }
    rolled = state.rolling != NO_UNIT and {
        "unit": coast.units[state.rolling].id,
        "steps": state.roll,
    }
    seldom = {
        "left_out": [coast.cards[card].id for card in state.deck if rules.obstacles[card]],
        "rolled": rolled,
        "last_try": list(state.last_try),
        "deadlocked": [list(ring) for ring in state.deadlocked],
        "phase": state.phase != PLAY and PHASES[state.phase],
        "extra": to_plain(state.extra),
    }
    return position | {key: value for key, value in seldom.items() if value}


def read(rules: Legality, position: Mapping[str, Any]) -> State:
    given, state, coast = Field(position).only(*KEYS), empty_table(rules), rules.coast
    players = rules.params.players
    placed: dict[str, str] = {}

    def card(field: Field) -> int:
        return coast.card_index[field.once(coast.card_index, "card", placed)]

    state.phase = (
        PHASES.index(given["phase"].among(PHASES, "phase")) if given["phase"].given else PLAY
    )
    state.round = given["round"].whole(1, low=1)
    state.player = given["to_play"].whole(0, high=players - 1)
    state.scores = [field.whole(0, low=-LARGEST) for field in given["scores"].per_seat(players)]
    hands = zip(
        given["missions"].per_seat(players), given["progress"].per_seat(players), strict=True
    )
    for seat, (entry, progress) in enumerate(hands):
        if entry.only("card", "done", "abandoned").given:
            state.missions[seat] = mission = Mission(card(entry["card"]))
            mission.done = entry["done"].whole(0, high=len(rules.card(mission).actions))
            mission.abandoned = entry["abandoned"].flag()
            mission.reached = progress.only(*PROGRESS)["reached"].flag() or mission.done > 0
            mission.turns, mission.stalled, mission.paid = (
                progress[k].whole(0) for k in PROGRESS[:3]
            )
    state.discard = [card(field) for field in given["discard"].each()]
    listed = [card(field) for key in ("deck", "left_out") for field in given[key].each()]
    unlisted = [at for at, each in enumerate(coast.cards) if each.id not in placed]
    state.deck = sorted(listed + ([] if given["deck"].given else unlisted))
    state.shuffles, state.deadlocks = given["shuffles"].whole(0), given["deadlocks"].whole(0)
    state.deadlocked = [
        tuple(seat.whole(high=players - 1) for seat in ring.each())
        for ring in given["deadlocked"].each()
    ]
    state.last_try = tuple(field.whole(low=-LARGEST) for field in given["last_try"].each())
    if len(state.last_try) not in (0, 3):
        raise given["last_try"].refuse("expected a seat, a total and a threshold.")
    for seat, field in enumerate(given["promoted"].per_seat(players)):
        earned = [state.round * (xp > 0) for _, xp in coast.grades if xp <= state.scores[seat]]
        rounds = [each.whole() for each in field.each()] if field.given else earned
        state.promoted[seat] = tuple(rounds[: len(coast.grades)])
    state.extra = {str(key.value): deepcopy(value.value) for key, value in given["extra"].pairs()}
    _read_units(rules, given, state)
    if trouble := impossibility(rules, state):
        raise given.refuse(trouble)
    return state


def _read_units(rules: Legality, given: Field, state: State) -> None:
    coast, placed = rules.coast, dict[str, str]()
    for entry in given["units"].each():
        name = entry.only("id", "at", "player")["id"].once(coast.unit_index, "unit", placed)
        unit = coast.unit_index[name]
        if entry["at"].given:
            state.at[unit] = coast.terrain.index[entry["at"].among(coast.terrain.index, "cell")]
        state.holder[unit] = seat = entry["player"].whole(NOBODY, high=len(state.scores) - 1)
        if seat == NOBODY:
            if state.at[unit] != coast.units[unit].base:
                raise entry.refuse("a unit away from its base needs a player.")
        elif (mission := state.missions[seat]) is None:
            raise entry.refuse(f"seat {seat} holds a unit, so it needs a mission.")
        elif coast.units[unit].type not in rules.card(mission).types:
            raise entry.refuse(f"{rules.card(mission).id} has no use for {name}.")
    for seat, mission in enumerate(state.missions):
        if mission and not rules.under_way(state, seat) and seat not in state.holder:
            raise given["missions"].refuse(f"seat {seat}'s is over with no unit out: discard it.")
    if (rolled := given["rolled"].only("unit", "steps")).given:
        own = [coast.units[unit].id for unit in state.units_of(state.player)]
        state.rolling = coast.unit_index[rolled["unit"].among(own, "unit of the player's")]
        state.roll = rolled["steps"].whole(low=1)


def impossibility(rules: Legality, state: State) -> str:
    """Why these rules could not see through what is on the table, if they could not."""
    for seat in range(len(state.scores)):
        mission = rules.under_way(state, seat)
        if mission and (why := rules.obstacles[mission.card]):
            return f"seat {seat} holds {rules.card(mission).id}, and {why}."
    for unit, cell in enumerate(state.at):
        if rules.coast.from_base(unit, cell) < 0:
            where = rules.coast.terrain.names[cell]
            return f"{rules.coast.units[unit].id} has no route home from {where}."
    return ""
