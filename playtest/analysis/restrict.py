"""`pt.restrict`: what a kind of move or an opening is worth, by restricted play.

One seat plays under a restriction and the others freely (Jaffe and others, AIIDE 2012). Nothing
else differs, so the wins that it loses are caused by the restriction.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

import numpy as np

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import BotLike, Player, player
from ..bots.handicaps import Restricted
from ..core.errors import ParameterError, brief, suggest
from ..core.move import quote, split
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Runner, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .simulate import playing
from .stats import intervals, verdicts
from .stats.aggregates import by_seat
from .stats.intervals import Difference
from .tournament import rotations

Moves = str | Iterable[str | Sequence[str]]


def restrict(
    game: Game,
    games: int = 1000,
    *,
    forbid: Moves = (),
    opening: Moves = (),
    tolerance: float = 0.02,
    bots: BotLike = "greedy",
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Restriction:
    """Forbid one seat a kind of move, or force its first moves, and measure the cost in wins.

    Each item of `forbid` or `opening` is tried by itself; an item that is a list applies all its
    moves together. A kind is `"mechanic"`, and one move is `"open 3"`. The seat rotates.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    size = verdicts.tolerance_of(tolerance)
    bot, bans, openings = player(game, bots), _items("forbid", forbid), _items("opening", opening)
    if not bans and not openings:
        raise ParameterError('Give forbid= or opening=, such as forbid="mechanic".')
    games += -games % game.seats
    with playing(games * (1 + len(bans) + len(openings)), workers, executor, progress) as runner:
        free = runner.play(Job(game, [[bot] * game.seats], seed, offers=True), games)
        kinds = [
            name.split("_", 1)[1]
            for name in free.games.columns
            if name.startswith(("used_", "offered_"))
        ]
        for kind in [split(move)[0] for ban in bans for move in ban]:
            if kind not in kinds:
                known = dict.fromkeys(kinds)
                raise ParameterError(f"There is no move {brief(kind)}.{suggest(kind, known)}")
        limits = {f"no {' or '.join(ban)}": Restricted(bot.bot, forbid=ban) for ban in bans}
        limits |= {f"begin {', '.join(o)}": Restricted(bot.bot, opening=o) for o in openings}
        runs = {name: play_restricted(free, name, limit, runner) for name, limit in limits.items()}
    return Restriction(free, runs, size)


def _items(what: str, given: Any) -> list[list[str]]:
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    lists = [list(item) if isinstance(item, list | tuple) else [item] for item in items]
    if not all(moves and all(isinstance(move, str) for move in moves) for moves in lists):
        raise ParameterError(f"{what} takes moves as text, or lists of them; not {brief(given)}.")
    return [[" ".join(map(quote, split(move))) for move in moves] for moves in lists]


def play_restricted(free: Frames, name: str, limit: Restricted, runner: Runner) -> Frames:
    """The same games, with seat `n` of game `n` under the limit."""
    bot, *others = free.job.lineup(0)
    lineups = rotations([Player(f"{bot.name} ({name})", limit), *others])
    return runner.play(Job(free.game, lineups, free.seed), free.count)


def _own(frames: Frames, column: str) -> Any:
    values = by_seat(frames, column).astype(float)
    return values[np.arange(len(values)), np.arange(len(values)) % values.shape[1]]


def cost(free: Frames, limited: Frames) -> Difference:
    """The change in the restricted seat's wins. A game that does not finish is won by nobody.

    A free seat's expected wins are the table's mean. Its own result in the free game is used only
    as far as it foretells the restricted one: wholly if the games stay alike, not at all if not.
    """
    table = by_seat(free, "win").mean(axis=1)
    luck, gains = _own(free, "win") - table, _own(limited, "win") - table
    weight = float((luck * gains).sum() / (luck * luck).sum()) if luck.any() else 0.0
    return intervals.of_sample(gains - min(1.0, max(0.0, weight)) * luck, 1.0)


def shows_the_cost(free: Frames, limited: Frames) -> int:
    """A game in which the restriction changed the seat's result as it does on the whole."""
    gains = _own(limited, "win") - _own(free, "win")
    return int(gains.argmax() if gains.mean() > 0 else gains.argmin())


class Restriction(answer.Answer):
    """`table` has a row for each restriction: the seat's wins `free` and `restricted`."""

    def __init__(self, free: Frames, runs: dict[str, Frames], tolerance: float) -> None:
        self._free, self._runs = free, runs
        judged = verdicts.judge(
            [cost(free, each) for each in runs.values()], [tolerance] * len(runs)
        )
        fair = float(free.games["win"].mean())
        self._rows: list[dict[str, Any]] = [
            {"restriction": name, "free": fair, "restricted": max(0, fair + row["difference"])}
            | row
            | {"score_change": float((_own(frames, "score") - _own(free, "score")).mean())}
            | {"unfinished": frames.unfinished}
            for (name, frames), row in zip(runs.items(), judged, strict=True)
        ]
        self.table = answer.indexed(self._rows, "restriction")
        self.title = (
            f"One seat restricted in {free.game.name}, {free.count:,} games each by {free.bots[0]}"
        )

    def example(self, restriction: str) -> tuple[Match, Match]:
        """One game, free and restricted, whose result the restriction changed if any was."""
        if restriction not in self._runs:
            hint = suggest(restriction, self._runs)
            raise ParameterError(f"There is no restriction {brief(restriction)}.{hint}")
        index = shows_the_cost(self._free, self._runs[restriction])
        return self._free.match(index), self._runs[restriction].match(index)

    def sentences(self) -> list[str]:
        said = []
        for row in self._rows:
            size = f"{row['difference']:+.1%} ({row['low']:+.1%} to {row['high']:+.1%})"
            needed = "" if isnan(row["games_needed"]) else f" in about {row['games_needed']:,.0f}"
            effect = {
                verdicts.LOWER: f"costs wins: {size}",
                verdicts.HIGHER: f"gains wins, over what these bots would choose: {size}",
                verdicts.NEGLIGIBLE: f"makes no difference that matters: {size}",
                verdicts.UNCLEAR: f"is unclear: {size}"
                + f"; it may settle{needed} games" * bool(needed),
            }[row["verdict"]]
            said.append(f'"{row["restriction"]}" {effect}.')
        return said + answer.unfinished([self._free, *self._runs.values()])

    def _spec(self) -> Spec:
        rows = [{**r, "label": r["restriction"], "value": r["difference"]} for r in self._rows]
        title = {"text": "What each restriction does to a seat's wins", "subtitle": "95% intervals"}
        return answer_charts.spans(rows, title, "change in wins", percent=True, line=0)
