"""`pt.restrict`: what a kind of move or an opening is worth, by restricted play.

One seat plays under a restriction and the others freely (Jaffe and others, AIIDE 2012). Nothing
else differs, so the wins that it loses are caused by the restriction.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from math import isnan, nan
from typing import Any

import numpy as np

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import BotLike, Player, player
from ..bots.handicaps import Restricted
from ..core.errors import ParameterError, brief, suggest
from ..core.language import Term, tr
from ..core.move import quote, split
from ..core.record_game import CHOSEN, KITS_TABLE, MET
from ..learning.dispatch import Means
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Runner, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .simulate import playing
from .stats import caveats, intervals, verdicts
from .stats.aggregates import by_seat
from .stats.intervals import Difference
from .tournament import rotations

RARE_USE = 0.05  # of the players who could choose a move
MISSPELT = 0.8  # how alike two words must be

Moves = str | Iterable[str | Sequence[str]]


def restrict(
    game: Game,
    games: int = 1000,
    *,
    forbid: Moves = (),
    opening: Moves = (),
    first_chance: Moves = (),
    tolerance: float = 0.02,
    bots: BotLike = "greedy",
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Restriction:
    """Forbid one seat a kind of move, or force its first moves, and measure the cost in wins.

    `opening` must be legal at once; `first_chance` plays a move as soon as it is legal. Each item
    is tried by itself; an item that is a list applies all its moves together. A kind is
    `"mechanic"`, and one move is `"open 3"`. The seat rotates.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    size = verdicts.tolerance_of(tolerance)
    bot = player(game, bots, Means(workers, executor, progress).learned)
    limits = {}
    for moves in _items("forbid", forbid):
        limits[f"no {' or '.join(moves)}"] = Restricted(bot.bot, forbid=moves)
    for moves in _items("opening", opening):
        limits[tr("begin {moves}", moves=", ".join(moves))] = Restricted(bot.bot, opening=moves)
    for moves in _items("first_chance", first_chance):
        limits[f"{', '.join(moves)} at the first chance"] = Restricted(bot.bot, first_chance=moves)
    if not limits:
        raise ParameterError('Give forbid=, opening= or first_chance=, such as forbid="mechanic".')
    watched = tuple({m: 0 for each in limits.values() for m in (*each.forbid, *each.first_chance)})
    games += -games % game.seats
    with playing(games * (1 + len(limits)), workers, executor, progress) as runner:
        job = Job(game, [[bot] * game.seats], seed, offers=True, watched=watched)
        free = runner.play(job, games)
        _refuse_misspellings(free, watched)
        runs = {name: play_restricted(free, name, limit, runner) for name, limit in limits.items()}
    idle = {name: _why_untested(limit, free, runs[name]) for name, limit in limits.items()}
    return Restriction(free, runs, size, idle)


def _refuse_misspellings(free: Frames, moves: Iterable[str]) -> None:
    """A kind that these games never met may still be a real one, unless it is nearly another."""
    counted = [name for name in free.games.columns if name.startswith(("used_", "offered_"))]
    kinds = dict.fromkeys(name.split("_", 1)[1] for name in counted)
    for kind in {split(move)[0] for move in moves} - kinds.keys():
        for meant in get_close_matches(kind, kinds, n=1, cutoff=MISSPELT):
            raise ParameterError(f'No game met a move {brief(kind)}. Did you mean "{meant}"?')


def _why_untested(limit: Restricted, free: Frames, limited: Frames) -> str:
    """Empty if the restriction made the seat play otherwise."""
    who = free.bots[0]
    for moves, frames in ((limit.forbid, free), (limit.first_chance, limited)):
        counts = [frames.tallies.get(KITS_TABLE, {}).get(move, {}) for move in moves]
        if moves and not any(each.get(MET) for each in counts):
            return tr(
                "{who} never had that choice, in {count:,} games", who=Term(who), count=frames.count
            )
    counts = [free.tallies.get(KITS_TABLE, {}).get(move, {}) for move in limit.forbid]
    met, chosen = (sum(each.get(column, 0) for each in counts) for column in (MET, CHOSEN))
    if chosen < RARE_USE * met:
        used = (
            tr("only {chosen:,} of {met:,} players chose it", chosen=chosen, met=met)
            if chosen
            else tr("{who} never chose it", who=Term(who))
        )
        return tr(
            "{used}, so forbidding it shows nothing. first_chance= makes a seat use it", used=used
        )
    return ""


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
    return runner.play(Job(free.game, lineups, free.seed, watched=limit.first_chance), free.count)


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
    return intervals.of_sample(gains - min(1.0, max(0.0, weight)) * luck, 1.0)._replace(most=1.0)


def shows_the_cost(free: Frames, limited: Frames) -> int:
    """A game in which the restriction changed the seat's result as it does on the whole."""
    gains = _own(limited, "win") - _own(free, "win")
    return int(gains.argmax() if gains.mean() > 0 else gains.argmin())


class Restriction(answer.Answer):
    """`table` has a row for each restriction: the seat's wins `free` and `restricted`."""

    def __init__(
        self, free: Frames, runs: dict[str, Frames], tolerance: float, idle: dict[str, str]
    ) -> None:
        self._free, self._runs, self._idle = free, runs, idle
        judged = verdicts.judge(
            [cost(free, each) for each in runs.values()], [tolerance] * len(runs)
        )
        for name, row in zip(runs, judged, strict=True):
            if idle[name] and row["verdict"] not in verdicts.CLEAR:
                row.update(verdict=verdicts.UNTESTED, games_needed=nan)
        fair = float(free.games["win"].mean())
        self._rows: list[dict[str, Any]] = [
            {"restriction": name, "free": fair, "restricted": max(0, fair + row["difference"])}
            | row
            | {"score_change": float((_own(frames, "score") - _own(free, "score")).mean())}
            | {"unfinished": frames.unfinished}
            for (name, frames), row in zip(runs.items(), judged, strict=True)
        ]
        self.table = answer.indexed(self._rows, "restriction")
        self.title = tr(
            "One seat restricted in {name}, {count:,} games each by {bots}",
            name=free.game.name,
            count=free.count,
            bots=Term(free.bots[0]),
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
            size = tr(
                "{difference:+.1%} ({low:+.1%} to {high:+.1%})",
                difference=row["difference"],
                low=row["low"],
                high=row["high"],
            )
            needed = (
                ""
                if isnan(row["games_needed"])
                else tr(" in about {games_needed:,.0f}", games_needed=row["games_needed"])
            )
            effect = {
                verdicts.LOWER: tr("costs wins: {size}", size=size),
                verdicts.HIGHER: tr(
                    "gains wins, over what these bots would choose: {size}", size=size
                ),
                verdicts.NEGLIGIBLE: tr("makes no difference that matters: {size}", size=size),
                verdicts.UNTESTED: tr("is untested: {idle}", idle=self._idle[row["restriction"]]),
                verdicts.UNCLEAR: tr("is unclear: {size}", size=size)
                + tr("; it may settle{needed} games", needed=needed) * bool(needed),
            }[row["verdict"]]
            said.append(f'"{row["restriction"]}" {effect}.')
        return said + caveats.unfinished([self._free, *self._runs.values()])

    def _spec(self) -> Spec:
        rows = [{**r, "label": r["restriction"], "value": r["difference"]} for r in self._rows]
        title = {
            "text": tr("What each restriction does to a seat's wins"),
            "subtitle": tr("95% intervals"),
        }
        return answer_charts.spans(rows, title, tr("change in wins"), percent=True, line=0)
