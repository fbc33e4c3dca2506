"""The shapes that people give a map of places and lines."""
