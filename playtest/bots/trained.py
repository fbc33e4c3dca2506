"""What the kit must know of a learned player before it loads one."""

from __future__ import annotations

from ..core.bot import Bot
from ..core.errors import ParameterError
from ..core.params import Params, param

SUFFIX = ".player"
EXPERT = "expert"  # the level at which a learned player searches
MOST_DECISIONS = 1_000_000_000


class Trained(Bot):
    """A bot whose play comes of training, so that its code does not say which one it is."""

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def digest(self) -> str:
        raise NotImplementedError

    @property
    def trained_on(self) -> str:
        """The name of the game."""
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> Trained:
        """It never changes, so a bot that holds one can be copied for each game at no cost."""
        return self


def level_is_not_saved(level: str) -> ParameterError:
    return ParameterError(
        f'A file holds a training, and no level. Save player.at_level("hard"), and later call '
        f'pt.Learned.load(path).at_level("{level}").'
    )


class LearnedOptions(Params):
    level: str = param(
        "hard",
        choices=("easy", "medium", "hard", EXPERT),
        help="hard plays at a glance, and expert thinks ahead",
    )
    seed: int = param(0, range=(0, 2**31), help="Another seed gives another training")
    decisions: int = param(
        0, range=(0, MOST_DECISIONS), help="The length of its training; 0 is the default"
    )
