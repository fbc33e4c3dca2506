"""Missions: answer emergency calls along a coast, with a fleet that all the players share."""

from ...core.overrides import seal
from .rules import Missions

seal(__name__)

__all__ = ["Missions"]
