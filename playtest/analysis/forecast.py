"""`pt.forecast`: who wins from here?"""

from __future__ import annotations

from typing import Any

import pandas as pd

from ..api.arguments import seed_of
from ..api.game import Game
from ..api.match import Match
from ..api.match.secrets import viewer_of
from ..casting.casting import Casting
from ..core.errors import IllegalMove, ParameterError, RulesError, brief
from ..core.language import Term, tr
from ..core.watching import can_imagine
from ..running.frames import Frames
from ..running.job import Job, Start
from ..running.runner import Means, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .hurry import keeps_to_minutes
from .simulate import Bots, playing
from .stats import aggregates, caveats
from .stats.columns import by_seat

TO_PLAY = "to play"


@keeps_to_minutes
def forecast(
    match: Match,
    games: int = 300,
    *,
    seat: int | str | None = TO_PLAY,
    rules: Game | None = None,
    bots: Bots = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Forecast:
    """Let bots play the match out many times from where it stands, each time with new luck.

    What `seat` does not know is dealt afresh for each ending. It may be a `"watcher"`, and with
    `None` all cards stay as they lie. `rules` is another variant to play on under.
    """
    if not isinstance(match, Match):
        raise ParameterError(f"A forecast is of a pt.Match, not of {brief(match)}.")
    games, seed = games_of(games), seed_of(seed)
    is_to_play = isinstance(seat, str) and seat == TO_PLAY
    viewer = match.player if is_to_play else viewer_of(seat, match.game.seats)
    job = job_from(match, viewer, rules, bots, seed, Means(workers, executor, progress))
    with playing(games, workers, executor, progress) as runner:
        return Forecast(runner.play(job, games))


def job_from(
    match: Match,
    viewer: int | None,
    rules: Game | None,
    bots: Bots,
    seed: int,
    means: Means | None = None,
) -> Job:
    if match.is_over:
        raise IllegalMove("The game is over: go back a few moves to ask who wins from there.")
    match = match.branch()
    if rules is not None:
        if not isinstance(rules, Game) or rules.rules_class is not match.game.rules_class:
            raise ParameterError(f"rules must be a variant of {match.game.name}: {brief(rules)}.")
        match.timeline.change(rules)
    table = match.timeline.now.table
    if viewer is not None and not can_imagine(table.rules, table.state, viewer):
        raise RulesError(
            "The rules have an observe() but no determinize(), so what a seat does not know cannot "
            "be dealt afresh. Write one, or ask with seat=None, which uses every secret."
        )
    # Another seed than the match's own, whose game 0 would show the dice still to come.
    seed += seed == match.seed
    lineup = Casting([match.game], means).players(match.game, bots)
    return Job(match.game, [lineup], seed, Start.of(table, viewer), match)


class Forecast(answer.Answer):
    """`table` has each seat's chance of winning, and its mean final score."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        scores = by_seat(frames, "score").mean(axis=0)
        self._rows = [
            {"seat": seat, "win": row["value"], "low": row["low"], "high": row["high"]}
            | {"score": float(scores[seat])}
            for seat, row in enumerate(aggregates.wins(frames, "seat"))
        ]
        self.table = answer.indexed(self._rows, "seat")
        self.title = tr(
            "{count:,} endings by {bots}", count=frames.count, bots=Term(answer.bots_of(frames))
        )

    def sentences(self) -> list[str]:
        stopped = [*caveats.unfinished([self._frames]), answer.who_played([self._frames])]
        if self._frames.unfinished == self._frames.count:
            return stopped
        best = max(self._rows, key=lambda row: row["win"])
        span = tr("{low:.0%} to {high:.0%}", low=best["low"], high=best["high"])
        return [
            tr(
                "Seat {seat} has the best chance: {win:.0%} ({span}).",
                seat=best["seat"],
                win=best["win"],
                span=span,
            ),
            *stopped,
        ]

    def _spec(self) -> Spec:
        return chances_chart(self.table)


def chances_chart(table: pd.DataFrame) -> Spec:
    rows: list[Any] = [
        {**row, "label": tr("Seat {seat}", seat=row["seat"]), "value": row["win"]}
        for row in table.reset_index().to_dict("records")
    ]
    title = {"text": tr("Who wins from here?"), "subtitle": tr("95% intervals")}
    return answer_charts.spans(rows, title, None, percent=True)
