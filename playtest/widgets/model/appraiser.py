"""The Workbench's appraisals, price lists and balancings: one at a time, in the background."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from ...analysis.appraisal.answer import Appraisal
from ...analysis.appraisal.appraise import appraised
from ...analysis.appraisal.curve.answer import PriceList
from ...analysis.appraisal.curve.price_list import listed_prices, with_a_price
from ...analysis.appraisal.live import Live
from ...analysis.appraisal.question import Question
from ...analysis.balancing.answer import Balance
from ...analysis.balancing.balance import proposal
from ...api.game import Game
from ...api.players import BEST
from ...running.outcomes import Cancelled
from ...running.runner import Means
from ..scheduler import Scheduler
from .model import Model

GAMES, ENDINGS = 600, 20_000  # for a row of an appraisal, at the most; and for a price list
APPRAISING, LISTING, BALANCING = "appraising", "listing", "balancing"

Answer = TypeVar("Answer")


@dataclass(frozen=True, eq=False)
class Found(Generic[Answer]):
    game: Game
    answer: Answer


class Appraiser:
    """What it has found is kept by table. Each appraisal is kept beside the one before."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.scheduler = Scheduler("appraisal", self._failed)
        self.may_run = not model.limits.pool
        self.running: tuple[str, str] | None = None  # the table, and what is being done
        self.found: dict[str, Found[Appraisal]] = {}
        self.earlier: dict[str, Found[Appraisal]] = {}
        self.prices: dict[str, Found[PriceList]] = {}
        self.proposals: dict[str, Found[Balance]] = {}

    def start(self, table: str) -> None:
        """The strongest player plays, whoever has the curves."""
        question, seed = Question.of(self._model.game, table), self._model.simulation.seed
        last = self.found.pop(table, None)
        if last and (last.answer.finished or table not in self.earlier):
            self.earlier[table] = last

        def work(means: Means, keep: Callable[[Appraisal], None]) -> Appraisal:
            return appraised(question, GAMES, seed, BEST, None, means, Live(False, keep))

        self._run(table, APPRAISING, self.found, work)

    def list_prices(self, table: str) -> None:
        question, seed = self._priced(table), self._model.simulation.seed
        self._run(
            table,
            LISTING,
            self.prices,
            lambda means, _: listed_prices(question, ENDINGS, seed, BEST, means),
        )

    def balance(self, table: str) -> None:
        question, seed = self._priced(table), self._model.simulation.seed
        self.proposals.pop(table, None)
        self._run(
            table, BALANCING, self.proposals, lambda means, _: proposal(question, seed, means)
        )

    def _priced(self, table: str) -> Question:
        return with_a_price(Question.of(self._model.game, table))

    def _run(
        self,
        table: str,
        doing: str,
        kept: dict[str, Found[Answer]],
        work: Callable[[Means, Callable[[Answer], None]], Answer],
    ) -> None:
        """`work` may hand over its answer so far, as often as it likes."""
        model, game, self.running = self._model, self._model.game, (table, doing)

        def task(stopped: Callable[[], bool]) -> None:
            def keep(answer: Answer, is_last: bool = False) -> None:
                with model.command(quiet=True):
                    if not stopped():
                        kept[table] = Found(game, answer)
                        self.running = None if is_last else self.running

            with suppress(Cancelled):
                keep(work(replace(model.runs.means, stopped=stopped, progress=False), keep), True)

        self.scheduler.ask(task)

    def stop(self) -> None:
        self.scheduler.cancel()
        self.running = None

    def _failed(self, error: Exception) -> None:
        self.running = None
        self._model.fail(error)
