"""Boards: their places and lines, what stands on them, and what can be asked of them."""
