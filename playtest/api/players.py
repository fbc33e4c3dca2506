"""Bots from what users write: a name such as `"greedy:style=fleet"`, a class or a function."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, cast

from ..bots import BOTS
from ..bots.handicaps import Noisy, Restricted
from ..core.bot import Bot
from ..core.chance import Luck
from ..core.errors import ParameterError, brief, suggest
from ..core.move import Move
from ..core.params import Param, plain_values
from ..core.rules import Rules
from .game import Game

NOISE = Param(0.0, range=(0, 1), name="noise")  # an option of every bot


@dataclass(frozen=True)
class Player:
    name: str
    bot: Bot


BotLike = str | Player | Bot | type[Bot] | Callable[..., Move]


class _Function(Bot):
    decide: Callable[..., Move]

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return self.decide(rules, observation, moves, luck)


def code_behind(bot: Any) -> list[Any]:
    """The classes and functions that decide for a bot."""
    if isinstance(bot, _Function):
        owner = getattr(bot.decide, "__self__", bot.decide)
        return [owner if isinstance(owner, FunctionType) else type(owner)]
    return code_behind(bot.bot) if isinstance(bot, Noisy | Restricted) else [type(bot)]


def bots_of(game: Game) -> dict[str, type[Bot]]:
    return {**BOTS, **game.rules.bots()}


def bot_names(game: Game) -> list[str]:
    """Every bot of the game, and each of its ready styles."""
    names = []
    for name, kind in bots_of(game).items():
        style = kind.Options.declared().get("style")
        styles = [each for each in style.choices if each != style.default] if style else []
        names += [name, *(f"{name}:style={each}" for each in styles)]
    return sorted(names, key=lambda name: (name == "random", name == "mcts"))


def player(game: Game, bot: object) -> Player:
    if isinstance(bot, Player):
        return bot
    if isinstance(bot, str):
        return Player(bot.strip(), _named(game, bot))
    if isinstance(bot, type) and issubclass(bot, Bot):
        bot = bot()
    if isinstance(bot, Bot):
        declared = bot.options.declared()
        options = plain_values(bot.options).items()
        changed = ",".join(f"{k}={v}" for k, v in options if v != declared[k].default)
        return Player(type(bot).__name__ + (f":{changed}" if changed else ""), bot)
    if isinstance(bot, type) and hasattr(bot, "choose"):
        bot = bot()
    if hasattr(bot, "choose") or (callable(bot) and not isinstance(bot, type)):
        wrapped = _Function()
        wrapped.decide = getattr(bot, "choose", None) or cast(Any, bot)
        return Player(getattr(bot, "__name__", type(bot).__name__), wrapped)
    raise ParameterError(f"A bot is a name, a pt.Bot or a function, not {brief(bot)}.")


def players(game: Game, bots: object) -> list[Player]:
    """One for each seat, from one bot for all or a list of them."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        return [player(game, bots)] * game.seats
    given = list(bots)
    if len(given) != game.seats:
        raise ParameterError(
            f"{len(given)} bots for {game.seats} seats. Give one bot for all, or one a seat."
        )
    return [player(game, bot) for bot in given]


def _named(game: Game, text: str) -> Bot:
    name, _, rest = (part.strip() for part in text.partition(":"))
    known = bots_of(game)
    if name not in known:
        raise ParameterError(f"There is no bot {brief(name)}.{suggest(name, known)}")
    options = {}
    for option in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            raise ParameterError(f'In {brief(text)}, write each option as "name=value".')
        options[key] = value
    try:
        if "noise" in options and "noise" not in known[name].Options.declared():
            noise = NOISE.check(options.pop("noise"))
            return Noisy(known[name](**options), noise)
        return known[name](**options)
    except ParameterError as error:
        raise ParameterError(f"The bot {brief(name)}: {error}") from None
