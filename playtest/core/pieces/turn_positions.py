"""Turns as JSON data and back."""

from __future__ import annotations

from typing import Any

from ..errors import brief
from ..move import Move
from ..state.position import Field
from ..state.state_json import to_plain
from .agenda import ASKED, LAST_BID, LATER, ONE_BID, TOGETHER, Agenda, Pending
from .seating import Circuit

KEYS = (
    "seat",
    "round",
    "phase",
    "order",
    "way",
    "left",
    "out",
    "skips",
    "taken",
    "agenda",
    "sealed",
)
# A position has these only in a game that uses them.
USUAL: dict[str, Any] = {
    "actions": 0,
    "passed": [],
    "sit_out": False,
    "last_round": -1,
    "last_places": -1,
    "draft": None,
}
HOWS = (ASKED, TOGETHER, LATER, LAST_BID, ONE_BID)


def turns_position(circuit: Circuit, agenda: Agenda, phase: str) -> dict[str, Any]:
    draft = agenda.draft
    further = {
        "actions": circuit.actions,
        "passed": list(circuit.passed),
        "sit_out": circuit.sit_out,
        "last_round": circuit.last_round,
        "last_places": circuit.last_places,
        "draft": draft and [draft.kind, *to_plain(draft.args)],
    }
    return {
        "seat": circuit.seat(),
        "round": circuit.round,
        "phase": phase,
        "order": list(circuit.order),
        "way": circuit.way,
        "left": circuit.left,
        "out": list(circuit.out),
        "skips": list(circuit.skips),
        "taken": list(circuit.taken),
        "agenda": [[item.how, *_written(item)] for item in agenda.items],
        "sealed": [_written(item) for item in agenda.sealed],
        **{key: value for key, value in further.items() if value != USUAL[key]},
    }


def _written(item: Pending) -> list[Any]:
    return [item.seat, item.move.kind, *to_plain(item.move.args)]


def fill_turns(circuit: Circuit, agenda: Agenda, phases: Any, data: Any, where: str) -> str:
    """Returns the phase, if one is given."""
    given, seats = Field(data, where).only(*KEYS, *USUAL), len(circuit.order)
    seat = given["seat"].whole(circuit.seat(), 0, seats - 1)
    if given["order"].given:
        circuit.order = [each.whole(None, 0, seats - 1) for each in given["order"].each()]
        if sorted(circuit.order) != list(range(seats)):
            raise given["order"].refuse(f"list each of the {seats} seats once.")
    circuit.at = circuit.order.index(seat)
    circuit.way = given["way"].whole(circuit.way, -1, 1) or 1
    circuit.left = given["left"].whole(seats - circuit.way * circuit.at % seats, 1, seats)
    circuit.round = given["round"].whole(circuit.round, 1)
    if given["out"].given:
        circuit.out = sorted({each.whole(None, 0, seats - 1) for each in given["out"].each()})
    if given["skips"].given:
        circuit.skips = [each.whole(0, 0, 1000) for each in given["skips"].per_seat(seats)]
    if given["taken"].given:
        circuit.taken = [each.whole(0) for each in given["taken"].per_seat(seats)]
    _fill_further(circuit, agenda, given)
    if given["agenda"].given:
        agenda.items = [_item(each, each.each(), seats) for each in given["agenda"].each()]
    if given["sealed"].given:
        answers = given["sealed"].each()
        agenda.sealed = [_item(each, [Field(ASKED), *each.each()], seats) for each in answers]
    if agenda.sealed and not (agenda.items and agenda.items[0].how == TOGETHER):
        raise given["sealed"].refuse("there are answers, but no seat is still to answer.")
    return given["phase"].among(phases, "phase") if given["phase"].value else ""


def _fill_further(circuit: Circuit, agenda: Agenda, given: Field) -> None:
    """A whole position leaves out what is as usual, and one that is typed what is as at set-up."""
    is_whole, seats = all(given[key].given for key in KEYS), len(circuit.order)
    circuit.actions = given["actions"].whole(0 if is_whole else circuit.actions)
    circuit.passed = [each.whole(None, 0, seats - 1) for each in given["passed"].each()]
    circuit.sit_out = given["sit_out"].flag()
    circuit.last_round = given["last_round"].whole(-1 if is_whole else circuit.last_round)
    circuit.last_places = given["last_places"].whole(-1 if is_whole else circuit.last_places)
    words = [_argument(each.value) for each in given["draft"].each()]
    agenda.draft = Move(str(words[0]), *words[1:]) if words else None


def _item(whole: Field, parts: list[Field], seats: int) -> Pending:
    if len(parts) < 3:
        raise whole.refuse(f"expected a seat, a kind and its arguments, not {brief(whole.value)}.")
    how, seat, kind, *args = parts
    move = Move(str(kind.value), *(_argument(each.value) for each in args))
    return Pending(seat.whole(None, 0, seats - 1), move, how.among(HOWS, "step"))


def _argument(value: Any) -> Any:
    """JSON has made each tuple a list."""
    return tuple(map(_argument, value)) if isinstance(value, list) else value
