"""UchroPolis's parameters, and its bots' options. This file is never compiled."""

from ...core import params
from ...core.errors import ParameterError
from ...core.params import RULEBOOK, RULING, STAND_IN, param

CLOCK, COSTS, POINTS, TURN = "Clock", "Costs", "Points", "Turn"
PIECES, SET_UP, RULINGS = "Pieces", "Set-up", "Rulings"

# An opening is so many markers, and a shuttle of this level.
OPENINGS = {1: 3, 2: 2, 3: 1}


# fmt: off
class Params(params.Params):
    clock_depth: int = param(4, range=(2, 12), group=CLOCK, origin=STAND_IN,
        label="Depth of the clock",
        help="The row on which yellow tiles vanish")
    colour_gap: int = param(1, range=(0, 6), group=CLOCK, origin=STAND_IN,
        label="Gap between colours",
        help="Orange vanishes this many rows before yellow, red twice as many; never before row 2")
    tiles_per_round: int = param(2, range=(1, 10), group=CLOCK, origin=RULEBOOK,
        label="Travellers a round",
        help="New travellers at the end of each round")

    control_cost: int = param(2, range=(0, 30), group=COSTS, origin=RULEBOOK,
        label="Cost of a station",
        help="Points paid to take a station")
    buy_cost: int = param(5, range=(0, 30), group=COSTS, origin=RULEBOOK,
        label="Cost of a shuttle",
        help="Points paid for a new level 1 shuttle")
    upgrade_cost: int = param(4, range=(0, 30), group=COSTS, origin=RULEBOOK,
        label="Cost of an upgrade",
        help="Points paid to raise a shuttle one level")
    extra_action_cost: int = param(3, range=(0, 30), group=COSTS, origin=RULEBOOK,
        label="Cost of an extra action",
        help="Points paid to the Traficant Chronique for one more action")

    toll: int = param(1, range=(0, 10), group=POINTS, origin=RULEBOOK,
        help="Points that a station's owner gains when an opponent's shuttle enters it")
    chief_last_bonus: int = param(3, range=(0, 20), group=POINTS, origin=RULEBOOK,
        label="Chef's bonus, if last",
        help="What the Chef de Station gives the player who is last on the track")
    chief_bonus: int = param(1, range=(0, 20), group=POINTS, origin=RULEBOOK,
        label="Chef's bonus",
        help="What the Chef de Station gives anyone else")
    red_bonus: int = param(3, range=(0, 20), group=POINTS, origin=RULEBOOK,
        label="Bonus for red",
        help="Added at the end for each red tile delivered")
    orange_bonus: int = param(2, range=(0, 20), group=POINTS, origin=RULEBOOK,
        label="Bonus for orange",
        help="Added at the end for each orange tile delivered")
    yellow_bonus: int = param(1, range=(0, 20), group=POINTS, origin=RULEBOOK,
        label="Bonus for yellow",
        help="Added at the end for each yellow tile delivered")

    actions_per_turn: int = param(2, range=(1, 10), group=TURN, origin=RULEBOOK,
        label="Actions a turn",
        help="Actions in a turn: move, control, buy or upgrade")
    reserve_rounds: int = param(2, range=(1, 10), group=TURN, origin=RULEBOOK,
        label="Rounds reserved",
        help="Rounds for which the Contrôleur holds a tile, counting the one in progress")
    max_rounds: int = param(60, range=(1, 500), group=TURN, origin=RULING,
        label="Most rounds",
        help="A guard: a game that reaches it is reported as unfinished")

    max_level: int = param(3, range=(1, 6), group=PIECES, origin=RULEBOOK,
        label="Highest level",
        help="The highest level of a shuttle; a level is a step in each move")
    max_shuttles: int = param(6, range=(1, 12), group=PIECES, origin=RULING,
        label="Most shuttles",
        help="Shuttles that one player can own")
    max_markers: int = param(9, range=(1, 30), group=PIECES, origin=RULING,
        label="Most markers",
        help="Stations that one player can own")

    players: int = param(4, range=(2, 5), group=SET_UP, origin=RULING, live=False,
        help="Seats in play; the rulebook has 3 to 5")
    start_score: int = param(10, range=(0, 100), group=SET_UP, origin=RULEBOOK, live=False,
        label="Starting score",
        help="Where everyone starts on the track, which is both score and money")
    bag_size: int = param(30, range=(1, 200), group=SET_UP, origin=RULEBOOK, live=False,
        label="Tiles in the bag",
        help="Tiles drawn from the deck into the bag")
    extra_opening_tiles: int = param(2, range=(0, 20), group=SET_UP, origin=RULEBOOK, live=False,
        help="The clock starts with one tile a player, and this many more")
    opening_rows: str = param("spread", choices=("spread", "one_per_row", "top"), group=SET_UP,
        origin=RULING, live=False,
        label="Rows at the start",
        help="Opening tiles go a round's worth to a row, or one to a row, or all on row 1")

    toll_payer: str = param("bank", choices=("bank", "mover"), group=RULINGS, origin=RULING,
        label="Who pays a toll",
        help="Who pays a toll; a mover needs the points to take the route")
    toll_on_arrival: bool = param(True, group=RULINGS, origin=RULING,
        help="The last station of a move pays too, not only those crossed")
    exclusive_characters: bool = param(True, group=RULINGS, origin=RULING,
        label="Characters serve once",
        help="A character serves one player a round")
    chief_ties_count: bool = param(True, group=RULINGS, origin=RULING,
        label="A tie counts as last",
        help="Tied for last counts as last")
    reserved_tiles_age: bool = param(True, group=RULINGS, origin=RULING,
        help="A reserved tile still moves down the clock")
    free_move_after_buy: bool = param(False, group=RULINGS, origin=RULING,
        label="A new shuttle moves free",
        help="A new shuttle's first move that turn costs no action")
    boarding_first_halts: bool = param(False, group=RULINGS, origin=RULING,
        label="Boarding always halts",
        help="Boarding halts even a shuttle that has not moved this turn")
    ending: str = param("delivery", choices=("delivery", "any_empty"), group=RULINGS, origin=RULING,
        label="How the game ends",
        help="With “any empty”, a closing game also ends when a round leaves one player empty")
    # fmt: on

    def openings(self) -> list[int]:
        """The openings on offer, by their number of markers."""
        return [
            markers
            for markers, level in OPENINGS.items()
            if markers <= self.max_markers and level <= self.max_level
        ]

    def check(self) -> None:
        if not self.openings():
            raise ParameterError(
                f"max_level={self.max_level} with max_markers={self.max_markers} leaves no "
                "opening: the two must add up to at least 4."
            )
        opening = self.players + self.extra_opening_tiles
        if self.bag_size < opening:
            raise ParameterError(
                f"bag_size={self.bag_size} is below the {opening} opening tiles "
                "(players + extra_opening_tiles)."
            )


# What a style multiplies: stations, shuttles, upgrades, haste. The balanced weights were tuned by
# seating one variant against three of the others.
STYLES = {
    "balanced": (1.6, 1.1, 1.5, 0.7),
    "courier": (0.9, 0.5, 2.0, 1.1),
    "landlord": (2.8, 0.7, 1.1, 0.55),
    "fleet": (1.2, 2.6, 1.4, 0.7),
}


class GreedyOptions(params.Params):
    style: str = param("balanced", choices=STYLES, help="A ready set of the first four weights")
    stations: float = param(1.0, range=(0, 10), help="Weight of what a station should earn")
    shuttles: float = param(1.0, range=(0, 10), help="Weight of what a new shuttle should earn")
    upgrades: float = param(1.0, range=(0, 10), help="Weight of what a higher level should earn")
    haste: float = param(1.0, range=(0.1, 10), help="Weight of getting on with the trips in hand")
    spite: float = param(0.5, range=(0, 10), help="Weight of what opponents gain or lose")
    whim: float = param(1.0, range=(0, 10), help="How far set-up choices stray from the best")
    noise: float = param(0.0, range=(0, 1), help="Share of decisions made at random")


class ExpertOptions(params.Params):
    whim: float = param(1.0, range=(0, 10), help="How far set-up choices stray from the best")
    noise: float = param(0.0, range=(0, 1), help="Share of decisions made at random")
