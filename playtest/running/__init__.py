"""Many games: what to play, where it is played, and the frames that come back."""
