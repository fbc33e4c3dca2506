"""Each move as a sentence, for the list of moves and for hints."""

from __future__ import annotations

from ....core.language import Term, tr, trn
from ....core.move import Move
from ..content import COLOURS
from ..params import OPENINGS
from ..rules import UchroPolis
from ..state import State


def words_for(rules: UchroPolis, state: State, move: Move) -> str:
    """Empty for a move that a house rule has added, or whose button says it all."""
    city = rules.city

    def place(id: object) -> Term:
        return Term(city.names[city.index[str(id)]])

    def traveller(id: str) -> str:
        tile = city.tiles[city.tile_index[id]]
        return tr(
            "the {colour} traveller from {origin} to {goal}",
            colour=Term(COLOURS[tile.colour]),
            origin=Term(city.names[tile.origin]),
            goal=Term(city.names[tile.destination]),
        )

    match move.kind, move.args:
        case "open", [markers]:
            return trn(
                "Open with {n} marker and a level {level} shuttle",
                "Open with {n} markers and a level {level} shuttle",
                int(markers),
                level=OPENINGS[int(markers)],
            )
        case "mark", [at]:
            return tr("Put a marker on {place}", place=place(at))
        case "launch", [at]:
            return tr("Launch the shuttle from {place}", place=place(at))
        case "move", [shuttle, to]:
            return tr("Move shuttle {shuttle} to {place}", shuttle=shuttle, place=place(to))
        case "move", [shuttle, to, "via", *stations]:
            return tr(
                "Move shuttle {shuttle} to {place}, by {stations}",
                shuttle=shuttle,
                place=place(to),
                stations=", ".join(tr(place(each)) for each in stations),
            )
        case "control", [at]:
            return tr("Take control of {place}", place=place(at))
        case "buy", [at]:
            return tr("Buy a shuttle at {place}", place=place(at))
        case "upgrade", [shuttle]:
            return tr("Upgrade shuttle {shuttle}", shuttle=shuttle)
        case "board", [shuttle, id]:
            return tr("Take {traveller} aboard {shuttle}", traveller=traveller(id), shuttle=shuttle)
        case "deliver", [shuttle]:
            return tr("Deliver the traveller of shuttle {shuttle}", shuttle=shuttle)
        case "reserve", [id]:
            return tr("Reserve {traveller}", traveller=traveller(id))
        case "mechanic", [start, to]:
            return tr("Shift the marker on {start} to {place}", start=place(start), place=place(to))
        case "professor", [shuttle, to]:
            return tr(
                "Push seat {seat}'s shuttle {shuttle} to {place}",
                seat=state.shuttle(shuttle).seat,
                shuttle=shuttle,
                place=place(to),
            )
    return ""
