"""Metrics: one number for each game. `docs/reference/metrics.md` defines them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import nan
from typing import Any

import numpy as np

from ...api.game import Game
from ...api.sides import is_contest
from ...core.errors import ParameterError, RulesError, brief, suggest
from ...core.language import tr, translatable, word
from ...running.frames import Frames
from . import wins
from .columns import by_seat, finished
from .leads import Leads
from .metric import Metric

MetricLike = str | Callable[..., float] | Metric
OF_A_TEAM = "win_team_"
MOST_OWN = 4  # metrics, of a game that does not choose them
_KITS_COLUMN = re.compile(
    r"(game|seat|order|choices|decisions|options)$|(points|used|offered|preferred)_"
)


def _total(frames: Frames, column: str) -> Any:
    """A column of counts that no game filled is 0."""
    known = column in frames.games
    return by_seat(frames, column).sum(axis=1) if known else np.zeros(frames.count)


def _per_decision(column: str, frames: Frames) -> Any:
    return _total(frames, column) / np.maximum(1, _total(frames, "decisions"))


def _column(name: str, frames: Frames) -> Any:
    if name not in frames.games:
        return np.zeros(frames.count)
    values = by_seat(frames, name).astype(float)
    known = (~np.isnan(values)).sum(axis=1)
    return np.where(known, np.nansum(values, axis=1) / np.maximum(1, known), nan)


def _of_leads(values: Callable[[Leads], Any], frames: Frames) -> Any:
    leads = Leads(frames)
    return np.full(frames.count, nan) if leads.show_only_at_the_end else values(leads)


def _if_finished(values: Callable[[Leads], Any], frames: Frames) -> Any:
    return np.where(finished(frames), _of_leads(values, frames), nan)


def _of_place(name: str, label: str, by: str, place: int) -> Metric:
    sample = partial(wins.of_place, by, place)
    return Metric(name, label, sample, is_rate=True, of_wins=True, of_fair_share=True)


STANDARD = {
    metric.name: metric
    for metric in (
        Metric(
            "rounds",
            translatable("length in rounds"),
            partial(_column, "rounds"),
            of_rounds=True,
            of_length=True,
        ),
        Metric("score", translatable("mean score"), partial(_column, "score")),
        Metric("finished", translatable("games that finish"), finished, is_rate=True),
        Metric("win", translatable("games won"), wins.anyone, is_rate=True, of_wins=True),
        _of_place("first_player_win", translatable("first player's wins"), "order", 0),
        _of_place("last_player_win", translatable("last player's wins"), "order", -1),
        wins.Advantage(
            "first_player_advantage",
            translatable("first player's advantage"),
            wins.advantage,
            is_rate=True,
        ),
        wins.Gap("seat_balance", translatable("gap between places"), wins.gap, is_rate=True),
        Metric("ties", translatable("ties"), wins.ties, is_rate=True),
        Metric("margin", translatable("winning margin"), wins.margin),
        Metric(
            "lead_changes",
            translatable("lead changes"),
            partial(_of_leads, Leads.changes),
            of_leads=True,
            of_rounds=True,
        ),
        Metric(
            "comebacks",
            translatable("comebacks"),
            partial(_if_finished, Leads.comebacks),
            is_rate=True,
            of_leads=True,
            of_rounds=True,
        ),
        Metric(
            "decided_round",
            translatable("deciding round"),
            partial(_if_finished, Leads.decided),
            of_leads=True,
            of_rounds=True,
        ),
        Metric(
            "branching", translatable("moves to choose from"), partial(_per_decision, "options")
        ),
        Metric(
            "real_decisions",
            translatable("real decisions"),
            partial(_per_decision, "choices"),
            percent=True,
        ),
    )
}


def usual(*games: Game) -> list[str]:
    """What a comparison shows unless it is told otherwise."""
    if not all(map(is_contest, games)):
        return ["rounds", "score", "win", "finished", "real_decisions"]
    # With another number of players, the first player's wins mean little without their fair share.
    fair = ["first_player_advantage"] if len({game.seats for game in games}) > 1 else []
    leads = ["margin", "lead_changes", "comebacks"]
    return ["rounds", "score", "first_player_win", *fair, *of_teams(*games), *leads, "finished"]


def of_teams(*games: Game) -> list[str]:
    """Each team's wins. Labels that the games do not share have nothing to be compared with."""
    first, *others = (game.sides.teams for game in games)
    return [OF_A_TEAM + team for team in first if all(team in each for each in others)]


def named(name: str) -> Metric:
    """A standard metric, or a team's wins."""
    return STANDARD.get(name) or wins.OfTeam.named(name.removeprefix(OF_A_TEAM))


def _declared(game: Game) -> dict[str, str]:
    declared = game.rules_class.own_metrics
    return dict(declared) if isinstance(declared, Mapping) else {}


def column(name: str, game: Game) -> Metric:
    """The mean of a column of `results.games`."""
    return _of_column(name, _declared(game).get(name, name))


@lru_cache(maxsize=256)
def _of_column(name: str, label: str) -> Metric:
    """Frames remember their values by metric, so each must be made once."""
    return Metric(name, label, partial(_column, name), of_length=name == "decisions")


def is_a_column(metric: Metric) -> bool:
    return getattr(metric.sample, "func", None) is _column


def function_of(metric: Metric) -> Callable[..., Any] | None:
    """The user's own, if the metric is one."""
    is_users = isinstance(metric.sample, partial) and metric.sample.func is _users
    return metric.sample.args[0] if is_users else None  # type: ignore[attr-defined]


def _numbers_in(frames: Iterable[Frames]) -> list[str]:
    kinds = (each.games.dtypes.items() for each in frames)
    return [str(name) for each in kinds for name, kind in each if kind.kind in "biuf"]


def own(*frames: Frames) -> list[str]:
    """The game's own metrics: those that it declares, or else the first few that it records."""
    recorded = [name for name in dict.fromkeys(_numbers_in(frames)) if name not in STANDARD]
    if declared := _declared(frames[-1].game):
        return [name for name in declared if name in recorded]
    return [name for name in recorded if not _KITS_COLUMN.match(name)][:MOST_OWN]


def listed(given: MetricLike | Iterable[MetricLike]) -> list[MetricLike]:
    many = isinstance(given, Iterable) and not isinstance(given, str)
    wanted: list[Any] = list(given) if many else [given]  # type: ignore[arg-type]
    if not wanted:
        raise ParameterError("Name at least one metric.")
    return wanted


def resolve(given: MetricLike | Iterable[MetricLike], *frames: Frames) -> list[Metric]:
    """Metrics from names and functions. A column counts if any of the results has it."""
    found = [_metric(each, frames) for each in listed(given)]
    names = [metric.name for metric in found]
    for name in names:
        if names.count(name) > 1:
            raise ParameterError(f"Two metrics are called {brief(name)}. Give each its own name.")
    return found


def _metric(given: object, frames: Iterable[Frames]) -> Metric:
    if isinstance(given, Metric):
        return given
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        return Metric(name, name, partial(_users, given, name))
    if not isinstance(given, str):
        raise ParameterError(f"A metric is a name or a function, not {brief(given)}.")
    if given in STANDARD or any(given in of_teams(each.game) for each in frames):
        return named(given)
    if place := re.fullmatch(r"win_(order|seat)_(\d{1,3})", given):
        return _of_place(given, given, place[1], int(place[2]))
    teams = [name for each in frames for name in of_teams(each.game)]
    columns = [name for name in _numbers_in(frames) if name not in ("game", "seat", "order")]
    uses = [f"use_{name[5:]}" for name in columns if name.startswith("used_")]
    if given in columns:
        return column(given, next(iter(frames)).game)
    if given in uses:
        label = tr("use of {move}", move=word(given[4:], "move"))
        return Metric(given, label, partial(_per_decision, f"used_{given[4:]}"), percent=True)
    if given in ("minutes", "longest_wait"):
        raise ParameterError(f"Bots have no {given}. Give a pace, as in pt.pace(10).{given}.")
    known = dict.fromkeys([*STANDARD, *teams, *uses, *columns])
    raise ParameterError(f"There is no metric {brief(given)}.{suggest(given, known)}")


def _users(function: Callable[..., Any], name: str, frames: Frames) -> Any:
    """It is given one game's rows of `games`; and of `curves`, if it takes a second argument."""
    parameters = inspect.signature(function).parameters.values()
    needed = [each for each in parameters if each.default is each.empty]
    given = [frames.games, frames.curves][: 2 if len(needed) > 1 else 1]
    values = []
    for groups in zip(*(frame.groupby("game", sort=True) for frame in given), strict=True):
        try:
            value = function(*(rows for _, rows in groups))
            values.append(nan if value is None else float(value))
        except Exception as error:
            raise RulesError(
                f"The metric {name} failed on game {groups[0][0]}: {type(error).__name__}: "
                f"{error}. It is given one game's rows, and must return one number."
            ) from error
    return values
