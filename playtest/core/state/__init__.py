"""What the kit does with any state: copy it, write it as JSON, and fill it from a position."""
