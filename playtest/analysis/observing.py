"""Games of a learned player against itself, with a note of each of its choices."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..core.chance.chance import Luck
from ..core.move import Move
from ..core.play.playout import Playout, Seated, dealt
from ..learning.history import History
from ..learning.player import Learned, Policy
from ..running.worker import Context

LONGEST = 5000  # moves
MOST_CHOICES_NOTED = 4000  # with their numbers, in one batch

Words = tuple[str, ...]


class Choice(NamedTuple):
    """A decision between kinds of move, and the plain numbers that the seat saw."""

    offered: frozenset[str]
    taken: str
    numbers: list[float]


@dataclass
class Notes:
    offered: Counter[tuple[Words, int]] = field(default_factory=Counter)  # by move and round
    taken: Counter[tuple[Words, int]] = field(default_factory=Counter)
    kinds_offered: Counter[tuple[str, int]] = field(default_factory=Counter)  # once a decision
    gained: Counter[int] = field(default_factory=Counter)  # points, by round, all seats together
    lengths: list[int] = field(default_factory=list)  # in rounds
    unfinished: int = 0
    choices: list[Choice] = field(default_factory=list)

    def add(self, more: Notes) -> None:
        for name in ("offered", "taken", "kinds_offered", "gained"):
            getattr(self, name).update(getattr(more, name))
        self.lengths += more.lengths
        self.unfinished += more.unfinished
        self.choices += more.choices


@dataclass(frozen=True)
class Observing:
    policy: Policy
    level: str
    seed: int
    games: range
    numbers: list[int]  # the places in the vocabulary of those to note

    def run(self, context: Context) -> Notes:
        notes, bot = Notes(), Learned(self.policy, History("", "", 0), level=self.level)
        for index in self.games:
            self._watch(dealt(context.rules, self.seed, index), bot, Luck(self.seed, index), notes)
        return notes

    def _watch(self, table: Playout, bot: Learned, luck: Luck, notes: Notes) -> None:
        standings: dict[int, float] = {}  # of all seats together, as each round begins

        def note(table: Playout, moves: list[Move], move: Move) -> None:
            if table.round not in standings:
                standings[table.round] = sum(table.rules.standing(table.state))
            if len(moves) > 1:
                self._note(notes, table, moves, move, bot)

        table.play_out(Seated([bot] * table.seats, luck), note, LONGEST)
        points = [*standings.values(), sum(table.rules.standing(table.state))]
        for round, (before, after) in zip(standings, pairwise(points), strict=True):
            notes.gained.update({round: after - before})
        notes.lengths.append(table.round)
        notes.unfinished += not isinstance(table.result, list | tuple)

    def _note(
        self, notes: Notes, table: Playout, moves: list[Move], move: Move, bot: Learned
    ) -> None:
        kinds = frozenset(each.kind for each in moves)
        notes.offered.update({(tuple(each.words()), table.round) for each in moves})
        notes.kinds_offered.update((kind, table.round) for kind in kinds)
        notes.taken[tuple(move.words()), table.round] += 1
        if len(kinds) > 1 and len(notes.choices) < MOST_CHOICES_NOTED:
            seen = table.rules.observe(table.state, table.seat)
            row = bot.encoder(table.rules).read(seen, table.seat)
            notes.choices.append(Choice(kinds, move.kind, [row[at] for at in self.numbers]))
