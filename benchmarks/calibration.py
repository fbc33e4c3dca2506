"""Whether 95% intervals cover the truth 95% of the time: `python benchmarks/calibration.py`.

Each trial is a whole question, on its own seed. The truths are worked out from the rules.
"""

import re
import sys
import warnings
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import playtest as pt
from playtest.sharing.page import curve

TRIALS, GAMES = 1000, 200
QUIETLY: dict[str, Any] = {"workers": 1, "progress": False}
WEAPONS = {"Axe": 6, "Mace": 5, "Club": 4, "Twig": 2}
ROLL = pt.Move("roll")


class Duel(pt.Rules[dict[str, Any]]):
    """Two seats each roll a die three times, and the higher total wins."""

    class Params(pt.Params):
        edge: int = pt.param(0, help="The first player's head start")
        burn: bool = pt.param(False, help="Throw a roll away first, which changes only the luck")

    def setup(self, chance: pt.Chance) -> dict[str, Any]:
        return {"scores": [self.params.edge, 0], "made": 0}

    def player(self, state: dict[str, Any]) -> int:
        return state["made"] % 2

    def moves(self, state: dict[str, Any]) -> list[pt.Move]:
        return [ROLL]

    def gain(self, chance: pt.Chance) -> int:
        return chance.roll("d6")

    def apply(self, state: dict[str, Any], move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        for _ in range(12 * self.params.burn):
            chance.roll("d6")
        state["scores"][state["made"] % 2] += self.gain(chance)
        state["made"] += 1

    def scores(self, state: dict[str, Any]) -> list[int]:
        return state["scores"]

    def result(self, state: dict[str, Any]) -> pt.Result:
        return pt.highest_wins(state["scores"]) if state["made"] == 6 else None


class Doubling(Duel):
    """A stake of 1 doubles for each 1 or 2 in a row. Most gains are 1; a few reach 1,024."""

    def gain(self, chance: pt.Chance) -> int:
        stake = 1
        while stake < 1024 and chance.roll("d6") <= 2:
            stake *= 2
        return stake


SIXTH, THIRD = Fraction(1, 6), Fraction(1, 3)
GAINS: dict[type[Duel], dict[int, Fraction]] = {
    Duel: dict.fromkeys(range(1, 7), SIXTH),
    Doubling: {2**n: THIRD**n * (1 if n == 10 else 2 * THIRD) for n in range(11)},
}


def truth(kind: type[Duel], edge: int) -> dict[str, float]:
    totals: dict[int, Fraction] = {0: Fraction(1)}
    for _ in range(3):
        before, totals = totals, {}
        for total, chance in before.items():
            for gain, odds in GAINS[kind].items():
                totals[total + gain] = totals.get(total + gain, Fraction(0)) + chance * odds
    leads = [(a + edge - b, float(p * q)) for a, p in totals.items() for b, q in totals.items()]
    return {
        "score": float(sum(total * chance for total, chance in totals.items())) + edge / 2,
        "margin": sum(abs(lead) * chance for lead, chance in leads),
        "first_player_win": sum(chance * ((lead > 0) + (lead == 0) / 2) for lead, chance in leads),
        "ties": sum(chance for lead, chance in leads if lead == 0),
    }


def holds(table: Any, metric: str, value: float) -> bool:
    return bool(table.at[metric, "low"] <= value <= table.at[metric, "high"])


def calibrate(kind: type[Duel], trials: int, games: int = GAMES) -> dict[str, float]:
    """For each interval, the share of trials in which it held the truth; and the false alarms."""
    level, ahead, far = (truth(kind, edge) for edge in (0, 2, 9))
    hits: Counter[str] = Counter()
    game, names = pt.load(kind), list(level)
    for seed in range(trials):
        options: dict[str, Any] = {"games": games, "seed": seed, **QUIETLY}
        luck = pt.compare(game, game.replace(burn=True), **options)
        hits["false verdict"] += bool(luck.table["verdict"].isin(["higher", "lower"]).any())
        moved = pt.compare(game, game.replace(edge=2, burn=True), metrics=names, **options).table
        alone = luck.results()[0].metrics(names)
        for name in names:
            hits[name] += holds(alone, name, level[name])
            hits[f"change in {name}"] += holds(moved, name, ahead[name] - level[name])
        rare = pt.simulate(game.replace(edge=9), **options).metrics(["first_player_win", "ties"])
        for name in rare.index:
            hits[f"rare: {name} at {far[name]:.3f}"] += holds(rare, name, far[name])
    return _shares(hits, trials)


def _shares(hits: Counter[str], trials: int) -> dict[str, float]:
    return {name: float(count / trials) for name, count in hits.items()}


def on_a_shared_page(trials: int) -> dict[str, float]:
    """The score under the curve, once the first interval shows and at the end."""
    hits: Counter[str] = Counter()
    game, score = pt.load(Doubling), truth(Doubling, 0)["score"]
    for seed in range(trials):
        games = pt.simulate(game, GAMES, seed=seed, **QUIETLY).games
        scores = list(games.groupby("game")["score"].mean())
        for count in (curve.SURE, curve.GAMES):
            _, low, high = map(float, re.findall(r"-?[\d.]+", curve.with_interval(scores[:count])))
            hits[f"score after {count} games"] += low <= score <= high
    return _shares(hits, trials)


def of_people_in_groups(trials: int) -> dict[str, float]:
    """One group has 30 plays, and ten have one. Each group's level adds a die to its scores."""
    hits: Counter[str] = Counter()
    game, groups = pt.load(Duel), [0] * 30 + [*range(1, 11)]
    with TemporaryDirectory() as folder:
        sheet = Path(folder, "plays.csv")
        for seed in range(trials):
            luck = Random(seed)
            levels, lines = [luck.randint(1, 6) for _ in set(groups)], ["play,player,score"]
            for (play, group), name in product(enumerate(groups), "AB"):
                score = levels[group] + sum(luck.randint(1, 6) for _ in range(3))
                lines.append(f"{play},{name} of {group},{score}")
            sheet.write_text("\n".join(lines))
            bots = pt.simulate(game, GAMES, seed=seed, **QUIETLY)
            table = pt.compare(bots, pt.read_plays(sheet, game), metrics=["score"]).table
            hits["the difference in score"] += holds(table, "score", 3.5)
    return _shares(hits, trials)


def of_a_rare_change(trials: int) -> dict[str, float]:
    """With the same dice, a head start can only add wins."""
    hits: Counter[str] = Counter()
    for edge, seed in product((6, 8, 10), range(trials)):
        name, game = "first_player_win", pt.load(Duel, edge=edge)
        change = truth(Duel, edge + 1)[name] - truth(Duel, edge)[name]
        found = pt.compare(game, game.replace(edge=edge + 1), GAMES, seed=seed, **QUIETLY)
        hits[f"a change of {change:.2%}"] += holds(found.table, name, change)
    return _shares(hits, trials)


class Armed(Duel):
    """Each seat first takes a weapon, which adds to its total."""

    Content = {
        "cards": pt.table(
            [{"id": id, "adds": n} for id, n in WEAPONS.items()], {"id": str, "adds": int}
        )
    }

    def moves(self, state: dict[str, Any]) -> list[pt.Move]:
        return [pt.Move("take", id) for id in WEAPONS] if state["made"] < 2 else [ROLL]

    def apply(self, state: dict[str, Any], move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        state["scores"][state["made"] % 2] += sum(WEAPONS[id] for id in move.args)
        super().apply(state, move, chance, log)


def sharpest(rules: Armed, observation: Any, moves: list[pt.Move], luck: Any) -> pt.Move:
    return moves[0]


def of_appraisals(trials: int) -> dict[str, float]:
    """The games on a row stop once its verdict is plain."""
    hits: Counter[str] = Counter()
    behind = {id: truth(Duel, n - WEAPONS["Axe"])["first_player_win"] for id, n in WEAPONS.items()}
    worths = {id: wins - 0.5 for id, wins in behind.items()} | {"Axe": 0.5 - behind["Mace"]}
    options: dict[str, Any] = {"bots": sharpest, "check_with": sharpest, **QUIETLY}
    for seed in range(trials):
        table = pt.appraise(pt.load(Armed), seed=seed, **options).table
        for id, worth in worths.items():
            hits[f"a worth of {worth:+.3f}"] += holds(table, id, worth)
    return _shares(hits, trials)


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else TRIALS
    warnings.simplefilter("ignore", pt.Notice)
    parts = {kind.__name__: partial(calibrate, kind) for kind in GAINS}
    others = (on_a_shared_page, of_people_in_groups, of_a_rare_change, of_appraisals)
    for part, measure in (parts | {each.__name__: each for each in others}).items():
        print(f"{part}: {trials} trials")
        for name, share in measure(trials).items():
            print(f"  {name:40} {share:6.1%}", flush=True)
