"""Experiments on rows that are chosen. A free game is forked where a seat would be denied a row or
made to take it, and both lines go on with the same luck. One free game serves every row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..bots.learned.outcomes import outcome_of
from ..bots.lookahead import Lookahead
from ..core.bot import Bot
from ..core.chance import Chance, Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.playout import Playout
from ..learning.desk import Desk
from .reading import Ban, Reading
from .tallies import AT_ONCE, FOR_NOTHING, IDLE, LEAD, OVER_PASSING, WIN, Tally

DENIED, FORCED, DEALT = "denied", "forced", "dealt"


class Test(NamedTuple):
    """With two rows, it asks how much more they are worth together than apart."""

    how: str
    rows: tuple[str, ...]
    waits: bool = True  # for a fair chance, if the row is forced
    forewarned: bool = False  # a denied seat knows from the start of the game


class Fork(NamedTuple):
    test: Test
    table: Playout  # before the move. It is forked again, and never played on.
    chosen: Move
    offers: list[Move]  # those that take the row


@dataclass(frozen=True)
class Forking:
    """If the desk has a second bot, it takes over a seat from the moment that it is denied."""

    reading: Reading
    tests: Sequence[Test]
    seed: int
    deals: range

    def run(self, desk: Desk) -> dict[Test, Tally]:
        tallies = {test: Tally() for test in self.tests}
        for number in self.deals:
            deal, cases = Deal(desk, self.reading, self.seed, number), defaultdict(list)
            for fork in deal.forks(self.tests):
                cases[fork.test].append(case := deal.case(fork))
                tallies[fork.test].note_example(case[WIN], number, fork.table.seat)
            for test, found in cases.items():
                tallies[test].note_cases(found)
        return tallies


class Deal:
    def __init__(self, desk: Desk, reading: Reading, seed: int, number: int) -> None:
        self._desk, self._reading, self._key = desk, reading, (seed, number)
        self._luck, chance = Luck(seed, number), Chance(seed, number)
        self._free = Playout(desk.rules, desk.rules.setup(chance), chance)
        self._start = self._fork(self._free)
        self._passed: dict[int, float] = {}  # the win of a seat that passes, by the move's number

    def forks(self, tests: Sequence[Test]) -> list[Fork]:
        """Plays the free game. Where to fork never depends on what happens later in it."""
        table, bot, found = self._free, self._desk.bots[0], []
        waiting = [list(tests) for _ in range(table.seats)]
        while table.result is None and table.played < self._reading.longest:
            moves = table.legal()
            move = table.ask_among(moves, bot, type(bot).looks, self._luck)
            if len(moves) > 1 and (due := list(self._due(waiting[table.seat], moves, move))):
                before = self._fork(table)
                for test, offers in due:
                    waiting[table.seat].remove(test)
                    found.append(Fork(test, before, move, offers))
            table.play(move, SILENT)
        return found

    def _due(
        self, tests: list[Test], moves: list[Move], chosen: Move
    ) -> Iterator[tuple[Test, list[Move]]]:
        table, reading, by_row = self._free, self._reading, defaultdict(list)
        for move in moves if tests else ():
            for row in reading.taken_by(table, move):
                by_row[row].append(move)
        for test in tests if by_row else ():
            offers = [move for row in test.rows for move in by_row.get(row, ())]
            if not 0 < len(offers) < len(moves) or (chosen in offers) != (test.how == DENIED):
                continue
            if test.how == DENIED or not test.waits or reading.is_fair(table, test.rows[0], chosen):
                yield test, offers

    def case(self, fork: Fork) -> dict[str, float]:
        """What the row did for this seat: with it, less without it."""
        win, lead = outcome_of(self._free, fork.table.seat)
        if fork.test.how == FORCED:
            return self._forced(fork, win, lead)
        rows = fork.test.rows
        lines = [(-1, rows)] if len(rows) == 1 else [(-1, rows[:1]), (-1, rows[1:]), (1, rows)]
        parting = self._start if fork.test.forewarned else fork.table
        for sign, banned in lines:
            table, ban = self._fork(parting), Ban(self._reading, frozenset(banned))
            other_win, other_lead = self._finish(table, fork.table.seat, ban)
            win, lead = win + sign * other_win, lead + sign * other_lead
        return {WIN: win, LEAD: lead, IDLE: float(win == lead == 0)}

    def forced_move(self, fork: Fork) -> Move:
        return self._among(fork.table, fork.offers, self._desk.bots[0])

    def _forced(self, fork: Fork, free_win: float, free_lead: float) -> dict[str, float]:
        table, seat, standing = self._fork(fork.table), fork.table.seat, self._desk.rules.standing
        table.play(self.forced_move(fork), SILENT)
        case = {}
        if table.result is None:  # or the final scoring would be put down to the row
            gain = standing(table.state)[seat] - standing(fork.table.state)[seat]
            case[AT_ONCE] = float((gain > 0) - (gain < 0))
        win, lead = self._finish(table, seat)
        case |= {WIN: win - free_win, LEAD: lead - free_lead}
        passes = [move for move in fork.table.legal() if not move.args and move not in fork.offers]
        is_a_pass = passes == [fork.chosen]
        case[IDLE] = float((win, lead) == (free_win, free_lead))
        case[FOR_NOTHING] = float(not self._reading.taken_by(fork.table, fork.chosen))
        if len(passes) == 1:
            case[OVER_PASSING] = win - (free_win if is_a_pass else self._passing(fork, passes[0]))
        return case

    def _passing(self, fork: Fork, move: Move) -> float:
        if fork.table.played not in self._passed:
            table = self._fork(fork.table)
            table.play(move, SILENT)
            self._passed[fork.table.played] = self._finish(table, fork.table.seat)[0]
        return self._passed[fork.table.played]

    def _finish(self, table: Playout, seat: int, ban: Ban | None = None) -> tuple[float, float]:
        bot, reply = self._desk.bots[0], self._desk.bots[-1]
        while table.result is None and table.played < self._reading.longest:
            moves = table.legal()
            if ban is not None and table.seat == seat:
                move = self._among(table, ban(table, moves), reply)
            else:
                move = table.ask_among(moves, bot, type(bot).looks, self._luck)
            table.play(move, SILENT)
        return outcome_of(table, seat)

    def _among(self, table: Playout, moves: list[Move], bot: Bot) -> Move:
        """A bot may name a move that is not on its list, or miss one that it needs."""
        try:
            return table.ask_among(moves, bot, type(bot).looks, self._luck)
        except Exception:
            if len(moves) == len(table.legal()):
                raise
            return table.ask_among(moves, Lookahead(), True, self._luck)

    def _fork(self, table: Playout) -> Playout:
        return table.fork(self._desk.rules, Chance(*self._key))
