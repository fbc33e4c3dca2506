"""The shipped games, a folder each. They know `core` and `content`, and nothing else."""
