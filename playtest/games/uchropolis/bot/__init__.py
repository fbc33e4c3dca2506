"""The `greedy` bot of UchroPolis, and its estimate of a position for bots that search."""
