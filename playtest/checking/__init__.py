"""`pt.check`: random games that look for the usual faults in a game's code."""
