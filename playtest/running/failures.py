"""An error in a rule or a bot, brought back from a run with a match that shows it."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..core.errors import RulesError
from .job import Job, Rerun
from .worker import Failure, Refusal

if TYPE_CHECKING:
    from ..api.match import Match
    from ..core.move import Move


def checked(outcome: Any, job: Job, doing: str) -> Any:
    if isinstance(outcome, Refusal):
        raise RulesError(outcome.reason)
    if not isinstance(outcome, Failure):
        return outcome
    raise fault_of(outcome, doing) if outcome.index is None else GameFailed(job, outcome)


def fault_of(failure: Failure, doing: str) -> RulesError:
    error = RulesError(
        f"{doing} failed in {failure.summary}\n"
        "It tries moves that other bots never make. pt.check(game) may find a short match "
        "that shows the fault."
    )
    error.add_note(failure.traceback)
    return error


class GameFailed(RulesError):
    """`index` is the game's number. `match` stands just before the fault, and `move` sets it off.

    `move` is `None` if the fault comes before a move is chosen.
    """

    def __init__(self, job: Job, failure: Failure) -> None:
        super().__init__(
            f"Game {failure.index} failed in {failure.summary}\n"
            "This error's `match` stands just before the fault. It is "
            f"pt.Match(game, seed={job.seed}, index={failure.index}), played by the same bots."
        )
        self.add_note(failure.traceback)
        self.index = failure.index or 0
        self._job, self._failure = job, failure

    def __reduce__(self) -> tuple[Any, ...]:
        return GameFailed, (self._job, self._failure)

    @cached_property
    def _rerun(self) -> Rerun:
        rerun = Rerun(self._job, self.index)
        with suppress(Exception):  # the fault that this error reports
            rerun.finish()
        return rerun

    @property
    def match(self) -> Match:
        return self._rerun.match

    @property
    def move(self) -> Move | None:
        return self._rerun.move
