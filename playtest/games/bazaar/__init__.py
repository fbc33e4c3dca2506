"""Bazaar: a card-and-dice game of our own, with secret hands and a sealed bid."""

from ...core.overrides import seal
from .rules import Bazaar

seal(__name__)

__all__ = ["Bazaar"]
