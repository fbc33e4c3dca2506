"""The tree of everything that was played in a match, a place in it, and the ways to move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from ...core.bot import Memories
from ...core.errors import PlaytestError
from ...core.language import tr
from ...core.move import Move
from ...core.state.number_keys import with_keys_listed, with_keys_marked
from ...core.state.state_json import to_plain
from ..arguments import whole
from ..game import Game
from ..players import Player
from . import steps
from .steps import Key, Step


class Line(NamedTuple):
    """One way that the match went. It left the earlier lines after `forks_at` moves."""

    number: int
    forks_at: int
    moves: int
    current: bool


class Timeline:
    """Only its verbs change it, and one that fails leaves it as it was.

    Steps are numbered in the order in which they were made, from 0 for the start.
    """

    def __init__(
        self,
        game: Game,
        key: Key,
        position: Mapping[str, Any] | None = None,
        outcomes: Sequence[Any] = (),
    ) -> None:
        self._steps = [steps.start(game, key, position, outcomes)]
        self._children: dict[int, tuple[int, ...]] = {}
        self._onward: dict[int, int] = {}  # the child that redo goes to
        self._at = 0
        self._bots: tuple[str | None, ...] = (None,) * game.seats
        self.key = key
        self.chosen: dict[str, Any] | None = game.chosen()  # against the defaults of that day
        self.memories: Memories = {}  # what its bots remember
        self.remembering: list[tuple[object, Player]] = []  # those bots, and how they were named
        self.position: Any = None
        if position is not None:
            self.position = with_keys_listed(to_plain(dict(with_keys_marked(position))))

    def copy(self) -> Timeline:
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    # Reading

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, number: int) -> Step:
        return self._steps[number]

    @property
    def at(self) -> int:
        return self._at

    @property
    def now(self) -> Step:
        return self._steps[self._at]

    @property
    def end(self) -> int:
        """The number of the current line's last step."""
        return self._line()[-1]

    @property
    def bots(self) -> tuple[str | None, ...]:
        """Who sits at each seat, by name. `None` is a person."""
        return self._bots

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at in self._onward

    def past(self) -> list[Step]:
        """The steps from the start to here, both included."""
        return [self._steps[at] for at in self._path(self._at)]

    def line(self) -> list[Step]:
        """The current line: the past, and all that redo would bring back."""
        return [self._steps[at] for at in self._line()]

    def played_line(self) -> list[Step]:
        """The line that was last played, to its end.

        A change of rules made in the past begins a line with no moves, which is passed over.
        """
        at, onward = self._at, dict(self._onward)
        while at and self._steps[at].move is None and at not in onward:
            child, at = at, self._steps[at].parent
            del onward[at]
            if others := [each for each in self._children[at] if each != child]:
                onward[at] = others[-1]
        while at in onward:
            at = onward[at]
        return [self._steps[each] for each in self._path(at)]

    def lines(self) -> list[Line]:
        lines, seen, current = [], {0}, self.end
        for number, end in enumerate(self._ends()):
            fork = end
            while fork not in seen:
                seen.add(fork)
                fork = self._steps[fork].parent
            moves = [self._steps[at].table.played for at in (fork, end)]
            lines.append(Line(number, moves[0], moves[1], end == current))
        return lines

    def outcomes_taken(self, move: Move | str) -> int:
        """How many chance outcomes the move would use."""
        return len(steps.after_move(self.now, self._at, self.key, move, [], None).outcomes)

    def with_rolls(self, move: Move | str, rolls: Sequence[Any]) -> list[Any]:
        """The outcomes that give the move's dice as many of these rolls as they take. Its draws
        are left to chance."""
        given: list[Any] = []
        for roll in rolls:
            dice = steps.after_move(self.now, self._at, self.key, move, given, None).rolled
            if not dice or dice[-1] < len(given):
                break
            given += [None] * (min(at for at in dice if at >= len(given)) - len(given)) + [roll]
        return given

    # Going on

    def play(self, move: Move | str, outcomes: Sequence[Any] = (), bot: str | None = None) -> None:
        self._add(steps.after_move(self.now, self._at, self.key, move, outcomes, bot))

    def change(self, game: Game, instead_of: Step | None = None) -> Step | None:
        """Other rules from here on. Returns the step, if that made a new one.

        It takes the place of the change `instead_of`, if nothing has been done since that one.
        """
        last = self._at == len(self._steps) - 1
        replaces = instead_of is self.now and last and self.can_undo and self.now.move is None
        parent = self.now.parent if replaces else self._at
        before = self._steps[parent]
        differs = bool(game.differences(before.game))
        step = steps.after_change(before, parent, self.key, game) if differs else None
        if replaces:
            self._drop_last()
        if step is not None:
            self._add(step)
        return step if self.now is step else None

    def repeat(self, step: Step) -> None:
        """Do here what that step did, in this match or another. Only forced outcomes are kept."""
        if step.move is None:
            self.change(step.game)
        else:
            self.play(step.move, step.forced_outcomes, step.bot)

    def restore(self, step: Step) -> None:
        """Put a saved step back under its parent, as the next in number, and go to it."""
        self._at = self._onward[step.parent] = len(self._steps)
        self._children[step.parent] = (*self._children.get(step.parent, ()), self._at)
        self._steps.append(step)

    def note_bots(self, names: Iterable[str | None]) -> None:
        self._bots = tuple(names)

    # Moving about

    def undo(self) -> None:
        if not self.can_undo:
            raise PlaytestError(tr("There is nothing to undo: this is the start of the match."))
        self._at = self.now.parent

    def redo(self) -> None:
        if not self.can_redo:
            raise PlaytestError(tr("There is nothing to redo: this is the end of the line."))
        self._at = self._onward[self._at]

    def goto(self, move_number: int) -> None:
        last_after = {self._steps[at].table.played: at for at in self._line()}
        self._at = last_after[whole("The move number", move_number, 0, max(last_after))]

    def follow(self, line: int) -> None:
        ends = self._ends()
        self.return_to(ends[whole("The line", line, 0, len(ends) - 1)])

    def return_to(self, number: int) -> None:
        """Go to that step, on whichever line it is."""
        for at in self._path(number)[1:]:
            self._onward[self._steps[at].parent] = at
        self._at = number

    # The tree

    def _drop_last(self) -> None:
        self._at = self._steps.pop().parent
        others = self._children.pop(self._at)[:-1]
        del self._onward[self._at]
        if others:
            self._children[self._at], self._onward[self._at] = others, others[-1]

    def _add(self, step: Step) -> None:
        """A step that was already taken from here is followed, not doubled."""
        for child in self._children.get(self._at, ()):
            old = self._steps[child]
            same = (old.move, old.outcomes, old.forced) == (step.move, step.outcomes, step.forced)
            if same and not step.game.differences(old.game):
                self._onward[self._at], self._at = child, child
                return
        self.restore(step)

    def _path(self, to: int) -> list[int]:
        path = [to]
        while path[-1]:
            path.append(self._steps[path[-1]].parent)
        return path[::-1]

    def _line(self) -> list[int]:
        line = self._path(self._at)
        while line[-1] in self._onward:
            line.append(self._onward[line[-1]])
        return line

    def _ends(self) -> list[int]:
        """The last step of each line, in the order in which the lines began."""
        ends, line_of = [0], {0: 0}
        for at, step in enumerate(self._steps[1:], 1):
            if self._children[step.parent][0] == at:
                line_of[at] = line_of[step.parent]
                ends[line_of[at]] = at
            else:
                line_of[at] = len(ends)
                ends.append(at)
        return ends
