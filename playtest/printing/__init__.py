"""Print and play: a game on paper."""
