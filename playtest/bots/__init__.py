"""Players for any game."""

from ..core.bot import Bot
from .lookahead import Lookahead
from .mcts import Mcts
from .random import RandomBot

BOTS: dict[str, type[Bot]] = {"random": RandomBot, "greedy": Lookahead, "mcts": Mcts}
