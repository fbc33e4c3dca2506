"""Tic-tac-toe."""

from ...core.overrides import seal
from .rules import TicTacToe

seal(__name__)

__all__ = ["TicTacToe"]
