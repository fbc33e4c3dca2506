"""One game in progress: a state, its chance and its round. Matches and simulations both use it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, cast

from mypy_extensions import mypyc_attr

from ..bot import Bot, only_reads, seated
from ..chance.chance import Chance, Luck
from ..errors import RulesError, brief
from ..log import SILENT, Log
from ..move import Move
from ..result import UNFINISHED, Result
from ..rules import Rules, result_of
from .rounds import Rounds

# A guard for games with no round limit of their own. One that reaches it is unfinished.
MOVE_LIMIT: Final = 50_000
TRIAL_MOVES: Final = 1500  # in a game that is played only to learn something of the rules
# Bots weigh each move that is on offer, and a learner keeps those of many decisions.
MOST_ON_OFFER: Final = 25_000


# It is told of each move before that is played, with the legal moves. By giving true it stops play.
Observer = Callable[["Playout", list[Move], Move], object]


def dealt(rules: Rules[Any], seed: int = 0, index: int = 0) -> Playout:
    """Game number `index` of a seed, before its first move."""
    chance = Chance(seed, index)
    return Playout(rules, rules.setup(chance), chance)


@mypyc_attr(allow_interpreted_subclasses=True)
class Players:
    """Who chooses the moves of one game. This one picks them by lot."""

    def __init__(self, luck: Luck) -> None:
        self.luck = luck

    def choose(self, table: Playout, moves: list[Move]) -> Move:
        return self.luck.pick(moves)


@mypyc_attr(allow_interpreted_subclasses=True)
class Seated(Players):
    """A bot for each seat."""

    def __init__(self, bots: Sequence[Bot], luck: Luck) -> None:
        super().__init__(luck)
        self._bots = list(bots)
        self._looks: list[bool] = [type(bot).looks for bot in bots]
        self._only_read = [only_reads(bot) for bot in bots]

    def choose(self, table: Playout, moves: list[Move]) -> Move:
        seat = table.seat
        bot = self._bots[seat]
        if len(moves) == 1 or not self._only_read[seat]:
            return table.ask_among(moves, bot, self._looks[seat], self.luck)
        observation = table.rules._glance(table.state, seat)
        table.prepare(self.luck)
        return _among(moves, bot.choose(table.rules, observation, moves, self.luck), bot)


class Playout:
    def __init__(self, rules: Rules[Any], state: Any, chance: Chance) -> None:
        self.rules = rules
        self.state = state
        self.chance = chance
        self.seats = len(rules.scores(state))
        self.result: Result = result_of(rules, state)
        self.seat = rules.player(state)
        self.rounds = Rounds(self.seats, self.seat, rules.round(state))
        self.round = self.rounds.number
        self.played = 0
        self.decisions = [0] * self.seats  # each seat's, this round
        self.made = [0] * self.seats  # and in the whole game

    def fork(self, rules: Rules[Any], chance: Chance) -> Playout:
        """An independent copy at the same point."""
        other = Playout(rules, self.rules.copy(self.state), chance)
        chance._go_on_from(self.chance)
        other.result = self.result
        other.rounds = self.rounds.copy()
        other.round = self.round
        other.played = self.played
        other.decisions = list(self.decisions)
        other.made = list(self.made)
        return other

    def legal(self) -> list[Move]:
        if self.result is not None:
            return []
        moves = self.rules.moves(self.state)
        first: object = cast(Any, moves)[0] if moves else None
        if first is not None and not isinstance(first, Move):
            raise RulesError(f'moves() must give pt.Move("kind", …) objects, not {brief(first)}.')
        if not moves:
            raise RulesError(f"Seat {self.seat} has no legal move, yet the game is not over.")
        if len(moves) > MOST_ON_OFFER:
            raise RulesError(
                f"Seat {self.seat} has {len(moves):,} legal moves, and the limit is "
                f"{MOST_ON_OFFER:,}. Split the decision into steps, such as a piece and then "
                "its place."
            )
        return moves

    def ask(self, bot: Bot, looks: bool, luck: Luck) -> Move:
        """A bot's move for the seat to decide. It is not asked when there is only one."""
        return self.ask_among(self.legal(), bot, looks, luck)

    def ask_among(self, moves: list[Move], bot: Bot, looks: bool, luck: Luck) -> Move:
        if len(moves) == 1:
            return moves[0]
        observation = self.rules.observe(self.state, self.seat) if looks else None
        self.prepare(luck)
        bot = seated(bot, self.seat, luck._memories)
        return _among(moves, bot.choose(self.rules, observation, moves.copy(), luck), bot)

    def prepare(self, luck: Luck) -> None:
        luck._decide(self.seat, self.round, self.decisions[self.seat], self.made[self.seat])

    def play_out(
        self,
        players: Players,
        observer: Observer | None = None,
        most: int = MOVE_LIMIT,
        log: Log = SILENT,
    ) -> None:
        """The one loop: to the game's end, or until it has had `most` moves."""
        while self.result is None and self.played < most:
            moves = self.legal()
            move = players.choose(self, moves)
            if observer is not None and observer(self, moves, move):
                return
            self.play(move, log)

    def play(self, move: Move, log: Log) -> None:
        rules, state, seat = self.rules, self.state, self.seat
        self.chance._begin(seat, self.round)
        rules.apply(state, move, self.chance, log)
        self.played += 1
        self.decisions[seat] += 1
        self.made[seat] += 1
        self.result = result_of(rules, state)
        if self.result is not None:
            return
        if self.played >= MOVE_LIMIT:
            self.result = UNFINISHED
            return
        self.seat = rules.player(state)
        rounds, declared = self.rounds, rules.round(state)
        goes_round = declared is None and (self.seat != seat or self.seats == 1)
        if declared != rounds.declared or goes_round:
            rounds.follow(seat, self.seat, declared)
            if rounds.number != self.round:
                self.round, self.decisions = rounds.number, [0] * self.seats


def _among(moves: list[Move], chosen: object, bot: Bot) -> Move:
    for move in moves:
        if move is chosen:
            return move
    for move in moves:
        if move == chosen:
            return move
    raise RulesError(f"The bot {type(bot).__name__} chose {brief(chosen)}, which is not legal.")
