"""Everything on the table. Units, cards and cells are indices into the `Coast`."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, Final

from mypy_extensions import mypyc_attr

NOBODY: Final = -1
NO_UNIT: Final = -1

# A classic game that runs into max_rounds is stopped, not over.
PLAY: Final = 0
OVER: Final = 1
STOPPED: Final = 2
PHASES: Final = ("play", "over", "stopped")


@mypyc_attr(serializable=True)
class Mission:
    """A card in a player's hands."""

    __slots__ = ("abandoned", "card", "done", "paid", "reached", "stalled", "turns")

    def __init__(self, card: int) -> None:
        self.card = card
        self.done = 0  # actions passed
        self.abandoned = False
        self.paid = 0  # for abandoning it
        self.turns = 0
        self.stalled = 0  # turns in a row in which the player neither moved nor tried
        self.reached = False

    def copy(self) -> Mission:
        other = Mission(self.card)
        other.done = self.done
        other.abandoned = self.abandoned
        other.paid = self.paid
        other.turns = self.turns
        other.stalled = self.stalled
        other.reached = self.reached
        return other


class State:
    # Fixed, as in the compiled build: a new attribute would be lost on copy. Use `extra`.
    __slots__ = (
        "at", "deadlocked", "deadlocks", "deck", "discard", "extra", "holder", "last_try",
        "missions", "phase", "player", "promoted", "roll", "rolling", "round", "scores", "shuffles",
    )  # fmt: skip

    def __init__(self) -> None:
        self.phase = PLAY
        self.round = 1
        self.player = 0
        self.scores: list[int] = []
        self.missions: list[Mission | None] = []
        self.at: list[int] = []  # by unit
        self.holder: list[int] = []  # by unit
        self.deck: list[int] = []  # a set, kept in the cards' order, with those left out of play
        self.discard: list[int] = []
        self.shuffles = 0
        self.rolling = NO_UNIT  # the unit that has rolled and must now go
        self.roll = 0
        self.last_try: tuple[int, ...] = ()  # seat, total and threshold, until the next roll
        self.promoted: list[tuple[int, ...]] = []  # by seat, the round of each grade reached
        self.deadlocked: list[tuple[int, ...]] = []  # the cycles of seats that stand now
        self.deadlocks = 0
        self.extra: dict[str, Any] = {}  # for house rules: copied, saved and compared

    def copy(self) -> State:
        other = State()
        other.phase = self.phase
        other.round = self.round
        other.player = self.player
        other.scores = self.scores.copy()
        other.missions = [None if held is None else held.copy() for held in self.missions]
        other.at = self.at.copy()
        other.holder = self.holder.copy()
        other.deck = self.deck.copy()
        other.discard = self.discard.copy()
        other.shuffles = self.shuffles
        other.rolling = self.rolling
        other.roll = self.roll
        other.last_try = self.last_try
        other.promoted = self.promoted.copy()
        other.deadlocked = self.deadlocked.copy()
        other.deadlocks = self.deadlocks
        if self.extra:
            other.extra = deepcopy(self.extra)
        return other

    def units_of(self, seat: int) -> list[int]:
        return [unit for unit in range(len(self.holder)) if self.holder[unit] == seat]
