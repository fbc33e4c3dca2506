"""How well `pt.train` learns with its defaults, against rivals whose strength is known.

`python benchmarks/learning.py` takes about 40 minutes on two cores, with the compiled build. Name
some of ROWS, or `speed`, to run only those. Each row is the worst of three training seeds.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

from deckbuilder.on_decks import OnDecks
from yardsticks.dive import Dive
from yardsticks.hamlet import Hamlet
from yardsticks.kuhn import Kuhn, best_reply_gains, strategy_of
from yardsticks.marches import Marches
from yardsticks.rivals import CardCounter, Perfect

import playtest as pt
from playtest.games.foundry.bot import STYLES

SEEDS = (0, 1, 2)
Measure = Callable[[pt.Game, pt.Learned], float]


def wins(rival: Any, games: int) -> Measure:
    """Of one seat among copies of the rival, with the seats rotated."""

    def measure(game: pt.Game, player: pt.Learned) -> float:
        bots = [player, *[rival] * (game.seats - 1)]
        return float(pt.tournament(game, bots, games, progress=False).table["win"]["learned"])

    return measure


def losses_to_perfect_play(game: pt.Game, player: pt.Learned) -> float:
    orders: list[Any] = [[player, Perfect], [Perfect, player]]
    played = [pt.simulate(game, 1000, bots=bots, progress=False).games for bots in orders]
    return sum(float((each[each.bot == "learned"].win == 0).mean()) for each in played) / 2


def best_reply(game: pt.Game, player: pt.Learned) -> float:
    return best_reply_gains(strategy_of(player))


@dataclass
class Row:
    game: pt.Game
    measures: dict[str, Measure]
    worst: Callable[[list[float]], float] = min


ROWS = {
    "pig": Row(pt.load("pig"), {"wins against hold at 20": wins("hold:at=20", 20_000)}),
    "tictactoe": Row(pt.load("tictactoe"), {"losses": losses_to_perfect_play}, max),
    "deckbuilder": Row(
        pt.load(OnDecks),
        {
            "wins against Big Money": wins("strategy:style=money", 2000),
            "wins against two Witches": wins("strategy:style=witches", 2000),
        },
    ),
    "bazaar": Row(pt.load("bazaar"), {"wins against two greedy": wins("greedy", 1500)}),
    "foundry": Row(
        pt.load("foundry"),
        {f"wins against {style}": wins(f"list:style={style}", 1000) for style in STYLES},
    ),
    "envoy": Row(pt.load("envoy", players=2), {"wins against a counter": wins(CardCounter, 2000)}),
    "kuhn": Row(pt.load(Kuhn), {"chips a hand for a best reply": best_reply}, max),
    "dive": Row(pt.load(Dive), {"wins against diver": wins("diver", 4000)}),
    "hamlet": Row(pt.load(Hamlet), {"wins against two steward": wins("steward", 1500)}),
    "marches": Row(pt.load(Marches), {"wins against two captain": wins("captain", 1500)}),
}


def run(name: str, row: Row) -> None:
    players, seconds = [], []
    for seed in SEEDS:
        began = time.perf_counter()
        players.append(pt.train(row.game, seed=seed, progress=False))
        seconds.append(time.perf_counter() - began)
    print(f"{name}: {median(seconds):.0f} s a training")
    for what, measure in row.measures.items():
        found = [measure(row.game, player) for player in players]
        each = ", ".join(f"{value:.3f}" for value in found)
        print(f"  {what}: {row.worst(found):.3f} at worst ({each})", flush=True)


def speed() -> None:
    """On one core. The tables take turns, so that a busy moment of the machine slows them all."""
    game, money, witches = pt.load(OnDecks), "strategy:style=money", "strategy:style=witches"
    tables = {
        "two Big Money": [money, money],
        "two of two Witches": [witches, witches],
        "learned and Big Money": ["learned", money],
        "learned and two Witches": ["learned", witches],
        "two learned": ["learned", "learned"],
    }
    pt.simulate(game, 2, bots="learned", progress=False)
    rates: dict[str, list[float]] = {name: [] for name in tables}
    for seed in range(9):
        for name, bots in tables.items():
            began = time.process_time()
            pt.simulate(game, 200, bots=bots, seed=seed, workers=1, progress=False)
            rates[name].append(200 / (time.process_time() - began))
    for name, each in rates.items():
        print(f"{name}: {median(each):.0f} games a second")


if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    for part in sys.argv[1:] or [*ROWS, "speed"]:
        speed() if part == "speed" else run(part, ROWS[part])
