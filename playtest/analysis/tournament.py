"""`pt.tournament` and `pt.ladder`: bots against bots, with the seats rotated."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, pairwise
from math import comb, isnan, nan
from typing import Any

import numpy as np

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.players import BotLike, Player, player
from ..api.sides import is_contest
from ..casting.casting import Casting
from ..core.errors import Notice, ParameterError
from ..core.language import Term, listed, tr, trn
from ..core.statistics import intervals
from ..core.statistics.intervals import Estimate
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, Runner, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .hurry import keeps_to_minutes
from .results import Results
from .simulate import playing
from .stats import caveats
from .stats.changes import never_wins
from .stats.columns import by_seat, finished
from .stats.teams import check_declared, fair_share

MAX_TABLES = 5000
BARELY = 0.15  # of skill
LADDER = ("random", "best:noise=0.3", "best:noise=0.1", "best")


def rotations(table: Sequence[Player]) -> list[list[Player]]:
    """The first of the table sits in seat 0, then in seat 1, and so on."""
    return [
        [table[(s - turn) % len(table)] for s in range(len(table))] for turn in range(len(table))
    ]


def _lineups(game: Game, entrants: list[Player]) -> list[list[Player]]:
    """Partners are played by one bot."""
    sides = game.sides
    seats, count = len(sides.seats), len(entrants)
    if not is_contest(game):
        return [[each] * game.seats for each in {each.name: each for each in entrants}.values()]
    if count >= seats:
        if comb(count, seats) > MAX_TABLES:
            raise ParameterError(f"So many bots make more than {MAX_TABLES:,} different tables.")
        tables = [list(table) for table in combinations(entrants, seats)]
    else:
        starts = range(count if seats % count else 1)
        tables = [[entrants[(start + seat) % count] for seat in range(seats)] for start in starts]
    return [sides.seated(lineup) for table in tables for lineup in rotations(table)]


def _per_seat(frames: Frames, name: str, column: str) -> Any:
    """The mean over a bot's seats, for each game; NaN where it did not play."""
    held = by_seat(frames, "bot") == name
    total = (by_seat(frames, column) * held).sum(axis=1)
    return np.where(held.any(axis=1), total / np.maximum(1, held.sum(axis=1)), nan)


def wins_of(frames: Frames, name: str) -> Estimate:
    """Wins for each seat held, in the games that finished."""
    check_declared(frames)
    held = (by_seat(frames, "bot") == name).sum(axis=1)
    counted = (held > 0) & finished(frames)
    shares = _per_seat(frames, name, "win")[counted]
    # A bot in two seats wins at most half a game a seat. Wilson's interval needs the whole range.
    are_rivals = is_contest(frames.game) and "team" not in frames.games
    most = 1 / held[counted].min() if are_rivals and counted.any() else 1.0
    most = max(most, float(shares.max(initial=0)))
    value, low, high, games = intervals.rate(shares / most)
    return Estimate(value * most, low * most, high * most, games)


@keeps_to_minutes
def tournament(
    game: Game,
    bots: Iterable[BotLike],
    games: int = 200,
    *,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Tournament:
    """Rank bots by their wins for each seat held, with each bot in each seat equally often.

    Name a bot twice to give it two seats. `games` is rounded up to whole rotations.
    """
    game, games, seed = as_game(game), games_of(games), seed_of(seed)
    entrants = _entrants(game, bots, Means(workers, executor, progress))
    lineups = _lineups(game, entrants)
    games += -games % len(lineups)
    with playing(games, workers, executor, progress) as runner:
        frames = runner.play(Job(game, lineups, seed), games)
        best = next(each for each in entrants if each.name == Tournament(frames).table.index[0])
        if best.name != "random":
            warning = weak_warning(game, best, games, seed, runner)
        else:
            warning = _weak(tr("No bot here beats random"))
    if warning:
        warnings.warn(warning, Notice, stacklevel=2)
    return Tournament(frames, warning)


def _entrants(game: Game, bots: object, means: Means) -> list[Player]:
    given = (
        [] if isinstance(bots, str) or not isinstance(bots, Iterable) else list(islice(bots, 101))
    )
    entrants, first, cast = [], dict[str, object](), Casting([game], means)
    for bot in given:
        entrant = player(game, bot, cast)
        name, number = entrant.name, 1
        while first.setdefault(name, bot) != bot:  # two functions of one name
            number += 1
            name = f"{entrant.name} #{number}"
        entrants.append(Player(name, entrant.bot))
    if not 2 <= len(first) <= 100:
        raise ParameterError('bots lists 2 to 100 different bots, such as ["greedy", "random"].')
    return entrants


class Tournament(answer.Answer):
    """`table` has a row for each bot, the best first. `results` has the games."""

    def __init__(self, frames: Frames, warning: str = "") -> None:
        self.results, self._warning = Results(frames), warning
        rows: list[dict[str, Any]] = []
        for name in dict.fromkeys(each.name for lineup in frames.job.lineups for each in lineup):
            win, scores = wins_of(frames, name), _per_seat(frames, name, "score")
            played = ~np.isnan(scores)
            rows.append(
                {"bot": name, "win": win.value, "low": win.low, "high": win.high}
                | {"score": float(scores[played].mean()), "games": int(played.sum())}
                | {"unfinished": int(played.sum()) - win.games}
            )
        self._rows = sorted(rows, key=lambda row: (-np.nan_to_num(row["win"]), -row["score"]))
        self.table = answer.indexed(self._rows, "bot")
        self.title = tr(
            "{count:,} games of {name}, seats rotated", count=frames.count, name=frames.game.name
        )

    def sentences(self) -> list[str]:
        frames, (first, second) = self.results.frames, self._rows[:2]
        if isnan(first["win"]):
            return caveats.unfinished([frames])
        if never_wins(frames):
            return [tr("Which is the best is untested: they hardly ever win.")]
        shares = [_per_seat(frames, row["bot"], "win") for row in (second, first)]
        shares = [np.where(finished(frames), each, nan) for each in shares]
        pairs = comb(len(self._rows), 2)
        clear = intervals.paired(shares[0], shares[1], 1.0).p < intervals.ALPHA / pairs
        level = tr("is level with {bot}, within luck", bot=Term(second["bot"]))
        fair = tr(", where {fair:.0%} is fair", fair=fair_share(frames)) * is_contest(frames.game)
        return [
            tr(
                "{bot} {what}: it wins {win:.0%} a seat ({low:.0%} to {high:.0%}){fair}.",
                bot=Term(first["bot"]),
                what=tr("is the best") if clear else level,
                win=first["win"],
                low=first["low"],
                high=first["high"],
                fair=fair,
            ),
            *caveats.unfinished([frames]),
            *filter(None, [self._warning]),
        ]

    def _spec(self) -> Spec:
        game = self.results.game
        fair = fair_share(self.results.frames) if is_contest(game) else None
        rows = [{**row, "label": row["bot"], "value": row["win"]} for row in self._rows]
        note = tr("95% intervals") + tr(". Dotted: fair") * bool(fair)
        title, unit = {"text": tr("Wins by bot"), "subtitle": note}, tr("wins for each seat held")
        return answer_charts.spans(rows, title, unit, percent=True, line=fair)


def skill(game: Game, upper: Player, lower: Player, games: int, seed: int, runner: Runner) -> Any:
    """One `upper` among `lower`s, as a row. Skill is 0 for a fair share, and 1 for every game."""
    sides, contest = game.sides, is_contest(game)
    lineups = _lineups(game, [upper, lower])
    if contest:
        tables = rotations([upper, *[lower] * (len(sides.seats) - 1)])
        lineups = [sides.seated(table) for table in tables]
    games = games * (1 if contest else 2)
    frames = runner.play(Job(game, lineups, seed), games + -games % len(lineups))
    win = wins_of(frames, upper.name)
    share = fair_share(frames)
    fair = Estimate(share, share, share, 0) if contest else wins_of(frames, lower.name)

    def scaled(share: float, par: float) -> float:
        return (share - par) / (1 - par) if par < 1 and not never_wins(frames) else nan

    return (
        {"bot": upper.name, "against": lower.name, "win": win.value}
        | {"skill": scaled(win.value, fair.value), "low": scaled(win.low, fair.high)}
        | {"high": scaled(win.high, fair.low), "games": frames.count}
        | {"unfinished": frames.unfinished}
        | {"win_low": win.low, "win_high": win.high, "fair": fair.value}
    )


def _weak(lead: str) -> str:
    return tr(
        "{lead}: either luck decides this game, or these bots' curves say little about people.",
        lead=lead,
    )


def weak_warning(game: Game, best: Player, games: int, seed: int, runner: Runner) -> str:
    """Empty if the bot clearly beats random. A few games are enough to show that of a good one."""
    if best.name == "random":
        return tr("Random bots played, so these figures say little about people.")
    for count in (8, 40, max(200, min(games, 1000))):
        row = skill(game, best, player(game, "random"), count, seed, runner)
        if row["low"] > BARELY:
            return ""
    if not row["skill"] < BARELY:
        return ""
    wins = tr("it wins {win:.0%} of games against it", win=row["win"])
    if is_contest(game):
        wins += tr(", where {fair:.0%} is fair", fair=row["fair"])
    if row["high"] < 0:
        return tr(
            "{bot} loses to random ({wins}), so its games say little about this game.",
            bot=Term(best.name),
            wins=wins,
        )
    return _weak(
        tr("{bot} barely beats random, if at all ({wins})", bot=Term(best.name), wins=wins)
    )


@keeps_to_minutes
def ladder(
    game: Game,
    bots: Iterable[BotLike] = LADDER,
    games: int = 100,
    *,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Ladder:
    """Skill against luck: each of `bots`, weakest first, takes one seat among the one before."""
    game, games, seed = as_game(game), games_of(games), seed_of(seed)
    entrants = _entrants(game, bots, Means(workers, executor, progress))
    steps = [pair for pair in pairwise(entrants) if pair[0].name != pair[1].name]
    with playing(games * len(steps), workers, executor, progress) as runner:
        return Ladder(game, [skill(game, up, low, games, seed, runner) for low, up in steps])


class Ladder(answer.Answer):
    """`table` has a row for each rung. `skill` is the sum of their skill: 0 for pure luck."""

    def __init__(self, game: Game, rows: list[dict[str, Any]]) -> None:
        self._rows, self.table = rows, answer.indexed(rows, "bot")
        self.table = self.table.drop(columns=["win_low", "win_high", "fair"])
        self.skill = float(self.table["skill"].sum(min_count=1))
        self.title = tr("A ladder of {n} bots in {name}", n=len(rows) + 1, name=game.name)

    def sentences(self) -> list[str]:
        rungs = [row for row in self._rows if not isnan(row["skill"])]
        stopped = sum(row["unfinished"] for row in self._rows)
        games = sum(row["games"] for row in self._rows)
        said = [tr("{stopped:,} games did not finish.", stopped=stopped)] if stopped else []
        if not rungs:
            why = (
                tr("no game finished")
                if stopped == games
                else tr("the games were all won, or all lost")
            )
            return [tr("Skill is untested: {why}.", why=why), *said]
        climbs = [row for row in rungs if row["low"] > 0]
        found = [
            tr("Better play wins more on {n} of {all} rungs.", n=len(climbs), all=len(rungs)),
            tr(
                "The skill sums to {skill:.2f}, where 0 is pure luck and each rung can add 1.",
                skill=self.skill,
            ),
        ]
        if falls := [
            tr("{bot} loses to {against}", bot=Term(r["bot"]), against=Term(r["against"]))
            for r in rungs
            if r["high"] < 0
        ]:
            found.append(tr("The bots are not in order of strength: {falls}.", falls=listed(falls)))
        elif len(rungs) < len(self._rows):
            found.append(
                trn(
                    "{n} more rung is untested.",
                    "{n} more rungs are untested.",
                    len(self._rows) - len(rungs),
                )
            )
        elif self.skill < BARELY:
            found.append(_weak(tr("The best bot barely beats the worst, if at all")))
        return found + said

    def _spec(self) -> Spec:
        rows = [
            {
                **row,
                "label": tr(
                    "{bot} over {against}", bot=Term(row["bot"]), against=Term(row["against"])
                ),
                "value": row["skill"],
            }
            for row in self._rows
        ]
        title = {
            "text": tr("Skill on each rung"),
            "subtitle": tr("95% intervals. 0 is luck, 1 is certain"),
        }
        return answer_charts.spans(rows, title, tr("skill"), percent=False, line=0)
