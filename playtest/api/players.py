"""Bots from what users write: a name such as `"greedy:style=fleet"`, a class or a function."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from types import FunctionType
from typing import Any, cast

from ..bots import BOTS
from ..bots.handicaps import Noisy, Restricted
from ..bots.trained import SUFFIX, LearnedOptions, Trained
from ..core.bot import Bot
from ..core.chance import Luck
from ..core.errors import Notice, ParameterError, brief, suggest
from ..core.move import Move
from ..core.params import Param, plain_values
from ..core.rules import Rules
from .game import Game

NOISE = Param(0.0, range=(0, 1), name="noise")  # an option of every bot
LEARNED = "learned"


@dataclass(frozen=True)
class Player:
    name: str
    bot: Bot


BotLike = str | os.PathLike[str] | Player | Bot | type[Bot] | Callable[..., Move]
Trainer = Callable[[Game, LearnedOptions], Any]  # it gives the player that "learned" stands for


def _from_the_library(game: Game, options: LearnedOptions) -> Any:
    return import_module("playtest.learning.library").learned(game, options)


class _Function(Bot):
    decide: Callable[..., Move]

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return self.decide(rules, observation, moves, luck)

    def _for_a_seat(self) -> Bot:
        """A method is copied with its object."""
        copied = _Function()
        copied.decide = deepcopy(self.decide)
        return copied


def code_behind(bot: Any) -> list[Any]:
    """The classes and functions that decide for a bot."""
    if isinstance(bot, _Function):
        owner = getattr(bot.decide, "__self__", bot.decide)
        return [owner if isinstance(owner, FunctionType) else type(owner)]
    return code_behind(bot.bot) if isinstance(bot, Noisy | Restricted) else [type(bot)]


def digest_behind(bot: Any) -> str | None:
    """Of the training that decides for a bot, if any does."""
    if isinstance(bot, Noisy | Restricted):
        return digest_behind(bot.bot)
    return bot.digest if isinstance(bot, Trained) else None


def needs_training(game: Game, name: str) -> bool:
    """Whether making this bot would train a player, or read one from a file."""
    kind, _, options = (part.strip() for part in name.partition(":"))
    is_guided = kind == "mcts" and "policy" in options
    return is_guided or SUFFIX in name.lower() or (kind == LEARNED and kind not in bots_of(game))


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


def player(game: Game, bot: object, trainer: Trainer = _from_the_library) -> Player:
    if isinstance(bot, Player):
        return bot
    if isinstance(bot, os.PathLike) or (isinstance(bot, str) and _is_a_file(bot)):
        return Player(os.path.basename(bot), _saved(game, bot))
    if isinstance(bot, str):
        return Player(bot.strip(), _named(game, bot, trainer))
    if isinstance(bot, Trained):
        _note_another_game(game, bot)
        return Player(bot.name, bot)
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


def players(game: Game, bots: object, trainer: Trainer = _from_the_library) -> list[Player]:
    """One for each seat, from one bot for all or a list of them."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        return [player(game, bots, trainer)] * game.seats
    given = list(bots)
    if len(given) != game.seats:
        raise ParameterError(
            f"{len(given)} bots for {game.seats} seats. Give one bot for all, or one a seat."
        )
    return [player(game, bot, trainer) for bot in given]


def _is_a_file(text: str) -> bool:
    return text.lower().endswith(SUFFIX) and "policy=" not in text.replace(" ", "")


def _saved(game: Game, path: str | os.PathLike[str]) -> Any:
    bot = import_module("playtest.bots.learned.player").Learned.load(path)
    _note_another_game(game, bot)
    return bot


def _note_another_game(game: Game, bot: Trained) -> None:
    kinds = game.rules_class.__mro__
    if bot.trained_on not in [vars(kind).get("name") or kind.__name__ for kind in kinds]:
        said = f"This player learned {bot.trained_on}, not {game.name}, and may play it at random."
        warnings.warn(said, Notice, stacklevel=2)


def _named(game: Game, text: str, trainer: Trainer) -> Bot:
    name, _, rest = (part.strip() for part in text.partition(":"))
    known = bots_of(game)
    if name not in known and name != LEARNED:
        hint = suggest(name, [*known, LEARNED])
        hint += f" The file of a saved player ends in {SUFFIX}." * ("." in name)
        raise ParameterError(f"There is no bot {brief(name)}.{hint}")
    options = {}
    for option in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            raise ParameterError(f'In {brief(text)}, write each option as "name=value".')
        options[key] = value
    try:
        declared = known[name].Options if name in known else LearnedOptions
        if "noise" in options and "noise" not in declared.declared():
            noise = NOISE.check(options.pop("noise"))
            return Noisy(_made(game, known.get(name), options, trainer), noise)
        return _made(game, known.get(name), options, trainer)
    except ParameterError as error:
        raise ParameterError(f"The bot {brief(name)}: {error}") from None


def _made(game: Game, kind: type[Bot] | None, options: dict[str, str], trainer: Trainer) -> Bot:
    if kind is None:
        wanted = LearnedOptions(**options)
        return cast(Bot, trainer(game, wanted).at_level(wanted.level))
    if kind is not BOTS["mcts"] or "policy" not in options:
        return kind(**options)
    policy = options.pop("policy")
    kind(**options)  # a mistake in them is refused before any training
    if policy != LEARNED and not _is_a_file(policy):
        raise ParameterError(f'policy is "learned" or a {SUFFIX} file, not {brief(policy)}.')
    guide = trainer(game, LearnedOptions()) if policy == LEARNED else _saved(game, policy)
    return cast(Bot, guide.searching(**options))
