"""Foundry: a deck-builder of our own, made of zones and turns, with no view."""

from ...core.overrides import seal
from .rules import Foundry

seal(__name__)

__all__ = ["Foundry"]
