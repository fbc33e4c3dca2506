"""A deck-builder with known strategies, as a designer would write it: a yardstick, not a game.

Its numbers are those of Dominion (Donald X. Vaccarino, 2008), which pyminion plays too.
"""
