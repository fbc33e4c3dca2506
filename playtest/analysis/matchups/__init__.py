"""`pt.matchups`: factions, or any options that seats have, each in every seat."""
