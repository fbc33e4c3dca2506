"""Whist: the traditional game of tricks, for two partnerships."""

from ...core.overrides import seal
from .rules import Whist

seal(__name__)

__all__ = ["Whist"]
