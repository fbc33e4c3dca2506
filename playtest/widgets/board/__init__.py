"""Pointing at the board, panning it and editing it."""
