"""A player that is a program."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from .chance import Luck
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

    One bot may serve several seats and games, so it should remember nothing between decisions.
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

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self.options), getattr(self, "__dict__", None) or None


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
