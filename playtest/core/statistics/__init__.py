"""Intervals and their distributions. They are here because a shared site needs them too."""
