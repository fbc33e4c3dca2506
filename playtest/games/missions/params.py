"""The parameters of Missions, and its bot's options. This file is never compiled."""

from ...core import params
from ...core.chance.dice import Die
from ...core.params import RULEBOOK, RULING, STAND_IN, param

DICE, FLEET, END, RULINGS = "Dice", "Fleet and calls", "The end", "Rulings"


# fmt: off
class Params(params.Params):
    action_die: Die = param(Die("d20"), group=DICE, origin=RULEBOOK,
        help="Rolled against an action's threshold")
    difficulty: int = param(0, range=(-20, 20), group=DICE, origin=RULING,
        help="Added to every action's threshold")
    move_bonus: int = param(0, range=(-20, 20), group=DICE, origin=RULING,
        label="Bonus to movement",
        help="Added to every movement roll; the result is at least 1")

    abandon_penalty: int = param(2, range=(0, 30), group=FLEET, origin=RULEBOOK,
        label="Cost of abandoning",
        help="Experience lost for giving up a call")
    stands: int = param(3, range=(1, 8), group=FLEET, origin=RULEBOOK,
        label="Units out at once",
        help="Units that one player can have out at once")
    cell_capacity: int = param(2, range=(1, 8), group=FLEET, origin=RULEBOOK,
        label="Units on a cell",
        help="Units on one cell, not counting those on their own base")
    players: int = param(3, range=(2, 4), group=FLEET, origin=RULING, live=False,
        help="Seats in play; every base is in play whatever the number")

    mode: str = param("classic", choices=("classic", "timed"), group=END, origin=RULING,
        label="Kind of game",
        help="A race to the finish, or the most experience after so many rounds")
    finish: int = param(35, range=(1, 1000), group=END, origin=STAND_IN,
        label="Finish square",
        help="The finish square of a classic game; the winner also needs the top grade")
    round_limit: int = param(60, range=(1, 2000), group=END, origin=RULING,
        label="Rounds, if timed",
        help="Rounds in a timed game; it stands for the time limit")
    max_rounds: int = param(500, range=(1, 2000), group=END, origin=RULING,
        label="Most rounds",
        help="A guard: a classic game that reaches it is reported as unfinished")

    nearest_unit_only: bool = param(False, group=RULINGS, origin=RULING,
        label="Only the nearest unit",
        help="The nearest free unit must be sent, and is not only suggested")
    pass_through_full: bool = param(True, group=RULINGS, origin=RULING,
        label="Full cells can be crossed",
        help="A full cell may be crossed, though not stopped on")
    road_diagonals: bool = param(False, group=RULINGS, origin=RULING,
        label="Diagonals on roads",
        help="Land units may move diagonally, as sea and air units do")
    score_floor: bool = param(True, group=RULINGS, origin=RULING,
        label="No experience below 0",
        help="Experience does not go below 0")
# fmt: on


# What a style adds to `reluctance`. Stubborn gives up only what cannot be done, or a long wait.
STYLES = {"balanced": 0.0, "stubborn": 1e6, "picky": -1.0}


class GreedyOptions(params.Params):
    style: str = param("balanced", choices=STYLES, help="How readily it abandons a call")
    reluctance: float = param(
        1.0, range=(0, 100), help="Experience by which abandoning must beat carrying on"
    )
    patience: int = param(10, range=(1, 200), help="Turns without progress before it gives up")
    noise: float = param(0.0, range=(0, 1), help="Share of decisions made at random")
