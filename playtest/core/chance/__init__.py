"""Keyed draws, dice and their notation, and the chance of a match, which can be forced."""
