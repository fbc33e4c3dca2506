"""Which round a game is in: as its rules say, or else by how play goes round the table."""

from __future__ import annotations

from typing import Any


class Rounds:
    """`number` is the round, which never goes down. `lap` is what dice and bots' luck are keyed by.

    Where the rules give no round, or with `lapped`, a lap ends when play wraps round clockwise,
    whatever the round is. So a game keeps its dice when its rounds are counted better.
    """

    def __init__(self, seats: int, opener: int, declared: int | None, lapped: bool) -> None:
        self.seats = seats
        self.opener = opener
        self.declared = declared
        self.lapped = lapped
        self.number: int = 1 if declared is None else declared
        self.lap: int = 1 if lapped else self.number
        self.backwards = 0  # changes of seat so far, all to the seat before; else -1

    def copy(self) -> Rounds:
        other = Rounds(self.seats, self.opener, self.declared, self.lapped)
        other.number, other.lap, other.backwards = self.number, self.lap, self.backwards
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        started = self.seats, self.opener, self.declared, self.lapped
        return _unpickle, (started, self.number, self.lap, self.backwards)

    def follow(self, before: int, after: int, declared: int | None) -> None:
        """After a move by the seat `before`."""
        wrapped = self.seats == 1 or self._place(after) < self._place(before)
        if declared is None:
            self._guess(before, after, wrapped)
        elif self.declared is None:
            self.number = max(self.number, declared)
        elif declared != self.declared:  # a count that starts again, as for each hand, goes on
            self.number += max(1, declared - self.declared)
        self.lap = self.lap + wrapped if self.lapped or declared is None else self.number
        self.declared = declared

    def _guess(self, before: int, after: int, wrapped: bool) -> None:
        if after != before and 0 <= self.backwards < self.seats:
            one_back = self.seats > 2 and after == (before - 1) % self.seats
            if self.backwards and not one_back:  # clockwise after all, past seats that sat out
                self.number = max(self.number, self.lap)
            self.backwards = self.backwards + 1 if one_back else -1
        if self.backwards > 0:
            wrapped = self._place(after, -1) < self._place(before, -1)
        self.number += wrapped

    def _place(self, seat: int, way: int = 1) -> int:
        return way * (seat - self.opener) % self.seats


def _unpickle(started: Any, number: int, lap: int, backwards: int) -> Rounds:
    rounds = Rounds(*started)
    rounds.number, rounds.lap, rounds.backwards = number, lap, backwards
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
