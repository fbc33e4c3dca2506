"""Bots think at a table of their own, so that the session can go on meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ..api.game import Game
from ..api.match.steps import Step
from ..core.chance.chance import Chance
from ..core.play.playout import Playout
from ..core.rules import Rules
from .services import Command, Thought

T = TypeVar("T")


class SideTable:
    """Rules keep notes as they play, so a bot must not share those that draw the board."""

    def __init__(self) -> None:
        self._made: tuple[Game, Rules[Any]] | None = None

    def copy_of(self, step: Step) -> Playout:
        if self._made is None or self._made[0] is not step.game:
            self._made = step.game, step.game.new_rules()
        return step.table.fork(self._made[1], Chance())


def thought(work: Callable[[], T], then: Callable[[T], None], always: Command) -> Thought:
    """`then` gets what `work` found. If that failed, the command raises its error instead."""

    def succeed(found: T) -> None:
        always()
        then(found)

    def fail(error: Exception) -> None:
        always()
        raise error

    def think() -> Command:
        try:
            return partial(succeed, work())
        except Exception as error:
            return partial(fail, error)

    return think
