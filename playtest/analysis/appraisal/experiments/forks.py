"""Experiments on rows that are chosen. A free game is forked where a seat would be denied a row or
made to take it, and both lines go on with the same luck. One free game serves every row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....bots.lookahead import Lookahead
from ....core.bot import Bot
from ....core.chance.chance import Chance, Luck
from ....core.log import SILENT
from ....core.move import Move
from ....core.play.playout import Players, Playout, Seated, dealt
from ....running.worker import Context
from .reading import Ban, Reading
from .tallies import GAIN_WITH, GAIN_WITHOUT, LEAD, MOVES_THE_SCORE, OF_NO_USE, SCORED, WIN, Tally

DENIED, FORCED, DEALT = "denied", "forced", "dealt"
SKIPPED = "skipped"  # once: the seat takes nothing where it would first have taken the row
OVER_NOTHING = "over nothing"  # likewise, but where it is first offered the row


class Finish(NamedTuple):
    """Of one line, for the seat in question."""

    win: float
    lead: float
    gain: float  # in points, since the start

    def is_like(self, other: Finish) -> bool:
        return (self.win, self.lead) == (other.win, other.lead)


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
    reading: Reading
    tests: Sequence[Test]
    seed: int
    deals: range

    def run(self, context: Context) -> dict[Test, Tally]:
        tallies = {test: Tally() for test in self.tests}
        for number in self.deals:
            deal, cases = Deal(context, self.reading, self.seed, number), defaultdict(list)
            for fork in deal.forks(self.tests):
                cases[fork.test].append(case := deal.case(fork))
                tallies[fork.test].note_example(case[WIN], number, fork.table.seat)
            for test, found in cases.items():
                tallies[test].note_cases(found)
        return tallies


class Limited(Players):
    """A bot that may be given only some of the legal moves: `seat` has those that `ban` leaves."""

    def __init__(self, bot: Bot, luck: Luck, seat: int, ban: Ban | None) -> None:
        super().__init__(luck)
        self._bot, self._seat, self._ban = bot, seat, ban

    def choose(self, table: Playout, moves: list[Move]) -> Move:
        if self._ban is not None and table.seat == self._seat:
            moves = self._ban(table, moves)
        try:
            return table.ask_among(moves, self._bot, type(self._bot).looks, self.luck)
        except Exception:  # it may name a move that is not on its list, or miss one that it needs
            if len(moves) == len(table.legal()):
                raise
            return table.ask_among(moves, Lookahead(), True, self.luck)


class Deal:
    def __init__(self, context: Context, reading: Reading, seed: int, number: int) -> None:
        self._context, self._reading, self._key = context, reading, (seed, number)
        self._free = dealt(context.rules, seed, number)
        self._start = self._fork(self._free)
        self._passed: dict[tuple[int, str], Finish] = {}  # by the number of the move, and the move

    def forks(self, tests: Sequence[Test]) -> list[Fork]:
        """Plays the free game. Where to fork never depends on what happens later in it."""
        free, found = self._free, []
        waiting = [list(tests) for _ in range(free.seats)]

        def note(table: Playout, moves: list[Move], move: Move) -> None:
            if len(moves) > 1 and (due := list(self._due(waiting[table.seat], moves, move))):
                before = self._fork(table)
                for test, offers in due:
                    waiting[table.seat].remove(test)
                    found.append(Fork(test, before, move, offers))

        bots = Seated(self._context.bots * free.seats, Luck(*self._key))
        free.play_out(bots, note, self._reading.longest)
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
        seat, rows = fork.table.seat, fork.test.rows
        case: dict[str, float] = {}
        with_it = without = self._outcome(self._free, seat)
        if fork.test.how in (FORCED, OVER_NOTHING):
            table = self._after(fork, self.forced_move(fork))
            case |= self._scoring(fork, table)
            with_it = self._finish(table, seat)
        elif fork.test.how == SKIPPED:
            case |= self._scoring(fork, self._after(fork, fork.chosen))
        if fork.test.how in (SKIPPED, OVER_NOTHING):
            without = self._taking_nothing(fork)
        elif fork.test.how == DENIED:
            without = self._denied(fork, rows[:1])
        win, lead = with_it.win - without.win, with_it.lead - without.lead
        if rows[1:]:  # less what the first is worth where the other is denied
            alone, neither = self._denied(fork, rows[1:]), self._denied(fork, rows)
            win, lead = win - alone.win + neither.win, lead - alone.lead + neither.lead
        # A third line is played only where the first two end alike.
        is_idle = with_it.is_like(without) and with_it.is_like(self._taking_nothing(fork))
        case |= {WIN: win, LEAD: lead, OF_NO_USE: float(is_idle)}
        return case | {GAIN_WITH: with_it.gain, GAIN_WITHOUT: without.gain}

    def forced_move(self, fork: Fork) -> Move:
        return self._player().choose(fork.table, fork.offers)

    def _after(self, fork: Fork, move: Move) -> Playout:
        table = self._fork(fork.table)
        table.play(move, SILENT)
        return table

    def _scoring(self, fork: Fork, after: Playout) -> dict[str, float]:
        if after.result is not None:  # the final scoring is not to be put down to the row
            return {}
        standing, seat = self._context.rules.standing, fork.table.seat
        scored = standing(after.state)[seat] - standing(fork.table.state)[seat]
        return {MOVES_THE_SCORE: float(scored != 0), SCORED: scored}

    def _denied(self, fork: Fork, rows: tuple[str, ...]) -> Finish:
        table = self._fork(self._start if fork.test.forewarned else fork.table)
        return self._finish(table, fork.table.seat, Ban(self._reading, frozenset(rows)))

    def _taking_nothing(self, fork: Fork) -> Finish:
        """The seat makes its best move that takes no row. Failing that, one that takes another."""
        others = [move for move in fork.table.legal() if move not in fork.offers]
        idle = [move for move in others if not self._reading.taken_by(fork.table, move)]
        move = self._player().choose(fork.table, idle or others)
        if (key := (fork.table.played, str(move))) not in self._passed:
            self._passed[key] = self._finish(self._after(fork, move), fork.table.seat)
        return self._passed[key]

    def _finish(self, table: Playout, seat: int, ban: Ban | None = None) -> Finish:
        table.play_out(self._player(seat, ban), most=self._reading.longest)
        return self._outcome(table, seat)

    def _outcome(self, table: Playout, seat: int) -> Finish:
        standing = self._context.rules.standing
        gain = standing(table.state)[seat] - standing(self._start.state)[seat]
        return Finish(*self._reading.yardstick.of(table, seat), gain)

    def _player(self, seat: int = -1, ban: Ban | None = None) -> Limited:
        return Limited(self._context.bots[0], Luck(*self._key), seat, ban)

    def _fork(self, table: Playout) -> Playout:
        return table.fork(self._context.rules, Chance(*self._key))
