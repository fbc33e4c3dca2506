"""UchroPolis's `expert`: how strong, and how quick.

`python benchmarks/expert.py` takes a few minutes on one core, with the compiled build. Name
some of PARTS to run only those. Its seeds are not those of `tools/fit_expert.py`.
"""

import sys
import time
from statistics import median
from typing import Any

import playtest as pt

ONE_CORE: dict[str, Any] = {"workers": 1, "progress": False}
ROUNDS = 7  # each bot is timed once in each round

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
    print(f"The median ratio is {share:.2f}", flush=True)


PARTS = {"strength": strength, "speed": speed}

if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
