"""A designer's questions: how long they take from nothing, and whether their answers are true.

`python benchmarks/answers.py` takes over an hour on two cores, with the compiled build. Name
some of PARTS to run only those. Each part starts with no trained players.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

from yardsticks.exchange import RATES, Exchange, wares
from yardsticks.overpowered import PLANTINGS
from yardsticks.planted import PLANTED, Planted, with_cards

import playtest as pt

RUNS = 100


def timed(what: str, call: Callable[..., Any], *args: Any, **options: Any) -> Any:
    began = time.perf_counter()
    answer = call(*args, **options)
    print(f"{what}: {time.perf_counter() - began:.1f} s", flush=True)
    return answer


def caravan() -> None:
    game = pt.load("caravan")
    timed("compare", pt.compare, game, game.replace(goal=12))
    timed("price_list", pt.price_list, game)
    timed("compare, learned", pt.compare, game, game.replace(goal=12), bots="learned")
    for bots in ("best", "learned"):
        bench = pt.Workbench(game, bots=bots, journal=False)
        for what, change in (("the first slider", {"goal": 13}), ("the next", {"goal": 17})):
            bench.wait()
            timed(f"{what}, {bots}", _slide, bench, change)
        bench.close()


def _slide(bench: pt.Workbench, change: dict[str, int]) -> object:
    bench.set(**change)
    return bench.comparison


def known_rates() -> None:
    markets = {
        "fair": (True, 0),
        "fair, where coins that are not spent are lost": (False, 0),
        "mispriced by up to 3": (True, 3),
    }
    for name, (keeps, off) in markets.items():
        held = bargains = 0
        for seed in range(RUNS):
            game = pt.load(Exchange, keeps=keeps, cards=wares(seed=seed, off=off))
            found = pt.price_list(game, bots="random", games=3000, seed=seed)
            rates = found.rates.to_dict("index")
            held += sum(rates[n]["low"] <= true <= rates[n]["high"] for n, true in RATES.items())
            bargains += bool((found.table["low"] > found.table["price"]).any())
        share = held / RUNS / len(RATES)
        print(f"{name}: {share:.1%} of intervals hold; a bargain in {bargains} of {RUNS} runs")


def foundry() -> None:
    found = timed("appraise", pt.appraise, pt.load(Planted, cards=with_cards(PLANTED)))
    print(found)


def balance() -> None:
    found = timed("balance", pt.balance, pt.load(Planted, cards=with_cards(PLANTED)))
    print(found, found.changes, sep="\n")
    judge = timed("a new training", pt.train, found.best, seed=7)
    table = pt.appraise(found.best, bots=judge, check_with=judge, price=None, seed=7).table
    print("It finds", table["verdict"].value_counts().to_dict())
    print(table.head(3)[["verdict", "worth", "times_peers"]].round(2))


def overpowered() -> None:
    for number, planting in enumerate(PLANTINGS):
        if os.environ.get("PLANTINGS") and str(number) not in os.environ["PLANTINGS"]:
            continue
        game, row = planting.planted(number)
        table = timed(f"{game.name}, {planting.fault}", pt.appraise, game, price=None).table
        others = [id for id in table.index[table["verdict"] == "dominant"] if id != row]
        place, verdict = list(table.index).index(row) + 1, table["verdict"][row]
        print(f"  {row} is {verdict}, in place {place}. Also dominant: {others}")
        print(table.head(3)[["verdict", "worth", "times_peers", "games"]].round(2), flush=True)


PARTS = {each.__name__: each for each in (caravan, known_rates, foundry, balance, overpowered)}

if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    for part in sys.argv[1:] or PARTS:
        print(f"== {part}", flush=True)
        with tempfile.TemporaryDirectory() as os.environ["PLAYTEST_CACHE"]:
            PARTS[part]()
