"""Bots from what users write: a name such as `"greedy:style=fleet"`, a class or a function."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Protocol, cast

from ..bots import BOTS
from ..bots.handicaps import Noisy, Restricted
from ..bots.trained import SUFFIX, LearnedOptions, Trained
from ..bots.wrapping import FunctionBot, as_bot, is_a_bot
from ..core import provided
from ..core.bot import Bot
from ..core.errors import Notice, ParameterError, RulesError, brief, suggest
from ..core.move import Move
from ..core.params import Param, Params, plain_values
from .game import Game
from .glance import has_choices

NOISE = Param(0.0, range=(0, 1), name="noise")  # an option of every bot
SECONDS = Param(1.0, range=(0.001, 3600), name="seconds")  # for a hint
LEARNED, BEST, GREEDY = "learned", "best", "greedy"
MOST_BOTS = 6  # of a game's own, that a learned player is measured against


@dataclass(frozen=True)
class Player:
    name: str
    bot: Bot


BotLike = str | os.PathLike[str] | Player | Bot | type[Bot] | Callable[..., Move]


class Trainer(Protocol):
    """It finds the players that take training."""

    def learned(self, game: Game, options: LearnedOptions) -> Any: ...

    def best(self, game: Game) -> Player: ...

    def saved(self, path: str | os.PathLike[str]) -> Trained: ...


def code_behind(bot: Any) -> list[Any]:
    """The classes and functions that decide for a bot."""
    if isinstance(bot, FunctionBot):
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
    if kind == BEST:
        return written_best(game) is None
    is_guided = kind == "mcts" and "policy" in options
    return is_guided or SUFFIX in name.lower() or (kind == LEARNED and kind not in bots_of(game))


def own_bots_of(game: Game) -> dict[str, Any]:
    """What `bots()` gives, without a `best` that stands for another of them, or for a file."""
    own = dict(game.rules.bots())
    best = own.pop(BEST, None)
    if best is not None and not isinstance(best, str | os.PathLike) and best not in own.values():
        own[BEST] = best
    for name, written in own.items():
        if not is_a_bot(written):
            raise RulesError(f'bots() gives {brief(written)} for "{name}", which is not a bot.')
    return own


def bots_of(game: Game) -> dict[str, Any]:
    return {**BOTS, **own_bots_of(game)}


def named_best(game: Game) -> str | None:
    """The bot or the file that the game names as its best, if it names one."""
    best = game.rules.bots().get(BEST)
    if best is None or isinstance(best, str | os.PathLike):
        return None if best is None else os.fspath(best)
    return next(name for name, written in own_bots_of(game).items() if written == best)


def written_best(game: Game) -> str | None:
    """The name of the best player, where that takes no training to find or to make."""
    named = named_best(game)
    if named is None:
        return None if has_choices(game) else GREEDY
    if named.partition(":")[0] == BEST and BEST not in own_bots_of(game):
        raise RulesError('In bots(), "best" must name another bot, or the file of a player.')
    return named if named == BEST or not needs_training(game, named) else None


def options_of(written: Any) -> type[Params]:
    is_a_class = isinstance(written, type) and issubclass(written, Bot)
    return written.Options if is_a_class else Params


def bot_names(game: Game) -> list[str]:
    """Every bot of the game, and each of its ready styles."""
    names = []
    for name, written in bots_of(game).items():
        style = options_of(written).declared().get("style")
        styles = [each for each in style.choices if each != style.default] if style else []
        names += [name, *(f"{name}:style={each}" for each in styles)]
    return sorted(names, key=lambda name: (name == "random", name == "mcts"))


def player(game: Game, bot: object, trainer: Trainer | None = None) -> Player:
    if isinstance(bot, Player):
        return bot
    if isinstance(bot, os.PathLike) or (isinstance(bot, str) and is_a_file(bot)):
        return Player(os.path.basename(bot), _saved(game, bot))
    if isinstance(bot, str):
        return _named(game, bot.strip(), trainer)
    if isinstance(bot, Trained):
        note_another_game(game, bot)
        return Player(bot.name, bot)
    made = as_bot(bot)
    if isinstance(made, FunctionBot):
        return Player(getattr(bot, "__name__", type(bot).__name__), made)
    declared, options = made.options.declared(), plain_values(made.options).items()
    changed = ",".join(f"{k}={v}" for k, v in options if v != declared[k].default)
    return Player(type(made).__name__ + (f":{changed}" if changed else ""), made)


def players(game: Game, bots: object, trainer: Trainer | None = None) -> list[Player]:
    """One for each seat, from one bot for all or a list of them."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        return [player(game, bots, trainer)] * game.seats
    given = list(bots)
    if len(given) != game.seats:
        raise ParameterError(
            f"{len(given)} bots for {game.seats} seats. Give one bot for all, or one a seat."
        )
    return [player(game, bot, trainer) for bot in given]


def with_noise(chooser: Player, noise: float) -> Player:
    name = chooser.name
    return Player(f"{name}{',' if ':' in name else ':'}noise={noise:g}", Noisy(chooser.bot, noise))


def is_a_file(text: str) -> bool:
    return text.lower().endswith(SUFFIX) and "policy=" not in text.replace(" ", "")


def _saved(game: Game, path: str | os.PathLike[str]) -> Any:
    bot = provided.trainer().saved(path)
    note_another_game(game, bot)
    return bot


def note_another_game(game: Game, bot: Trained) -> None:
    kinds = game.rules_class.__mro__
    if bot.trained_on not in [vars(kind).get("name") or kind.__name__ for kind in kinds]:
        said = f"This player learned {bot.trained_on}, not {game.name}, and may play it at random."
        warnings.warn(said, Notice, stacklevel=2)


def _named(game: Game, text: str, trainer: Trainer | None) -> Player:
    name, _, rest = (part.strip() for part in text.partition(":"))
    known = bots_of(game)
    if name not in (*known, LEARNED, BEST):
        hint = suggest(name, [*known, LEARNED, BEST])
        raise ParameterError(f"There is no bot {brief(name)}.{hint}{_about_learned(name)}")
    options = {}
    for option in filter(str.strip, rest.split(",")):
        key, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            raise ParameterError(f'In {brief(text)}, write each option as "name=value".')
        options[key] = value
    try:
        noise = None
        if "noise" in options and "noise" not in options_of(known.get(name)).declared():
            noise = NOISE.check(options.pop("noise"))
        if name == BEST and name not in known:
            Params(**options)  # it has no others
            best = _best(game, trainer)
            return best if noise is None else with_noise(best, noise)
        made = _made(game, known.get(name), options, trainer)
        return Player(text, made if noise is None else Noisy(made, noise))
    except ParameterError as error:
        raise ParameterError(f"The bot {brief(name)}: {error}") from None


def _about_learned(name: str) -> str:
    """For a name that is no bot's, but looks as if a learned player were meant."""
    if name in LearnedOptions.declared()["level"].choices:
        return f' That is a level: write "{LEARNED}:level={name}".'
    if name.lower().endswith(SUFFIX):
        return ' A file takes no options. For a level, give pt.Learned.load(path).at_level("easy").'
    return f" The file of a saved player ends in {SUFFIX}." * ("." in name)


def _best(game: Game, trainer: Trainer | None) -> Player:
    """It goes by its own name, so that each conclusion says who played."""
    written = written_best(game)
    return player(game, written) if written else (trainer or provided.trainer()).best(game)


def _made(game: Game, written: Any, options: dict[str, str], trainer: Trainer | None) -> Bot:
    if written is None:
        wanted = LearnedOptions(**options)
        return cast(
            Bot, (trainer or provided.trainer()).learned(game, wanted).at_level(wanted.level)
        )
    if not (isinstance(written, type) and issubclass(written, Bot)):
        Params(**options)  # only a class has options
        return as_bot(written)
    if written is not BOTS["mcts"] or "policy" not in options:
        return written(**options)
    policy = options.pop("policy")
    written(**options)  # a mistake in them is refused before any training
    if policy != LEARNED and not is_a_file(policy):
        raise ParameterError(f'policy is "learned" or a {SUFFIX} file, not {brief(policy)}.')
    guide = _made(game, None, {}, trainer) if policy == LEARNED else _saved(game, policy)
    return cast(Bot, cast(Any, guide).searching(**options))


def own_bots(game: Game) -> list[Player]:
    """The game's own bots, in each of their styles. One that has none is measured by `greedy`."""
    own = own_bots_of(game)
    names = [name for name in bot_names(game) if name.partition(":")[0] in own] or [GREEDY]
    unlike: dict[object, Player] = {}
    for name in sorted(names, key=lambda name: ":" in name):
        each, written = player(game, name), own.get(name.partition(":")[0])
        unlike.setdefault((id(written), repr(vars(each.bot.options))), each)
    return list(unlike.values())[:MOST_BOTS]
