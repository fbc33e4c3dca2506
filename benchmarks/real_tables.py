"""How often plays by bots, read back from a score sheet, are said to differ from those bots."""

from __future__ import annotations

import warnings

import pandas as pd

import playtest as pt

BOTS_GAMES = 400


def sheet_of(games: pd.DataFrame) -> pd.DataFrame:
    """As a table of friends would write them down: a row for each player, in the order of play."""
    return pd.DataFrame(
        {
            "play": games["game"],
            "player": "bot " + games["seat"].astype(str),
            "seat": games["order"] + 1,
            "score": games["score"],
            "winner": (games["win"] > 0).astype(int),
            "rounds": games["rounds"],
        }
    )


def false_alarms(game: pt.Game, plays: int, trials: int) -> float:
    """The share of trials in which any metric is called higher or lower."""
    real = pt.simulate(game, plays * trials, bots="greedy", seed=1, progress=False).games
    bots = [
        pt.simulate(game, BOTS_GAMES, bots="greedy", seed=2 + n, progress=False) for n in range(5)
    ]
    alarms = 0
    for trial in range(trials):
        sheet = sheet_of(real[real["game"] // plays == trial])
        answer = pt.compare(bots[trial % len(bots)], pt.read_plays(sheet, game, by="greedy"))
        alarms += answer.table["verdict"].isin(["higher", "lower"]).any()
    return alarms / trials


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name in ("pig", "bazaar", "uchropolis"):
        for count in (4, 8, 30):
            print(
                f"{name}, {count} plays: {false_alarms(pt.load(name), count, 300):.1%}", flush=True
            )
