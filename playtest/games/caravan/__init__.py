"""Caravan: an engine builder of our own, with a stock, abilities and auctions."""

from ...core.overrides import seal
from .rules import Caravan

seal(__name__)

__all__ = ["Caravan"]
