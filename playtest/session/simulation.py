"""Which games are behind the curves: always those of the current rules, then the baseline's."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from ..api.game import Game
from ..api.players import BEST
from .services import Played, Run, Running

KEPT_RUNS = 8  # besides the two that are wanted

P = TypeVar("P", bound=Played)


class Simulation(Generic[P]):
    """It says what is wanted, and keeps what comes back. `running` plays the games."""

    def __init__(self, game: Callable[[], Game], running: Running | None) -> None:
        self._game, self._running = game, running
        self.games, self.seed = 500, 0
        self.bots: Any = BEST
        # Who plays a game for `bots`, given whether that game is compared with no other.
        self.cast: Callable[[Game, bool], Any] = lambda game, alone: self.bots
        self.pinned = game()
        self.failure: Exception | None = None
        self.on_complete: Callable[[Run, P], None] = lambda run, played: None
        self._kept: OrderedDict[Run, P] = OrderedDict()
        self._asked: tuple[Run, Run] | None = None

    def wanted(self) -> tuple[Run, Run]:
        """The run of the current rules, and that of the baseline."""
        games = self._game(), self.pinned
        alone = games[0] == games[1]
        now, pinned = (Run(g, self.cast(g, alone), self.games, self.seed) for g in games)
        return now, pinned

    @property
    def current(self) -> P | None:
        """The games so far under the current rules, and never any others."""
        return self._kept.get(self.wanted()[0])

    def shown(self) -> tuple[P | None, P | None]:
        """The games to draw, and the baseline's to draw under them if that is another game."""
        now, pinned = self.wanted()
        return self._kept.get(now), self._kept.get(pinned) if pinned != now else None

    def complete(self, run: Run) -> P | None:
        """The run's games, once they are all played."""
        played = self._kept.get(run)
        return played if played is not None and played.count == run.games else None

    def arms(self) -> tuple[P, P] | None:
        """The baseline's games and the current ones, once there are two whole runs to compare."""
        now, pinned = map(self.complete, self.wanted())
        return (pinned, now) if pinned and now and pinned is not now else None

    def was_asked(self, run: Run) -> bool:
        return run in (self._asked or ())

    def follow(self) -> None:
        """Start on whatever is wanted now, which cancels the run in progress."""
        wanted = self.wanted()
        if self._running is None or wanted == self._asked:
            return
        self._asked, self.failure = wanted, None
        for run in wanted:
            if run in self._kept:
                self._kept.move_to_end(run)
        to_play = [run for run in dict.fromkeys(wanted) if self.complete(run) is None]
        self._running.start(to_play, partial(self._keep, self._kept), self._fail)

    def retry(self) -> None:
        self._asked = None

    def forget(self) -> None:
        """The rules' own code has changed, so all the games are out of date."""
        self.cancel()
        self._kept, self._asked = OrderedDict(), None

    def cancel(self) -> None:
        if self._running is not None:
            self._running.cancel()

    def _keep(self, kept: OrderedDict[Run, P], run: Run, played: P) -> None:
        if kept is not self._kept:  # played before `forget`
            return
        if run not in kept or kept[run].count < played.count:
            kept[run] = played
        spare = [each for each in kept if each not in self.wanted()]
        for each in spare[:-KEPT_RUNS]:
            del kept[each]
        if played.count == run.games:
            self.on_complete(run, played)

    def _fail(self, error: Exception) -> None:
        self.failure = error
        raise error
