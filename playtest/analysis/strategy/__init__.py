"""`player.strategy()`: how a learned player plays, in a player's words."""
