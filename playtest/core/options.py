"""Bots' options, which are declared like a game's parameters."""

from typing import Any

from .params import Params


class BotOptions(Params):
    _noun = "bot option"


def rebuild(kind: Any, options: Params) -> Any:
    """Unpickle a bot. A compiled bot keeps its fields outside `__dict__`, so it is made anew."""
    compiled = next(base for base in kind.__mro__ if base.__module__.startswith("playtest."))
    bot = kind.__new__(kind)
    compiled.__init__(bot, **vars(options))
    return bot
