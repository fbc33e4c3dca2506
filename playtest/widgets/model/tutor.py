"""Who plays the Workbench's curves. Players that must learn first do so behind the notebook."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...analysis.tournament import skill
from ...api.game import Game
from ...api.players import BEST, LEARNED, Player, needs_training, own_bots, player
from ...bots.trained import EXPERT
from ...casting.best import saved_best
from ...casting.cache import NotAtHand
from ...casting.casting import NOT_ADAPTED, Casting
from ...core.errors import PlaytestError
from ...learning.choosing import LEVELS
from ...learning.player import Learned
from ...running.limits import Limits
from ...running.outcomes import Cancelled
from ...running.runner import Means
from ...session import Session
from ...session.services import Run
from ..scheduler import Scheduler
from .commands import Commands
from .runs import BATCH_SECONDS, Runs

SETTLE_SECONDS = 0.5  # a slider on the move starts no training for each value that it passes
STEP = 0.02  # of a training, between two showings of its progress
KEPT = 32  # roles
MEASURING_GAMES = 200

Stopped = Callable[[], bool]


class Role(NamedTuple):
    """`best` or `learned`, in one game. Both sides of a comparison get the same training."""

    who: str
    game: Game
    alone: bool


class Tutor:
    """It does one thing at a time, and nothing while the curves are being played.

    Until a role has its player, a stand-in plays it. `player` is the learned player, if there is
    one, before it adapts to anything.
    """

    def __init__(self, commands: Commands, session: Session, runs: Runs, limits: Limits) -> None:
        self._commands, self._session, self._runs = commands, session, runs
        self._simulation, self._opened = session.simulation, session.game
        # A game may have a bot of its own by that name.
        self.may_train = not limits.pool and needs_training(session.game, LEARNED)
        self.scheduler = Scheduler("learning", self._failed)
        self.player: Learned | None = None
        self.showing: dict[str, Any] | None = None  # against the bot that has the curves
        self.done: float | None = None  # the share of the training in progress
        self.seconds_left: float | None = None  # at the most
        self.trouble = ""
        self.is_stopped = False
        self._is_wanted = False  # by a browser that shows the Workbench, or by code that waits
        self._was_asked = False  # for a learned player, whoever has the curves
        self._cast: OrderedDict[Role, Player | None] = OrderedDict()
        self._stand_in = own_bots(session.game)[0]
        self._showings: dict[Any, dict[str, Any]] = {}
        self._task: object = None
        self._simulation.cast = self.cast

    # Commands

    def take_up(self, curves: Sequence[Player]) -> None:
        """Adopt a learned player that the Workbench was given, or else the game's own."""
        game, seating = self._session.game, self._session.seating
        given = [each.bot for each in (*curves, *map(seating.bot, range(game.seats))) if each]
        if learned := next((bot for bot in given if isinstance(bot, Learned)), None):
            self._keep(learned.at_level("hard"))
            if self.may_train and curves and all(each.bot is self.player for each in curves):
                self.give_the_curves()
        elif saved := saved_best(game):
            self._keep(saved)
        if best := self._at_hand(Role(BEST, game, True)):
            self._seat(best)
        elif self.player is not None and saved_best(game):
            self._seat(Player(LEARNED, self.player))

    def shown(self) -> None:
        """A notebook that nobody looks at, or waits for, trains nothing."""
        self._is_wanted = True

    def train(self) -> None:
        self._was_asked = not self._waiting()
        self._is_wanted, self.is_stopped, self.trouble, self._task = True, False, "", None

    def stop(self) -> None:
        self.is_stopped, self._was_asked = True, False

    def give_the_curves(self) -> None:
        self._simulation.bots = LEARNED

    def forget(self) -> None:
        """The rules' own code has changed, so no player is known to suit them."""
        self._cast.clear()
        self._task = None

    # Who plays the curves

    def cast(self, game: Game, alone: bool) -> Any:
        who = self._simulation.bots
        if not (who in (BEST, LEARNED) and needs_training(game, who)):
            return who
        return self._at_hand(Role(who, game, alone)) or self._stand_in

    def casting(self, games: list[Game], means: Means) -> Casting:
        """For variants of the game on the table."""
        return Casting([self._opened, *games], means, self.player)

    def is_a_stand_in(self, run: Run) -> bool:
        return run.bots is self._stand_in

    @property
    def has_a_stand_in(self) -> bool:
        return bool(self._waiting())

    @property
    def is_working(self) -> bool:
        """Whether a player is learning, or is about to."""
        can_work = self.may_train and self._is_wanted and not (self.is_stopped or self.trouble)
        return can_work and (self.has_a_stand_in or (self._was_asked and self.player is None))

    @property
    def is_awaited(self) -> bool:
        """Whether its work is of the kind that `bench.wait()` waits for."""
        return self._was_asked or self.is_working

    def _waiting(self) -> list[Role]:
        runs, who = self._simulation.wanted(), self._simulation.bots
        alone = runs[0].game == runs[1].game
        return [Role(who, run.game, alone) for run in runs if self.is_a_stand_in(run)]

    def _at_hand(self, role: Role) -> Player | None:
        if role not in self._cast:
            self._cast[role] = None
            with suppress(NotAtHand):
                self._give(role, self._found(role, Means(may_wait=False)))
        return self._cast[role]

    def _found(self, role: Role, means: Means) -> Player:
        is_the_first = role.alone and role.game == self._opened
        cast = self.casting([] if is_the_first else [role.game], means)
        return player(role.game, role.who, cast)

    def _give(self, role: Role, found: Player) -> None:
        self._cast[role] = found
        while len(self._cast) > KEPT:
            self._cast.popitem(last=False)
        if self.player is None and isinstance(found.bot, Learned):
            self._keep(found.bot)
        if role.who == BEST and role.game == self._session.game:
            self._seat(found)

    def _keep(self, learned: Learned) -> None:
        self.player, self._stand_in = learned, Player(NOT_ADAPTED, learned)
        if learned.history.decisions:
            levels = [learned.at_level(level) for level in (*LEVELS, EXPERT)]
            self._session.seating.at_hand.update({e.name: Player(e.name, e) for e in levels})

    def _seat(self, best: Player) -> None:
        seating = self._session.seating
        if best.name in seating.at_hand:
            seating.at_hand[best.name] = best
        seating.best = best

    # The work

    def follow(self) -> None:
        """A listener: start on whatever is wanted now."""
        bots, wanted = self._simulation.bots, None
        if self.is_working:
            role = (self._waiting() or [Role(LEARNED, self._opened, True)])[0]
            wanted = partial(self._learn, role)
        elif self._was_asked and self.player and not (self.trouble or bots == LEARNED):
            self.showing = self._showings.get(bots)
            wanted = partial(self._measure, bots) if self.showing is None else None
        if (task := wanted and wanted.args) != self._task:
            self._task, self.done, self.seconds_left = task, None, None
            if wanted is None:
                self.scheduler.cancel()
            else:
                self.scheduler.ask(partial(self._do, wanted), SETTLE_SECONDS)

    def _do(self, work: Callable[[Stopped], Callable[[], None]], stopped: Stopped) -> None:
        with suppress(Cancelled):
            then = work(stopped)
            with self._commands.command(quiet=True):
                if not stopped():
                    then()

    def _learn(self, role: Role, stopped: Stopped) -> Callable[[], None]:
        return partial(self._give, role, self._found(role, self._means(stopped)))

    def _measure(self, bots: Any, stopped: Stopped) -> Callable[[], None]:
        assert self.player is not None
        game, showing = self._opened, {}
        rival = player(
            game, bots[0] if isinstance(bots, tuple) else bots, self.casting([], Means())
        )
        if self.player.history.decisions and rival.name != LEARNED:
            runner = self._runs.runner(stopped, batch_seconds=BATCH_SECONDS)
            showing = skill(game, Player(LEARNED, self.player), rival, MEASURING_GAMES, 1, runner)
        return partial(self._showings.__setitem__, bots, showing)

    def _means(self, stopped: Stopped) -> Means:
        began, first = 0.0, 0.0  # timed from the first report, since starting up is slow

        def told(share: float) -> None:
            nonlocal began, first
            if self.done is None or share < self.done:  # a new training
                began, first = time.monotonic(), share
            elif share < self.done + STEP:
                return
            with self._commands.command(quiet=True):
                if not stopped():
                    spent, made = time.monotonic() - began, share - first
                    self.done = share
                    self.seconds_left = spent * (1 - share) / made if made > STEP else None

        busy = self._runs.is_busy
        return replace(self._runs.means, stopped=stopped, yields_to=busy, told=told)

    def _failed(self, error: Exception) -> None:
        """Nobody may have asked for this, so it is no error of the Workbench's."""
        if not isinstance(error, PlaytestError):
            self._commands.fail(error)
        with self._commands.command(quiet=True):
            self.trouble = str(error).splitlines()[0]
