"""`pt.restrict`: what a kind of move or an opening is worth, by restricted play.

One seat plays under a restriction and the others freely (Jaffe and others, AIIDE 2012). Nothing
else differs, so the wins that it loses are caused by the restriction.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from math import isnan, nan
from typing import Any

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import BotLike, player
from ..api.sides import is_contest
from ..casting.casting import Casting
from ..core.errors import ParameterError, brief, suggest
from ..core.language import Term, tr
from ..core.move import quote, split
from ..core.play.record_game import CHOSEN, KITS_TABLE, MET
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .denials import Limited, Restrictions
from .hurry import keeps_to_minutes
from .simulate import playing
from .stats import caveats, verdicts
from .stats.metrics import STANDARD

RARE_USE = 0.05  # of the players who could choose a move
MISSPELT = 0.8  # how alike two words must be

Moves = str | Iterable[str | Sequence[str]]


@keeps_to_minutes
def restrict(
    game: Game,
    games: int = 1000,
    *,
    forbid: Moves = (),
    opening: Moves = (),
    first_chance: Moves = (),
    tolerance: float = 0.02,
    bots: BotLike = "best",
    minutes: float | None = None,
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
    means, limits = Means(workers, executor, progress), dict[str, dict[str, list[str]]]()
    for moves in _items("forbid", forbid):
        limits[f"no {' or '.join(moves)}"] = {"forbid": moves}
    for moves in _items("opening", opening):
        limits[tr("begin {moves}", moves=", ".join(moves))] = {"opening": moves}
    for moves in _items("first_chance", first_chance):
        limits[f"{', '.join(moves)} at the first chance"] = {"first_chance": moves}
    if not limits:
        raise ParameterError('Give forbid=, opening= or first_chance=, such as forbid="mechanic".')
    bot = player(game, bots, Casting([game], means))
    named = [each.get("forbid", []) + each.get("first_chance", []) for each in limits.values()]
    watched = tuple(dict.fromkeys(move for moves in named for move in moves))
    games += -games % game.seats
    with playing(games * (1 + len(limits)), workers, executor, progress) as runner:
        job = Job(game, [[bot] * game.seats], seed, offers=True, watched=watched)
        free = runner.play(job, games)
        _refuse_misspellings(free, watched)
        restrictions, runs = Restrictions(free, runner, means), {}
        for name, limit in limits.items():
            if "forbid" in limit:
                runs[name] = restrictions.forbidding(name, limit["forbid"])
            else:
                runs[name] = restrictions.forcing(name, **limit)
    idle = {name: _why_untested(limit, free, runs[name].limited) for name, limit in limits.items()}
    helpless = [
        name
        for name, run in runs.items()
        if "forbid" in limits[name] and run.is_a_large_loss and not run.has_adapted
    ]
    return Restriction(free, runs, size, idle, helpless)


def _refuse_misspellings(free: Frames, moves: Iterable[str]) -> None:
    """A kind that these games never met may still be a real one, unless it is nearly another."""
    counted = [name for name in free.games.columns if name.startswith(("used_", "offered_"))]
    kinds = dict.fromkeys(name.split("_", 1)[1] for name in counted)
    for kind in {split(move)[0] for move in moves} - kinds.keys():
        for meant in get_close_matches(kind, kinds, n=1, cutoff=MISSPELT):
            raise ParameterError(f'No game met a move {brief(kind)}. Did you mean "{meant}"?')


def _why_untested(limit: dict[str, list[str]], free: Frames, limited: Frames) -> str:
    """Empty if the restriction made the seat play otherwise."""
    who, forbidden = free.bots[0], limit.get("forbid", [])
    if not is_contest(free.game) and all(map(STANDARD["win"].is_foregone, (free, limited))):
        return tr("with {who} playing, who wins is a foregone conclusion", who=Term(who))
    for moves, frames in ((forbidden, free), (limit.get("first_chance", []), limited)):
        counts = [frames.tallies.get(KITS_TABLE, {}).get(move, {}) for move in moves]
        if moves and not any(each.get(MET) for each in counts):
            return tr(
                "{who} never had that choice, in {count:,} games", who=Term(who), count=frames.count
            )
    counts = [free.tallies.get(KITS_TABLE, {}).get(move, {}) for move in forbidden]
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


class Restriction(answer.Answer):
    """`table` has a row for each restriction: the seat's wins `free` and `restricted`."""

    def __init__(
        self,
        free: Frames,
        runs: dict[str, Limited],
        tolerance: float,
        idle: dict[str, str],
        helpless: list[str],
    ) -> None:
        self._free, self._runs, self._idle, self._helpless = free, runs, idle, helpless
        judged = verdicts.judge([each.cost for each in runs.values()], [tolerance] * len(runs))
        self._rows: list[dict[str, Any]] = []
        for (name, run), row in zip(runs.items(), judged, strict=True):
            if idle[name] and row["verdict"] not in verdicts.CLEAR:
                row.update(verdict=verdicts.UNTESTED, games_needed=nan)
            elif name in helpless:
                row.update(verdict=verdicts.UNCLEAR, games_needed=nan)
            fair, (before, after) = float(run.free.games["win"].mean()), run.own("score")
            self._rows.append(
                {"restriction": name, "free": fair, "restricted": max(0, fair + row["difference"])}
                | row
                | {"score_change": float((after - before).mean())}
                | {"unfinished": run.limited.unfinished, "adapted": run.has_adapted}
            )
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
        run = self._runs[restriction]
        return run.free.match(run.telling_game), run.limited.match(run.telling_game)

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
            if row["restriction"] in self._helpless and row["verdict"] == verdicts.UNCLEAR:
                effect = tr(
                    "is unclear: it changes the seat's wins by {size}, but {who} cannot learn "
                    'another plan, as bots="learned" would',
                    size=size,
                    who=Term(self._free.bots[0]),
                )
            said.append(f'"{row["restriction"]}" {effect}.')
        runs = [self._free, *(each.limited for each in self._runs.values())]
        return [*said, *caveats.unfinished(runs), answer.who_played([self._free])]

    def _spec(self) -> Spec:
        rows = [{**r, "label": r["restriction"], "value": r["difference"]} for r in self._rows]
        title = {
            "text": tr("What each restriction does to a seat's wins"),
            "subtitle": tr("95% intervals"),
        }
        return answer_charts.spans(rows, title, tr("change in wins"), percent=True, line=0)
