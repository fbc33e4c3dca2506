"""The fleet and the cards, by index, as the rules read them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...core.chance.dice import Die, die_named
from ...core.language import tr
from .cards import dice_key, most_specific, read_actions, read_units
from .terrain import Terrain, terrain_of


class Unit:
    def __init__(self, id: str, type: int, service: str, domain: str, base: int) -> None:
        self.id = id
        self.type = type
        self.service = service
        self.domain = domain
        self.base = base
        self.steps: list[int] = []  # from its base, once asked for


class Action:
    def __init__(self, name: str, threshold: int, needs: list[int]) -> None:
        self.name = name
        self.threshold = threshold
        self.needs = needs  # units, by type


class Card:
    def __init__(self, row: tuple[Any, ...], coast: Coast) -> None:
        self.id: str = row[0]
        self.title: str = row[1]
        self.cell: int = coast.terrain.index[row[2]]
        self.weather: str = row[3]
        self.urgency: str = row[4]
        self.xp: int = row[7]
        names = coast.types
        listed = read_units(row[5], names)
        self.types: list[int] = [names.index(name) for name in dict.fromkeys(listed)]
        self.actions: list[Action] = [
            Action(name, threshold, [needs.count(type) for type in names])
            for name, threshold, needs in read_actions(row[6], listed, names)
        ]
        # By actions done, then by type: the most that any remaining action needs.
        self.still_needs: list[list[int]] = [[0] * len(names)]
        for action in reversed(self.actions):
            later = self.still_needs[0]
            self.still_needs.insert(
                0, [max(a, b) for a, b in zip(action.needs, later, strict=True)]
            )
        self.dice: dict[int, Die] = {}
        for type in self.types:
            die = most_specific(coast.dice, names[type], self.weather, self.urgency)
            assert die is not None
            self.dice[type] = die

    def stands_needed(self, done: int, held: list[int]) -> int:
        """The most units out at once. Each is out from its first action, or now, to its last."""
        most, claimed = 0, held.copy()
        for number in range(done, len(self.actions)):
            out = 0
            for type in self.types:
                claimed[type] = max(claimed[type], self.actions[number].needs[type])
                out += min(claimed[type], self.still_needs[number][type])
            most = max(most, out)
        return most


class Coast:
    def __init__(self, content: Mapping[str, Any], road_diagonals: bool) -> None:
        self.terrain: Terrain = terrain_of(content["board"], road_diagonals)
        fleet = content["units"].rows
        self.types: list[str] = list(dict.fromkeys([row[1] for row in fleet]))
        self.units: list[Unit] = [
            Unit(id, self.types.index(type), service, domain, self.terrain.index[base])
            for id, type, service, domain, base in fleet
        ]
        self.unit_index: dict[str, int] = {unit.id: at for at, unit in enumerate(self.units)}
        self.of_type: list[list[int]] = [
            [at for at, unit in enumerate(self.units) if unit.type == type]
            for type in range(len(self.types))
        ]
        self.dice: dict[tuple[str, str, str], Die] = {
            dice_key(type, weather, urgency): die_named(die)
            for type, weather, urgency, die in content["dice"].rows
        }
        self.cards: list[Card] = []
        for row in content["cards"].rows:
            self.cards.append(Card(row, self))
        self.card_index: dict[str, int] = {card.id: at for at, card in enumerate(self.cards)}
        self.grades: list[tuple[str, int]] = [(name, xp) for name, xp in content["grades"].rows]

    def from_base(self, unit: int, cell: int) -> int:
        """Steps on an empty board, or -1 if there is no route."""
        known = self.units[unit]
        if not known.steps:
            known.steps = self.terrain.steps(known.domain, known.base)
        return known.steps[cell]

    def obstacle(self, card: Card, stands: int, capacity: int) -> str:
        """Why the parameters make this card impossible, if they do."""
        based_there = [0] * len(self.types)
        for type in card.types:
            able = [unit for unit in self.of_type[type] if self.from_base(unit, card.cell) >= 0]
            if len(able) < card.still_needs[0][type]:
                return tr("its road needs diagonals")
            based_there[type] = sum([self.units[unit].base == card.cell for unit in able])
        for action in card.actions:
            places = sum([max(0, action.needs[type] - based_there[type]) for type in card.types])
            if places > capacity:
                return tr("it needs cells that hold {n}", n=places)
        needed = card.stands_needed(0, [0] * len(self.types))
        return tr("it needs {n} stands", n=needed) if needed > stands else ""
