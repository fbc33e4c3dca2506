"""A learned player at the table: what it reads, its network, and its file.

`playtest.learning` trains it. Nothing here is imported until such a player is wanted.
"""
