"""A static site on which people play, and the file that comes back from it."""
