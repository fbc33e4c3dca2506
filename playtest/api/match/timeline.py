"""The tree of everything that was played in a match, and a place in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ...core.log import Event
from ...core.playout import Playout
from ..fingerprint import digest
from ..game import Game
from .position_diff import flatten


@dataclass(frozen=True, eq=False)
class Step:
    """The start, a move or a change of rules, with the table as it left it."""

    parent: int  # -1 for the start
    game: Game
    table: Playout  # never changed: the next step forks it
    move: str | None = None
    bot: str | None = None
    outcomes: tuple[Any, ...] = ()
    forced: tuple[int, ...] = ()  # indices into `outcomes`
    events: Sequence[Event] = ()

    @cached_property
    def digest(self) -> str:
        return digest(self.table.rules.position(self.table.state), 4)

    @cached_property
    def fields(self) -> dict[str, Any]:
        return flatten(self.table.rules.position(self.table.state))

    @property
    def forced_outcomes(self) -> list[Any]:
        """The outcomes to force when playing this move again; the others are `None`."""
        count = max(self.forced, default=-1) + 1
        return [self.outcomes[at] if at in self.forced else None for at in range(count)]


class Line(NamedTuple):
    """One way that the match went. It left the earlier lines after `forks_at` moves."""

    number: int
    forks_at: int
    moves: int
    current: bool


class Timeline:
    def __init__(self, start: Step) -> None:
        self.steps = [start]
        self.children: dict[int, tuple[int, ...]] = {}
        self.onward: dict[int, int] = {}  # the child that redo goes to
        self.at = 0

    def copy(self) -> Timeline:
        other = Timeline(self.steps[0])
        other.steps, other.at = list(self.steps), self.at
        other.children, other.onward = dict(self.children), dict(self.onward)
        return other

    @property
    def now(self) -> Step:
        return self.steps[self.at]

    def add(self, step: Step) -> None:
        """Go on from here. A step that was already taken from here is followed, not doubled."""
        for child in self.children.get(self.at, ()):
            old = self.steps[child]
            same = (old.move, old.outcomes, old.forced) == (step.move, step.outcomes, step.forced)
            if same and not step.game._differences(old.game):
                self.onward[self.at], self.at = child, child
                return
        self.append(step)

    def append(self, step: Step) -> None:
        self.at = self.onward[step.parent] = len(self.steps)
        self.children[step.parent] = (*self.children.get(step.parent, ()), self.at)
        self.steps.append(step)

    def drop_last_change(self) -> None:
        """Take back a change of rules that nothing has followed, as when a slider moves on."""
        if self.at and self.at == len(self.steps) - 1 and self.now.move is None:
            self.at = self.steps.pop().parent
            self.children[self.at] = others = self.children[self.at][:-1]
            if others:
                self.onward[self.at] = others[-1]
            else:
                del self.children[self.at], self.onward[self.at]

    def path(self, to: int | None = None) -> list[int]:
        """The steps from the start to this one, both included."""
        path = [self.at if to is None else to]
        while path[-1]:
            path.append(self.steps[path[-1]].parent)
        return path[::-1]

    def line(self) -> list[int]:
        """The current line: the past, and all that redo would bring back."""
        line = self.path()
        while line[-1] in self.onward:
            line.append(self.onward[line[-1]])
        return line

    def ends(self) -> list[int]:
        """The last step of each line, in the order in which the lines began."""
        ends, line_of = [0], {0: 0}
        for at, step in enumerate(self.steps[1:], 1):
            if self.children[step.parent][0] == at:
                line_of[at] = line_of[step.parent]
                ends[line_of[at]] = at
            else:
                line_of[at] = len(ends)
                ends.append(at)
        return ends

    def lines(self) -> list[Line]:
        lines, seen, current = [], {0}, self.line()[-1]
        for number, end in enumerate(self.ends()):
            fork = end
            while fork not in seen:
                seen.add(fork)
                fork = self.steps[fork].parent
            moves = [self.steps[at].table.played for at in (fork, end)]
            lines.append(Line(number, moves[0], moves[1], end == current))
        return lines

    def follow(self, end: int) -> None:
        for at in self.path(end)[1:]:
            self.onward[self.steps[at].parent] = at
        self.at = end
