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
from .tallies import LEAD, MOVES_THE_SCORE, OF_NO_USE, WIN, Tally

DENIED, FORCED, DEALT = "denied", "forced", "dealt"
SKIPPED = "skipped"  # once: the seat takes nothing where it would first have taken the row
OVER_NOTHING = "over nothing"  # likewise, but where it is first offered the row

Outcome = tuple[float, float]  # a seat's share of the win, and its lead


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
        self._passed: dict[tuple[int, str], Outcome] = {}  # by the number of the move, and the move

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
            if not 0 < len(offers) < len(moves):
                continue
            is_due = chosen in offers or test.how == OVER_NOTHING
            if test.how == FORCED:
                is_fair = not test.waits or reading.is_fair(table, test.rows[0], chosen)
                is_due = is_fair and chosen not in offers
            if is_due:
                yield test, offers

    def case(self, fork: Fork) -> dict[str, float]:
        """What the row did for this seat: with it, less without it."""
        free, how, case = outcome_of(self._free, fork.table.seat), fork.test.how, {}
        if how in (FORCED, OVER_NOTHING):
            table, seat, standing = (
                self._fork(fork.table),
                fork.table.seat,
                self._desk.rules.standing,
            )
            table.play(self.forced_move(fork), SILENT)
            if table.result is None:  # or the final scoring would be put down to the row
                gain = standing(table.state)[seat] - standing(fork.table.state)[seat]
                case[MOVES_THE_SCORE] = float(gain != 0)
            with_it = self._finish(table, seat)
            without = free if how == FORCED else self._taking_nothing(fork)
        elif how == SKIPPED:
            with_it, without = free, self._taking_nothing(fork)
        else:
            with_it, without = free, self._denied(fork)
        # That third line is played only where the first two end alike.
        case[OF_NO_USE] = float(with_it == without == self._taking_nothing(fork))
        return case | {WIN: with_it[0] - without[0], LEAD: with_it[1] - without[1]}

    def forced_move(self, fork: Fork) -> Move:
        return self._among(fork.table, fork.offers, self._desk.bots[0], Luck(*self._key))

    def _denied(self, fork: Fork) -> Outcome:
        """For two rows, what the free game would give if their worths simply added up."""
        rows, win, lead = fork.test.rows, 0.0, 0.0
        lines = [(1, rows)] if len(rows) == 1 else [(1, rows[:1]), (1, rows[1:]), (-1, rows)]
        parting = self._start if fork.test.forewarned else fork.table
        for sign, banned in lines:
            table, ban = self._fork(parting), Ban(self._reading, frozenset(banned))
            other_win, other_lead = self._finish(table, fork.table.seat, ban)
            win, lead = win + sign * other_win, lead + sign * other_lead
        return win, lead

    def _taking_nothing(self, fork: Fork) -> Outcome:
        """The seat makes its best move that takes no row. Failing that, one that takes another."""
        others = [move for move in fork.table.legal() if move not in fork.offers]
        idle = [move for move in others if not self._reading.taken_by(fork.table, move)]
        move = self._among(fork.table, idle or others, self._desk.bots[0], Luck(*self._key))
        if (key := (fork.table.played, str(move))) not in self._passed:
            table = self._fork(fork.table)
            table.play(move, SILENT)
            self._passed[key] = self._finish(table, fork.table.seat)
        return self._passed[key]

    def _finish(self, table: Playout, seat: int, ban: Ban | None = None) -> Outcome:
        bot, reply, luck = self._desk.bots[0], self._desk.bots[-1], Luck(*self._key)
        while table.result is None and table.played < self._reading.longest:
            moves = table.legal()
            if ban is not None and table.seat == seat:
                move = self._among(table, ban(table, moves), reply, luck)
            else:
                move = table.ask_among(moves, bot, type(bot).looks, luck)
            table.play(move, SILENT)
        return outcome_of(table, seat)

    def _among(self, table: Playout, moves: list[Move], bot: Bot, luck: Luck) -> Move:
        """A bot may name a move that is not on its list, or miss one that it needs."""
        try:
            return table.ask_among(moves, bot, type(bot).looks, luck)
        except Exception:
            if len(moves) == len(table.legal()):
                raise
            return table.ask_among(moves, Lookahead(), True, luck)

    def _fork(self, table: Playout) -> Playout:
        return table.fork(self._desk.rules, Chance(*self._key))
