"""Which player is a game's best: the one that it names, or the strongest that can be found."""

from __future__ import annotations

import os
from functools import lru_cache

from ..api.game import Game
from ..api.glance import has_choices
from ..api.players import GREEDY, is_a_file, named_best
from ..content.declared import beside
from ..core.errors import PlaytestError
from ..learning.player import Learned


def saved_best(game: Game) -> Learned | None:
    """The player whose file the game names as its best, if it does."""
    name = named_best(game)
    if name is None or not is_a_file(name):
        return None
    path = beside([kind for kind in game.rules_class.__mro__ if "bots" in vars(kind)], name)
    return _loaded(path, os.path.isfile(path) and os.path.getmtime(path))


@lru_cache(maxsize=8)
def _loaded(path: str, changed: float) -> Learned:
    return Learned.load(path)


def as_published(first: Game, variant: Game) -> Game:
    """The game in which the best player is sought, once for all its variants. It has the default
    of each parameter that leaves the seats as they are, and its cells as they were loaded."""
    kind = first.rules_class
    seating = {}
    for name, value in first.changed_params().items():
        try:
            if first.variant({name: first.params.declared()[name].default}).seats != first.seats:
                seating[name] = value
        except PlaytestError:  # the content does not suit the default
            seating[name] = value
    try:
        published = Game(kind, kind.Params(), first.materials.as_loaded()).variant(seating)
    except PlaytestError:
        return variant
    return published if published.seats == first.seats and has_choices(published) else variant


def stronger_bot(learned: Learned) -> str | None:
    """The best of the game's own bots, if the learned player is behind it by more than luck."""
    history = learned.history
    if not history.milestones:
        return GREEDY  # it met no choice
    last = next(each.showing for each in reversed(history.milestones) if each.kept)
    showing = next((each for each in history.exams if each.rival == last.rival), last)
    return showing.rival if showing.edge + showing.error < 0 else None
