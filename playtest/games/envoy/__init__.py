"""Envoy: a deduction game of our own, whose zones keep track of who knows what."""

from ...core.overrides import seal
from .rules import Envoy

seal(__name__)

__all__ = ["Envoy"]
