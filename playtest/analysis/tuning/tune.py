"""`pt.tune`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game, as_game
from ...api.sides import is_contest
from ...core.errors import ParameterError
from ...core.language import translatable
from ...running.runner import games_of
from .. import answer
from ..hurry import keeps_to_minutes
from ..simulate import Bots, playing
from ..stats.metrics import MetricLike
from ..stats.ranges import Target, targets_of
from .answer import Difficulties, Tuning
from .search import CONFIRM_TIMES, FINAL_TIMES, FINALISTS, Search, axis_of, settings_in

Range = tuple[float | None, float | None]
LEVELS: dict[str, Range] = {
    translatable("easy"): (0.7, 0.85),
    translatable("normal"): (0.45, 0.6),
    translatable("hard"): (0.2, 0.35),
}


@keeps_to_minutes
def tune(
    game: Game,
    over: Mapping[str, Any],
    targets: Mapping[MetricLike, Range] | None = None,
    games: int = 300,
    *,
    levels: Mapping[str, Range] | None = None,
    trials: int = 40,
    bots: Bots = "best",
    players: int | Iterable[int] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Any:
    """Search `over` for the smallest change that meets `targets`, then confirm it on fresh seeds.

    In `over`, a tuple `(low, high)` is a span, and a list or a range is the values to try. A
    target is `(low, high)`, where `None` leaves an end open; it must hold at each of `players`.
    A learned player adapts to each setting, and a second training must agree.

    A co-operative or solo game gets a ladder of difficulties if you give `levels`, each with its
    range of wins, or no `targets`.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    if not isinstance(over, Mapping) or not over:
        raise ParameterError('over names the parameters to search, such as {"toll": (0, 3)}.')
    if players is not None and "players" in over:
        raise ParameterError('"players" cannot be both searched and given.')
    axes = [axis_of(game, name, given) for name, given in over.items()]
    is_a_ladder = levels is not None or (targets is None and not is_contest(game))
    wanted = _of_levels(game, levels, targets) if is_a_ladder else {"": targets_of(targets)}
    trials, counts = whole("trials", trials, 1, 10_000), answer.at_each_count(game, players)
    finals = len(wanted) * (FINALISTS * FINAL_TIMES + CONFIRM_TIMES)
    expected = games * len(counts) * (min(settings_in(axes, trials), trials) + finals)
    with playing(expected, workers, executor, progress) as runner:
        search = Search(game, axes, counts, games, trials, answer.kept(bots), seed, runner)
        found = {level: Tuning(game, *search.best_for(each)) for level, each in wanted.items()}
    return Difficulties(game, found, list(over)) if is_a_ladder else found[""]


def _of_levels(game: Game, levels: Any, targets: Any) -> dict[str, dict[MetricLike, Target]]:
    if is_contest(game):
        raise ParameterError(
            f"levels are for a co-operative or solo game, and {game.title} is not."
        )
    levels = LEVELS if levels is None else levels
    if not isinstance(levels, Mapping) or not levels:
        raise ParameterError('Give each level a range of wins, such as {"easy": (0.7, 0.85)}.')
    others = {} if targets is None else targets_of(targets)
    wanted = {str(level): others | targets_of({"win": ends}) for level, ends in levels.items()}
    if any(each["win"].low > 1 for each in wanted.values()):
        raise ParameterError("A level's wins are shares from 0 to 1, such as (0.7, 0.85).")
    return wanted
