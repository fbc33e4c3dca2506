"""`pt.heat_map`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game, as_game
from ...api.players import BEST, BotLike, player
from ...casting.casting import Casting
from ...core.errors import ParameterError, PlaytestError, brief, suggest
from ...core.play.playout import dealt
from ...encoding.survey import Survey, surveyed
from ...running.deadline import limited_to
from ...running.job import Job
from ...running.runner import Means, Runner
from ..appraisal.experiments.census import Counting, total_of
from ..appraisal.experiments.lots import Lots
from ..appraisal.experiments.reading import Reading
from ..appraisal.experiments.rows import Rows
from ..appraisal.sampling import Sample
from .answer import LINE, PLACE, START, HeatMap
from .sites import DealtStarts, Sites

GAMES = (200, 10_000_000)
CENSUS, SET_UPS = 64, 12


def heat_map(
    game: Game,
    of: str = PLACE,
    *,
    by: str | Iterable[str] | None = None,
    seat: int | None = None,
    games: int = 20_000,
    bots: BotLike | None = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> HeatMap:
    """Measure what each `"place"`, `"line"` or `"start"` is worth in wins, drawn on the board.

    `by` is the kind of move that chooses one: by default, the kind that does so most often. With
    `seat`, only that seat's choices count. `games` is the number of endings that are played.
    """
    game, games, seed = as_game(game), whole("games", games, *GAMES), seed_of(seed)
    if of not in (PLACE, LINE, START):
        raise ParameterError(f'A heat map is of "place", "line" or "start"; not {brief(of)}.')
    seat = None if seat is None else whole("seat", seat, 0, game.seats - 1)
    with limited_to(minutes):
        survey, means = surveyed(game), Means(workers, executor, progress)
        assert survey.vocabulary.layout is not None
        content = dict(game.materials.items)
        sites = Sites(survey.vocabulary.layout, content, game.seats, of == LINE, seat=seat)
        set_ups = [dealt(survey.rules, seed, deal).state for deal in range(SET_UPS)]
        geometry = sites.look(set_ups[0], 0)
        if geometry is None:
            raise PlaytestError(f"{game.title} has no board or map. For cards, use pt.appraise.")
        is_dealt = len({sites.pawn_of(state, seat or 0) for state in set_ups}) > 1
        is_dealt = is_dealt and of == START and by is None
        kinds = [] if is_dealt else _kinds(survey, sites, of, by)
        chosen = kinds[:1] if by is None else kinds
        bot = player(game, BEST if bots is None else bots, Casting([game], means))
        job, reading = Job(game, [[bot]], seed), Reading(Rows({}, {}))
        with Runner(means) as runner:
            tasks = [Counting(reading, seed, range(at, at + 4)) for at in range(0, CENSUS, 4)]
            yardstick = total_of(runner.map(job, tasks, "The heat map")).yardstick()
        plan = (DealtStarts if is_dealt else Lots)(
            replace(sites, kinds=frozenset(chosen)),
            yardstick,
            reading.longest,
            seed,
            range(CENSUS, CENSUS),
            first_only=of == START,
        )
        sample = Sample.drawn(job, plan, games, means)
    return HeatMap(job, of, geometry, sample, yardstick, chosen, kinds[len(chosen) :])


def _kinds(survey: Survey, sites: Sites, of: str, by: Any) -> list[str]:
    """Those that choose among sites, the commonest first. For a start, the earliest."""
    times = Counter[str]()
    for each in survey.decisions:
        geometry = sites.look(each.state, each.seat)
        named = {(move.kind, geometry and sites.named(geometry, move)) for move in each.moves}
        for kind, choices in Counter(kind for kind, site in named if site).items():
            times[kind] += choices > 1
    times = +times
    if not times:
        what = "lines" if of == LINE else "places"
        raise PlaytestError(
            f"No move was seen to choose among {what}. If a parameter sets one, use pt.sweep."
        )
    if by is None:
        opening = {move.kind for move in dealt(survey.rules).legal()} if of == START else set()
        return sorted(times, key=lambda kind: (kind not in opening, -times[kind], kind))
    given = list(by) if isinstance(by, Iterable) and not isinstance(by, str) else [by]
    for kind in given or [by]:
        if not isinstance(kind, str) or kind not in times:
            raise ParameterError(f"No move {brief(kind)} chooses a {of}.{suggest(kind, times)}")
    return given
