"""Zones, turns, stocks, boards, dice, decks and bags. A state that holds them keeps its secrets."""

from .bags import Bag, Deck
from .board.board import Board
from .board.cells import hexagons, squares
from .declaring import zone
from .dice_pool import Dice
from .finding import guess, hide, secrets_in
from .sealed import Sealed, sealed_count
from .stock.resources import Amount, Resources
from .stock.stock import Stock
from .turns import Turns
from .zones import Zones

__all__ = [
    "Amount", "Bag", "Board", "Deck", "Dice", "Resources", "Sealed", "Stock", "Turns", "Zones",
    "guess", "hexagons", "hide", "sealed_count", "secrets_in", "squares", "zone",
]  # fmt: skip
