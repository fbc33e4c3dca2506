"""A decision as numbers, for the kit's learner and for anyone else's.

`survey` finds how a game is to be read, and gives a `vocabulary`. `encoder` applies one: `reader`
takes the observation, and `terms` and `relations/` take the moves.
"""
