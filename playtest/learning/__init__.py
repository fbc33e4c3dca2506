"""A player that learns a game: by copying its best bot, and then by self-play with PPO.

`network` scores the moves, and `player` is the bot. `rollouts` plays games, `ppo` is the loss,
`learner` takes the steps, and `training` runs it all.
"""
