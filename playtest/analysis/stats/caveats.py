"""What a reader must know about some games before believing their figures, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...core.language import either, tr, trn
from ...running.frames import Frames
from .metric import Metric
from .teams import fair_share


def unfinished(runs: Iterable[Frames]) -> list[str]:
    counts = [(each.unfinished, each.count) for each in runs]
    stopped, games = map(sum, zip(*counts, strict=True))
    return (
        [tr("{stopped:,} of the {games:,} games did not finish.", stopped=stopped, games=games)]
        if stopped
        else []
    )


def fair_shares(metrics: Iterable[Metric], runs: Iterable[Frames]) -> list[str]:
    counts = {frames.game.seats: frames for frames in runs}
    if len(counts) < 2 or not any(metric.of_fair_share for metric in metrics):
        return []
    shares = ", ".join(
        trn(
            "{share:.0%} with {n} player",
            "{share:.0%} with {n} players",
            seats,
            share=fair_share(frames),
        )
        for seats, frames in counts.items()
    )
    return [
        tr(
            "The fair share of wins changes: {shares}. first_player_advantage allows for that.",
            shares=shares,
        )
    ]


def notes(metrics: Sequence[Metric], runs: Sequence[Frames]) -> list[str]:
    """Which metrics have no value, by reason, and what else a metric has to say."""
    missing: dict[str, list[str]] = {}
    doubts = []
    for metric in dict.fromkeys(metrics):
        if why := next(filter(None, map(metric.why_none, runs)), ""):
            missing.setdefault(why, []).append(metric.called)
        else:
            doubts += [note for note in map(metric.note, runs) if note][:1]
    said = [
        tr("There is no value for {names}: {why}.", names=either(names), why=why)
        for why, names in missing.items()
    ]
    return said + list(dict.fromkeys(doubts))


def of(metrics: Sequence[Metric], runs: Sequence[Frames]) -> list[str]:
    return [*fair_shares(metrics, runs), *notes(metrics, runs), *unfinished(runs)]
