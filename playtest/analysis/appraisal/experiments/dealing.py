"""Rows that are dealt. Each draw is an experiment already, with odds that are known.

For a row with odds p, the draw adds (came − p) × (result − usual) to a total, and p × (1 − p) to
its weight. Their ratio is what the row does for its seat, beside what else could have come.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ....core.chance.chance import Luck
from ....running.worker import Context
from .draws import Draw, Watched
from .forks import Test
from .reading import Reading
from .tallies import LEAD, ROUND, WIN, Tally


@dataclass(frozen=True)
class Dealing:
    reading: Reading
    tests: Sequence[Test]
    usual: Sequence[tuple[float, float]]  # for each seat, its win and its lead
    seed: int
    deals: range

    def run(self, context: Context) -> dict[Test, Tally]:
        tallies = {test.rows[0]: Tally() for test in self.tests}
        for deal in self.deals:
            self._note(context, deal, tallies)
        return {test: tallies[test.rows[0]] for test in self.tests}

    def _note(self, context: Context, deal: int, tallies: dict[str, Tally]) -> None:
        draws, surprises = self._play(context, deal)
        sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        rounds: dict[str, dict[int, int]] = defaultdict(dict)
        for draw, seat, round in draws:
            win, lead = surprises[seat]
            for row, odds in draw.odds.items():
                luck, mine = (row == draw.row) - odds, sums[row]
                mine[0] += luck * win
                mine[1] += luck * lead
                mine[2] += odds * (1 - odds)
            if draw.row in tallies:
                rounds[draw.row].setdefault(seat, round)
                tallies[draw.row].note_example(win, deal, seat)
        for row, tally in tallies.items():
            wins, leads, weight = sums[row]
            if weight:
                tally.measures[WIN].note(wins, weight)
                tally.measures[LEAD].note(leads, weight)
            tally.note_cases([{ROUND: round} for round in rounds[row].values()])

    def _play(
        self, context: Context, deal: int
    ) -> tuple[list[tuple[Draw, int, int]], list[tuple[float, float]]]:
        """Each draw with its seat and round, and how much better than usual each seat did."""
        reading, bot, luck = self.reading, context.bots[0], Luck(self.seed, deal)
        game, draws = Watched(context.rules, reading.rows, self.seed, deal), []
        table, mover = game.table, game.table.seat
        while True:
            for draw in game.draws:
                seat = draw.seat if reading.to_hands else mover
                if seat is not None:
                    draws.append((draw, seat, table.round))
            if table.result is not None or table.played >= reading.longest:
                break
            mover, move = table.seat, table.ask(bot, type(bot).looks, luck)
            game.play(move, looks=reading.to_hands and move.kind in reading.drawings)
        outcomes = [reading.yardstick.of(table, seat) for seat in range(table.seats)]
        return draws, [
            (w - u[0], lead - u[1]) for (w, lead), u in zip(outcomes, self.usual, strict=True)
        ]
