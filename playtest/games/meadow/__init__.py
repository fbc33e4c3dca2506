"""Meadow: a game of our own, of drafting and laying hexagonal tiles."""

from ...core.overrides import seal
from .rules import Meadow

seal(__name__)

__all__ = ["Meadow"]
