"""The coast, fleet, cards, dice and grades. Loading proves that each card can be done."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from ...content.cells import Row
from ...content.declared import GridContent, TableContent, Ways
from ...content.grids import find_cell, read_grid
from ...content.notices import note
from ...content.references import Cited
from ...content.tables import Sheet
from ...content.values import Grid, Table
from ...core.errors import ContentError, brief
from ...core.language import Term, tr, translatable
from ...core.params import STAND_IN
from ...core.pieces.board.cells import cell_name
from ...core.shipped import folder
from .cards import dice_key, most_specific, read_actions, read_units
from .slips import note_slips
from .terrain import COLOURS, GROUND, SYMBOLS, terrain_of

FILES = {
    "board": "board.txt",
    "units": "units.csv",
    "cards": "cards.csv",
    "dice": "dice.csv",
    "grades": "grades.csv",
}
UNITS = ("id", "type", "service", "domain", "base")
CARDS = ("id", "title", "cell", "weather", "urgency", "units", "actions", "xp")
DICE = ("type", "weather", "urgency", "die")
GRADES = ("name", "xp")
MAX_UNITS, MAX_CARDS, MAX_GRADES = 300, 2000, 50


def _ways(params: Any, board: Grid) -> Ways:
    terrain = terrain_of(board, params.road_diagonals)
    return {"by road": terrain.beside("land"), "by sea": terrain.beside("sea")}


DECLARED = {
    "board": GridContent(None, SYMBOLS, COLOURS, _ways),
    **dict.fromkeys(("units", "cards", "dice", "grades"), TableContent()),
}


@cache
def shipped() -> dict[str, Any]:
    ours = _read({name: folder("boards") / "missions" / file for name, file in FILES.items()})
    return {name: dataclasses.replace(item, note=STAND_IN) for name, item in ours.items()}


def load(given: Mapping[str, Any]) -> dict[str, Any]:
    ours = shipped()
    content = _read({name: given.get(name, ours[name]) for name in FILES}) if given else ours
    return {n: ours[n] if item.rows == ours[n].rows else item for n, item in content.items()}


def _read(given: Mapping[str, Any]) -> dict[str, Any]:
    board = read_grid(given["board"], "board", SYMBOLS)
    units = _units(given["units"], board)
    dice, dice_rows = _dice(given["dice"])
    cards = _cards(given["cards"], board, units, dice)
    note_slips(units, cards, dice, dice_rows)
    grades = _grades(given["grades"])
    return {"board": board, "units": units, "cards": cards, "dice": dice, "grades": grades}


def _sheet(
    source: Any, what: str, columns: Sequence[str], spare: Sequence[str], most: int
) -> Sheet:
    required = [column for column in columns if column not in spare]
    return Sheet.read(source, what, required, spare, most=most, copies=True, order=columns)


def _cell(row: Row, column: str, board: Grid) -> str:
    text = row.text(column)
    found = find_cell(text, board)
    if text and not found:
        last = cell_name(len(board.rows[0]) - 1, len(board.rows) - 1)
        row.fault(
            column,
            tr(
                "there is no cell {text}; the board goes from A1 to {last}.",
                text=brief(text),
                last=last,
            ),
        )
    return cell_name(*found) if found else ""


def _units(source: Any, board: Grid) -> Table:
    sheet, seen, rows = (
        _sheet(source, "units", UNITS, ("id", "service"), MAX_UNITS),
        dict[str, int](),
        [],
    )
    terrain, spelt = terrain_of(board, True), dict[str, str]()
    for row in sheet:
        id, type = row.unique("id", seen, "U"), row.text("type")
        type = spelt.setdefault(type.casefold(), type)
        if set(type) & set("+>()"):
            row.fault(
                "type", tr("a type cannot contain + > ( or ), which cards use between types.")
            )
        domain, base = row.among("domain", GROUND, "domain"), _cell(row, "base", board)
        if (
            domain
            and base
            and (symbol := terrain.symbols[terrain.index[base]]) not in GROUND[domain]
        ):
            row.fault(
                "base",
                tr(
                    "{base} is {symbols}, where a {domain} unit cannot stand.",
                    base=base,
                    symbols=SYMBOLS[symbol],
                    domain=domain,
                ),
            )
        rows.append((id, type, row.text("service", required=False), domain, base))
    sheet.close()
    return Table(UNITS, tuple(rows))


def _dice(source: Any) -> tuple[Table, Cited]:
    sheet, rows = Sheet.read(source, "dice", DICE, most=MAX_CARDS), []
    seen: dict[tuple[str, str, str], int] = {}
    for row in sheet:
        type = row.text("type")
        weather, urgency = (row.text(column, required=False) for column in ("weather", "urgency"))
        earlier = seen.setdefault(dice_key(type, weather, urgency), row.number)
        if earlier != row.number:
            row.fault(
                "type", tr("row {earlier} has the same type, weather and urgency.", earlier=earlier)
            )
        rows.append((type, weather, urgency, row.die("die")))
    sheet.close()
    return Table(DICE, tuple(rows)), Cited(sheet.name, list(seen.values()))


def _grades(source: Any) -> Table:
    sheet, seen = Sheet.read(source, "grades", GRADES, most=MAX_GRADES), dict[str, int]()
    rows = [(row.unique("name", seen), row.whole("xp", 0, 100_000)) for row in sheet]
    sheet.close()
    return Table(GRADES, tuple(sorted(rows, key=lambda grade: grade[1])))


def _cards(source: Any, board: Grid, units: Table, dice: Table) -> Table:
    sheet, seen, rows = (
        _sheet(source, "cards", CARDS, ("id", "title"), MAX_CARDS),
        dict[str, int](),
        [],
    )
    types = dict.fromkeys(unit[1] for unit in units.rows)
    table = {dice_key(type, *when): die for type, *when, die in dice.rows}
    for row in sheet:
        id, cell = row.unique("id", seen, "M"), _cell(row, "cell", board)
        title = row.text("title", required=False) or id
        weather, urgency = (row.text(column, required=False) for column in ("weather", "urgency"))
        listed, actions, column = row.text("units"), row.text("actions", limit=2000), "units"
        try:
            needs = read_units(listed, types) if listed else []
            column = "actions"
            if needs and actions:
                read_actions(actions, needs, types)
        except ContentError as error:
            row.fault(column, str(error))
            continue
        for type, count in Counter(needs).items():
            _check_reach(row, board, cell, [unit for unit in units.rows if unit[1] == type], count)
            if most_specific(table, type, weather, urgency) is None:
                when = tr(
                    "weather {weather} and urgency {urgency}",
                    weather=brief(weather),
                    urgency=brief(urgency),
                )
                row.fault(
                    "weather",
                    tr("the dice table has no die for a {type} with {when}.", type=type, when=when),
                )
        xp = row.whole("xp", 0, 1000)
        rows.append((id, title, cell, weather, urgency, " + ".join(needs), actions, xp))
    sheet.close()
    if "title" not in sheet.columns:
        note(tr('{name} has no "title", so each card goes by its id.', name=sheet.name))
    return Table(CARDS, tuple(rows))


def _check_reach(row: Row, board: Grid, cell: str, fleet: list[Any], count: int) -> None:
    """With road diagonals allowed: what only a parameter prevents is not the card's fault."""
    type, terrain = fleet[0][1], terrain_of(board, True)
    if len(fleet) < count:
        row.fault(
            "units",
            tr(
                "it needs {count} of type {type}, and the fleet has {n}.",
                count=count,
                type=brief(type),
                n=len(fleet),
            ),
        )
    elif cell:
        goal = terrain.index[cell]
        able = sum(terrain.steps(unit[3], terrain.index[unit[4]])[goal] >= 0 for unit in fleet)
        if able < count:
            ground, named = Term(SYMBOLS[terrain.symbols[goal]]), brief(type)
            who = tr("only {n} of type {type}", n=able, type=named)
            who = who if able else tr("no {type}", type=type)
            said = translatable("{who} can reach {cell}, which is {ground}, from its base.")
            row.fault("cell", tr(said, who=who, cell=cell, ground=ground))
