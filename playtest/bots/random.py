from __future__ import annotations

from typing import Any, ClassVar

from ..core.bot import Bot
from ..core.chance.chance import Luck
from ..core.move import Move
from ..core.rules import Rules


class RandomBot(Bot):
    """Plays any legal move, each as likely as another."""

    looks: ClassVar[bool] = False

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        return moves[int(luck.random() * len(moves))]
