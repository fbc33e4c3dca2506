"""Any bot, made to play otherwise than it would."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.bot import Bot, Reason, for_a_seat
from ..core.chance.chance import Luck, Moment, moment_of
from ..core.errors import ParameterError, brief, suggest
from ..core.move import Move, fits
from ..core.rules import Rules
from .lookahead import Lookahead


class Noisy(Bot):
    """Makes a share of its decisions at random."""

    def __init__(self, bot: Bot | None = None, noise: float = 0.0) -> None:
        super().__init__()
        self.bot: Any = bot
        self.noise = noise

    def _for_a_seat(self) -> Bot:
        return Noisy(for_a_seat(self.bot), self.noise)

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if luck.random() < self.noise:
            return luck.pick(moves)
        return self.bot.choose(rules, observation, moves, luck)

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        return self.bot.reasons(rules, observation, moves, luck)


@dataclass(frozen=True)
class Forbidden:
    """The moves that are left to a seat which may not make these, unless it must."""

    moves: tuple[str, ...]

    def __call__(self, table: object, legal: list[Move]) -> list[Move]:
        left = [move for move in legal if not any(fits(move, each) for each in self.moves)]
        return left or legal


class Restricted(Bot):
    """Begins with given moves, and plays a forbidden move only when no other is legal.

    It plays the moves of `first_chance` in order, each as soon as it is legal; and those of
    `each_round` likewise, once in every round.
    """

    def __init__(
        self,
        bot: Bot | None = None,
        forbid: Sequence[str] = (),
        opening: Sequence[str] = (),
        first_chance: Sequence[str] = (),
        each_round: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.bot: Any = bot
        self.forbid, self.opening = tuple(forbid), tuple(opening)
        self.first_chance, self.each_round = tuple(first_chance), tuple(each_round)
        self._forced: list[int] = []  # the rounds in which it has been made to move

    def _for_a_seat(self) -> Bot:
        limits = self.forbid, self.opening, self.first_chance, self.each_round
        return Restricted(for_a_seat(self.bot), *limits)

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        now = moment_of(luck)
        if now.made < len(self.opening):
            return self._open(self.opening[now.made], moves)
        allowed = self._due(now, moves) or Forbidden(self.forbid)(None, moves)
        if len(allowed) == 1:
            return allowed[0]
        chosen = self.bot.choose(rules, observation, allowed.copy(), luck)
        if chosen in allowed or chosen not in moves:
            return chosen
        # The bot asked for the forbidden move without looking at its list.
        return Lookahead().choose(rules, observation, allowed, luck)

    def _due(self, now: Moment, moves: list[Move]) -> list[Move]:
        this_round = self._forced.count(now.round)
        wanted = self.first_chance[len(self._forced) :] or self.each_round[this_round:]
        due = [move for move in moves if wanted and fits(move, wanted[0])]
        if due:
            self._forced.append(now.round)
        return due

    def _open(self, text: str, moves: list[Move]) -> Move:
        for move in moves:
            if str(move) == text:
                return move
        raise ParameterError(
            f"The opening move {brief(text)} is not legal when it is due."
            f"{suggest(text, map(str, moves))} To wait until it is, use first_chance=."
        )
