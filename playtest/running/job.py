"""Everything that decides what game number `n` of a run is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..api.game import Game
from ..api.match import Match
from ..api.players import Player
from ..core.chance import Chance
from ..core.playout import Playout
from ..core.record_game import Recorder


@dataclass(frozen=True)
class Start:
    """A table in mid-game, in a form that can be sent to a worker."""

    state: object
    counters: tuple[int, int, int, list[int], list[int]]

    @classmethod
    def of(cls, table: Playout) -> Start:
        counters = table.opener, table.round, table.played, table.decisions, table.made
        return cls(table.rules.copy(table.state), counters)


@dataclass(frozen=True)
class Job:
    game: Game
    lineups: Sequence[Sequence[Player]]  # game `n` is played by line-up `n`, round and round
    seed: int
    start: Start | None = None
    offers: bool = False  # also count how often each kind of move is on offer

    def lineup(self, index: int) -> Sequence[Player]:
        return self.lineups[index % len(self.lineups)]

    def recorder(self) -> Recorder:
        rules, table = self.game.new_rules(), None
        if self.start is not None:
            table = Playout(rules, self.start.state, Chance())
            table.opener, table.round, table.played, table.decisions, table.made = (
                self.start.counters
            )
        bots = [[player.bot for player in lineup] for lineup in self.lineups]
        return Recorder(rules, bots, self.seed, table, self.offers)

    def match(self, index: int) -> Match:
        """That game, before its first move."""
        position = None if self.start is None else self.game.rules.position(self.start.state)
        return Match(self.game, self.seed, index=index, position=position)
