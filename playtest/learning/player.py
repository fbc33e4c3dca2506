"""`pt.Learned`: the bot that `pt.train` gives."""

from __future__ import annotations

import json
import os
import threading
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..bots.trained import EXPERT, level_is_not_saved
from ..core import provided
from ..core.bot import Bot, Reason
from ..core.chance.chance import Luck
from ..core.errors import ParameterError, brief, suggest
from ..core.language import translatable
from ..core.move import Move
from ..core.rules import Rules
from ..core.saving import write_new
from ..encoding.encoder import Encoder, Encoding
from ..encoding.vocabulary import Vocabulary
from . import saved
from .choosing import LEVELS, SHARP, Chooser, softmax
from .history import History
from .network import Batch, Menu, Network
from .search import GuidedSearch

if TYPE_CHECKING:
    import pandas as pd

MOST_KEPT = 20_000  # moves, in the menus that a player keeps


@dataclass(frozen=True, eq=False)
class Policy:
    """All that decides a learned player's moves."""

    vocabulary: Vocabulary
    network: Network
    reach: float = SHARP


class Learned(Chooser):
    """A player that has learned a game by playing itself. `pt.train` makes one."""

    def __init__(
        self, policy: Policy, history: History, game: Any = None, level: str = "hard"
    ) -> None:
        super().__init__()
        if level not in LEVELS:
            levels = [*LEVELS, EXPERT]
            raise ParameterError(f"There is no level {brief(level)}.{suggest(level, levels)}")
        # The kit's own doors. They are not part of the public API.
        self.policy, self.history, self.game = policy, history, game
        self.level, self.reach = level, policy.reach
        self.has_warned = False
        self._by_thread = threading.local()
        self._menus: dict[tuple[Any, ...], Menu] = {}  # the same moves are often on offer again

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Learned:
        """A player from the file that `save` wrote."""
        vocabulary, network, reach, history = saved.read(path)
        return cls(Policy(vocabulary, network, reach), history)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a `.player` file. It replaces an earlier player only with `overwrite`."""
        if self.level != "hard":
            raise level_is_not_saved(self.level)
        write_new(saved.checked_path(path), json.dumps(self.as_data()).encode(), overwrite)

    def as_data(self) -> dict[str, Any]:
        """What its file holds. This is the kit's own door."""
        policy = self.policy
        return saved.as_data(policy.vocabulary, policy.network, policy.reach, self.history)

    @cached_property
    def digest(self) -> str:
        """Two players with the same digest and level play the same moves."""
        return saved.digest_of(self.policy.vocabulary, self.policy.network, self.policy.reach)

    @property
    def trained_on(self) -> str:
        """The name of the game that it learned."""
        return self.history.game

    def at_level(self, level: str) -> Any:
        """The same player as `"easy"`, `"medium"` or `"hard"`, or as `"expert"`, which searches."""
        if level == EXPERT:
            return self.searching()
        return self if level == self.level else Learned(self.policy, self.history, self.game, level)

    def searching(self, **options: object) -> Bot:
        """A bot that thinks ahead, guided by this player: for `iterations`, or for `seconds`."""
        return GuidedSearch(self.at_level("hard"), **options)

    def _within(self, seconds: float) -> Bot:
        return self.searching(seconds=seconds)

    # What it has to say

    def strategy(
        self,
        game: Any = None,
        games: int = 200,
        *,
        beside: Any = "best",
        minutes: float | None = None,
        seed: int = 0,
        workers: int | None = None,
        executor: Any = None,
    ) -> Any:
        """How it plays: the moves that it makes, what it looks for, and its ways to win.

        It plays so many games of `game`, by default the one that it learned. It is set `beside` the
        best of the game's own bots, or another bot, or some plays or matches, or `None`.
        """
        means = seed, workers, executor
        return provided.describer().strategy(self, game, games, beside, *means, minutes=minutes)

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

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        shares = softmax(self.assess(rules, observation, moves, luck)[0], self.level)
        why = translatable("How much its training favours the move here, from 0 to 1")
        return [Reason(move, chance, why) for move, chance in zip(moves, shares, strict=True)]

    def encoder(self, rules: Rules[Any]) -> Encoder:
        encoder: Encoder | None = getattr(self._by_thread, "encoder", None)
        if encoder is None or encoder.rules is not rules:
            encoder = self._by_thread.encoder = Encoder(self.policy.vocabulary, rules)
        return encoder

    def outputs(self, encoding: Encoding) -> tuple[list[float], list[float], float]:
        network, key = self.policy.network, (encoding.terms, *encoding.sizes, *encoding.kinds)
        menu = self._menus.get(key)
        if menu is None:
            if len(self._menus) * len(encoding.sizes) > MOST_KEPT:
                self._menus = {}
            menu = self._menus[key] = network.menu(Batch.of([encoding]))
        state = np.frombuffer(encoding.state)[None]
        relations = np.frombuffer(encoding.relations, np.int64).reshape(len(encoding.kinds), -1)
        outputs = network.forward(network.scaled(state, relations, menu))
        return outputs.logits.tolist(), outputs.values[0].tolist(), outputs.ending_weights.item()

    def __reduce__(self) -> tuple[Any, ...]:
        return Learned, (self.policy, self.history, self.game, self.level)
