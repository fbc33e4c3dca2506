"""Changes of rules: those that the match takes at once, and those that wait for a new match."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..api.game import Game
from ..core.errors import PlaytestError


def live_part(wanted: Game, on_table: Game) -> Game:
    """As much of the wanted rules as a match in progress can take."""
    differences = wanted.differences(on_table)
    live = {name: value for name, value in differences.items() if wanted.is_live(name)}
    if len(live) == len(differences):
        return wanted
    try:
        return on_table.variant(live)
    except PlaytestError:  # these only make sense with the changes that wait
        return on_table


def with_changes(
    game: Game, changes: Mapping[str, Any], source: Game, content: Mapping[str, Any]
) -> Game:
    """If one table changes, `content` has the others, or they would be made anew to suit it.
    `source` is where the changes come from, and knows their files."""
    rest = content if changes.keys() & content.keys() else {}
    return game.variant({**rest, **changes}).with_paths(source.materials.paths)


class Deferred:
    """Changes that only set-up can take. They stay when the match goes back to other rules."""

    def __init__(self, wanted: Game, on_table: Game) -> None:
        self.changes: Mapping[str, Any] = wanted.differences(on_table)
        self._wanted, self._on_table = wanted, on_table
        self.over = lru_cache(maxsize=1)(self._over)

    def _over(self, on_table: Game) -> Game:
        """The table's rules, with these changes."""
        if on_table is self._on_table:
            return self._wanted
        return with_changes(on_table, self.changes, self._wanted, on_table.materials.items)
