"""Wildfire: a co-operative game of our own, on a map."""

from ...core.overrides import seal
from .rules import Wildfire

seal(__name__)

__all__ = ["Wildfire"]
