"""Games, with a note of each choice in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...core.chance.chance import Luck
from ...core.move import Move
from ...core.play.outcomes import is_finished, outcome_of
from ...core.play.playout import Playout, Seated, dealt
from ...encoding.encoder import Encoder
from ...encoding.vocabulary import Vocabulary
from ...running.worker import Context

LONGEST = 5000  # moves
MOST_CHOICES = 1500  # that are kept whole, in one batch
MOST_RIVALS = 30  # of a chosen move, that are kept with it

Words = tuple[str, ...]


class Choice(NamedTuple):
    """One decision. The move that was taken is the first."""

    kinds: list[str]  # for each move
    relations: Any  # likewise
    numbers: list[float]  # the plain ones that the seat saw


class Seat(NamedTuple):
    """What one seat chose in one game."""

    moves: Counter[Words]
    has_won: bool


@dataclass
class Notes:
    offered: Counter[tuple[Words, int]] = field(default_factory=Counter)  # by move and round
    taken: Counter[tuple[Words, int]] = field(default_factory=Counter)
    by_lot: Counter[tuple[Words, int]] = field(default_factory=Counter)  # within the chosen kind
    kinds_offered: Counter[tuple[str, int]] = field(default_factory=Counter)  # once a decision
    gained: Counter[int] = field(default_factory=Counter)  # points, by round, all seats together
    lengths: list[int] = field(default_factory=list)  # in rounds
    unfinished: int = 0
    choices: list[Choice] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)

    def add(self, more: Notes) -> None:
        for name in ("offered", "taken", "by_lot", "kinds_offered", "gained"):
            getattr(self, name).update(getattr(more, name))
        for name in ("lengths", "unfinished", "choices", "seats"):
            setattr(self, name, getattr(self, name) + getattr(more, name))


@dataclass(frozen=True)
class Noted:
    """What is kept of a decision: these places in a vocabulary."""

    vocabulary: Vocabulary
    numbers: Sequence[int]
    relations: Sequence[int]

    def note(
        self, notes: Notes, encoder: Encoder, table: Playout, moves: list[Move], move: Move
    ) -> None:
        alike = [each for each in moves if each.kind == move.kind]
        notes.offered.update({(tuple(each.words()), table.round) for each in moves})
        notes.kinds_offered.update({(each.kind, table.round) for each in moves})
        notes.taken[tuple(move.words()), table.round] += 1
        notes.by_lot.update({(tuple(each.words()), table.round): 1 / len(alike) for each in alike})
        if len(notes.choices) < MOST_CHOICES:
            others = [each for each in moves if each != move]
            some = [move, *Random(table.played).sample(others, min(len(others), MOST_RIVALS))]
            encoding = encoder.encode(
                table.rules.observe(table.state, table.seat), table.seat, some
            )
            relations = np.frombuffer(encoding.relations, "i8").reshape(len(some), -1)
            numbers = np.frombuffer(encoding.state)[list(self.numbers)].tolist()
            kept = relations[:, list(self.relations)].astype("f4")
            notes.choices.append(Choice([each.kind for each in some], kept, numbers))


@dataclass(frozen=True)
class Observing:
    noted: Noted
    bot: int  # of the job
    seed: int
    games: range

    def run(self, context: Context) -> Notes:
        notes, encoder = Notes(), Encoder(self.noted.vocabulary, context.rules)
        for index in self.games:
            table = dealt(context.rules, self.seed, index)
            bots = Seated([context.bots[self.bot]] * table.seats, Luck(self.seed, index))
            self._watch(table, bots, encoder, notes)
        return notes

    def _watch(self, table: Playout, bots: Seated, encoder: Encoder, notes: Notes) -> None:
        standings: dict[int, float] = {}  # of all seats together, as each round begins
        made = [Counter[Words]() for _ in range(table.seats)]

        def note(table: Playout, moves: list[Move], move: Move) -> None:
            if table.round not in standings:
                standings[table.round] = sum(table.rules.standing(table.state))
            if len(moves) > 1:
                self.noted.note(notes, encoder, table, moves, move)
                made[table.seat][tuple(move.words())] += 1

        table.play_out(bots, note, LONGEST)
        points = [*standings.values(), sum(table.rules.standing(table.state))]
        for round, (before, after) in zip(standings, pairwise(points), strict=True):
            notes.gained.update({round: after - before})
        notes.lengths.append(table.round)
        notes.unfinished += not is_finished(table)
        notes.seats += [Seat(each, outcome_of(table, at)[0] > 0) for at, each in enumerate(made)]
