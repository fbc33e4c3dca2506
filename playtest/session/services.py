"""What a session is handed: a way to wait, a way to run games, and a way to draw a chart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..api.game import Game
from .curve import Curve

Command = Callable[[], None]
Thought = Callable[[], Command]  # slow, and changes nothing. It returns what to do about it.


class Waiting(Protocol):
    """Holds one thought at a time. Commands reach a session one by one, and never from a thought.

    The thoughts of one session must not run at the same time, since they may share a bot.
    """

    def ask(self, thought: Thought, pause: float = 0) -> None:
        """After the pause, think and then run the command, unless it is cancelled or replaced."""

    def cancel(self) -> None: ...


@dataclass(frozen=True)
class Run:
    """Games to simulate."""

    game: Game
    bots: Any
    games: int
    seed: int


class Played(Protocol):
    """The first games of a run. A session only counts them; the host knows what else they hold."""

    @property
    def count(self) -> int: ...


class Running(Protocol):
    def start(
        self,
        runs: Sequence[Run],
        keep: Callable[[Run, Any], None],
        fail: Callable[[Exception], None],
    ) -> None:
        """Play these in order, in place of any others. Call `keep` as each run's games add up,
        and `fail` if one goes wrong, both as commands."""

    def cancel(self) -> None: ...


class AtOnce:
    """Waiting for a program that has no screen: no pauses, and a thought ends before `ask` does."""

    def __init__(self) -> None:
        self._next: Thought | None = None
        self._thinking = False

    def ask(self, thought: Thought, pause: float = 0) -> None:
        self._next = thought
        if self._thinking:  # asked by a command of the loop below, which will come to it
            return
        self._thinking = True
        try:
            while self._next is not None:
                thought, self._next = self._next, None
                thought()()
        finally:
            self._thinking = False

    def cancel(self) -> None:
        self._next = None


@dataclass(frozen=True)
class Services:
    """With the defaults, bots move at once, nothing is simulated, and a chart is its numbers."""

    waiting: Callable[[str], Waiting] = lambda purpose: AtOnce()
    running: Running | None = None
    drawing: Callable[[Curve], Any] = lambda curve: curve
