"""What the places and lines of a board are worth."""
