"""Where the experiments are sent to the workers, each on deals that no other has used."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ...api.game import Game
from ...api.players import Player
from ...casting.cache import Order
from ...learning.player import Learned
from ...learning.training import practised
from ...running.job import Job
from ...running.runner import Means, Runner
from ...running.worker import Task
from .experiments.census import Census, Counting, total_of
from .experiments.dealing import Dealing
from .experiments.forks import DEALT, Forking, Test
from .experiments.reading import Ban, Reading
from .experiments.scouting import Scouting, Sightings
from .experiments.tallies import Tally
from .question import Question

SCOUTED = 24  # games
BLOCK = 1_000_000  # deals, set aside for each experiment
BATCH = 64  # games or forks, more or less, in a task


@dataclass(frozen=True)
class Lab:
    question: Question
    game: Game
    player: Player
    reading: Reading
    seed: int
    means: Means
    blocks: Iterator[int] = field(default_factory=lambda: count(BLOCK, BLOCK))

    @classmethod
    def scouted(cls, question: Question, player: Player, seed: int, means: Means) -> Lab:
        rows, seen = question.rows_in(question.game), Sightings()
        lab = cls(question, question.game, player, Reading(rows), seed, means)
        for more in lab._done([Scouting(rows, seed, each) for each in lab._batches(SCOUTED, 4)]):
            seen.add(more)
        return replace(lab, reading=seen.reading(rows, question.takings))

    @property
    def learns(self) -> bool:
        return isinstance(self.player.bot, Learned)

    @property
    def job(self) -> Job:
        return Job(self.game, [[self.player]], self.seed)

    def played_by(self, player: Player) -> Lab:
        return replace(self, player=player)

    def priced(self, row: str, price: float) -> Lab:
        game = self.question.priced(row, price)
        assert game is not None
        reading = replace(self.reading, rows=self.question.rows_in(game))
        return replace(self, game=game, reading=reading)

    def adapted(self) -> Lab:
        """With a player that has trained on in this variant, if it is one that learns."""
        if not isinstance(start := self.player.bot, Learned):
            return self
        order = Order(self.game, self.seed, start.history.to_adapt, start)
        return self.played_by(Player(self.player.name, order.filled(self._quiet())))

    def practised_without(self, row: str) -> Lab:
        ban = Ban(self.reading, frozenset([row]))
        bot = practised(self.player.bot, self.game, ban, self.seed, self._quiet())
        return self.played_by(Player(self.player.name, bot))

    def census(self, games: int) -> Census:
        batches = self._batches(games, BATCH // 4)
        return total_of(self._done([Counting(self.reading, self.seed, each) for each in batches]))

    def with_a_yardstick(self, games: int) -> tuple[Lab, Census]:
        """And a census by that yardstick."""
        census = self.census(games)
        if not (yardstick := census.yardstick()).usual:
            return self, census
        lab = replace(self, reading=replace(self.reading, yardstick=yardstick))
        return lab, lab.census(games)

    def measure(self, deals: Mapping[Test, int], census: Census) -> dict[Test, Tally]:
        """Each test in about so many deals. They share the free games."""
        tallies, tasks = {test: Tally() for test in deals}, list[Task]()
        forked = {test: many for test, many in deals.items() if test.how != DEALT}
        batches = self._batches(max(forked.values(), default=0), max(2, BATCH // (len(forked) + 3)))
        for batch in batches:
            due = [test for test, many in forked.items() if many > batch.start % BLOCK]
            tasks.append(Forking(self.reading, due, self.seed, batch))
        dealt = [test for test in deals if test.how == DEALT]
        for batch in self._batches(max((deals[test] for test in dealt), default=0), BATCH // 2):
            tasks.append(Dealing(self.reading, dealt, census.usual(), self.seed, batch))
        for found in self._done(tasks):
            for test, more in found.items():
                tallies[test].add(more)
        return tallies

    def _batches(self, deals: int, size: int) -> list[range]:
        first = next(self.blocks)
        return [range(first + at, first + min(at + size, deals)) for at in range(0, deals, size)]

    def _done(self, tasks: Sequence[Task]) -> list[Any]:
        with Runner(self.means) as runner:
            return list(runner.map(self.job, tasks, "The appraisal"))

    def _quiet(self) -> Means:
        return replace(self.means, progress=False, told=None)
