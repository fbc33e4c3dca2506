"""A learned player at the table: what it reads, its network, and its file."""
