"""The table of a game that has no view of its own, drawn from what a seat observes."""

from .faces import card_names
from .layout import table_scene
from .reading import things_in

__all__ = ["card_names", "table_scene", "things_in"]
