"""Whether `pt.appraise` finds what was planted, spares what is alike, and keeps to its time.

`python benchmarks/appraisal.py` takes about an hour on two cores, with the compiled build. Name
some of PARTS to run only those. Set PLAYTEST_CACHE to an empty folder, or trainings are not timed.
"""

import sys
import time
from collections import Counter
from typing import Any

from yardsticks.mispriced import Wares, WithBargain
from yardsticks.planted import PLANTED, Planted, Stalls, stalls, with_cards

import playtest as pt

SEEDS = (0, 1, 2)


def timed(game: pt.Game, **options: Any) -> Any:
    began, first_seen = time.perf_counter(), dict[str, float]()

    def note(so_far: Any) -> None:
        if "checked the outliers" in str(so_far):
            first_seen.setdefault("checked", time.perf_counter() - began)

    found = pt.appraise(game, watch=note, progress=False, **options)
    games, seconds = found.table["games"].sum(), time.perf_counter() - began
    print(f"{len(found.table)} rows in {seconds:.0f} s, {games:,} games")
    print(f"  the verdicts stood after {first_seen.get('checked', seconds):.0f} s")
    return found


def sheet() -> None:
    found = timed(pt.load("foundry"))
    print(found, found.table.round(2).to_string(), sep="\n")


def planted() -> None:
    """The first seed pays for the trainings, which the others find ready."""
    game = pt.load(Planted, cards=with_cards(PLANTED))
    for seed in SEEDS:
        found = timed(game, seed=seed, price="cost" if seed == SEEDS[0] else None)
        print(found)
        table = found.table
        print(table.loc[list(PLANTED), ["verdict", "worth", "suggested"]].round(2).to_string())
        if seed == SEEDS[0]:
            price = int(table["suggested"]["Dynamo"])
    print(f"At a cost of {price}, with a player trained from nothing:")
    mended = timed(game.replace(**{"cards.Dynamo.cost": price}), price=None).table
    print(mended.loc[["Dynamo"], ["verdict", "worth", "low", "high"]].round(2).to_string())


def report() -> None:
    game = pt.load(Planted, cards=with_cards(PLANTED))
    for seed in SEEDS:
        began = time.perf_counter()
        found = pt.report(game, 300, seed=seed, progress=False)
        print(f"seed {seed}, {time.perf_counter() - began:.0f} s")
        for each in found.findings:
            print(f"  {each.kind}: {each.sentence}")


def mispriced() -> None:
    """A Bargain among the deck-builder's cards, and a Crown among wares of a point a coin."""
    for rules in (WithBargain, Wares):
        for seed in SEEDS:
            found = timed(pt.load(rules), seed=seed, price="cost" if seed == SEEDS[0] else None)
            columns = ["verdict", "worth", "times_peers", "suggested"]
            print(found.table[columns].round(2).to_string(), flush=True)


def alike() -> None:
    """One ware under twelve names. Each run has its own seed."""
    wares = [{"id": f"Ware {n}", "cost": 3, "points": 3} for n in range(12)]
    game, seen = pt.load(Stalls, cards=wares), Counter[str]()
    for seed in range(20):
        table = pt.appraise(game, price=None, seed=seed, progress=False).table
        verdicts = set(table["verdict"])
        is_apart = len(verdicts) > 1 and bool(verdicts & {"dominant", "dead", "trap"})
        seen["one set apart" if is_apart else "none set apart"] += 1
        seen.update(table["verdict"])
    print(dict(seen))


def growth() -> None:
    """A market that shows five cards at a time, so that a game costs the same for any table."""
    for rows in (25, 50, 200):
        timed(pt.load(Stalls, cards=stalls(rows)), bots="greedy", price=None)


PARTS = {each.__name__: each for each in (sheet, planted, report, mispriced, alike, growth)}

if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build")
    for part in sys.argv[1:] or PARTS:
        print(f"== {part}", flush=True)
        PARTS[part]()
