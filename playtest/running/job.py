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
from ..core.chance.chance import Chance, Luck
from ..core.chance.scripted import Scripted
from ..core.log import Log
from ..core.move import Move
from ..core.play.playout import Playout, dealt
from ..core.play.rounds import Rounds
from ..core.rules import Rules
from ..core.state.number_keys import with_keys_listed
from ..core.watching import observation_of


@dataclass(frozen=True)
class Start:
    """A table in mid-game as one viewer knows it, in a form that can be sent to a worker."""

    observation: object
    viewer: int | None
    rounds: Rounds
    counters: tuple[int, list[int], list[int]]

    @classmethod
    def of(cls, table: Playout, viewer: int | None) -> Start:
        seen = observation_of(table.rules, table.rules.copy(table.state), viewer)
        return cls(seen, viewer, table.rounds, (table.played, table.decisions, table.made))

    def table(self, rules: Rules[Any], chance: Chance, luck: Luck) -> Playout:
        """With what the viewer does not know dealt by `luck`."""
        seen = self.observation
        state = rules.copy(seen) if self.viewer is None else rules.determinize(seen, luck)
        table = Playout(rules, state, chance)
        table.rounds, table.round = self.rounds.copy(), self.rounds.number
        played, decisions, made = self.counters
        table.played, table.decisions, table.made = played, list(decisions), list(made)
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

    def dealt(self, rules: Rules[Any], index: int, chance: Chance | None = None) -> Playout:
        """Game number `index`, before the first move that its bots make."""
        if self.start is None:
            return dealt(rules, self.seed, index)
        return self.start.table(
            rules, chance or Chance(self.seed, index), Luck(-1 - self.seed, index)
        )


class Rerun:
    """One game of a job, played again as a match. `move` is the one being played, if that fails.

    A game from a start goes on from the match so far, or from a position if it had other cards
    than that match. Its luck is not the match's own, so its chance outcomes are recorded as forced.
    """

    def __init__(self, job: Job, index: int) -> None:
        self._key, self._lineup = (job.seed, index), job.lineup(index)
        self._chance = Scripted(*self._key)
        self._twin: Playout | None = None
        self.move: Move | None = None
        if job.so_far is None:
            self.match = Match(job.game, job.seed, index=index)
        else:
            self._twin = job.dealt(job.game.new_rules(), index, self._chance)
            position = with_keys_listed(self._twin.rules.position(self._twin.state))
            is_as_dealt = position == job.so_far.position()
            self.match = job.so_far.branch() if is_as_dealt else Match(job.game, position=position)

    def finish(self) -> Match:
        timeline, key, twin, chance = self.match.timeline, self._key, self._twin, self._chance
        memories: Memories = {}
        while (seat := self.match.player) is not None:
            chooser, chance.outcomes = self._lineup[seat], []
            self.move = choice(twin or timeline.now.table, key, chooser, memories)
            if twin is not None:
                twin.play(self.move, Log())
            timeline.play(self.move, chance.outcomes, chooser.name)
            self.move = None
        timeline.note_bots(chooser.name for chooser in self._lineup)
        return self.match
