"""Who won a play that has only its scores. Trial games show whether the scores can tell."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from math import isnan
from statistics import fmean
from typing import Any, NamedTuple

from ...api.game import Game
from ...api.players import player
from ...content.notices import note
from ...core.chance.chance import Luck
from ...core.language import tr
from ...core.play.playout import TRIAL_MOVES, Seated, dealt
from ...core.play.turn_order import TurnOrder
from ...core.result import Unfinished
from ...core.rules import has_teams
from ...core.teams import members, shared_by_teams
from .play import Play

TRIALS = 20
FEWEST_ENDINGS = 10  # with unequal scores. One duel in 500 would agree so often by chance.
MOST_ENDLESS = 3  # trials in a row, before a bot is given up


class TrialEnd(NamedTuple):
    """Its seats are in the order of play."""

    scores: list[float]
    teams: list[str]
    winners: set[int]


class WayToWin(NamedTuple):
    sign: int  # 1 if the highest score wins, and -1 if the lowest
    of_a_team: Callable[[list[float]], float]

    def winners(self, scores: Sequence[float], teams: Sequence[Any]) -> set[int]:
        points = {
            team: self.of_a_team([self.sign * scores[seat] for seat in seats])
            for team, seats in members(teams, len(scores)).items()
        }
        return {seat for seat, team in enumerate(teams) if points[team] == max(points.values())}


WAYS = [WayToWin(sign, of_a_team) for sign in (1, -1) for of_a_team in (max, fmean, sum)]


def settle(play: Play, game: Game) -> None:
    """Give each seat its team's share of the win, or leave the winner unknown."""
    if game.rules_class.cooperative or len(play.scores) < 2:
        return
    if not play.teams and has_teams(game.rules):
        play.teams = _usual_teams(play, game)
        if not play.teams:
            note(tr('Where the teams are not known, nor are the wins. Add a column "team".'))
            play.wins = None
            return
    teams = play.teams or range(len(play.scores))
    by_score = _winners_by_score(play.scores, teams, game)
    if play.wins is None and by_score:
        play.wins = [float(seat in by_score) for seat in range(len(teams))]
    elif play.wins is None:
        note(
            tr(
                "Where the scores do not tell who won, the winner is unknown. Add a "
                'column "winner".'
            )
        )
    elif by_score and not any(play.wins[seat] for seat in by_score):
        note(
            tr(
                "{source}: the winner does not have the best score. Is one mistyped?",
                source=play.source,
            )
        )
    play.wins = play.wins and shared_by_teams(play.wins, teams)


def _usual_teams(play: Play, game: Game) -> list[str]:
    """Those that go with the order of play in every game; or of two, the winners and the rest."""
    tables = [ending.teams for ending in _endings(game)]
    if play.has_order and len({tuple(map(each.index, each)) for each in tables}) == 1:
        return tables[0]
    if play.wins and {len(set(each)) for each in tables} == {2}:
        sizes = {each.count(team) for each in tables for team in each}
        if sum(play.wins) in sizes:
            return ["winners" if won else "others" for won in play.wins]
    return []


def _winners_by_score(scores: Sequence[float], teams: Sequence[Any], game: Game) -> set[int]:
    """Nobody, unless every way to win that the trials leave open names the same seats."""
    if any(map(isnan, scores)) or not (ways := ways_to_win(game)):
        return set()
    first, *others = (way.winners(scores, teams) for way in ways)
    is_a_tie = len({teams[seat] for seat in first}) > 1
    if is_a_tie and any(e.winners != ways[0].winners(e.scores, e.teams) for e in _endings(game)):
        return set()  # the rules break ties, by something that a sheet does not have
    return first if all(each == first for each in others) else set()


@lru_cache(maxsize=16)
def ways_to_win(game: Game) -> list[WayToWin]:
    """Those that every trial agrees with."""
    endings = [] if game.rules_class.cooperative else _endings(game)
    if sum(len(set(ending.scores)) > 1 for ending in endings) < FEWEST_ENDINGS:
        return []
    return [
        way
        for way in WAYS
        if all(set() < each.winners <= way.winners(each.scores, each.teams) for each in endings)
    ]


@lru_cache(maxsize=16)
def _endings(game: Game) -> list[TrialEnd]:
    """Some games never come to an end under random play."""
    endings = list(_trials(game, "random"))
    return endings if len(endings) >= FEWEST_ENDINGS else endings + list(_trials(game, "greedy"))


def _trials(game: Game, name: str) -> Iterator[TrialEnd]:
    rules, bot, endless = game.new_rules(), player(game, name).bot, 0
    turn_order = TurnOrder(rules)
    for index in range(TRIALS):
        if endless == MOST_ENDLESS:
            return
        endless += 1
        with suppress(Exception):  # a fault of the rules, which is no reason to lose real plays
            table = dealt(rules, 0, index)
            order = turn_order.of(table)
            table.play_out(Seated([bot] * table.seats, Luck(0, index)), most=TRIAL_MOVES)
            if table.result is not None and not isinstance(table.result, Unfinished):
                scores, teams, endless = rules.scores(table.state), rules.teams(table.state), 0
                winners = {at for at, seat in enumerate(order) if table.result[seat]}
                yield TrialEnd([scores[s] for s in order], [str(teams[s]) for s in order], winners)
