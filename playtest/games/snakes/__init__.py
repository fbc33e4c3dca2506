"""Snakes and Ladders: a race with no decisions."""

from ...core.overrides import seal
from .rules import Snakes

seal(__name__)

__all__ = ["Snakes"]
