"""Whether 95% intervals cover the truth 95% of the time: `python benchmarks/calibration.py`.

Each trial is a whole `pt.compare` on its own seed. The truths are worked out from the rules.
"""

import sys
from collections import Counter
from fractions import Fraction
from typing import Any

import playtest as pt

TRIALS, GAMES = 400, 200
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


def is_warned_of(table: Any, metric: str) -> bool:
    return "note" in table and bool(table.at[metric, "note"])


def calibrate(kind: type[Duel], trials: int, games: int = GAMES) -> dict[str, float]:
    """For each interval, the share of trials in which it held the truth; and the false alarms."""
    level, ahead, far = (truth(kind, edge) for edge in (0, 2, 9))
    hits: Counter[str] = Counter()
    game, names = pt.load(kind), list(level)
    for seed in range(trials):
        options: dict[str, Any] = {"games": games, "seed": seed, "workers": 1, "progress": False}
        luck = pt.compare(game, game.replace(burn=True), **options)
        hits["false verdict"] += bool(luck.table["verdict"].isin(["higher", "lower"]).any())
        moved = pt.compare(game, game.replace(edge=2, burn=True), metrics=names, **options).table
        alone = luck.results()[0].metrics(names)
        for name in names:
            held, warned = holds(alone, name, level[name]), is_warned_of(alone, name)
            hits[name] += held
            hits[f"{name}, or warned"] += held or warned
            hits[f"change in {name}"] += holds(moved, name, ahead[name] - level[name])
        rare = pt.simulate(game.replace(edge=9), **options).metrics(["first_player_win", "ties"])
        for name in rare.index:
            hits[f"rare: {name} at {far[name]:.3f}"] += holds(rare, name, far[name])
    return {name: float(count / trials) for name, count in hits.items()}


if __name__ == "__main__":
    trials = int(sys.argv[1]) if len(sys.argv) > 1 else TRIALS
    for kind in GAINS:
        print(f"{kind.__name__}: {trials} trials of {GAMES} games")
        for name, share in calibrate(kind, trials).items():
            print(f"  {name:40} {share:6.1%}", flush=True)
