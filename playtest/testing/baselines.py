"""Baselines: a game's metrics in a file, and a test that they have not drifted."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from math import hypot, isnan, nan, sqrt
from pathlib import Path
from typing import Any

import pandas as pd

from ..analysis import answer
from ..analysis.results import Results
from ..analysis.simulate import Bots, simulate
from ..analysis.stats import metrics as catalogue
from ..analysis.stats.leads import Leads
from ..analysis.stats.metrics import MetricLike
from ..api.game import Game, as_game
from ..api.players import BEST
from ..bots.trained import SUFFIX
from ..core.errors import RecordError
from ..core.language import listed
from ..core.params import plain_values
from ..core.saving import make_folder, write_new
from ..core.statistics.intervals import Difference, holm
from ..running.runner import games_of
from ..running.stored_players import keep_learned, stored_players
from .outcome import TO_ACCEPT, Passed, accepting

FORMAT = 1
ALPHA = 0.01  # of failing a game that plays as it did, but on other luck
MAX_BYTES = 1_000_000


def baseline(
    path: str | os.PathLike[str],
    game: Game,
    games: int = 500,
    *,
    metrics: MetricLike | Iterable[MetricLike] | None = None,
    bots: Bots | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
) -> Passed:
    """Compare the game's metrics with those in the file, and fail on drift beyond noise.

    By default these are the standard metrics, the use of each move, and the points by source.
    Without `bots`, those that the file names play. For a new file, the best player does.
    """
    __tracebackhide__ = True
    file = Path(path).expanduser()
    stored = _read(file) if os.path.lexists(file) else None
    if stored is None and not accepting():
        raise AssertionError(f"There is no baseline {file}. `playtest accept` will store one.")
    options: dict[str, Any] = {"workers": workers, "executor": executor, "progress": False}
    game, players_file = as_game(game), file.with_name(file.name + SUFFIX)
    if bots is None:
        bots = stored_players(game, stored["bots"], players_file) if stored else BEST
    results = simulate(game, games_of(games, 2), bots=bots, seed=seed, **options)
    now = _measure(results, metrics)
    if stored is None or accepting():
        make_folder(file.parent)
        write_new(file, (json.dumps(now, indent=1) + "\n").encode(), overwrite=True)
        keep_learned(results.frames.job.lineup(0), players_file)
        stored = now
    if Leads(results.frames).show_only_at_the_end:  # version 0.1 stored values that meant nothing
        of_leads = [name for name, metric in catalogue.STANDARD.items() if metric.of_leads]
        stored["metrics"] |= {n: now["metrics"][n] for n in of_leads if n in now["metrics"]}
    table = _drift(stored, now, metrics is None)
    if table["moved"].any():
        moved = table[table["moved"]].drop(columns="moved").to_string(float_format=answer.number)
        raise AssertionError(
            f"{file.name}: these metrics have moved beyond noise.\n{moved}\n"
            f"{_settings(stored, now)}{TO_ACCEPT}"
        )
    return Passed(f"no metric has drifted from {file.name}", table)


def _measure(results: Results, wanted: Any) -> dict[str, Any]:
    if wanted is None:
        sources = [name for name in results.games.columns if name.startswith("points_")]
        wanted = [*results.metrics().index.drop(["seat_balance"], errors="ignore"), *sources]
    measured = {}
    for found in catalogue.resolve(wanted, results.frames):
        # To notice drift, a count need not be a true length, nor its rounds true rounds.
        metric = replace(found, of_rounds=False, of_length=False)
        estimate = metric.estimate(results.frames)
        # As in a comparison, a rate that never varied is not taken for one that cannot.
        error = sqrt(metric.spread(results.frames) ** 2 + metric.is_rate / max(1, estimate.games))
        numbers = {"value": estimate.value, "error": error / sqrt(max(1, estimate.games))}
        rounded = {key: None if isnan(n) else float(f"{n:.8g}") for key, n in numbers.items()}
        measured[metric.name] = {**rounded, "games": estimate.games}
    return {
        "format": FORMAT,
        "game": results.game.name,
        "bots": list(results.bots),
        "seed": results.seed,
        "params": plain_values(results.game.params),
        "metrics": measured,
    }


def _read(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            stored = json.loads(stream.read(MAX_BYTES))
        if stored["format"] > FORMAT:
            raise RecordError(f"{file} comes from a newer playtest. Upgrade to read it.")
        _drift(stored, stored, True)
        _settings(stored, stored)
    except RecordError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise RecordError(f"{file} is not a baseline, and is left as it is: {error!r}") from None
    return stored


def _drift(old: dict[str, Any], new: dict[str, Any], by_default: bool) -> pd.DataFrame:
    """A move or a source that one side lacks was 0 there. Another metric is new, or was dropped."""
    rows, differences = [], []
    for name in {**old["metrics"], **new["metrics"]} if by_default else new["metrics"]:
        counted = name.startswith(("use_", "points_"))
        if by_default and name not in old["metrics"] and not counted:
            continue  # a standard metric that this file is older than
        absent = {"value": 0.0 if counted else None, "error": 0.0, "games": 10**6}
        was, now = (each["metrics"].get(name, absent) for each in (old, new))
        before, after = (nan if each["value"] is None else each["value"] for each in (was, now))
        error = hypot(was["error"] or 0.0, now["error"] or 0.0)
        differences.append(Difference(after - before, error, min(was["games"], now["games"])))
        low, high = differences[-1].interval()
        rows.append({"metric": name, "baseline": before, "now": after})
        rows[-1] |= {"difference": after - before, "low": low, "high": high}
    table = answer.indexed(rows, "metric")
    lost = table["baseline"].isna() != table["now"].isna()
    return table.assign(
        moved=lost | pd.Series(holm([d.p for d in differences], ALPHA), table.index)
    )


def _settings(old: dict[str, Any], new: dict[str, Any]) -> str:
    was, now = (
        {**each["params"], "game": each["game"], "bots": each["bots"]} for each in (old, new)
    )
    changed = [f"{k} was {was[k]} and is {now[k]}" for k in now if was.get(k, now[k]) != now[k]]
    return f"Since the baseline, {listed(changed)}.\n" if changed else ""
