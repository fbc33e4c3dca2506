"""Moves as people type them: routes that are not on the list, and the reason for a refusal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.errors import IllegalMove, brief, suggest
from .moves import CHARACTERS
from .routes import Route, Trip
from .state import NO_TILE, PHASES, PLAY, State

if TYPE_CHECKING:
    from .moves import Legality

# Each kind of move: how it is written, and the rule for where it applies.
FORMS = {
    "open": ("N", "An opening is 1, 2 or 3 markers, within max_markers and max_level."),
    "mark": ("STATION", "A marker goes on a free station."),
    "launch": ("STATION", "The first shuttle goes on one of the player's own stations."),
    "move": ("SHUTTLE STATION", "A shuttle moves to another station, within its level in steps."),
    "control": ("STATION", "Control needs the player's shuttle on a station with no marker."),
    "buy": ("STATION", "A new shuttle goes on one of the player's own stations."),
    "upgrade": ("SHUTTLE", ""),
    "board": ("SHUTTLE TILE", "An empty shuttle boards a traveller who waits at its station."),
    "deliver": ("SHUTTLE", "A shuttle delivers a traveller at the tile's destination."),
    "mackenzie": ("", ""),
    "chief": ("", ""),
    "reserve": ("TILE", "The Contrôleur reserves a tile on the clock that is not yet reserved."),
    "mechanic": ("FROM TO", "The Mécano moves one's own marker to a free adjacent station."),
    "professor": ("SHUTTLE STATION", "El Professor moves a shuttle to an adjacent station."),
    "trafficker": ("", ""),
    "end": ("", ""),
}


def why_not(rules: Legality, state: State, words: list[str]) -> str:
    return _misspelt(rules, state, words) or _refusal(rules, state, words) or FORMS[words[0]][1]


def _misspelt(rules: Legality, state: State, words: list[str]) -> str:
    """What is wrong with the words themselves, whatever the rule."""
    kind = words[0]
    if kind not in FORMS:
        return f"There is no move {brief(kind)}.{suggest(kind, FORMS)}"
    if state.phase < PLAY and kind != PHASES[state.phase]:
        return f'The game is being set up: the move now is "{PHASES[state.phase]}".'
    if state.phase >= PLAY and kind in PHASES:
        return "Set-up is over."
    slots, given = FORMS[kind][0].split(), words[1:]
    if kind == "move" and given[2:3] == ["via"] and len(given) > 3:
        slots, given = slots + ["STATION"] * (len(given) - 3), given[:2] + given[3:]
    if len(given) != len(slots):
        form = " ".join([kind, *FORMS[kind][0].split()])
        return f'It is written "{form}". A name with spaces goes in double quotes.'
    shuttles = [shuttle.name for fleet in state.fleets for shuttle in fleet]
    known = {"SHUTTLE": shuttles, "TILE": list(rules.city.tile_index), "N": ["1", "2", "3"]}
    for slot, word in zip(slots, given, strict=True):
        names = known.get(slot, rules.city.ids)
        if word not in names:
            noun = {"SHUTTLE": "shuttle", "TILE": "tile", "N": "opening"}.get(slot, "station")
            return f"There is no {noun} {brief(word)}.{suggest(word, names)}"
        if slot == "SHUTTLE" and kind != "professor" and state.shuttle(word).seat != state.player:
            return f"Shuttle {word} is not seat {state.player}'s, whose turn it is."
    return ""


def _refusal(rules: Legality, state: State, words: list[str]) -> str:
    kind = words[0]
    if kind in CHARACTERS:
        return rules.character_refusal(state, kind)
    if kind == "control":
        return rules.control_refusal(state)
    if kind == "buy":
        return rules.buy_refusal(state)
    if kind == "end":
        return rules.end_refusal(state)
    if kind == "move":
        return rules.move_refusal(state, state.shuttle(words[1]))
    if kind == "upgrade":
        return rules.upgrade_refusal(state, state.shuttle(words[1]))
    if kind == "board" and state.shuttle(words[1]).tile != NO_TILE:
        return "A shuttle carries one traveller."
    for traveller in state.clock if kind == "board" else ():
        holder = traveller.reserved_by
        if rules.city.tiles[traveller.tile].id == words[2] and 0 <= holder != state.player:
            return f"Seat {holder} has reserved it until round {traveller.reserved_until} ends."
    return ""


def read_trip(rules: Legality, state: State, words: list[str]) -> Trip:
    """Any legal route. Without `via`, the one that pays least, ties going by board order."""
    reason = _misspelt(rules, state, words) or _refusal(rules, state, words)
    if reason:
        raise IllegalMove(reason)
    shuttle, city = state.shuttle(words[1]), rules.city
    goal = city.index[words[2]]
    trips = [trip for trip in rules.trips(state, shuttle) if trip.route.station == goal]
    unlisted = None
    if len(words) > 3:
        route = _follow(rules, state, shuttle.at, [*(city.index[w] for w in words[4:]), goal])
        if route.steps > shuttle.level:
            raise IllegalMove(
                f"That route takes {route.steps} steps, and the shuttle is level {shuttle.level}."
            )
        trips = [trip for trip in trips if trip.route.stations() == route.stations()]
        unlisted = None if trips else Trip(route, tuple(words[1:]))
        trips += [] if unlisted is None else [unlisted]
    if not trips:
        raise IllegalMove(f"{FORMS['move'][1]} Shuttle {shuttle.name} is level {shuttle.level}.")
    legal = rules.moves(state) if unlisted is None else rules.moves_with(state, unlisted)
    trips.sort(key=lambda trip: (rules.tolls_due(state, trip.route), trip.route.stations()))
    for trip in trips:
        if trip in legal:
            return trip
    if not rules.can_pay_tolls(state, trips[0].route):
        due = rules.tolls_due(state, trips[0].route)
        raise IllegalMove(f"The player cannot afford the tolls, which come to {due}.")
    raise IllegalMove("A house rule has taken it out of the legal moves.")


def _follow(rules: Legality, state: State, start: int, stations: list[int]) -> Route:
    if len({start, *stations}) <= len(stations):
        raise IllegalMove("A route never comes back to a station.")
    route, ids = Route(start, None, 0, 0), rules.city.ids
    for station in stations:
        if station not in rules.city.beside[route.station]:
            raise IllegalMove(f"No line joins {ids[route.station]} and {ids[station]}.")
        steps = route.steps + rules.steps_to_enter(state, state.player, station)
        route = Route(station, route, steps, 0)
    return route
