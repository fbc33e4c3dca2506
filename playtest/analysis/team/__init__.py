"""What a report says of a table that plays against the game."""
