"""Experiments by lot. At some decisions the game is forked, and each line begins with an option
that is drawn from those on offer. No player picks it, so what follows is the option's own doing."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol

from ....core.chance.chance import Chance, Luck
from ....core.errors import PlaytestError
from ....core.log import SILENT
from ....core.move import Move
from ....core.play.playout import Playout, Seated, dealt
from ....core.rules import Rules
from ....running.worker import Context
from .forks import Limited
from .reading import Reading
from .yardstick import Yardstick

NOTHING = ""  # the option of taking no row
MOST_LINES = 5  # from one fork


class Options(Protocol):
    def at(self, table: Playout, moves: list[Move]) -> Mapping[str, list[Move]]:
        """Each option of this decision, with the moves that take it."""


@dataclass(frozen=True)
class RowsOnOffer:
    reading: Reading

    def at(self, table: Playout, moves: list[Move]) -> Mapping[str, list[Move]]:
        options = defaultdict(list)
        for move in moves:
            rows = self.reading.taken_by(table, move)
            if len(rows) < 2:
                options[rows[0] if rows else NOTHING].append(move)
        return options


class Line(NamedTuple):
    option: str
    win: float
    lead: float


class Fork(NamedTuple):
    round: int
    lines: list[Line]


@dataclass
class Drawn:
    """What one task found. Tasks share no luck."""

    forks: list[Fork] = field(default_factory=list)
    offers: Counter[str] = field(default_factory=Counter)
    room: int = 0  # the lines that there would be, if every decision were forked
    is_changed: bool = False  # whether the rules took the `changes`


@dataclass(frozen=True)
class Lots:
    options: Options
    yardstick: Yardstick
    longest: int  # moves
    seed: int
    deals: range
    chance: float = 0.0  # that a decision is forked
    offers: Mapping[str, int] = field(default_factory=dict)  # so that rare options are drawn more
    changes: Mapping[str, Any] = field(default_factory=dict)  # settings, for these deals alone
    first_only: bool = False  # of each seat's decisions

    def run(self, context: Context) -> Drawn:
        drawn, rules = Drawn(), context.rules
        if self.changes:
            with suppress(PlaytestError):
                rules, drawn.is_changed = context.game.variant(self.changes).new_rules(), True
        for deal in self.deals:
            self.play(context, rules, deal, drawn)
        return drawn

    def play(self, context: Context, rules: Rules[Any], deal: int, drawn: Drawn) -> None:
        free, random = dealt(rules, self.seed, deal), Random(f"{self.seed}/{deal}")
        due: list[tuple[Playout, Move, dict[str, list[Move]]]] = []
        met: set[int] = set()

        def note(table: Playout, moves: list[Move], move: Move) -> None:
            if len(moves) < 2 or (self.first_only and table.seat in met):
                return
            options = self.options.at(table, moves)
            if len(options) < 2:
                return
            met.add(table.seat)
            drawn.offers.update(options.keys())
            drawn.room += min(len(options), MOST_LINES)
            if random.random() < self.chance:
                by_lot = sorted(options, key=lambda each: self._wait_for(each, random))
                lots = {each: options[each] for each in by_lot[:MOST_LINES]}
                due.append((table.fork(rules, Chance(self.seed, deal)), move, lots))

        free.play_out(Seated(context.bots * free.seats, Luck(self.seed, deal)), note, self.longest)
        for before, chosen, lots in due:
            lines = []
            for option, moves in lots.items():
                end = free if chosen in moves else self._after(context, deal, before, moves)
                lines.append(Line(option, *self.yardstick.of(end, before.seat)))
            drawn.forks.append(Fork(before.round, lines))

    def _wait_for(self, option: str, random: Random) -> float:
        return random.expovariate(1.0) * (self.offers.get(option, 0) + 3)

    def _after(self, context: Context, deal: int, before: Playout, moves: list[Move]) -> Playout:
        table = before.fork(before.rules, Chance(self.seed, deal))
        player = Limited(context.bots[0], Luck(self.seed, deal), -1, None)
        table.play(player.choose(table, moves), SILENT)
        table.play_out(player, most=self.longest)
        return table
