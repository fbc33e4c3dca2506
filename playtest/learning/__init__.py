"""Training a player by self-play."""
