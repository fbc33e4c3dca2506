"""The Workbench's learned player: trained behind the notebook, and adapted to each change."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...analysis.tournament import skill
from ...api.game import Game
from ...api.players import LEARNED, Player, needs_training, player
from ...bots.learned.choosing import LEVELS
from ...bots.learned.player import Learned
from ...core.errors import PlaytestError
from ...learning.casting import adapting
from ...learning.dispatch import Means
from ...learning.library import Order, budget
from ...running.limits import Limits
from ...running.runner import Cancelled
from ...session import Session
from ...session.services import Run
from ..scheduler import Scheduler
from .commands import Commands
from .runs import BATCH_SECONDS, Runs

NOT_ADAPTED = "learned (not adapted)"
SETTLE_SECONDS = 0.5  # a slider on the move starts no training for each value that it passes
STEP = 0.02  # of a training, between two showings of its progress
KEPT = 16  # adapted players
MEASURING_GAMES = 200

Stopped = Callable[[], bool]


class Tutor:
    """It does one thing at a time, and nothing while the curves are being played.

    `player` learned one game. For any other, and for both sides of a comparison, it goes on from
    there, so that each side has had the same training.
    """

    def __init__(self, commands: Commands, session: Session, runs: Runs, limits: Limits) -> None:
        self._commands, self._session, self._runs = commands, session, runs
        self._simulation = session.simulation
        # A game may have a bot of its own by that name.
        self.may_train = not limits.pool and needs_training(session.game, LEARNED)
        self.scheduler = Scheduler("learning", self._failed)
        self.player: Learned | None = None
        self.showing: dict[str, Any] | None = None  # against the bot that has the curves
        self.done: float | None = None  # the share of the training in progress
        self.trouble = ""
        self._was_asked = False  # by a person, and not merely by the page being shown
        self._order: Order | None = None
        self._learned_game: Game | None = None  # while the rules' code is what it was
        self._adapted: OrderedDict[Game, Player] = OrderedDict()
        self._at_hand: dict[str, Player] = {}
        self._showings: dict[Any, dict[str, Any]] = {}
        self._task: object = None
        self._has_been_shown = False
        self._simulation.cast = self.cast

    # Commands

    def shown(self) -> None:
        """A browser shows the Workbench. A game with no bot of its own starts to be learned."""
        if not self._has_been_shown and self.player is None:
            self._has_been_shown, order = True, Order(self._session.game, 0, budget())
            wanted = self.may_train and not order.game.rules.bots()
            if wanted or order.on_the_shelf() is not None:
                self._order = order

    def train(self) -> None:
        self._order = self._order or Order(self._session.game, 0, budget())
        self._was_asked, self.trouble, self._task = True, "", None

    def take_up(self, curves: Sequence[Player]) -> None:
        """Adopt any learned player that the Workbench was given, for the curves or for a seat."""
        game, seating = self._session.game, self._session.seating
        given = [each.bot for each in (*curves, *map(seating.bot, range(game.seats))) if each]
        if learned := next((bot for bot in given if isinstance(bot, Learned)), None):
            self._order = Order(game, 0, budget())
            self._keep(Learned(learned.mind, learned.history, game))
            if learned.level == "hard" and all(each.bot is learned for each in curves):
                self.give_the_curves()

    def stop(self) -> None:
        self._order = None

    def give_the_curves(self) -> None:
        self._simulation.bots = LEARNED

    def forget(self) -> None:
        """The rules' own code has changed, so the player must adapt even to its own game."""
        self._adapted.clear()
        self._learned_game = self._task = None

    # Who plays the curves

    @property
    def has_the_curves(self) -> bool:
        return self._simulation.bots == LEARNED and self.player is not None

    @property
    def is_learning(self) -> bool:
        return self._order is not None and self.player is None

    @property
    def is_awaited(self) -> bool:
        """Whether its work is of the kind that `bench.wait()` waits for."""
        return self._was_asked or self.has_the_curves

    @property
    def is_behind(self) -> bool:
        """Whether a run that is wanted has a player who has yet to adapt."""
        return bool(self._unadapted())

    def is_adapting(self, run: Run) -> bool:
        return run.game in self._unadapted()

    def cast(self, game: Game, alone: bool) -> Any:
        if not self.has_the_curves:
            return self._simulation.bots
        if alone and game == self._learned_game:
            return self._at_hand[LEARNED]
        return self._adapted.get(game, self._at_hand[NOT_ADAPTED])

    def _unadapted(self) -> list[Game]:
        if not (self.has_the_curves and self.may_train) or self.trouble:
            return []
        stand_in = self._at_hand[NOT_ADAPTED]
        return [run.game for run in self._simulation.wanted() if run.bots is stand_in]

    # The work

    def follow(self) -> None:
        """A listener: start on whatever is wanted now."""
        order, waiting = self._order, self._unadapted()
        wanted: Any = None
        if order is not None and self.player is None:
            wanted = self._learn, order
        elif order is not None and waiting:
            wanted = self._adapt, order, waiting[0]
        elif self.player is not None and not (self.has_the_curves or self.trouble):
            bots = self._simulation.bots
            self.showing = self._showings.get(bots)
            wanted = (self._measure, bots) if self.showing is None else None
        if wanted != self._task:
            self._task, self.done = wanted, None
            if wanted is None:
                self.scheduler.cancel()
            else:
                self.scheduler.ask(partial(self._do, *wanted), SETTLE_SECONDS)

    def _do(self, work: Callable[..., Callable[[], None]], *arguments: Any) -> None:
        stopped = arguments[-1]
        with suppress(Cancelled):
            then = work(*arguments)
            with self._commands.command(quiet=True):
                if not stopped():
                    then()

    def _learn(self, order: Order, stopped: Stopped) -> Callable[[], None]:
        return partial(self._keep, order.filled(self._means(stopped)))

    def _keep(self, learned: Learned) -> None:
        self.player, self._learned_game = learned, learned.game
        levels = [learned.at_level(level) for level in LEVELS]
        seated = {each.name: Player(each.name, each) for each in levels}
        self._at_hand = {**seated, NOT_ADAPTED: Player(NOT_ADAPTED, learned)}
        if learned.history.decisions:
            self._session.seating.at_hand.update(seated)

    def _adapt(self, order: Order, game: Game, stopped: Stopped) -> Callable[[], None]:
        assert self.player is not None
        adapted = adapting(order, self.player, game).filled(self._means(stopped))

        def keep() -> None:
            self._adapted[game] = Player(LEARNED, adapted)
            if len(self._adapted) > KEPT:
                self._adapted.popitem(last=False)

        return keep

    def _measure(self, bots: Any, stopped: Stopped) -> Callable[[], None]:
        """In the game that it learned."""
        assert self.player is not None
        game, showing = self.player.game, {}
        rival = player(game, bots[0] if isinstance(bots, tuple) else bots)
        if self.player.history.decisions and rival.name != LEARNED:
            runner = self._runs.runner(stopped, batch_seconds=BATCH_SECONDS)
            showing = skill(game, self._at_hand[LEARNED], rival, MEASURING_GAMES, 1, runner)
        return partial(self._showings.__setitem__, bots, showing)

    def _means(self, stopped: Stopped) -> Means:
        def told(share: float) -> None:
            if self.done is None or share >= self.done + STEP:
                with self._commands.command(quiet=True):
                    self.done = self.done if stopped() else share

        return replace(self._runs.means, stopped=stopped, yields_to=self._runs.is_busy, told=told)

    def _failed(self, error: Exception) -> None:
        """Nobody may have asked for this, so it is no error of the Workbench's."""
        if not isinstance(error, PlaytestError):
            self._commands.fail(error)
        with self._commands.command(quiet=True):
            self.trouble = str(error).splitlines()[0]
            self._order = self._order if self.player else None
