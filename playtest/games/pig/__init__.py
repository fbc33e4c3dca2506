"""Pig: roll to build up a total, hold to bank it, and lose it on a 1."""

from ...core.overrides import seal
from .rules import Pig

seal(__name__)

__all__ = ["Pig"]
