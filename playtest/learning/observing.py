"""Games of a learned player against itself, with a note of each of its choices."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ..bots.learned.history import History
from ..bots.learned.player import Learned, Mind
from ..core.chance import Chance, Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.playout import Playout
from .desk import Desk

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
    mind: Mind
    level: str
    seed: int
    games: range
    numbers: list[int]  # the places in the vocabulary of those to note

    def run(self, desk: Desk) -> Notes:
        notes, bot = Notes(), Learned(self.mind, History("", "", 0), level=self.level)
        for index in self.games:
            chance, luck = Chance(self.seed, index), Luck(self.seed, index)
            table = Playout(desk.rules, desk.rules.setup(chance), chance)
            points = sum(desk.rules.standing(table.state))
            while table.result is None and table.played < LONGEST:
                round, moves = table.round, table.legal()
                move = table.ask_among(moves, bot, True, luck)
                if len(moves) > 1:
                    self._note(notes, table, moves, move, bot)
                table.play(move, SILENT)
                if table.round != round or table.result is not None:
                    before, points = points, sum(desk.rules.standing(table.state))
                    notes.gained.update({round: points - before})
            notes.lengths.append(table.round)
            notes.unfinished += not isinstance(table.result, list | tuple)
        return notes

    def _note(
        self, notes: Notes, table: Playout, moves: list[Move], move: Move, bot: Learned
    ) -> None:
        kinds = frozenset(each.kind for each in moves)
        notes.offered.update({(tuple(each.words()), table.round) for each in moves})
        notes.kinds_offered.update((kind, table.round) for kind in kinds)
        notes.taken[tuple(move.words()), table.round] += 1
        if len(kinds) > 1 and len(notes.choices) < MOST_CHOICES_NOTED:
            seen = table.rules.observe(table.state, table.seat)
            row = bot.senses(table.rules).read(seen, table.seat)
            notes.choices.append(Choice(kinds, move.kind, [row[at] for at in self.numbers]))
