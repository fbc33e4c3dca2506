"""The loop that plays a game, its rounds and its order of play, and the record of its numbers."""
