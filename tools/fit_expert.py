"""Fits the weights of UchroPolis's `expert`, and writes `bot/fitted.py`.

`python tools/fit_expert.py` takes about two minutes with the compiled build. The first fit is to
games between `greedy` bots. Each later one adds games between experts with the weights so far.

A fit is least-squares temporal difference learning (Boyan, 2002): the points that a seat has still
to gain at the end of one turn should be what it gains in the next, and has still to gain then.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import playtest as pt
from playtest.core.chance.chance import Chance, Luck
from playtest.core.log import SILENT
from playtest.core.play.playout import Playout
from playtest.games.uchropolis import UchroPolis
from playtest.games.uchropolis.bot.assessment import Assessment
from playtest.games.uchropolis.bot.expert import Expert
from playtest.games.uchropolis.bot.greedy import Greedy
from playtest.games.uchropolis.bot.outlook import Outlook
from playtest.games.uchropolis.bot.terms import NAMES, STAGES, UNIT, stage_shares

Weights = Mapping[str, Sequence[int]]

TARGET = Path(__file__).resolve().parents[1] / "playtest/games/uchropolis/bot/fitted.py"
SEED = 1000  # and the next few. The benchmark plays on others.
GREEDY_GAMES = 2000
EXPERT_GAMES = (1000, 1000, 1000)
NOISE = 0.02  # moves at random show what the bots' own habits would hide
TRACE = 0.8  # how much of a turn's surprise is passed back to the turn before
MEMORY = 0.5  # how much earlier games count in each later fit
RIDGE, SMOOTHING = 20.0, 200.0  # pull a weight toward 0, and toward those of the next stages
# For each set of weights, the players at the tables that its games go round. Two players need
# their own: with the others' weights, the expert lost to greedy.
TABLES = {"FOR_TWO": (2,), "FOR_MORE": (4, 4, 3, 4, 4, 5, 4, 2)}


def expert_with(weights: Weights, **options: object) -> Expert:
    class Candidate(Expert):
        def weights(self, players: int) -> Weights:
            return weights

    return Candidate(**options)


def watch(assessment: Assessment, bot: pt.Bot, seed: int, index: int) -> tuple[np.ndarray, ...]:
    """One game: each turn's terms and stage, and the standings then and at the end."""
    rules, chance, luck = assessment.rules, Chance(seed, index), Luck(seed, index)
    game = Playout(rules, rules.setup(chance), chance)
    terms, stages, standings = [], [], []
    while game.result is None:
        move = game.ask(bot, True, luck)
        if move.kind == "end":
            terms.append([tally.amounts for tally in assessment.tallies(game.state, True)])
            stages.append(stage_shares(assessment.outlook.rounds_left(game.state)))
            standings.append(list(rules.standing(game.state)))
        game.play(move, SILENT)
    standings.append(list(rules.standing(game.state)))
    return np.array(terms), np.array(stages), np.array(standings, dtype=float)


class Fit:
    def __init__(self, tables: Sequence[int]) -> None:
        self.tables = tables
        size = len(NAMES) * len(STAGES)
        self.left, self.right = np.zeros((size, size)), np.zeros(size)

    def play(self, bots: list[pt.Bot], games: int, seed: int) -> None:
        """`bots` has a bot for each of the tables."""
        self.left *= MEMORY
        self.right *= MEMORY
        assessments = [assessment_for(players) for players in self.tables]
        for index in range(games):
            table = index % len(self.tables)
            self.add(*watch(assessments[table], bots[table], seed, index))

    def add(self, terms: np.ndarray, stages: np.ndarray, standings: np.ndarray) -> None:
        """Only differences between seats decide a game, so the table's mean is taken off."""
        turns, size = len(terms), len(self.right)
        terms = terms - terms.mean(axis=1, keepdims=True)
        now = (terms[:, :, :, None] * stages[:, None, None, :]).reshape(turns, -1, size)
        change = now.copy()
        change[:-1] -= now[1:]
        gains = np.diff(standings - standings.mean(axis=1, keepdims=True), axis=0)
        traces = now.copy()
        for turn in range(1, turns):
            traces[turn] += TRACE * traces[turn - 1]
        self.left += traces.reshape(-1, size).T @ change.reshape(-1, size)
        self.right += traces.reshape(-1, size).T @ gains.reshape(-1)

    def weights(self) -> Weights:
        steps = np.diff(np.eye(len(STAGES)), axis=0)
        pull = RIDGE * np.eye(len(STAGES)) + SMOOTHING * steps.T @ steps
        solved = np.linalg.solve(self.left + np.kron(np.eye(len(NAMES)), pull), self.right)
        whole = np.rint(solved * UNIT).astype(int).reshape(len(NAMES), -1).tolist()
        return {term: tuple(row) for term, row in zip(NAMES, whole, strict=True)}


def assessment_for(players: int) -> Assessment:
    rules = pt.load("uchropolis", players=players).rules
    assert isinstance(rules, UchroPolis)
    return Assessment(Outlook(rules, 0.5), dict.fromkeys(NAMES, (0,) * len(STAGES)))


def fitted(tables: Sequence[int]) -> Weights:
    fit = Fit(tables)
    fit.play([Greedy(noise=NOISE) for _ in tables], GREEDY_GAMES, SEED)
    for number, games in enumerate(EXPERT_GAMES, start=1):
        print(f"Games between experts, {number} of {len(EXPERT_GAMES)}", flush=True)
        fit.play([expert_with(fit.weights(), noise=NOISE) for _ in tables], games, SEED + number)
    return fit.weights()


def main() -> None:
    lines = [
        '"""The expert\'s weights, by term and stage. `tools/fit_expert.py` writes this file."""'
    ]
    for name, tables in TABLES.items():
        lines += ["", f"{name}: dict[str, tuple[int, ...]] = {{"]
        lines += [f'    "{term}": {row},' for term, row in fitted(tables).items()]
        lines.append("}")
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
