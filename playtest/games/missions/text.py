"""The reason for a refusal."""

from __future__ import annotations

from ...core.errors import brief, suggest
from .moves import Legality
from .state import NO_UNIT, State

FORMS = {"send": "UNIT", "roll": "UNIT", "go": "CELL", "try": "", "wait": "", "abandon": ""}
KEEPS_TO = {"land": "keeps to roads", "sea": "keeps to the sea", "air": "flies anywhere"}


def why_not(rules: Legality, state: State, words: list[str]) -> str:
    kind, coast = words[0], rules.coast
    if kind not in FORMS:
        return f"There is no move {brief(kind)}.{suggest(kind, FORMS)}"
    if len(words) != 1 + bool(FORMS[kind]):
        return f'It is written "{f"{kind} {FORMS[kind]}".strip()}".'
    if FORMS[kind] == "UNIT" and words[1] not in coast.unit_index:
        return f"There is no unit {brief(words[1])}.{suggest(words[1], coast.unit_index)}"
    if kind == "go":
        return _why_not_go(rules, state, words[1])
    if state.rolling != NO_UNIT:
        return f'The turn\'s roll is made: {coast.units[state.rolling].id} must "go", or stay so.'
    mission = rules.under_way(state, state.player)
    if kind == "roll":
        return "A player rolls for a unit that they have sent."
    if kind == "try":
        return rules.try_refusal(state)
    if kind == "wait":
        return rules.wait_refusal(state) or "A player cannot wait while a unit can be sent."
    if mission is None:
        return "The player has no action left to do, and can only drive any units home."
    return rules.send_refusal(state, mission, coast.unit_index[words[1]])


def _why_not_go(rules: Legality, state: State, name: str) -> str:
    terrain = rules.coast.terrain
    if state.rolling == NO_UNIT:
        return 'A unit goes only after "roll UNIT".'
    if name not in terrain.index:
        return f"There is no cell {brief(name)}; the board goes from A1 to {terrain.names[-1]}."
    unit, cell = rules.coast.units[state.rolling], terrain.index[name]
    steps = terrain.steps(unit.domain, state.at[state.rolling])[cell]
    if steps < 0:
        return f"{unit.id} {KEEPS_TO[unit.domain]}, and has no route there."
    if steps > state.roll:
        return f"It is {steps} steps away, and the roll allows {state.roll}."
    if cell in rules.full_cells(state, state.rolling):
        return f"The cell is full: it holds {rules.params.cell_capacity} units."
    return "A full cell is in the way."
