"""Free games, with a count of who is offered each row, who takes it, and when."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import combinations
from statistics import correlation

from ....core.chance.chance import Luck
from ....core.move import Move
from ....core.play.outcomes import is_finished
from ....core.play.playout import Playout, Seated, dealt
from ....running.worker import Context
from .reading import Reading
from .yardstick import End, Yardstick

NEARLY_NONE = 0.05  # of games
TELLS = 0.3  # a correlation


@dataclass
class Habit:
    """Of one row. The first three count seats, each once in a game."""

    offered: int = 0
    fairly: int = 0  # offered it at a fair chance
    took: int = 0
    copies: int = 0
    take_rounds: int = 0  # the sum of the rounds in which each first took it

    @property
    def share(self) -> float:
        return self.took / self.offered if self.offered else 0.0


@dataclass
class Census:
    habits: defaultdict[str, Habit] = field(default_factory=lambda: defaultdict(Habit))
    together: Counter[tuple[str, str]] = field(default_factory=Counter)  # seats that took both
    wins: Counter[int] = field(default_factory=Counter)  # by seat
    leads: Counter[int] = field(default_factory=Counter)
    outcomes: list[End] = field(default_factory=list)  # of each seat
    games: int = 0
    seats: int = 0  # in all of them
    unfinished: int = 0

    def add(self, more: Census) -> None:
        for row, habit in more.habits.items():
            for name in (each.name for each in fields(Habit)):
                mine = self.habits[row]
                setattr(mine, name, getattr(mine, name) + getattr(habit, name))
        for name in ("together", "wins", "leads"):
            getattr(self, name).update(getattr(more, name))
        for name in ("outcomes", "games", "seats", "unfinished"):
            setattr(self, name, getattr(self, name) + getattr(more, name))

    def sense(self) -> int:
        """1 if a lead goes with winning, -1 if it goes against it as in golf, or else 0."""
        wins, leads, _ = zip(*self.outcomes, strict=True)
        if len(set(wins)) == 1:  # as where every game is a tie
            return 1
        together = correlation(wins, leads) if len(set(leads)) > 1 else 0.0
        return (together > TELLS) - (together < -TELLS)

    @property
    def win(self) -> float:
        """Of one seat, as a rule."""
        return sum(self.wins.values()) / self.seats

    def yardstick(self) -> Yardstick:
        """One that tells games apart, even if nearly all are won or lost."""
        ranks = Yardstick.among(self.outcomes, self.sense())
        is_foregone = not NEARLY_NONE < self.win < 1 - NEARLY_NONE
        return ranks if is_foregone and ranks.tells_games_apart else Yardstick()

    def usual(self) -> tuple[tuple[float, float], ...]:
        """Each seat's mean share of the win, and its mean lead."""
        seats = range(self.seats // self.games)
        return tuple((self.wins[s] / self.games, self.leads[s] / self.games) for s in seats)


def total_of(parts: Iterable[Census]) -> Census:
    census = Census()
    for more in parts:
        census.add(more)
    return census


@dataclass(frozen=True)
class Counting:
    reading: Reading
    seed: int
    deals: range

    def run(self, context: Context) -> Census:
        census = Census()
        for deal in self.deals:
            self._count(context, deal, census)
        return census

    def _count(self, context: Context, deal: int, census: Census) -> None:
        table, reading = dealt(context.rules, self.seed, deal), self.reading
        seats = [_Seat(reading, census) for _ in range(table.seats)]
        bots = Seated(context.bots * table.seats, Luck(self.seed, deal))
        table.play_out(bots, lambda *turn: seats[table.seat].note(*turn), reading.longest)
        for at, each in enumerate(seats):
            win, lead = reading.yardstick.of(table, at)
            census.wins.update({at: win})
            census.leads.update({at: lead})
            census.outcomes.append((win, lead, table.round))
            census.together.update(combinations(sorted(each.took), 2))
        census.games += 1
        census.seats += table.seats
        census.unfinished += not is_finished(table)


class _Seat:
    def __init__(self, reading: Reading, census: Census) -> None:
        self._reading, self._habits = reading, census.habits
        self._offered, self._fairly, self.took = set[str](), set[str](), set[str]()

    def note(self, table: Playout, moves: list[Move], move: Move) -> None:
        """A row that comes with every legal move is not chosen, and is not counted."""
        taken = self._reading.taken_by(table, move)
        offers = Counter(row for each in moves for row in self._reading.taken_by(table, each))
        for row in (row for row, times in offers.items() if times < len(moves)):
            habit = self._habits[row]
            if row not in self._offered:
                self._offered.add(row)
                habit.offered += 1
            if row in taken:
                habit.copies += 1
                if row not in self.took:
                    self.took.add(row)
                    habit.took += 1
                    habit.take_rounds += table.round
            elif row not in self._fairly and self._reading.is_fair(table, row, move):
                self._fairly.add(row)
                habit.fairly += 1
