"""What the charts show, worked out from the frames. Charts are sent these, never the games."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.language import tr
from ...core.statistics import intervals
from ...running.frames import Frames
from .columns import by_seat, finished, seats_by

BAND = (10, 90)  # percentiles
MOST_POINTS = 80  # rounds on a curve; a longer game is sampled evenly
ALL = "all"  # in place of a grouping: one curve, of every player

Rows = list[dict[str, Any]]


def ordinal(place: int) -> str:
    """`place` counts from 0."""
    return (tr("1st"), tr("2nd"), tr("3rd"))[place] if place < 3 else tr("{n}th", n=place + 1)


def labels(frames: Frames, by: str) -> list[str]:
    places = range(frames.game.seats)
    return [tr("Seat {seat}", seat=place) if by == "seat" else ordinal(place) for place in places]


def values_of(frames: Frames) -> list[str]:
    """What a curve can show: the columns of `curves`, and the lead."""
    return list(dict.fromkeys(["score", "standing", "lead", *frames.curves.columns[3:]]))


def _lead(standing: Any) -> Any:
    """Standing above the table's mean, which pulls apart curves that climb together."""
    return standing - np.mean(standing, axis=-1, keepdims=True)


def curves(frames: Frames, by: str, value: str) -> Rows:
    """The mean and the band at each round. A game that has ended stays in at its final value."""
    seats, frame = frames.game.seats, frames.curves
    game, round = (frame[name].to_numpy()[::seats].astype("int64") for name in ("game", "round"))
    values = frame[value if value in frame else "standing"].to_numpy(dtype=float).reshape(-1, seats)
    if value not in frame:
        values = _lead(values)
    last = int(round.max())
    keys, order = game * (last + 1) + round, seats_by(frames, "seat" if by == ALL else by)
    starts = np.unique(game) * (last + 1)
    names = [tr("all players")] if by == ALL else labels(frames, by)
    lengths, rows = by_seat(frames, "rounds")[:, 0], []
    for number in np.unique(np.linspace(round.min(), last, MOST_POINTS).round().astype(int)):
        latest = np.searchsorted(keys, starts + number, side="right") - 1
        latest = np.maximum(latest, np.searchsorted(keys, starts))
        table = np.take_along_axis(values[latest], order, axis=1)
        table = table.reshape(-1, len(names))
        low, high = np.percentile(table, BAND, axis=0)
        running = float((lengths >= number).mean())
        for place, mean in enumerate(table.mean(axis=0)):
            numbers = {"mean": float(mean), "low": float(low[place]), "high": float(high[place])}
            rows.append({"round": int(number), "who": names[place], "running": running, **numbers})
    return rows


def wins(frames: Frames, by: str) -> Rows:
    """Win rates among the games that finished."""
    shares = np.take_along_axis(by_seat(frames, "win"), seats_by(frames, by), axis=1)
    shares = shares[finished(frames)]
    return [
        {"who": who, **intervals.rate(shares[:, place])._asdict()}
        for place, who in enumerate(labels(frames, by))
    ]


def bin_width(frames: list[Frames]) -> int:
    """Rounds to a bar, so that all of these lengths fit in at most 30 bars."""
    span = np.ptp(np.concatenate([each.games["rounds"].to_numpy() for each in frames]))
    return next(step * 10**n for n in range(9) for step in (1, 2, 5) if span < 30 * step * 10**n)


def lengths(frames: Frames, width: int) -> Rows:
    """The share of games by length. Unfinished games are stacked on the finished ones."""
    rounds, ended = by_seat(frames, "rounds")[:, 0], finished(frames)
    rows: Rows = []
    below: dict[int, float] = {}
    for end, these in (("finished", rounds[ended]), ("unfinished", rounds[~ended])):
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


def sources(frames: Frames) -> Rows:
    """Mean points a player, by where they came from."""
    return [
        {
            "source": tr(name.removeprefix("points_").replace("_", " ")),
            **intervals.mean(by_seat(frames, name).mean(axis=1))._asdict(),
        }
        for name in frames.games.columns
        if name.startswith("points_")
    ]
