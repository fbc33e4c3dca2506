"""A `Bot` from whatever a user wrote: a class, a function, or an object with `choose`."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..core.bot import Bot
from ..core.chance.chance import Luck
from ..core.errors import ParameterError, brief
from ..core.move import Move
from ..core.rules import Rules


class FunctionBot(Bot):
    decide: Callable[..., Move]

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return self.decide(rules, observation, moves, luck)

    def _for_a_seat(self) -> Bot:
        """A method is copied with its object."""
        return as_bot(deepcopy(self.decide))


def as_bot(written: Any) -> Bot:
    if isinstance(written, type) and hasattr(written, "choose"):
        written = written()
    if isinstance(written, Bot):
        return written
    decide = getattr(written, "choose", written)
    if not callable(decide) or isinstance(decide, type):
        raise ParameterError(f"A bot is a name, a pt.Bot or a function, not {brief(written)}.")
    bot = FunctionBot()
    bot.decide = decide
    return bot
