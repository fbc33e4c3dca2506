"""Players for any game."""

from ..core.bot import Bot
from .lookahead import Lookahead
from .random import RandomBot

BOTS: dict[str, type[Bot]] = {"random": RandomBot, "greedy": Lookahead}
