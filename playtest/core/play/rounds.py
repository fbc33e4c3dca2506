"""Which round a game is in: as its rules say, or else by how play goes round the table."""

from __future__ import annotations

from typing import Any


class Rounds:
    """`number` is the round, which never goes down. Dice and bots' luck are keyed by it."""

    def __init__(self, seats: int, opener: int, declared: int | None) -> None:
        self.seats = seats
        self.opener = opener
        self.declared = declared
        self.number: int = 1 if declared is None else declared
        self.clockwise = self.number  # what the round would be, if play went clockwise
        self.backwards = 0  # changes of seat so far, all to the seat before; else -1

    def copy(self) -> Rounds:
        return _rounds(*self.__reduce__()[1])

    def __reduce__(self) -> tuple[Any, ...]:
        started = self.seats, self.opener, self.declared
        return _rounds, (started, self.number, self.clockwise, self.backwards)

    def follow(self, before: int, after: int, declared: int | None) -> None:
        """After a move by the seat `before`."""
        if declared is None:
            self._guess(before, after)
        elif self.declared is None:
            self.number = max(self.number, declared)
        elif declared != self.declared:  # a count that starts again, as for each hand, goes on
            self.number += max(1, declared - self.declared)
        self.declared = declared

    def _guess(self, before: int, after: int) -> None:
        """A round ends when play wraps round the table."""
        if after != before and 0 <= self.backwards < self.seats:
            one_back = self.seats > 2 and after == (before - 1) % self.seats
            if self.backwards and not one_back:  # clockwise after all, past seats that sat out
                self.number = max(self.number, self.clockwise)
            self.backwards = self.backwards + 1 if one_back else -1
        wrapped = self.seats == 1 or self._place(after) < self._place(before)
        self.clockwise += wrapped
        if self.backwards > 0:
            wrapped = self._place(after, -1) < self._place(before, -1)
        self.number += wrapped

    def _place(self, seat: int, way: int = 1) -> int:
        return way * (seat - self.opener) % self.seats


def _rounds(started: Any, number: int, clockwise: int, backwards: int) -> Rounds:
    rounds = Rounds(*started)
    rounds.number, rounds.clockwise, rounds.backwards = number, clockwise, backwards
    return rounds


class RoundGuess:
    """Whether the order of play makes the rounds plain.

    When seats react out of turn, or the lead moves, play wraps around too soon, and many a round
    leaves out a seat that is still in the game. With two seats that cannot be seen, so their
    rounds are plain only if they take one move each in turn.
    """

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._players: list[int] = []  # of each round, a bit a seat
        self._round = 0
        self._repeats = False

    def note(self, seat: int, round: int) -> None:
        if round != self._round or not self._players:
            self._round = round
            self._players.append(0)
        self._repeats = self._repeats or self._players[-1] >> seat & 1 == 1
        self._players[-1] |= 1 << seat

    def is_doubtful(self) -> bool:
        if self._seats == 2:
            return self._repeats
        later, short = 0, 0
        for players in reversed(self._players):
            short += bool(later & ~players)
            later |= players
        return 3 * short > len(self._players)
