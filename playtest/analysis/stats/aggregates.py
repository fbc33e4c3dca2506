"""What the charts show, worked out from the frames. Charts are sent these, never the games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.language import tr
from . import intervals

if TYPE_CHECKING:
    from ...api.match import Match
    from ..results import Results

BAND = (10, 90)  # percentiles
MOST_POINTS = 80  # rounds on a curve; a longer game is sampled evenly

Rows = list[dict[str, Any]]


def ordinal(place: int) -> str:
    """`place` counts from 0."""
    return (tr("1st"), tr("2nd"), tr("3rd"))[place] if place < 3 else tr("{n}th", n=place + 1)


def by_seat(results: Results, column: str) -> Any:
    """A column of `results.games` with a row for each game and a column for each seat."""
    return results.games[column].to_numpy().reshape(-1, results.game._seats)


def seats_by(results: Results, by: str) -> Any:
    """For each game, its seats in turn order, by finishing rank, or as they sit."""
    if by == "rank":
        keys = by_seat(results, "order"), -by_seat(results, "score"), -by_seat(results, "win")
        return np.lexsort(keys, axis=1)
    return np.argsort(by_seat(results, by), axis=1)


def labels(results: Results, by: str) -> list[str]:
    places = range(results.game._seats)
    return [tr("Seat {seat}", seat=place) if by == "seat" else ordinal(place) for place in places]


def values_of(results: Results) -> list[str]:
    """What a curve can show: the columns of `curves`, and the lead."""
    return list(dict.fromkeys(["score", "standing", "lead", *results.curves.columns[3:]]))


def _lead(standing: Any) -> Any:
    """Standing above the table's mean, which pulls apart curves that climb together."""
    return standing - np.mean(standing, axis=-1, keepdims=True)


def curves(results: Results, by: str, value: str) -> Rows:
    """The mean and the band at each round. A game that has ended stays in at its final value."""
    seats, frame = results.game._seats, results.curves
    game, round = (frame[name].to_numpy()[::seats].astype("int64") for name in ("game", "round"))
    values = frame[value if value in frame else "standing"].to_numpy(dtype=float).reshape(-1, seats)
    if value not in frame:
        values = _lead(values)
    last = int(round.max())
    keys, order = game * (last + 1) + round, seats_by(results, by)
    starts, names = np.unique(game) * (last + 1), labels(results, by)
    lengths, rows = by_seat(results, "rounds")[:, 0], []
    for number in np.unique(np.linspace(round.min(), last, MOST_POINTS).round().astype(int)):
        latest = np.searchsorted(keys, starts + number, side="right") - 1
        latest = np.maximum(latest, np.searchsorted(keys, starts))
        table = np.take_along_axis(values[latest], order, axis=1)
        low, high = np.percentile(table, BAND, axis=0)
        running = float((lengths >= number).mean())
        for place, mean in enumerate(table.mean(axis=0)):
            numbers = {"mean": float(mean), "low": float(low[place]), "high": float(high[place])}
            rows.append({"round": int(number), "who": names[place], "running": running, **numbers})
    return rows


def wins(results: Results, by: str) -> Rows:
    """Win rates among the games that finished."""
    finished = by_seat(results, "finished")[:, 0]
    shares = np.take_along_axis(by_seat(results, "win"), seats_by(results, by), axis=1)[finished]
    return [
        {"who": who, **intervals.rate(shares[:, place])._asdict()}
        for place, who in enumerate(labels(results, by))
    ]


def bin_width(results: list[Results]) -> int:
    """Rounds to a bar, so that all of these lengths fit in at most 30 bars."""
    span = np.ptp(np.concatenate([each.games["rounds"].to_numpy() for each in results]))
    return next(step * 10**n for n in range(9) for step in (1, 2, 5) if span < 30 * step * 10**n)


def lengths(results: Results, width: int) -> Rows:
    """The share of games by length. Unfinished games are stacked on the finished ones."""
    rounds, finished = by_seat(results, "rounds")[:, 0], by_seat(results, "finished")[:, 0]
    rows: Rows = []
    below: dict[int, float] = {}
    for end, these in (("finished", rounds[finished]), ("unfinished", rounds[~finished])):
        starts, counts = np.unique(these // width * width, return_counts=True)
        for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
            base = below.get(start, 0.0)
            below[start] = base + count / len(rounds)
            left = start - 0.5 + 0.06 * width
            label = f"{start}–{start + width - 1}" if width > 1 else str(start)
            rows.append(
                {"left": left, "right": left + 0.88 * width, "base": base, "share": below[start]}
                | {"rounds": label, "end": tr(end), "count": count}
            )
    return rows


def sources(results: Results) -> Rows:
    """Mean points a player, by where they came from."""
    return [
        {
            "source": tr(name.removeprefix("points_").replace("_", " ")),
            **intervals.mean(by_seat(results, name).mean(axis=1))._asdict(),
        }
        for name in results.games.columns
        if name.startswith("points_")
    ]


def match_curves(match: Match, value: str) -> tuple[Rows, float]:
    """Each seat's value after each round of the current line, and the cursor, in rounds."""
    timeline = match._timeline
    line = [timeline.steps[at] for at in timeline.line()]
    ends = {max(0, line[0].table.round - 1): line[0]}
    rounds = [line[0].table.round - 1, *(step.table.round for step in line[:-1])]  # played in
    ends.update(zip(rounds[1:], line[1:], strict=True))
    rows = []
    for round, step in ends.items():
        rules, state = step.table.rules, step.table.state
        standing = rules.standing(state)
        named = {"score": rules.scores(state), "standing": standing, "lead": _lead(standing)}
        for seat, number in enumerate({**named, **rules.tracks(state)}[value]):
            rows.append(
                {"round": round, "who": tr("Seat {seat}", seat=seat), "value": float(number)}
            )
    at = line.index(timeline.now)
    done = rounds[: at + 1].count(rounds[at]) / rounds.count(rounds[at])
    return rows, max(0.0, rounds[at] - 1 + done)
