"""A `Bot` from whatever a user wrote: a class, a function, or an object with `choose`."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..core.bot import Bot
from ..core.chance.chance import Luck
from ..core.errors import ParameterError, RulesError, brief
from ..core.move import Move
from ..core.rules import Rules


class FunctionBot(Bot):
    decide: Callable[..., Move]

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        chosen: object = self.decide(rules, observation, moves, luck)
        if not isinstance(chosen, Move):
            name = getattr(self.decide, "__qualname__", type(self.decide).__name__)
            raise RulesError(f"The bot {name} gave {brief(chosen)}. It must give one of `moves`.")
        return chosen

    def _for_a_seat(self) -> Bot:
        """A method is copied with its object."""
        return as_bot(deepcopy(self.decide))


def is_a_bot(written: Any) -> bool:
    return callable(written) or hasattr(written, "choose")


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
