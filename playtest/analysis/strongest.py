"""Who should play for a report, and how far that player can be trusted."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from math import inf, isnan
from typing import Any

from ..api.game import Game
from ..api.players import BotLike, Player, bot_names, needs_training, player
from ..bots.handicaps import Noisy
from ..bots.learned.player import Learned
from ..core.errors import PlaytestError
from ..core.language import Term, tr, translatable
from ..learning.dispatch import Means
from ..learning.examiner import own_bots
from ..learning.library import Order, budget, budget_beside
from ..running.limits import limits_here
from ..running.runner import Runner
from .stats.metrics import is_contest
from .tournament import skill
from .train import trend_of

# Skill is 0 for a fair share of the wins, and 1 for every game.
FAR_WEAKER, CRUSHES, BEATS = 0.6, 0.3, 0.1
GAMES = (16, 200)  # a duel stops after the first, if it is already lopsided
SHORT_TRAINING = 10  # times shorter, to try a bot that was given
BRIEFLY_TRAINED = translatable("a briefly trained player")
SECOND_SHARE = 2  # times shorter, for a learned player that only checks another


def check_names(game: Game, *bots: BotLike | None) -> None:
    """A mistake in a name is refused before any training."""
    for bot in bots:
        if bot is not None and not (isinstance(bot, str) and needs_training(game, bot)):
            player(game, bot)


@dataclass
class Standing:
    """`opening` is what a report says first."""

    player: Player
    was_chosen: bool  # by the report, and not by the user
    opening: str = ""
    is_crushed: bool = False
    peer: Player | None = None  # another that plays about as well
    untried: list[str] = field(default_factory=list)
    rival: Player | None = None  # of a bot that was given: the best, unless it is far weaker
    understudy: Player | None = None  # the best of the others, however it did
    learner: Player | None = None  # a learned player that lost, but was not far weaker

    def opening_of(self, answer: str) -> str:
        return self.opening.replace(tr("this report"), tr(answer))

    def second(self, game: Game, named: BotLike | None, means: Means) -> Player:
        """To check a claim about cards or factions. A written bot knows only those that its author
        liked, so a learned player checks wherever it can."""
        if named is None and self.learner is not None:
            return self.learner
        if named is None and isinstance(self.player.bot, Learned) and not limits_here().pool:
            order = Order(game, 1, budget_beside(self.player.bot, SECOND_SHARE))
            return Player(translatable("a second learned player"), order.filled(means))
        if named is None and self.player.name == "greedy" and not (self.peer or self.rival):
            named = self.checkers(game)[0]
        return player(game, named or self.peer or self.rival or self._noisy(), means.learned)

    def _noisy(self) -> Player:
        name = self.player.name
        return Player(f"{name}{',' if ':' in name else ':'}noise=0.1", Noisy(self.player.bot, 0.1))

    def checkers(self, game: Game) -> list[BotLike]:
        """Who might check its findings. A far weaker player could neither confirm nor deny one."""
        name, bot, noisy = self.player.name, self.player.bot, self._noisy()
        if self.peer is not None:
            return [self.peer, noisy]
        if isinstance(bot, Learned) and not limits_here().pool:
            return ["learned:seed=1", noisy]
        if self.was_chosen and name != "greedy":
            return [noisy]
        styles = [each for each in bot_names(game) if each.startswith("greedy:")]
        return [each for each in ("greedy", *styles[:1], "greedy:noise=0.1") if each != name]


class Contest:
    def __init__(self, game: Game, seed: int, runner: Runner, means: Means) -> None:
        self._game, self._seed, self._runner, self._means = game, seed, runner, means
        self._untried: list[str] = []

    def strongest(self) -> Standing:
        """A newcomer takes the place of the best so far if it does better. Then the winner meets
        all the others again on fresh seeds, since the games that chose it flatter it."""
        field = [*own_bots(self._game), *self._learned(1), player(self._game, "random")]
        best = field[0]
        for other in field[1:]:
            row = self._duel(other, best, 1)
            if row and (row["low"] > 0 or (other.name != "random" and row["skill"] > BEATS / 2)):
                best = other
        rows = [(self._duel(best, each, 2), each) for each in field if each is not best]
        met = sorted(((row, each) for row, each in rows if row), key=lambda pair: _order(pair[0]))
        if not met:
            return Standing(best, True, untried=self._untried)
        row, next_best = met[0]
        if isnan(row["win"]):
            said = tr("{bot} played. No other player finished a game with it.", bot=Term(best.name))
        else:
            claim = (
                tr("is the strongest")
                if row["low"] > 0
                else tr("is, within luck, as strong as any")
            )
            said = tr(
                "{bot} {claim} of {n} players tried. Against {rival}, the next best, {wins}.",
                bot=Term(best.name),
                claim=claim,
                n=len(met) + 1,
                rival=Term(next_best.name),
                wins=self._wins(row),
            )
        if isinstance(best.bot, Learned) and best.bot.still_improving:
            said += f" {trend_of(best.bot)}"
        is_peer = row["skill"] < CRUSHES and next_best.name != "random"
        peer = next_best if is_peer else None
        near = [each for row, each in met if row["skill"] < FAR_WEAKER]
        learner = next((each for each in near if isinstance(each.bot, Learned)), None)
        return Standing(
            best, True, said, False, peer, self._untried, understudy=next_best, learner=learner
        )

    def tried(self, bot: BotLike) -> Standing:
        """A game with no bot of its own gets a short training, so that there is someone to ask."""
        game, given = self._game, player(self._game, bot, self._means.learned)
        rivals = own_bots(game)
        if not game.rules.bots() and not isinstance(given.bot, Learned):
            rivals += self._learned(SHORT_TRAINING)
        elif not isinstance(given.bot, Learned):
            self._untried.append(tr("whether a learned player would do better"))
        rows = [self._duel(each, given, 1) for each in rivals if each.name != given.name]
        row = max((each for each in rows if each), key=_order, default=None)
        is_a_match = row is not None and row["skill"] > -CRUSHES / max(1, game.seats - 1)
        best = next((each for each in rivals if row and each.name == row["bot"]), None)
        standing = Standing(
            given, False, untried=self._untried, rival=best if is_a_match else None, understudy=best
        )
        if row is None or not row["low"] > BEATS:
            return standing
        crushed, rival = row["low"] > CRUSHES, row["bot"]
        rival = tr(rival).capitalize() if rival == BRIEFLY_TRAINED else rival
        said = tr(
            "{rival} {beats} {bot}: {wins}. So this report may show the habits of {bot}, "
            "and not the game. Leave out bots, and the strongest player is used.",
            rival=Term(rival),
            beats=tr("crushes" if crushed else "beats"),
            bot=Term(given.name),
            wins=self._wins(row),
        )
        return replace(standing, opening=said, is_crushed=crushed)

    def _learned(self, share: int) -> list[Player]:
        order = Order(self._game, 0, budget(share), may_give_up=True)
        try:
            bot = order.on_the_shelf() if limits_here().pool else order.filled(self._means)
        except PlaytestError as error:
            self._untried.append(
                tr("a learned player ({why})", why=str(error).splitlines()[0].rstrip("."))
            )
            return []
        if bot is None:
            self._untried.append(tr("a learned player, which a shared host does not train"))
        elif bot.history.interrupted:
            rival = bot.history.milestones[-1].showing.rival
            self._untried.append(
                tr(
                    "a fully trained player, since one had won no game against {rival} "
                    "after {decisions:,} decisions, and was coming no closer",
                    rival=Term(rival),
                    decisions=bot.history.decisions,
                )
            )
            return []
        name = "learned" if share == 1 else BRIEFLY_TRAINED
        return [Player(name, bot)] if bot and bot.history.decisions else []

    def _duel(self, one: Player, other: Player, stage: int) -> dict[str, Any] | None:
        """`None` if it could not be played: a fault of one bot is no reason to give no report."""
        lowest = -CRUSHES / max(1, self._game.seats - 1)
        try:
            for games in GAMES:
                row = skill(self._game, one, other, games, self._seed + stage, self._runner)
                if row["low"] > 2 * CRUSHES or row["high"] < lowest or isnan(row["win"]):
                    break
        except PlaytestError:
            self._untried.append(
                tr(
                    "{bot} against {rival}, whose games failed",
                    bot=Term(one.name),
                    rival=Term(other.name),
                )
            )
            return None
        return dict(row)

    def _wins(self, row: dict[str, Any]) -> str:
        said = tr(
            "it wins {win:.0%} of {games:,} games",
            win=row["win"],
            games=row["games"] - row["unfinished"],
        )
        if not is_contest(self._game):
            said = tr("it wins {win:.0%} of its games", win=row["win"])
        span = tr("{low:.0%} to {high:.0%}", low=row["win_low"], high=row["win_high"])
        said += f" ({span})"
        if is_contest(self._game):
            return tr("{said}, where {fair:.0%} is fair", said=said, fair=row["fair"])
        return tr(
            "{said}, where {against} wins {fair:.0%}",
            said=said,
            against=Term(row["against"]),
            fair=row["fair"],
        )


def _order(row: dict[str, Any]) -> float:
    return -inf if isnan(row["skill"]) else float(row["skill"])
