"""Games of a network against itself. They go step by step together, so that one product of
matrices serves them all."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from ..core.chance.chance import Chance, Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.play.playout import Playout
from .playing.endings import NEAR, endings_of
from .playing.network import Brain, Offers, chances_of, liking_of, offers_of, with_endings
from .playing.outcomes import lead_of
from .playing.senses import Senses
from .playing.sizes import END
from .whims import Habits, Whim


@dataclass(frozen=True)
class Fixtures:
    """Which games to play, and how."""

    seed: int
    games: range
    usual: int  # decisions in a game
    longest: int  # moves
    whims: float  # the share of games that have one
    habits: float  # and of those that have these instead
    wandering: bool = False  # with no luck to vary the games, whims must


@dataclass
class Sitting:
    """One game, and for each seat the numbers of its decisions among those of all the games."""

    table: Playout
    imagination: Luck
    decisions: list[list[int]]
    whim: Whim | None = None
    habits: Habits | None = None
    moves: list[Move] = field(default_factory=list)
    seen: Any = None
    pupil: int | None = None  # the one seat that learns in a drill, or that is denied moves


@dataclass
class Decisions:
    """In the order in which they were made."""

    rows: Any
    inputs: Any
    offers: Offers
    chosen: Any  # among the decision's moves
    chances: Any  # that the network gave the chosen move
    forced: Any  # by a whim
    forecasts: Any
    leads: Any


class SelfPlay:
    def __init__(self, senses: Senses, brain: Brain, fixtures: Fixtures) -> None:
        self.senses, self._rules, self._brain = senses, senses.rules, brain
        self._fixtures, self._luck = fixtures, Random(f"{fixtures.seed}/{fixtures.games.start}")
        self.sittings = [self._sitting(index) for index in fixtures.games]
        self.unnamed_moves = Counter[str]()
        self._chosen: list[int] = []
        self._forced: list[bool] = []
        self._leads: list[float] = []

    def play(self) -> Decisions | None:
        """`None` if no seat ever had a choice."""
        steps, going = [], self.sittings
        while going := [each for each in going if self._to_next_decision(each)]:
            steps.append(self._decide(going))
        if not steps:
            return None
        rows, inputs, chances, forecasts, *rest = map(np.concatenate, zip(*steps, strict=True))
        offers, chosen = Offers(*rest), np.array(self._chosen)
        chances, forced = chances[offers.starts + chosen], np.array(self._forced)
        leads = np.array(self._leads)
        return Decisions(rows, inputs, offers, chosen, chances, forced, forecasts, leads)

    def _sitting(self, index: int) -> Sitting:
        fixtures, luck = self._fixtures, self._luck
        chance = Chance(fixtures.seed, index)
        table = Playout(self._rules, self._rules.setup(chance), chance)
        sitting = Sitting(table, Luck(fixtures.seed, index), [[] for _ in range(table.seats)])
        if fixtures.habits and luck.random() < fixtures.habits:
            sitting.habits = Habits(by_kind=luck.random() < 0.5)
        elif luck.random() < fixtures.whims:
            sitting.whim = Whim.drawn(luck, table.seats, fixtures.usual, fixtures.wandering)
        return sitting

    def _to_next_decision(self, sitting: Sitting) -> bool:
        table = sitting.table
        while table.result is None and table.played < self._fixtures.longest:
            sitting.moves = table.legal()
            if len(sitting.moves) > 1:
                return True
            table.play(sitting.moves[0], SILENT)
        return False

    def _decide(self, going: list[Sitting]) -> tuple[Any, ...]:
        """One decision in each of these games."""
        senses, rules, brain = self.senses, self._rules, self._brain
        read, menus = [], []
        for each in going:
            seat = each.table.seat
            each.decisions[seat].append(len(self._leads))
            each.seen = rules.observe(each.table.state, seat)
            read.append(senses.read(each.seen, seat))
            self._leads.append(lead_of(rules, senses.last_standing, seat, each.table.state))
            menus.append(menu := senses.menus.of(each.moves, seat))
            if menu.unnamed:
                self.unnamed_moves.update(menu.unnamed)
        rows = senses.packed(read)
        inputs = brain.inputs(rows)
        offers, upper = offers_of(inputs, menus), brain.layers(inputs)[1]
        forecasts, weights = brain.forecast(upper), brain.weights(upper)
        liking, starts = liking_of(weights, offers)[0], offers.starts.tolist()
        for at in np.flatnonzero(forecasts[:, END] > NEAR).tolist():
            each = going[at]
            span = slice(starts[at], starts[at] + len(each.moves))
            liked = liking[span].tolist()
            offers.endings[span] = endings_of(rules, each.seen, each.moves, liked, each.imagination)
        chances = chances_of(with_endings(liking, weights, offers), offers)
        listed = chances.tolist()
        for each, first in zip(going, starts, strict=True):
            self._move(each, listed[first : first + len(each.moves)])
        return rows, inputs, chances, forecasts, *offers

    def _move(self, sitting: Sitting, chances: list[float]) -> None:
        moves, table, luck = sitting.moves, sitting.table, self._luck
        if sitting.habits is not None:
            chances = sitting.habits.applied_to(chances, moves, luck)
        at = drawn = _by_lot(chances, luck)
        if sitting.whim is not None and sitting.whim.seat == table.seat:
            at = sitting.whim.instead_of(drawn, moves, luck)
        self._chosen.append(at)
        self._forced.append(at != drawn)
        table.play(moves[at], SILENT)


def _by_lot(chances: list[float], luck: Random) -> int:
    left = luck.random()
    for at, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return at
    return len(chances) - 1
