"""Who plays each variant of one question. `learned` adapts to them all with equal effort."""

from __future__ import annotations

from collections.abc import Sequence

from ..api.game import Game
from ..api.players import Player, players
from ..bots.learned.player import Learned
from ..bots.trained import LearnedOptions
from ..core.rules import Rules
from .dispatch import Means
from .library import Order, budget, to_adapt, warn_if_weak

SECOND_SEED = 2**32  # beyond any that a user can give


class Casting:
    """The player learns the first of `games` that is like the variant, and goes on from there.
    So it also goes on in that very game, which would otherwise have had the less training."""

    def __init__(self, games: Sequence[Game], means: Means, seed_shift: int = 0) -> None:
        self._games, self._means, self._shift = list(games), means, seed_shift
        self.has_trained = False

    def second(self) -> Casting:
        """Another training altogether, which starts from the other end."""
        return Casting(self._games[::-1], self._means, SECOND_SEED)

    def players(self, game: Game, bots: object) -> list[Player]:
        return players(game, bots, self.adapted)

    def adapted(self, game: Game, options: LearnedOptions) -> Learned:
        self.has_trained = True
        if not any(are_alike(game, each) for each in self._games):
            self._games.append(game)
        first = next(each for each in self._games if are_alike(game, each))
        order = Order(first, options.seed + self._shift, options.decisions or budget())
        start = order.filled(self._means)
        if not self._shift:
            warn_if_weak(start)
        return adapting(order, start, game).filled(self._means)


def adapting(order: Order, start: Learned, game: Game) -> Order:
    return Order(game, order.seed, to_adapt(order.decisions), start)


def are_alike(one: Game, other: Game) -> bool:
    """With the same seats, and the same rules but for house rules."""
    kinds = [kind for kind in one.rules_class.__mro__ if kind not in Rules.__mro__]
    return one.seats == other.seats and issubclass(other.rules_class, kinds[-1])
