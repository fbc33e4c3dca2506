"""`pt.appraise`."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game, as_game
from ...api.players import BotLike
from ...core.errors import Notice, ParameterError, PlaytestError, brief
from ...core.language import tr, translatable
from ...running.deadline import OutOfTime, current, limited_to, may_stop
from ...running.job import Job
from ...running.limits import limits_here
from ...running.runner import Means, Runner
from ..stats.teams import check_declared
from ..strongest import Jury
from .answer import Appraisal
from .lab import Lab
from .live import Live
from .procedure import DONE, Procedure
from .question import Among, Question
from .tariff import COST, Price

GAMES = (20, 100_000)
TEAM_GAMES = 40  # which show seats that win together, if there are any


def appraise(
    game: Game,
    table: str = "cards",
    *,
    among: Among = None,
    price: Price = COST,
    games: int = 1000,
    bots: BotLike | None = "best",
    check_with: BotLike | None = None,
    taken_by: str | Iterable[str] | None = None,
    watch: Callable[[Appraisal], object] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Appraisal:
    """Find what each row of a table is worth in wins, and a better `price` for the outliers.

    `among` lists rows, or is a filter such as `{"kind": "tool"}`. A row gets up to `games` games,
    and fewer once its verdict is plain. `watch` is called with the appraisal so far, as it grows.
    """
    question = Question.of(as_game(game), table, among, price, taken_by)
    games, seed = whole("games", games, *GAMES), seed_of(seed)
    if watch is not None and not callable(watch):
        raise ParameterError(f"watch is a function, not {brief(watch)}.")
    means = Means(workers, executor, progress)
    with limited_to(minutes), closing(Live(progress, watch)) as live:
        return appraised(question, games, seed, bots, check_with, means, live)


def appraised(
    question: Question,
    games: int,
    seed: int,
    bots: BotLike | None,
    check_with: BotLike | None,
    means: Means,
    live: Live,
) -> Appraisal:
    with Runner(means) as runner:
        jury = jury_for(question.game, bots, check_with, seed, runner)
        opening = jury.opening(translatable("this appraisal"))
        try:
            lab = Lab.scouted(question, jury.first, seed, means)
            procedure = Procedure.begun(lab, games, live.tell)
            _follow(procedure, jury)
        except KeyboardInterrupt:
            if live.latest is None:
                raise
            warnings.warn("Stopped early. The verdicts so far are kept.", Notice, stacklevel=3)
            return Appraisal(live.latest, opening)
    return Appraisal(procedure, opening)


def jury_for(
    game: Game, bots: BotLike | None, check_with: BotLike | None, seed: int, runner: Runner
) -> Jury:
    if limits_here().pool:
        raise PlaytestError(
            "An appraisal takes minutes of play, so a shared host does not run one."
        )
    jury = Jury(game, bots, check_with, seed, runner, runner.means)
    check_declared(runner.play(Job(game, [[jury.first] * game.seats], seed), TEAM_GAMES))
    return jury


def _follow(procedure: Procedure, jury: Jury) -> None:
    try:
        with may_stop():
            procedure.find_verdicts(lambda: jury.second_on_rows, lambda: jury.pupil)
            procedure.find_prices()
            procedure.find_pairs()
    except OutOfTime:
        current().cuts["steps"] = tr("it stopped while {stage}", stage=tr(procedure.stage))
    else:
        procedure.stage = DONE
