"""Play whole games with bots, and keep their numbers column by column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .bot import Bot
from .chance import Chance, Luck
from .errors import RulesError
from .log import Log
from .playout import Playout
from .result import Unfinished
from .rules import Rules


class Columns:
    """A table that grows by a few rows at a time. A column that some rows lack is 0 there."""

    def __init__(self) -> None:
        self.columns: dict[str, list[Any]] = {}
        self.rows = 0

    def put(self, name: str, values: Sequence[Any], seats: int) -> None:
        column = self.columns.setdefault(name, [])
        if len(column) > self.rows:
            raise RulesError(f'The game has two columns called "{name}". Rename yours.')
        if len(values) != seats:
            raise RulesError(f'"{name}" has {len(values)} values for {seats} seats.')
        if len(column) < self.rows:
            column.extend([0] * (self.rows - len(column)))
        column.extend(values)

    def finish(self) -> dict[str, list[Any]]:
        for column in self.columns.values():
            column.extend([0] * (self.rows - len(column)))
        return self.columns


class Recorder:
    def __init__(self, rules: Rules[Any], bots: list[Bot], seed: int) -> None:
        self.rules = rules
        self.bots = bots
        self.looks: list[bool] = [type(bot).looks for bot in bots]
        self.seed = seed
        self.games = Columns()
        self.curves = Columns()
        self.tallies: dict[tuple[str, str, str], int] = {}

    def play(self, index: int) -> None:
        chance, luck, log = Chance(self.seed, index), Luck(self.seed, index), Log(counting=True)
        log.tallies = self.tallies
        game = Playout(self.rules, self.rules.setup(chance), chance)
        used: list[dict[str, int]] = [{} for _ in range(game.seats)]
        order: list[int] = []
        while game.result is None:
            seat, round = game.seat, game.round
            move = game.ask(self.bots[seat], self.looks[seat], luck)
            if not used[seat]:
                order.append(seat)
            used[seat][move.kind] = used[seat].get(move.kind, 0) + 1
            game.play(move, log)
            if game.round != round and round > 0:
                self._add_round(index, round, game)
        self._add_round(index, game.round, game)
        self._add_game(index, game, order, used, log)

    def _add_round(self, index: int, round: int, game: Playout) -> None:
        seats, curves = game.seats, self.curves
        curves.put("game", [index] * seats, seats)
        curves.put("round", [round] * seats, seats)
        curves.put("seat", range(seats), seats)
        curves.put("score", self.rules.scores(game.state), seats)
        curves.put("standing", self.rules.standing(game.state), seats)
        for name, values in self.rules.tracks(game.state).items():
            curves.put(name, values, seats)
        curves.rows += seats

    def _add_game(
        self, index: int, game: Playout, order: list[int], used: list[dict[str, int]], log: Log
    ) -> None:
        seats, games, result = game.seats, self.games, game.result
        assert result is not None
        # A game can end before everyone has played; the others would have followed in turn.
        waiting = [(game.opener + place) % seats for place in range(seats)]
        order = order + [seat for seat in waiting if seat not in order]
        shares = [0.0] * seats if isinstance(result, Unfinished) else [float(x) for x in result]
        games.put("game", [index] * seats, seats)
        games.put("seat", range(seats), seats)
        games.put("order", [order.index(seat) for seat in range(seats)], seats)
        games.put("score", self.rules.scores(game.state), seats)
        games.put("win", shares, seats)
        games.put("rounds", [game.round] * seats, seats)
        games.put("finished", [not isinstance(result, Unfinished)] * seats, seats)
        for name, values in self.rules.facts(game.state, log).items():
            games.put(name, values, seats)
        for name in {key[0] for key in log.counts}:
            games.put(name, [log.counts.get((name, seat), 0) for seat in range(seats)], seats)
        for name in {key[0] for key in log.sources}:
            points = [log.sources.get((name, seat), 0.0) for seat in range(seats)]
            games.put(f"points_{name}", points, seats)
        for name in {kind for kinds in used for kind in kinds}:
            games.put(f"used_{name}", [kinds.get(name, 0) for kinds in used], seats)
        games.rows += seats
