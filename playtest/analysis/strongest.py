"""Who plays for a report or an appraisal, how far to trust it, and who checks what it finds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import inf, isnan
from typing import Any

from ..api.game import Game
from ..api.players import (
    BEST,
    LEARNED,
    BotLike,
    Player,
    named_best,
    needs_training,
    own_bots,
    player,
    with_noise,
    written_best,
)
from ..api.sides import is_contest
from ..bots.trained import LearnedOptions
from ..casting.best import as_published, saved_best
from ..casting.cache import Order
from ..casting.casting import Casting
from ..core.errors import PlaytestError
from ..core.language import Term, tr, translatable
from ..learning.exploration import changed_rows, row_digests
from ..learning.player import Learned
from ..learning.training import can_practise
from ..running.runner import Means, Runner
from .tournament import skill
from .training import against_the_bots, trend_of

# Skill is 0 for a fair share of the wins, and 1 for every game.
CRUSHES, BEATS = 0.3, 0.1
GAMES = (16, 200)  # a duel stops after the first, if it is already lopsided
SHORT_TRAINING = 10  # times shorter, to try a bot that was given
SECOND_SHARE = 2  # times shorter, for a learned player that only checks another
CHECKING_NOISE = 0.1
BRIEFLY_TRAINED = translatable("a briefly trained player")
SECOND_LEARNED = translatable("a second learned player")


def check_names(game: Game, *bots: BotLike | None) -> None:
    """A mistake in a name is refused before any training."""
    for bot in bots:
        if bot is not None and not (isinstance(bot, str) and needs_training(game, bot)):
            player(game, bot)


@dataclass
class Jury:
    """The players of one game: `first` finds things, and `second` checks them."""

    game: Game
    bots: BotLike | None
    check_with: BotLike | None
    seed: int
    runner: Runner
    means: Means

    def __post_init__(self) -> None:
        check_names(self.game, self.bots, self.check_with)
        self.is_best = self.bots is None or (isinstance(self.bots, str) and self.bots == BEST)
        self._cast = Casting([self.game], self.means)
        self.first = player(self.game, BEST if self.is_best else self.bots, self._cast)
        self._is_fresh = False
        if self.is_best:
            self._try_a_fresh_start()

    def _try_a_fresh_start(self) -> None:
        """A player that adapts keeps to its old plan, and a changed row may call for a new one."""
        bot = self.first.bot
        if not isinstance(bot, Learned) or not can_practise(bot):
            return
        start = saved_best(self.game) or Order(as_published(self.game, self.game), 0).on_the_shelf()
        if start is None or not changed_rows(start.history.rows, row_digests(self.game)):
            return
        fresh = Order(self.game, 0).filled(self.means)
        row = self._duel(Player(SECOND_LEARNED, fresh), self.first)
        if row is not None and row["low"] > 0:
            self.first, self._is_fresh = Player(LEARNED, fresh), True

    @cached_property
    def second(self) -> Player:
        return self._about_as_strong(lambda: [self._learner, self._other_bot])

    @cached_property
    def second_on_rows(self) -> Player:
        """A written bot knows only the rows that its author liked, so it cannot check another's."""
        return self._about_as_strong(lambda: [self._learner])

    @cached_property
    def pupil(self) -> Player:
        """One that can learn a new plan, even in a game that names a written bot as its best."""
        if self.is_best and written_best(self.game):
            return self._about_as_strong(lambda: [self._trained])
        return self.second_on_rows

    def _about_as_strong(self, others: Callable[[], list[Player | None]]) -> Player:
        """A far weaker player could neither confirm a finding nor deny it."""
        if self.check_with is not None:
            return player(self.game, self.check_with, self._cast)
        for other in filter(None, others()):
            row = self._duel(self.first, other)
            if row is not None and row["skill"] < CRUSHES:
                return other
        return self.noisy

    @cached_property
    def noisy(self) -> Player:
        return with_noise(self.first, CHECKING_NOISE)

    def opening(self, answer: str) -> str:
        """Why the first player can be trusted, or why it cannot."""
        if not self.is_best:
            return self._warning(answer)
        bot, name = self.first.bot, Term(self.first.name)
        if named_best(self.game) and not self._is_fresh:
            return tr("{bot} played, which the game names as its best player.", bot=name)
        if isinstance(bot, Learned) and bot.history.exams:
            said = tr("{bot} played, the best player that was found.", bot=name)
            said += f" {against_the_bots(bot.history.exams)}"
            return f"{said} {trend_of(bot)}" if bot.still_improving else said
        if written_best(self.game):
            return ""  # no seat ever has a choice
        return tr("{bot} played, the best player that was found.", bot=name)

    @property
    def is_crushed(self) -> bool:
        return self._beating is not None and self._beating["low"] > CRUSHES

    @property
    def untried(self) -> list[str]:
        is_tried = isinstance(self.first.bot, Learned) or not written_best(self.game)
        if is_tried or not named_best(self.game):
            return []
        return [tr("whether a learned player would do better")]

    @cached_property
    def _learner(self) -> Player | None:
        """A learned player other than the first, if there is one worth the wait."""
        is_settled = written_best(self.game) or (self.is_best and saved_best(self.game))
        return None if is_settled else self._trained

    @cached_property
    def _trained(self) -> Player | None:
        game, first = self.game, self.first.bot
        try:
            if isinstance(first, Learned):
                order = Order(game, 1, first.history.effort // SECOND_SHARE)
                return Player(SECOND_LEARNED, order.filled(self.means))
            if self.is_best or saved_best(game):
                cast = Casting([as_published(game, game)], self.means)
                return Player(LEARNED, cast.learned(game, LearnedOptions()))
            order = Order(game, 0, shorter=SHORT_TRAINING)
            return Player(BRIEFLY_TRAINED, order.filled(self.means))
        except PlaytestError:  # it fails at these rules, or a shared host trains none
            return None

    @cached_property
    def _other_bot(self) -> Player | None:
        """The strongest of the game's own, as far as that is known."""
        game, first = self.game, self.first
        bots = own_bots(game)
        if best := written_best(game):
            bots.insert(0, player(game, best))
        if isinstance(first.bot, Learned) and (exams := first.bot.history.exams):
            bots.sort(key=lambda each: each.name != exams[0].rival)
        return next((each for each in bots if each.name != first.name), None)

    @cached_property
    def _beating(self) -> dict[str, Any] | None:
        """The duel in which another player beats a bot that was given, if one does."""
        if self.is_best:
            return None
        rivals = [self._other_bot, None if isinstance(self.first.bot, Learned) else self._learner]
        rows = [self._duel(each, self.first) for each in rivals if each]
        row = max(filter(None, rows), key=_order, default=None)
        return row if row is not None and row["low"] > BEATS else None

    def _warning(self, answer: str) -> str:
        row = self._beating
        if row is None:
            return ""
        return tr(
            "{rival} {beats} {bot}: {wins}. So {answer} may show the habits of {bot}, "
            "and not the game. Leave out bots, and the strongest player is used.",
            rival=Term(
                tr(row["bot"]).capitalize() if row["bot"] == BRIEFLY_TRAINED else row["bot"]
            ),
            beats=tr("crushes" if self.is_crushed else "beats"),
            bot=Term(self.first.name),
            wins=self._wins(row),
            answer=tr(answer),
        )

    def _duel(self, one: Player, other: Player) -> dict[str, Any] | None:
        """`None` if it could not be played: a fault of one bot is no reason to give no answer."""
        lowest = -CRUSHES / max(1, len(self.game.sides.seats) - 1)
        try:
            for games in GAMES:
                row = skill(self.game, one, other, games, self.seed + 1, self.runner)
                if row["low"] > 2 * CRUSHES or row["high"] < lowest or isnan(row["win"]):
                    break
        except PlaytestError:
            return None
        return dict(row)

    def _wins(self, row: dict[str, Any]) -> str:
        span = tr("{low:.0%} to {high:.0%}", low=row["win_low"], high=row["win_high"])
        if is_contest(self.game):
            games = row["games"] - row["unfinished"]
            said = tr("it wins {win:.0%} of {games:,} games", win=row["win"], games=games)
            return tr("{said}, where {fair:.0%} is fair", said=f"{said} ({span})", fair=row["fair"])
        said = tr("it wins {win:.0%} of its games", win=row["win"])
        return tr(
            "{said}, where {against} wins {fair:.0%}",
            said=f"{said} ({span})",
            against=Term(row["against"]),
            fair=row["fair"],
        )


def _order(row: dict[str, Any]) -> float:
    return -inf if isnan(row["skill"]) else float(row["skill"])
