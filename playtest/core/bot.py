"""A player that is a program."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from .chance.chance import Luck
from .errors import RulesError
from .log import Event
from .move import Move
from .params import Params

if TYPE_CHECKING:
    from .rules import Rules


class Reason:
    """What a bot makes of one move: its own value for it, if it has one, and why.

    `why` is a template for `fields`, as in `log.say`.
    """

    def __init__(self, move: Move, value: Any = None, why: str = "", **fields: Any) -> None:
        self.move = move
        self.value: float | None = None if value is None else float(value)
        self._why = Event(why, fields)

    @property
    def why(self) -> str:
        return str(self._why)


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """Subclass it and write `choose`. Declare options as a nested `Options(pt.Params)` class.

    Each seat of each game is played by a copy of its own, so what it remembers ends with the game.
    """

    Options: ClassVar[type[Params]] = Params
    looks: ClassVar[bool] = True  # False spares the copy for a bot that only reads the moves

    def __init__(self, **options: object) -> None:
        self.options: Any = type(self).Options(**options)

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        """One of `moves`, for the seat `rules.player(observation)`."""
        raise NotImplementedError(f"{type(self).__name__} needs a choose() method.")

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        """Optional: a `pt.Reason` for each move that it weighed, which `match.explain` shows."""
        return []

    def _within(self, seconds: float) -> Bot:
        """The bot that it would be with so long for a move. Only those that search differ."""
        return self

    def _for_a_seat(self) -> Bot:
        """The kit's own bots remember nothing, and need no copy."""
        return self if type(self).__module__.startswith("playtest.") else deepcopy(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.options), getattr(self, "__dict__", None) or None


Memories = dict[tuple[int, int], Any]  # of one game: by seat and bot, that bot and its copy


def seated(bot: Bot, seat: int, memories: Memories) -> Bot:
    """The copy of the bot that has this seat in this game. The bot itself never plays."""
    key = seat, id(bot)
    known = memories.get(key)
    playing: Bot = for_a_seat(bot) if known is None else known[1]
    if known is None and playing is not bot:
        memories[key] = bot, playing
    return playing


def for_a_seat(bot: Bot) -> Bot:
    try:
        return bot._for_a_seat()
    except TypeError as error:
        raise RulesError(
            f"Each game needs a copy of the bot, and this one cannot be copied: {error}. "
            "Keep that part of it on its class, or in its module."
        ) from error


def within(bot: Bot, seconds: float) -> Bot:
    return bot._within(seconds)


def luck_with(memories: Memories, seed: int, index: int) -> Luck:
    """For one decision of a match, whose bots go on remembering."""
    luck = Luck(seed, index)
    luck._memories = memories
    return luck


def only_reads(bot: Bot) -> bool:
    """Whether it is one of the kit's bots that neither change nor keep what they are handed.

    Such a bot is spared the copies in a simulation. A subclass does not inherit the promise.
    """
    return bool(vars(type(bot)).get("_only_reads"))


def _rebuild(kind: Any, options: Params) -> Any:
    """Unpickle a bot. A compiled bot keeps its fields outside `__dict__`, so it is made anew."""
    ours = next(base for base in kind.__mro__ if base.__module__.startswith("playtest."))
    bot = kind.__new__(kind)
    ours.__init__(bot, **vars(options))
    return bot
