"""What a reader must know about some games before believing their figures, in sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...core.language import either, tr, translatable
from ...core.record_game import DOUBTFUL_ROUNDS, KITS_TABLE
from ...running.frames import Frames
from .metrics import Metric

GUESSED_ROUNDS = translatable(
    "Rounds are a guess here, and probably too many: play does not go round the table "
    "in order. Keep a `round` in the state."
)


def unfinished(runs: Iterable[Frames]) -> list[str]:
    counts = [(each.unfinished, each.count) for each in runs]
    stopped, games = map(sum, zip(*counts, strict=True))
    return (
        [tr("{stopped:,} of the {games:,} games did not finish.", stopped=stopped, games=games)]
        if stopped
        else []
    )


def guessed_rounds(runs: Iterable[Frames]) -> list[str]:
    for frames in runs:
        doubtful = frames.tallies.get(KITS_TABLE, {}).get("", {}).get(DOUBTFUL_ROUNDS, 0)
        if 2 * doubtful > frames.count:
            return [tr(GUESSED_ROUNDS)]
    return []


def fair_shares(metrics: Iterable[Metric], runs: Iterable[Frames]) -> list[str]:
    counts = dict.fromkeys(frames.game.seats for frames in runs)
    if len(counts) < 2 or not any(metric.of_fair_share for metric in metrics):
        return []
    shares = ", ".join(
        tr("{share:.0%} with {n} players", share=1 / seats, n=seats) for seats in counts
    )
    return [
        tr(
            "The fair share of wins changes: {shares}. first_player_advantage allows for that.",
            shares=shares,
        )
    ]


def notes(metrics: Sequence[Metric], runs: Sequence[Frames]) -> list[str]:
    """Which metrics have no value, by reason, and which have an interval to doubt."""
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
    return [
        *fair_shares(metrics, runs),
        *notes(metrics, runs),
        *guessed_rounds(runs),
        *unfinished(runs),
    ]
