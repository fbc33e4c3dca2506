"""Regression checks for notebooks and pytest alike. Each raises `AssertionError` when it fails.

`playtest accept` runs them in a mode that stores what they find instead.
"""

from .baselines import baseline
from .expectations import expect
from .playthroughs import playthrough

__all__ = ["baseline", "expect", "playthrough"]
