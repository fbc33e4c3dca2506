"""The `greedy` bot of Missions, and its reckoning of time."""
