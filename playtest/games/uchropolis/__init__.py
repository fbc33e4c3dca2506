"""UchroPolis: carry time travellers across a city before they fade off the clock."""

from ...core.overrides import seal
from .content import generate_tiles
from .rules import UchroPolis

seal(__name__)

__all__ = ["UchroPolis", "generate_tiles"]
