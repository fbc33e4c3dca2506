"""Balance expectations: a metric's whole interval must lie in its range."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..analysis import answer
from ..analysis.simulate import Bots, playing
from ..analysis.stats import caveats, metrics
from ..analysis.stats.changes import CUT_OFF
from ..analysis.stats.metrics import MetricLike
from ..analysis.stats.ranges import MET, MISSED, targets_of
from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..casting.casting import Casting
from ..core.language import listed
from ..running.frames import Gathered
from ..running.job import Job
from ..running.runner import Means, games_of
from .outcome import Passed

ALPHA = 0.05  # of passing a metric that is out of range, or of failing one that is in
FIRST_LOOK = 100


def expect(
    game: Game,
    ranges: Mapping[MetricLike, tuple[float | None, float | None]],
    games: int = 4000,
    *,
    bots: Bots = "best",
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
) -> Passed:
    """Play until each metric is surely in its range `(low, high)`, or one is surely not.

    It fails if `games` are too few to tell. `None` leaves an end of a range open.
    """
    __tracebackhide__ = True
    game, games, targets = as_game(game), games_of(games, 2), targets_of(ranges)
    looks = sorted({min(games, FIRST_LOOK * 3**step) for step in range(12)})
    job = Job(game, [Casting([game], Means(workers, executor)).players(game, bots)], seed_of(seed))
    gathered = Gathered(job)
    for count in looks:
        with playing(count, workers, executor, progress=False) as runner:
            frames = runner.play(job, count, gathered)
        found = list(zip(metrics.resolve(targets, frames), targets.values(), strict=True))
        # Each look is another chance to be fooled, so the intervals are wider than 95%.
        estimates = [metric.estimate(frames, ALPHA / len(looks)) for metric, _ in found]
        verdicts = [
            target.verdict(each) for (_, target), each in zip(found, estimates, strict=True)
        ]
        if MISSED in verdicts or set(verdicts) == {MET}:
            break
    rows = list(zip(found, estimates, verdicts, strict=True))
    failures = [
        f"{metric.name} should be {target.words(metric)}. It is {metric.show(each.value)} "
        f"({metric.show(each.low)} to {metric.show(each.high)})"
        + ("." if verdict == MISSED else f": {count:,} games are too few to tell.")
        for (metric, target), each, verdict in rows
        if each.games and (verdict == MISSED or (verdict != MET and MISSED not in verdicts))
    ]
    failures += [metric.note(frames) for metric, _ in found if metric.why_none(frames)]
    is_cut_off = frames.unfinished > CUT_OFF * frames.count and "finished" not in targets
    if is_cut_off and any(metric.of_length for metric, _ in found):
        failures.append("Too many games ran into the round limit for their length to be known.")
    if failures:
        raise AssertionError("\n".join([*failures, *caveats.unfinished([frames])]))
    table = answer.indexed([{"metric": m.name, **e._asdict()} for (m, _), e, _ in rows], "metric")
    return Passed(listed(f"{m.name} is {target.words(m)}" for m, target in found), table)
