"""`pt.pace`: from decisions to minutes."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import hypot, isnan, nan, sqrt
from typing import Any

import numpy as np

from ..api.game import as_game
from ..api.glance import kinds_on_offer
from ..core.chance.chance import Luck
from ..core.errors import ParameterError, PlaytestError, brief, suggest
from ..core.language import tr, trn
from ..core.play.playout import Seated
from ..core.statistics import intervals
from ..core.statistics.intervals import ALPHA, Difference, Estimate
from ..core.values import as_real
from ..running.frames import Frames
from .plays.plays import Plays
from .simulate import Bots, simulate
from .stats.columns import by_seat
from .stats.metric import Metric

OTHER = "other"  # the key for every kind of move that has none of its own
WAITED_GAMES = 200  # they are played again, since a run does not keep the order of its moves
FITTED_GAMES, FEWEST_TIMED = 200, 5


def pace(seconds: float | Mapping[str, float] | Plays, *, bots: Bots = "best") -> Pace:
    """How long people take over a decision: a number of seconds, one by kind of move, or plays.

    Give its `minutes` and `longest_wait` wherever a metric is wanted. Where plays have only their
    whole length, `bots` play the game to find how many decisions that is.
    """
    if isinstance(seconds, Plays):
        return _from_decisions(seconds) if len(seconds.decisions) else _from_lengths(seconds, bots)
    given = dict(seconds) if isinstance(seconds, Mapping) else {OTHER: seconds}
    times = {str(kind): as_real(each) for kind, each in given.items()}
    if OTHER not in times or any(each is None or not 0 <= each <= 3600 for each in times.values()):
        raise ParameterError(
            'A pace is seconds from 0 to 3,600, or {"buy": 20, "other": 5}, or plays; '
            f"not {brief(seconds)}."
        )
    return Pace(
        {kind: float(each or 0) for kind, each in times.items()}, tr("stated by the designer")
    )


def _from_decisions(plays: Plays) -> Pace:
    timed = plays.decisions
    kinds = timed.groupby("kind")["seconds"].agg(["mean", "size"]).query(f"size >= {FEWEST_TIMED}")
    seconds = {str(k): float(v) for k, v in kinds["mean"].items()} | {
        OTHER: float(timed["seconds"].mean())
    }
    source = trn(
        "fitted from {decisions:,} decisions on a screen, in {n} play by {who}",
        "fitted from {decisions:,} decisions on a screen, in {n} plays by {who}",
        timed["game"].nunique(),
        decisions=len(timed),
        who=tr(plays.by),
    )
    return Pace(seconds, source, timed.groupby("game")["seconds"].mean().to_numpy())


def _from_lengths(plays: Plays, bots: Bots) -> Pace:
    lengths = np.array([each.minutes for each in plays.frames.plays if not isnan(each.minutes)])
    if not len(lengths):
        raise ParameterError("None of these plays has its minutes, or the time of its decisions.")
    frames = simulate(plays.game, FITTED_GAMES, bots=bots, progress=False).frames
    each = 60 * lengths / by_seat(frames, "decisions").sum(axis=1).mean()
    source = trn(
        "fitted from the length of {n} play by {who}, if they take as many decisions as {bot}",
        "fitted from the lengths of {n} plays by {who}, if they take as many decisions as {bot}",
        len(lengths),
        who=tr(plays.by),
        bot=tr(frames.bots[0]),
    )
    return Pace({OTHER: float(each.mean())}, source, each)


class Pace:
    """`seconds` is by kind of move, and `source` says where they come from."""

    def __init__(self, seconds: dict[str, float], source: str, by_play: Any = ()) -> None:
        self.seconds, self.source = seconds, source
        count = len(by_play)
        self._unseen = set() if count else seconds.keys() - {OTHER}  # stated, so perhaps misspelt
        doubt = (
            float(np.std(by_play, ddof=1) / np.mean(by_play)) / sqrt(count) if count > 1 else 0.0
        )
        more: Any = {"said": str(self), "error": np.nan_to_num(doubt), "plays": count}
        how = tr("fitted" if count else "stated")
        self.minutes = Timed(
            "minutes", tr("minutes, at a {how} pace", how=how), self._length, **more
        )
        """The metric for the length of a game."""
        label = tr("longest wait in minutes, at a {how} pace", how=how)
        self.longest_wait = Timed("longest_wait", label, self._waits, **more)
        """The metric for the longest that any player waits between two decisions, in minutes."""

    def _of(self, kind: str) -> float:
        return self.seconds.get(kind, self.seconds[OTHER])

    def _check_kinds(self, frames: Frames) -> None:
        """A kind that one variant has had is right for the others too, where it may be missing."""
        known = {str(name)[5:] for name in frames.games if str(name).startswith("used_")}
        game = frames.game
        if self._unseen - known:
            known |= kinds_on_offer(game)
        if self._unseen - known:
            with suppress(PlaytestError):  # the game's own content may not suit its defaults
                known |= kinds_on_offer(as_game(game.rules_class))
        self._unseen -= known
        for kind in sorted(self._unseen):
            raise ParameterError(
                f"The pace names {brief(kind)}, and {game.name} has no such kind of move."
                f"{suggest(kind, sorted(known))} If it is a rare one, list it in move_kinds."
            )

    def _length(self, frames: Frames) -> Any:
        self._check_kinds(frames)
        used = [name for name in frames.games if str(name).startswith("used_")]
        each = (by_seat(frames, str(name)).sum(axis=1) * self._of(str(name)[5:]) for name in used)
        return sum(each, np.zeros(frames.count)) / 60

    def _waits(self, frames: Frames) -> Any:
        self._check_kinds(frames)
        values, rules = np.full(frames.count, nan), frames.game.new_rules()
        for index in range(min(frames.count, WAITED_GAMES)):
            clock, longest, last = 0.0, 0.0, dict[int, float]()
            for seat, kind in _moves_of(frames, rules, index):
                longest = max(longest, clock - last.get(seat, clock))
                last[seat] = clock = clock + self._of(kind)
            values[index] = longest / 60
        return values

    def __str__(self) -> str:
        kinds = [
            f"{kind} {tr('{n:.3g}', n=each)}"
            for kind, each in self.seconds.items()
            if kind != OTHER
        ]
        return tr(
            "Minutes rest on {n:.3g} seconds a decision{kinds}, {source}.",
            n=self.seconds[OTHER],
            kinds=f" ({', '.join(kinds)})" * bool(kinds),
            source=self.source,
        )

    def __repr__(self) -> str:
        return f"<Pace: {self}>"


def _moves_of(frames: Frames, rules: Any, index: int) -> list[tuple[int, str]]:
    job, made = frames.job, list[tuple[int, str]]()
    table = job.dealt(rules, index)
    bots = Seated([player.bot for player in job.lineup(index)], Luck(frames.seed, index))
    table.play_out(bots, lambda table, moves, move: made.append((table.seat, move.kind)))
    return made


@dataclass(frozen=True)
class Timed(Metric):
    """Its intervals allow for the doubt in a fitted pace, which is `error` as a share of it."""

    said: str = ""
    error: float = 0.0
    plays: int = 0

    def _doubt_in(self, value: float) -> float:
        low, high = intervals.Difference(0, abs(value) * self.error, self.plays).interval()
        return (high - low) / 2

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        value, low, high, games = super().estimate(frames, alpha)
        more = self._doubt_in(value) if "minutes" not in frames.games else 0.0
        return Estimate(
            value, value - hypot(value - low, more), value + hypot(high - value, more), games
        )

    def difference(self, a: Frames, b: Frames) -> Difference:
        found = super().difference(a, b)
        return found._replace(
            error=hypot(found.error, self._doubt_in(found.value) / intervals.normal_quantile())
        )

    def note(self, frames: Frames) -> str:
        return f"{self.said} {super().note(frames)}".strip()
