"""Who `best` and `learned` are, in each variant of one question."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence

from ..api.fingerprint import fingerprint_of
from ..api.game import Game
from ..api.players import LEARNED, Player, own_bots, player, players
from ..bots.trained import LearnedOptions
from ..core.errors import Notice, PlaytestError
from ..core.language import Term, tr, translatable
from ..core.rules import Rules
from ..core.watching import refuse_unhidden
from ..learning.history import to_adapt
from ..learning.player import Learned
from ..learning.training import StoppedEarly
from ..running.runner import Means
from . import cache
from .best import as_published, saved_best, stronger_bot
from .cache import NotAtHand, Order

SECOND_SEED = 2**32  # beyond any that a user can give
MOST_ADAPTATIONS = 5  # one after another, while each still improves the player
THOROUGH = 2  # times the usual training. After so much, a little more changes nothing.
CUT_SHORT = translatable("learned (cut short)")
NOT_ADAPTED = translatable("learned (not adapted)")


class Casting:
    """A player learns the first of `games` that is like the variant, and adapts from there.

    With several games it adapts in that first one too, which would otherwise have had the less
    training. `start` is a player that has already learned.
    """

    def __init__(
        self,
        games: Sequence[Game] = (),
        means: Means | None = None,
        start: Learned | None = None,
        seed_shift: int = 0,
    ) -> None:
        self._games, self._means = list(games), means or Means()
        self._start, self._shift, self._compares = start, seed_shift, len(games) > 1
        self._instead: Player | None = None  # once training has failed, or has been interrupted
        self._has_adapted = False

    @property
    def has_trained(self) -> bool:
        """Whether its answers rest on the luck of a training."""
        return self._has_adapted and self._instead is None

    def second(self) -> Casting:
        """Another training altogether, which starts from the other end."""
        return Casting(self._games[::-1], self._means, self._start, SECOND_SEED)

    def players(self, game: Game, bots: object) -> list[Player]:
        return players(game, bots, self)

    def saved(self, path: str | os.PathLike[str]) -> Learned:
        return Learned.load(path)

    def learned(self, game: Game, options: LearnedOptions) -> Learned:
        start = self._start
        if start is None and not (options.seed or options.decisions):
            start = saved_best(game)
        if start is None:
            order = Order(self._first_like(game), options.seed + self._shift, options.decisions)
            start = order.filled(self._means)
            if not self._shift:
                cache.warn_if_weak(start)
        return self._adapted(start, game, options.seed, options.decisions)

    def best(self, game: Game) -> Player:
        """For a game that names no written bot as its best."""
        if self._instead is not None:
            return self._instead
        refuse_unhidden(game.rules)
        start = saved_best(game)
        try:
            if start is None:
                published = as_published(self._first_like(game), game)
                start = Order(published, 0).filled(self._means)
                if bot := stronger_bot(start):
                    return player(game, bot)
                if self._shift:
                    start = Order(published, self._shift).filled(self._means)
            return Player(LEARNED, self._adapted(start, game))
        except NotAtHand:
            raise
        except (StoppedEarly, PlaytestError) as trouble:
            self._instead = _what_there_is(game, start, trouble)
            return self._instead

    def _first_like(self, game: Game) -> Game:
        if not any(are_alike(game, each) for each in self._games):
            self._games.append(game)
        return next(each for each in self._games if are_alike(game, each))

    def _adapted(self, start: Learned, game: Game, seed: int = 0, trained: int = 0) -> Learned:
        """`trained` is the length of the first training, if the user chose it."""
        self._has_adapted = True
        is_thorough = not trained and start.history.decisions >= THOROUGH * start.history.usual
        is_its_own = start.history.fingerprint == fingerprint_of(game)
        if is_its_own and (is_thorough or not self._compares):
            return start
        decisions = to_adapt(trained) if trained else start.history.to_adapt
        for _ in range(MOST_ADAPTATIONS):
            start = Order(game, seed + self._shift, decisions, start).filled(self._means)
            if not start.still_improving:
                break
        return start


def _what_there_is(game: Game, start: Learned | None, trouble: BaseException) -> Player:
    so_far = trouble.player if isinstance(trouble, StoppedEarly) else None
    if start is not None:
        found = Player(NOT_ADAPTED, start)
    elif so_far is not None and so_far.history.milestones:
        bot = stronger_bot(so_far)
        found = player(game, bot) if bot else Player(CUT_SHORT, so_far)
    else:
        found = own_bots(game)[0]
    said = tr(
        "{why} So {bot} plays, which may not be the best player.",
        why=str(trouble).splitlines()[0].rstrip(".") + ".",
        bot=Term(found.name),
    )
    warnings.warn(said, Notice, stacklevel=2)
    return found


def are_alike(one: Game, other: Game) -> bool:
    """With the same seats, and the same rules but for house rules."""
    kinds = [kind for kind in one.rules_class.__mro__ if kind not in Rules.__mro__]
    return one.seats == other.seats and issubclass(other.rules_class, kinds[-1])
