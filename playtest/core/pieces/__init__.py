"""Decks, bags and sealed choices. A state that holds them keeps its secrets with no more code."""

from .bags import Bag, Deck
from .sealed import Sealed, sealed_count
from .secrets import guess, hide, secrets_in

__all__ = ["Bag", "Deck", "Sealed", "guess", "hide", "sealed_count", "secrets_in"]
