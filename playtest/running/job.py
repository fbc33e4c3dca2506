"""Everything that decides what game number `n` of a run is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..api.game import Game
from ..api.match import Match
from ..api.match.explanation import choice
from ..api.players import Player
from ..core.bot import Memories
from ..core.chance.chance import Chance
from ..core.chance.scripted import Scripted
from ..core.log import Log
from ..core.move import Move
from ..core.play.playout import Playout
from ..core.play.rounds import Rounds
from ..core.rules import Rules


@dataclass(frozen=True)
class Start:
    """A table in mid-game, in a form that can be sent to a worker."""

    state: object
    rounds: Rounds
    counters: tuple[int, list[int], list[int]]

    @classmethod
    def of(cls, table: Playout) -> Start:
        counters = table.played, table.decisions, table.made
        return cls(table.rules.copy(table.state), table.rounds, counters)

    def table(self, rules: Rules[Any]) -> Playout:
        """To be forked, and never played on."""
        table = Playout(rules, self.state, Chance())
        table.rounds, table.round = self.rounds, self.rounds.number
        table.played, table.decisions, table.made = self.counters
        return table


@dataclass(frozen=True)
class Job:
    game: Game
    lineups: Sequence[Sequence[Player]]  # game `n` is played by line-up `n`, round and round
    seed: int
    start: Start | None = None
    so_far: Match | None = None  # the match that led to `start`. Workers are not sent it.
    offers: bool = False  # also count how often each kind of move is on offer
    watched: tuple[str, ...] = ()  # also count the players who meet these moves, and choose them

    def lineup(self, index: int) -> Sequence[Player]:
        return self.lineups[index % len(self.lineups)]


class Rerun:
    """One game of a job, played again as a match. `move` is the one being played, if that fails.

    A game from a start goes on from the match so far. Its luck is not that match's own, so its
    chance outcomes are recorded as forced.
    """

    def __init__(self, job: Job, index: int) -> None:
        self._job, self._index, self._lineup = job, index, job.lineup(index)
        self.match = job.so_far.branch() if job.so_far else Match(job.game, job.seed, index=index)
        self.move: Move | None = None

    def finish(self) -> Match:
        job, timeline = self._job, self.match.timeline
        key, twin, chance = (job.seed, self._index), None, Scripted(job.seed, self._index)
        memories: Memories = {}
        if job.start is not None:
            rules = job.game.new_rules()
            twin = job.start.table(rules).fork(rules, chance)
        while (seat := self.match.player) is not None:
            chooser, chance.outcomes = self._lineup[seat], []
            self.move = choice(twin or timeline.now.table, key, chooser, memories)
            if twin is not None:
                twin.play(self.move, Log())
            timeline.play(self.move, chance.outcomes, chooser.name)
            self.move = None
        timeline.note_bots(chooser.name for chooser in self._lineup)
        return self.match
