"""Play whole games with bots, and keep their numbers column by column."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from ..bot import Bot
from ..chance.chance import Luck
from ..errors import RulesError
from ..log import Log
from ..move import Move, fits
from ..result import Ending, Unfinished
from ..rules import Rules, has_teams, writes
from .playout import Playout, Seated
from .rounds import RoundGuess
from .turn_order import TurnOrder

# Among a run's tallies, what the kit counts for itself. Watched moves are counted by the player.
KITS_TABLE: Final = "_playtest"
DOUBTFUL_ROUNDS: Final = "doubtful rounds"
MET: Final = "met"
CHOSEN: Final = "chosen"
ENDING: Final = "ending_"  # and its name: a column that is 1 in the games that ended so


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


class Seat:
    """What one seat did in one game."""

    def __init__(self) -> None:
        self.used: dict[str, int] = {}
        self.choices = 0  # decisions with more than one legal move
        self.options = 0  # legal moves, over all decisions
        # By kind, in decisions that offered several kinds.
        self.offered: dict[str, int] = {}
        self.preferred: dict[str, int] = {}
        self.met: dict[str, bool] = {}  # watched moves on offer, and whether it ever chose them

    def note_watched(self, watched: tuple[str, ...], moves: list[Move], chosen: Move) -> None:
        for wanted in watched:
            if not self.met.get(wanted, False):
                fitting = [move for move in moves if fits(move, wanted)]
                if 0 < len(fitting) < len(moves):
                    self.met[wanted] = chosen in fitting

    def note_offer(self, moves: list[Move], chosen: Move) -> None:
        kinds = {move.kind for move in moves}
        if len(kinds) > 1:
            self.preferred[chosen.kind] = self.preferred.get(chosen.kind, 0) + 1
            for kind in kinds:
                self.offered[kind] = self.offered.get(kind, 0) + 1


class Recorder:
    """Game `n` is played by line-up `n`, round and round."""

    def __init__(
        self,
        rules: Rules[Any],
        lineups: list[list[Bot]],
        offers: bool = False,
        watched: tuple[str, ...] = (),
    ) -> None:
        self.rules = rules
        self.lineups = lineups
        self.offers = offers
        self.watched = watched
        self.turn_order = TurnOrder(rules)
        self.stands = writes(rules, "standing")  # or else it is the scores
        self.games = Columns()
        self.curves = Columns()
        self.tallies: dict[tuple[str, str, str], int] = {}
        # Of the game in hand.
        self._index = self._round = 0
        self._seats: list[Seat] = []
        self._turns: RoundGuess | None = None

    def record(self, index: int, game: Playout, luck: Luck) -> None:
        log = Log(counting=True)
        log.tallies = self.tallies
        order, guessed = self.turn_order.of(game), game.rounds.declared is None
        turns = RoundGuess(game.seats) if guessed and game.seats > 1 else None
        seats = [Seat() for _ in range(game.seats)]
        self._index, self._round, self._seats, self._turns = index, game.round, seats, turns
        game.play_out(Seated(self.lineups[index % len(self.lineups)], luck), self._note, log=log)
        self._add_round(index, game.round, game)
        self._add_game(index, game, order, seats, log)
        if turns is not None and turns.is_doubtful():
            log.tally(KITS_TABLE, "", DOUBTFUL_ROUNDS)
        for seat in seats if self.watched else []:
            for wanted, chosen in seat.met.items():
                log.tally(KITS_TABLE, wanted, MET)
                log.tally(KITS_TABLE, wanted, CHOSEN, int(chosen))

    def _note(self, game: Playout, moves: list[Move], move: Move) -> None:
        self._end_round(game)
        seat = self._seats[game.seat]
        if self._turns is not None:
            self._turns.note(game.seat, game.round)
        seat.used[move.kind] = seat.used.get(move.kind, 0) + 1
        seat.options += len(moves)
        if len(moves) > 1:
            seat.choices += 1
            if self.offers:
                seat.note_offer(moves, move)
            if self.watched:
                seat.note_watched(self.watched, moves, move)

    def _end_round(self, game: Playout) -> None:
        """If the last move ended one. Set-up is no round."""
        if game.round != self._round:
            if self._round > 0:
                self._add_round(self._index, self._round, game)
            self._round = game.round

    def _add_round(self, index: int, round: int, game: Playout) -> None:
        seats, curves = game.seats, self.curves
        curves.put("game", [index] * seats, seats)
        curves.put("round", [round] * seats, seats)
        curves.put("seat", range(seats), seats)
        scores = self.rules.scores(game.state)
        curves.put("score", scores, seats)
        curves.put("standing", self.rules.standing(game.state) if self.stands else scores, seats)
        for name, values in self.rules.tracks(game.state).items():
            curves.put(name, values, seats)
        curves.rows += seats

    def _add_game(
        self, index: int, game: Playout, order: list[int], played: list[Seat], log: Log
    ) -> None:
        seats, games, result = game.seats, self.games, game.result
        assert result is not None
        shares = [0.0] * seats if isinstance(result, Unfinished) else [float(x) for x in result]
        games.put("game", [index] * seats, seats)
        games.put("seat", range(seats), seats)
        games.put("order", [order.index(seat) for seat in range(seats)], seats)
        games.put("score", self.rules.scores(game.state), seats)
        games.put("win", shares, seats)
        games.put("rounds", [game.round] * seats, seats)
        games.put("finished", [not isinstance(result, Unfinished)] * seats, seats)
        if isinstance(result, Ending):
            games.put(ENDING + result.name, [1] * seats, seats)
        facts = dict(self.rules.facts(game.state, log))
        if has_teams(self.rules):
            facts["team"] = [str(team) for team in self.rules.teams(game.state)]
        for name, values in facts.items():
            games.put(name, values, seats)
        for name in {key[0] for key in log.counts}:
            games.put(name, [log.counts.get((name, seat), 0) for seat in range(seats)], seats)
        for name in {key[0] for key in log.sources}:
            points = [log.sources.get((name, seat), 0.0) for seat in range(seats)]
            games.put(f"points_{name}", points, seats)
        games.put("decisions", [sum(seat.used.values()) for seat in played], seats)
        games.put("choices", [seat.choices for seat in played], seats)
        games.put("options", [seat.options for seat in played], seats)
        self._add_kinds("used", [seat.used for seat in played])
        self._add_kinds("offered", [seat.offered for seat in played])
        self._add_kinds("preferred", [seat.preferred for seat in played])
        games.rows += seats

    def _add_kinds(self, what: str, counts: list[dict[str, int]]) -> None:
        for name in {kind for kinds in counts for kind in kinds}:
            self.games.put(f"{what}_{name}", [kinds.get(name, 0) for kinds in counts], len(counts))
