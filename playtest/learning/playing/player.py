"""`pt.Learned`: the bot that `pt.train` gives."""

from __future__ import annotations

import json
import os
import threading
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ...bots.trained import Trained
from ...core import provided
from ...core.bot import Bot, Reason
from ...core.chance.chance import Luck
from ...core.errors import ParameterError, brief, suggest
from ...core.language import translatable
from ...core.move import Move
from ...core.rules import Rules
from ...core.saving import write_new
from . import saved
from .choosing import LEVELS, chances, drawn, name_at
from .endings import NEAR, endings_of
from .history import History
from .network import Brain
from .quick import QuickBrain
from .senses import Senses
from .vocabulary import Vocabulary

if TYPE_CHECKING:
    import pandas as pd

SHARP, MIXING = 0.2, 3.5  # reaches


@dataclass(frozen=True, eq=False)
class Mind:
    """All that decides a learned player's moves."""

    vocabulary: Vocabulary
    brain: Brain
    reach: float = SHARP


class Learned(Trained):
    """A player that has learned a game by playing itself. `pt.train` makes one."""

    def __init__(self, mind: Mind, history: History, game: Any = None, level: str = "hard") -> None:
        super().__init__()
        if level not in LEVELS:
            raise ParameterError(f"There is no level {brief(level)}.{suggest(level, LEVELS)}")
        # The kit's own doors. They are not part of the public API.
        self.mind, self.history, self.game, self.level = mind, history, game, level
        self.has_warned = False
        self._by_thread = threading.local()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Learned:
        """A player from the file that `save` wrote."""
        vocabulary, brain, reach, history = saved.read(path)
        return cls(Mind(vocabulary, brain, reach), history)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a `.player` file. It replaces an earlier player only with `overwrite`."""
        write_new(saved.checked_path(path), json.dumps(self.as_data()).encode(), overwrite)

    def as_data(self) -> dict[str, Any]:
        """What its file holds. This is the kit's own door."""
        mind = self.mind
        return saved.as_data(mind.vocabulary, mind.brain, mind.reach, self.history)

    @cached_property
    def digest(self) -> str:
        """Two players with the same digest and level play the same moves."""
        return saved.digest_of(self.mind.vocabulary, self.mind.brain, self.mind.reach)

    @property
    def name(self) -> str:
        """As it appears in results."""
        return name_at(self.level)

    @property
    def trained_on(self) -> str:
        """The name of the game that it learned."""
        return self.history.game

    def at_level(self, level: str) -> Learned:
        """The same player as `"easy"`, `"medium"` or `"hard"`, which is its full strength."""
        return self if level == self.level else Learned(self.mind, self.history, self.game, level)

    def searching(self, **options: object) -> Bot:
        """`mcts`, with this player to play its rollouts and to judge where they end."""
        from .search import GuidedSearch

        return GuidedSearch(self, **options)

    # What it has to say

    def strategy(
        self,
        game: Any = None,
        games: int = 200,
        *,
        seed: int = 0,
        workers: int | None = None,
        executor: Any = None,
    ) -> Any:
        """What it takes when offered, at which stage, and what it never takes.

        It plays so many games of `game`, by default the one that it learned.
        """
        return provided.describer().strategy(self, game, games, seed, workers, executor)

    def plot(self) -> Any:
        """Its learning curve."""
        return provided.describer().curve_of(self)

    @property
    def table(self) -> pd.DataFrame:
        """How it did against each of the game's bots, on seeds that it had not met."""
        return provided.describer().table_of(self)

    @property
    def still_improving(self) -> bool:
        """Whether it clearly beats what it was some way before the end of its training."""
        return self.history.gain is not None and self.history.gain.clearly_ahead

    def __str__(self) -> str:
        return " ".join(provided.describer().sentences_of(self))

    def __repr__(self) -> str:
        return f"<Learned player of {self.trained_on}. {self}>"

    def _repr_html_(self) -> str:
        return provided.describer().html_of(self)

    # Playing

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        liking = self._liking(rules, observation, moves, luck)
        return moves[drawn(liking, self.mind.reach, self.level, luck)]

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        shares = chances(self._liking(rules, observation, moves, luck), self.level)
        why = translatable("How much its training favours the move here, from 0 to 1")
        return [Reason(move, chance, why) for move, chance in zip(moves, shares, strict=True)]

    def senses(self, rules: Rules[Any]) -> Senses:
        """They keep notes as they read, so each thread has its own."""
        senses: Senses | None = getattr(self._by_thread, "senses", None)
        if senses is None or senses.rules is not rules:
            senses = self._by_thread.senses = Senses(self.mind.vocabulary, rules)
        return senses

    def _liking(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[float]:
        senses, seat = self.senses(rules), rules.player(observation)
        row, menu = senses.row(observation, seat), senses.menus.of(moves, seat)
        liking, nearness, weight = self._quick.liking(row, menu)
        if nearness > NEAR:
            endings = endings_of(rules, observation, moves, liking, luck)
            return [each + weight * ending for each, ending in zip(liking, endings, strict=True)]
        return liking

    @cached_property
    def _quick(self) -> QuickBrain:
        return QuickBrain(self.mind.brain)

    def __reduce__(self) -> tuple[Any, ...]:
        return Learned, (self.mind, self.history, self.game, self.level)
