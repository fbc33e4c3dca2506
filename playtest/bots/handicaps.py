"""Any bot, made to play otherwise than it would."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..core.bot import Bot, Reason
from ..core.chance import Luck, moves_made
from ..core.errors import ParameterError, brief, suggest
from ..core.move import Move
from ..core.rules import Rules
from .lookahead import Lookahead


class Noisy(Bot):
    """Makes a share of its decisions at random."""

    def __init__(self, bot: Bot | None = None, noise: float = 0.0) -> None:
        super().__init__()
        self.bot: Any = bot
        self.noise = noise

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if luck.random() < self.noise:
            return luck.pick(moves)
        return self.bot.choose(rules, observation, moves, luck)

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        return self.bot.reasons(rules, observation, moves, luck)


class Restricted(Bot):
    """Begins with given moves, and plays a forbidden move only when no other is legal."""

    def __init__(
        self, bot: Bot | None = None, forbid: Sequence[str] = (), opening: Sequence[str] = ()
    ) -> None:
        super().__init__()
        self.bot: Any = bot
        self.forbid = tuple(forbid)
        self.opening = tuple(opening)
        self.texts = any(" " in each for each in forbid)

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        made = moves_made(luck)
        if made < len(self.opening):
            return self._open(self.opening[made], moves)
        allowed = [move for move in moves if not self._forbids(move)] or moves
        if len(allowed) == 1:
            return allowed[0]
        chosen = self.bot.choose(rules, observation, allowed.copy(), luck)
        if chosen in allowed or chosen not in moves:
            return chosen
        # The bot asked for the forbidden move without looking at its list.
        return Lookahead().choose(rules, observation, allowed, luck)

    def _forbids(self, move: Move) -> bool:
        return move.kind in self.forbid or (self.texts and str(move) in self.forbid)

    def _open(self, text: str, moves: list[Move]) -> Move:
        for move in moves:
            if str(move) == text:
                return move
        hint = suggest(text, map(str, moves))
        raise ParameterError(f"The opening move {brief(text)} is not legal when it is due.{hint}")
