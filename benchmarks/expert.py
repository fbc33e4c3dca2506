"""UchroPolis's `expert`: how strong, how quick, and what it makes of the study.

`python benchmarks/expert.py` takes about ten minutes on one core, with the compiled build. Name
some of PARTS to run only those. Its seeds are not those of `tools/fit_expert.py`.
"""

import sys
import time
from statistics import median
from typing import Any

import playtest as pt
from playtest.games.uchropolis import UchroPolis, params
from playtest.games.uchropolis.state import State

ONE_CORE: dict[str, Any] = {"workers": 1, "progress": False}
BY_EXPERTS: dict[str, Any] = {"bots": "expert", **ONE_CORE}
ROUNDS = 7  # each bot is timed once in each round
CHARACTERS = ["mackenzie", "chief", "reserve", "mechanic", "professor", "trafficker"]

# The rival, the rules that differ, and the games. No fit saw the last five.
CONTESTS: list[tuple[str, dict[str, Any], int]] = [
    ("greedy", {}, 2000),
    ("greedy", {"players": 2}, 600),
    ("greedy", {"players": 3}, 600),
    ("greedy", {"players": 5}, 600),
    ("greedy:style=courier,noise=0.02", {}, 400),
    ("greedy", {"toll": 3, "toll_payer": "mover"}, 400),
    ("greedy", {"clock_depth": 9}, 400),
    ("greedy", {"tiles_per_round": 4}, 400),
    ("greedy", {"actions_per_turn": 1}, 400),
]


class Handicap(UchroPolis):
    """The study's cure for the first seat."""

    class Params(params.Params):
        handicap: int = pt.param(0, range=(0, 8), live=False, help="Taken off the first player")

    def setup(self, chance: pt.Chance) -> State:
        state = super().setup(chance)
        own: Any = self.params
        state.scores[state.first] -= own.handicap
        return state


def strength() -> None:
    for rival, changes, games in CONTESTS:
        game = pt.load("uchropolis", **changes)
        bots = ["expert", *[rival] * (game.seats - 1)]
        row = pt.tournament(game, bots, games, **ONE_CORE).table.loc["expert"]
        print(
            f"Against {rival}, {changes or 'default rules'}: {row['win']:.1%} "
            f"({row['low']:.1%} to {row['high']:.1%}) of {row['games']:,.0f} games, "
            f"where {1 / game.seats:.0%} is fair; {row['unfinished']:.0f} unfinished",
            flush=True,
        )


def games_a_second(bot: str, games: int, seed: int) -> float:
    began = time.process_time()
    pt.simulate(pt.load("uchropolis"), games, bots=bot, seed=seed, **ONE_CORE)
    return games / (time.process_time() - began)


def speed() -> None:
    greedy, expert = [], []
    for seed in range(ROUNDS):
        greedy.append(games_a_second("greedy", 300, seed))
        expert.append(games_a_second("expert", 50, seed))
    share = median(ours / theirs for ours, theirs in zip(expert, greedy, strict=True))
    print(f"Games a second: four expert {median(expert):.0f}, four greedy {median(greedy):.0f}")
    print(f"The median ratio is {share:.2f}; the target is 0.1", flush=True)


def show(answer: Any) -> None:
    print(answer, answer.table.round(3).to_string(), sep="\n", end="\n\n", flush=True)


def study() -> None:
    """The questions of `notebooks/studies/04-uchropolis-study.ipynb`, with more games."""
    game, first = pt.load("uchropolis"), "first_player_win"
    print(pt.report(game, 2000, **BY_EXPERTS), end="\n\n", flush=True)
    show(pt.sweep(pt.load(Handicap), {"handicap": [2, 4, 6]}, 800, metrics=first, **BY_EXPERTS))
    mended = pt.load(Handicap, handicap=4)
    show(pt.compare(game, mended, 1600, seed=1, metrics=[first, "rounds"], **BY_EXPERTS))
    show(pt.restrict(game, 1600, opening=["open 1", "open 3"], **BY_EXPERTS))
    show(pt.restrict(game, 1200, forbid=CHARACTERS, tolerance=0.05, **BY_EXPERTS))
    metrics = ["vanished", "score", "rounds", "margin"]
    show(pt.sweep(game, {"clock_depth": [3, 4, 6, 9]}, 400, metrics=metrics, **BY_EXPERTS))


PARTS = {"strength": strength, "speed": speed, "study": study}

if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
