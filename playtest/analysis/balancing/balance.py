"""`pt.balance`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game, as_game
from ...api.players import BEST, BotLike
from ...core.errors import Notice, ParameterError
from ...running.deadline import limited_to
from ...running.runner import Means, Runner
from ..appraisal.appraise import GAMES
from ..appraisal.curve.price_list import with_a_price
from ..appraisal.live import Live
from ..appraisal.question import Among, Question
from ..appraisal.tariff import COST, Price
from ..stats.metrics import MetricLike
from ..stats.ranges import Target, targets_of
from ..tuning.search import axis_of
from .answer import Balance
from .mending import Mending

USUAL_GAMES = 600
APPRAISALS = 3.5  # that it takes as long as, as a rule


def balance(
    game: Game,
    table: str = "cards",
    *,
    price: Price = COST,
    keep: Among = None,
    targets: Mapping[MetricLike, tuple[float | None, float | None]] | None = None,
    over: Mapping[str, Any] | None = None,
    games: int = USUAL_GAMES,
    bots: BotLike | None = "best",
    check_with: BotLike | None = None,
    taken_by: str | Iterable[str] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Balance:
    """Propose the fewest and smallest changes that leave no row dominant, dead or a trap.

    It changes a row's `price`, or failing that its points. `keep` lists rows that must not change,
    or is a filter such as `{"kind": "metal"}`. `targets` are as for `pt.tune`. To meet them it may
    change what is in `over`, or else the prices of the rows that are taken most.
    """
    question = with_a_price(Question.of(as_game(game), table, None, price, taken_by))
    games, seed = whole("games", games, *GAMES), seed_of(seed)
    kept, wanted = question.chosen(keep), {} if targets is None else targets_of(targets)
    _check_over(question, over, kept, wanted)
    with (
        limited_to(minutes),
        Runner(Means(workers, executor, progress)) as runner,
        closing(Live(progress, None, APPRAISALS)) as live,
    ):
        mending = Mending(question, kept, wanted, over, games, seed, bots, check_with, runner, live)
        try:
            mending.run()
        except KeyboardInterrupt:
            if not mending.appraisals:
                raise
            warnings.warn("Stopped early. The changes so far are kept.", Notice, stacklevel=2)
    return Balance(question, mending)


def proposal(question: Question, seed: int, means: Means) -> Balance:
    """With the defaults, and nothing shown meanwhile."""
    with Runner(means) as runner:
        live = Live(False, None)
        mending = Mending(
            question, frozenset(), {}, None, USUAL_GAMES, seed, BEST, None, runner, live
        )
        mending.run()
    return Balance(question, mending)


def _check_over(
    question: Question, over: Any, kept: frozenset[str], targets: Mapping[MetricLike, Target]
) -> None:
    if over is None:
        return
    if not isinstance(over, Mapping) or not targets:
        raise ParameterError('over goes with targets, and is such as {"goal": (12, 18)}.')
    for name, values in over.items():
        axis_of(question.game, name, values)
        if any(name.startswith(f"{question.name}.{row}.") for row in kept):
            raise ParameterError(f"{name} is in over, but its row is to be kept.")
