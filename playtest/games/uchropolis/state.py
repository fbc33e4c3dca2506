"""Everything on the table. Stations and tiles are indices into the `City`."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, Final

from mypy_extensions import mypyc_attr

NOBODY: Final = -1
NO_TILE: Final = -1

# Phases, in order. A game that runs into max_rounds is stopped, not over.
OPEN: Final = 0
MARK: Final = 1
LAUNCH: Final = 2
PLAY: Final = 3
OVER: Final = 4
STOPPED: Final = 5
PHASES: Final = ("open", "mark", "launch", "play", "over", "stopped")


@mypyc_attr(serializable=True, acyclic=True)
class Shuttle:
    __slots__ = ("arrival", "at", "halted", "level", "name", "new", "seat", "tile")

    def __init__(self, name: str, seat: int, at: int, level: int, tile: int = NO_TILE) -> None:
        self.name = name
        self.seat = seat
        self.at = at
        self.level = level
        self.tile = tile
        # The rest lasts one turn.
        self.arrival = 0  # 0 if it has not moved; a later arrival has a higher number
        self.halted = False
        self.new = False

    def copy(self) -> Shuttle:
        other = Shuttle(self.name, self.seat, self.at, self.level, self.tile)
        other.arrival = self.arrival
        other.halted = self.halted
        other.new = self.new
        return other


@mypyc_attr(serializable=True, acyclic=True)
class Traveller:
    """A tile on the clock."""

    __slots__ = ("reserved_by", "reserved_until", "row", "tile")

    def __init__(self, tile: int, row: int, reserved_by: int = NOBODY, until: int = 0) -> None:
        self.tile = tile
        self.row = row
        self.reserved_by = reserved_by
        self.reserved_until = until  # the last round of the reservation

    def copy(self) -> Traveller:
        return Traveller(self.tile, self.row, self.reserved_by, self.reserved_until)


class State:
    # Fixed, as in the compiled build: a new attribute would be lost on copy. Use `extra`.
    __slots__ = (
        "actions_used", "bag", "bag_count", "character_used", "clock", "delivered", "extra",
        "extra_actions", "first", "fleets", "last_round", "next_first", "openings", "owner",
        "phase", "player", "round", "scores", "used_characters", "vanished",
    )  # fmt: skip

    def __init__(self, other: State | None = None) -> None:
        """An empty table, or one that shares every list and piece with `other`."""
        if other is None:
            self.phase = OPEN
            self.round = 0
            self.first = 0
            self.next_first = NOBODY
            self.player = 0
            self.last_round = False
            self.scores: list[int] = []
            self.openings: list[int] = []  # markers chosen, by seat; 0 before the choice
            self.owner: list[int] = []  # by station
            self.fleets: list[list[Shuttle]] = []  # by seat
            self.clock: list[Traveller] = []
            self.bag: list[int] = []  # a set, kept in deck order
            self.bag_count = 0  # all that an observation knows of the bag
            self.delivered: list[list[int]] = []
            self.vanished: list[int] = []
            self.used_characters: list[str] = []
            self.character_used = False
            self.actions_used = 0
            self.extra_actions = 0
            self.extra: dict[str, Any] = {}  # for house rules: copied, saved and compared
        else:
            self.phase = other.phase
            self.round = other.round
            self.first = other.first
            self.next_first = other.next_first
            self.player = other.player
            self.last_round = other.last_round
            self.scores = other.scores
            self.openings = other.openings
            self.owner = other.owner
            self.fleets = other.fleets
            self.clock = other.clock
            self.bag = other.bag
            self.bag_count = other.bag_count
            self.delivered = other.delivered
            self.vanished = other.vanished
            self.used_characters = other.used_characters
            self.character_used = other.character_used
            self.actions_used = other.actions_used
            self.extra_actions = other.extra_actions
            self.extra = other.extra

    def copy(self) -> State:
        other = State(self)
        other.scores = self.scores.copy()
        other.openings = self.openings.copy()
        other.owner = self.owner.copy()
        other.fleets = [[shuttle.copy() for shuttle in fleet] for fleet in self.fleets]
        other.clock = [traveller.copy() for traveller in self.clock]
        other.bag = self.bag.copy()
        other.delivered = [tiles.copy() for tiles in self.delivered]
        other.vanished = self.vanished.copy()
        other.used_characters = self.used_characters.copy()
        other.extra = deepcopy(self.extra) if self.extra else {}
        return other

    def markers(self, seat: int) -> int:
        """How many stations this seat owns."""
        count = 0
        for owner in self.owner:
            if owner == seat:
                count += 1
        return count

    def carries(self, seat: int) -> bool:
        return any(shuttle.tile != NO_TILE for shuttle in self.fleets[seat])

    def shuttle(self, name: str) -> Shuttle:
        for fleet in self.fleets:
            for shuttle in fleet:
                if shuttle.name == name:
                    return shuttle
        raise KeyError(name)

    def traveller(self, tile: int) -> Traveller:
        for traveller in self.clock:
            if traveller.tile == tile:
                return traveller
        raise KeyError(tile)
