"""How well `pt.train` learns with its defaults, against rivals whose strength is known.

`python benchmarks/learning.py` takes about 40 minutes on one core, compiled. Name some
of ROWS, or `speed`, or `adapting`, to run only those. Most rows are the worst of three seeds.
"""

import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import median
from typing import Any

from deckbuilder.on_decks import OnDecks
from yardsticks.connect_four import ConnectFour
from yardsticks.dive import Dive
from yardsticks.hamlet import Hamlet
from yardsticks.hex import Hex
from yardsticks.homestead import Homestead
from yardsticks.kuhn import Kuhn, best_reply_gains, strategy_of
from yardsticks.marches import Marches
from yardsticks.open_spiel import against_mcts
from yardsticks.railways import Railways
from yardsticks.reversi import Reversi
from yardsticks.rivals import CardCounter, Perfect

import playtest as pt
from playtest.games.foundry.bot import STYLES

SEEDS = (0, 1, 2)
QUIETLY: dict[str, Any] = {"workers": 1, "progress": False}
Measure = Callable[[pt.Game, pt.Learned], float]


def wins(rival: Any, games: int) -> Measure:
    """Of one seat among copies of the rival, with the seats rotated."""

    def measure(game: pt.Game, player: pt.Learned) -> float:
        bots = [player, *[rival] * (len(game.sides.seats) - 1)]
        return float(pt.tournament(game, bots, games, **QUIETLY).table["win"]["learned"])

    return measure


def losses_to_perfect_play(game: pt.Game, player: pt.Learned) -> float:
    orders: list[Any] = [[player, Perfect], [Perfect, player]]
    played = [pt.simulate(game, 1000, bots=bots, **QUIETLY).games for bots in orders]
    return sum(float((each[each.bot == "learned"].win == 0).mean()) for each in played) / 2


@cache
def team_wins(game: pt.Game, bot: Any) -> float:
    return float(pt.simulate(game, 600, bots=bot, **QUIETLY).games.win.mean())


def at_a_glance(game: pt.Game, player: pt.Learned) -> float:
    return against_mcts(game, player, 100)[0]


def with_search(game: pt.Game, player: pt.Learned) -> float:
    """For each move it has the mean time that OpenSpiel takes for one."""
    seconds = against_mcts(game, player, 6)[2]
    return against_mcts(game, player.searching(seconds=seconds), 50)[0]


def best_reply(game: pt.Game, player: pt.Learned) -> float:
    return best_reply_gains(strategy_of(player))


@dataclass
class Row:
    game: pt.Game
    measures: dict[str, Measure]
    worst: Callable[[list[float]], float] = min
    seeds: tuple[int, ...] = SEEDS


STONES: dict[str, Measure] = {
    "wins against MCTSBot": at_a_glance,
    "with search, in equal time": with_search,
}
ROWS = {
    "caravan": Row(pt.load("caravan"), {"wins against merchant": wins("merchant", 400)}),
    "meadow": Row(pt.load("meadow"), {"wins against gardener": wins("gardener", 200)}),
    "wildfire": Row(
        pt.load("wildfire"),
        {"wins": team_wins, "wins of crew": lambda game, _: team_wins(game, "crew")},
    ),
    "whist": Row(pt.load("whist"), {"wins against partner": wins("partner", 1500)}),
    "connect_four": Row(pt.load(ConnectFour), STONES),
    "hex": Row(pt.load(Hex, size=7), STONES),
    "railways": Row(
        pt.load(Railways), {"wins against two scripted": wins("scripted", 150)}, seeds=(0,)
    ),
    "homestead": Row(
        pt.load(Homestead), {"wins against two scripted": wins("scripted", 300)}, seeds=(0,)
    ),
    "reversi": Row(pt.load(Reversi), {"wins against scripted": wins("scripted", 400)}, seeds=(0,)),
    "small_pig": Row(pt.load("pig", goal=30), {"wins against hold": wins("hold:at=20", 2000)}),
    "pig": Row(pt.load("pig"), {"wins against hold at 20": wins("hold:at=20", 10_000)}),
    "tictactoe": Row(pt.load("tictactoe"), {"losses": losses_to_perfect_play}, max),
    "deckbuilder": Row(
        pt.load(OnDecks),
        {
            "wins against Big Money": wins("strategy:style=money", 1000),
            "wins against two Witches": wins("strategy:style=witches", 1000),
        },
    ),
    "bazaar": Row(pt.load("bazaar"), {"wins against two greedy": wins("greedy", 900)}),
    "foundry": Row(
        pt.load("foundry"),
        {f"wins against {style}": wins(f"list:style={style}", 400) for style in STYLES},
    ),
    "envoy": Row(pt.load("envoy", players=2), {"wins against a counter": wins(CardCounter, 2000)}),
    "kuhn": Row(pt.load(Kuhn), {"chips a hand for a best reply": best_reply}, max),
    "dive": Row(pt.load(Dive), {"wins against diver": wins("diver", 4000)}),
    "hamlet": Row(pt.load(Hamlet), {"wins against two steward": wins("steward", 1500)}),
    "marches": Row(pt.load(Marches), {"wins against two captain": wins("captain", 1500)}),
}


SCRIPTED = {
    "caravan": "merchant",
    "meadow": "gardener",
    "wildfire": "crew",
    "whist": "partner",
    "deckbuilder": "strategy:style=witches",
}


def run(name: str, row: Row) -> None:
    players, seconds = [], []
    for seed in row.seeds:
        began = time.process_time()
        players.append(pt.train(row.game, seed=seed, **QUIETLY))
        seconds.append(time.process_time() - began)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name}: {max(seconds):.0f} s for the longest training; {megabytes:.0f} MB so far")
    for what, measure in row.measures.items():
        found = [measure(row.game, player) for player in players]
        each = ", ".join(f"{value:.3f}" for value in found)
        print(f"  {what}: {row.worst(found):.3f} at worst ({each})", flush=True)


def adapting() -> None:
    for name, change in (("caravan", {"goal": 12}), ("pig", {"goal": 50})):
        game = pt.load(name)
        player, began = pt.train(game, **QUIETLY), time.process_time()
        pt.train(game.replace(**change), start=player, **QUIETLY)
        print(f"{name}: {time.process_time() - began:.1f} s to adapt to {change}", flush=True)


def speed() -> None:
    """The tables take turns, so that a busy moment of the machine slows them both."""
    for name, bot in SCRIPTED.items():
        game, rates = ROWS[name].game, []
        tables: list[Any] = [bot, pt.train(game, 20_000, **QUIETLY)]
        for seed in range(3):
            for bots in tables:
                began = time.process_time()
                pt.simulate(game, 30, bots=bots, seed=seed, **QUIETLY)
                rates.append(30 / (time.process_time() - began))
        theirs, ours = median(rates[::2]), median(rates[1::2])
        print(f"{name}: {ours:.0f} games a second, and {bot} {theirs:.0f}", flush=True)


if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    others = {"speed": speed, "adapting": adapting}
    for part in sys.argv[1:] or [*ROWS, *others]:
        others[part]() if part in others else run(part, ROWS[part])
