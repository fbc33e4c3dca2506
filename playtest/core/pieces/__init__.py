"""Zones, turns, decks, bags and sealed choices. A state that holds them keeps its own secrets."""

from .bags import Bag, Deck
from .declaring import zone
from .finding import guess, hide, secrets_in
from .sealed import Sealed, sealed_count
from .turns import Turns
from .zones import Zones

__all__ = [
    "Bag", "Deck", "Sealed", "Turns", "Zones", "guess", "hide", "sealed_count", "secrets_in",
    "zone",
]  # fmt: skip
