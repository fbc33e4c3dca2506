"""Real games as frames, which answer a metric only for the plays that can tell it."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from ...api.game import Game
from ...api.players import Player
from ...core.bot import Bot
from ...core.chance.chance import Luck
from ...core.chance.scripted import Recorded, Scripted
from ...core.move import Move, split
from ...core.play.record_game import Recorder
from ...core.rules import Rules
from ...running.frames import CURVE_COLUMNS, GAME_COLUMNS, Frames, declared_columns, for_games_table
from ...running.job import Job
from ..stats import metrics as catalogue
from ..stats.metric import Metric
from ..stats.wins import Gap
from .play import PERSON, Play

OF_WINS = ("win", "margin")
OF_THE_FIRST = ("first_player_win", "first_player_advantage", "win_order_0")
OF_ORDER = ("last_player_win", "win_order_")
OF_DECISIONS = ("branching", "real_decisions", "use_")
DECISIONS = ("decisions", "choices", "options", "used_")  # the columns that those rest on
OF_THE_PLAY = ("minutes", "date", "version", "rating", "comment", "source")


class Again(Bot):
    """It plays the moves of a record, at every seat."""

    looks = False

    def __init__(self, moves: Sequence[str]) -> None:
        super().__init__()
        self._moves = iter(moves)

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        words = split(next(self._moves))
        return next(move for move in moves if move.words() == words)


def recorded(play: Play, index: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its rows of `games` and of `curves`, counted as a simulation's are."""
    assert play.match is not None
    timeline = play.match.timeline
    line, rules = timeline.past(), timeline[0].game.new_rules()
    chosen = [s.move for before, s in pairwise(line) if s.move and len(before.table.legal()) > 1]
    chance = Scripted(*timeline.key, Recorded(each for step in line[1:] for each in step.outcomes))
    recorder = Recorder(rules, [[Again(chosen)] * len(play.scores)])
    recorder.record(index, line[0].table.fork(rules, chance), Luck())
    return recorder.games.finish(), recorder.curves.finish()


def _written(play: Play, index: int) -> dict[str, Any]:
    seats = range(len(play.scores))
    return {
        "game": index,
        "seat": seats,
        "order": seats if play.has_order else [s if s < play.ordered else nan for s in seats],
        "score": play.scores,
        "win": nan if play.wins is None else play.wins,
        "rounds": play.rounds,
        "finished": True,
        **play.columns,
    }


class Samples(dict[Metric, Any]):
    """`Metric.values` finds every metric here."""

    def __init__(self, frames: PlayFrames) -> None:
        self._frames = frames

    def __contains__(self, metric: object) -> bool:
        return True

    def __missing__(self, metric: Metric) -> Any:
        self[metric] = values = self._frames.sample(metric)
        return values


class PlayFrames(Frames):
    def __init__(self, game: Game, plays: Sequence[Play], by: str) -> None:
        self.plays, self.by = plays, by
        job = Job(game, [[Player(by, Again(()))] * game.seats], 0)
        super().__init__(job, len(plays), 0, self._games, self._curves, {})
        self.unfinished = sum(each.match is not None and each.wins is None for each in plays)
        self.samples = Samples(self)

    @cached_property
    def _records(self) -> dict[int, tuple[dict[str, Any], dict[str, Any]]]:
        whole = [(at, play) for at, play in enumerate(self.plays) if is_whole(play)]
        return {at: recorded(play, at) for at, play in whole}

    def _games(self) -> pd.DataFrame:
        parts, records = [], self._records
        names = [name for games, _ in records.values() for name in games]
        counted = dict.fromkeys([*names, *declared_columns(self.game.rules_class)], 0)
        labels = {name for play in self.plays for name, each in play.labels.items() if any(each)}
        has_teams = any(play.teams for play in self.plays)
        for at, play in enumerate(self.plays):
            numbers = (
                counted | for_games_table(records[at][0]) if at in records else _written(play, at)
            )
            people = PERSON if self.by == "people" else self.by
            who = {"bot": [people if each == PERSON else each for each in play.bots] or people}
            about = {name: getattr(play, name) for name in OF_THE_PLAY if name not in numbers}
            about |= {name: play.labels.get(name, "") for name in labels if name not in numbers}
            if has_teams:  # beside plays in teams, each seat of any other is for itself
                about["team"] = list(play.teams or map(str, range(len(play.scores))))
            parts.append(pd.DataFrame({**numbers, **who, "player": play.players, **about}))
        first = [*GAME_COLUMNS, "player", *OF_THE_PLAY]
        if not parts:
            return pd.DataFrame(columns=first)
        games = pd.concat(parts, ignore_index=True)
        return games[[*first, *sorted(set(games.columns) - set(first))]]

    def _curves(self) -> pd.DataFrame:
        parts = [pd.DataFrame(curves) for _, curves in self._records.values()]
        return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=CURVE_COLUMNS)

    def beside_people(self, rows: pd.DataFrame) -> Any:
        """For each row of `games` or `curves`, whether it is a bot's at a table with people."""
        seats = [play.beside_people() for play in self.plays]
        pairs = zip(rows["game"], rows["seat"], strict=True)
        return np.array([seats[game][seat] for game, seat in pairs], dtype=bool)

    def part(self, numbers: Sequence[int], metric: Metric) -> Frames:
        """Some plays, as plain frames in which that metric finds only what people did."""
        games, curves = (each[each["game"].isin(numbers)] for each in (self.games, self.curves))
        is_a_bot = self.beside_people(games)
        if catalogue.is_a_column(metric) and metric.name in games:
            games = games.assign(**{metric.name: games[metric.name].mask(is_a_bot)})
        elif metric.name.startswith(OF_DECISIONS):
            counts = [name for name in games if str(name).startswith(DECISIONS)]
            games = games.assign(**{str(name): games[name].mask(is_a_bot, 0) for name in counts})
        renumbered = {number: at for at, number in enumerate(numbers)}
        games, curves = (each.assign(game=each["game"].map(renumbered)) for each in (games, curves))
        return Frames(self.job, len(numbers), 0, lambda: games, lambda: curves, {})

    def sample(self, metric: Metric) -> Any:
        values = np.full(self.count, nan)
        if metric.name == "minutes" and metric.name not in self.game.rules_class.counts:
            return np.array([play.minutes for play in self.plays], dtype=float)
        able = [at for at, play in enumerate(self.plays) if _can_tell(play, metric)]
        if able:
            values[able] = metric.sample(self.part(able, metric))
        return values


def is_whole(play: Play) -> bool:
    """Whether it has every move, and all under one set of rules."""
    return play.match is not None and all(step.move for step in play.match.timeline.past()[1:])


def _can_tell(play: Play, metric: Metric) -> bool:
    if isinstance(metric, Gap) or metric.name == "longest_wait":  # few plays would inflate a gap
        return False
    if is_whole(play):
        return True
    if function := catalogue.function_of(metric):  # of `games` alone, since there are no curves
        return len(inspect.signature(function).parameters) == 1
    if metric.name in OF_THE_FIRST:
        return (play.ordered > 0 or play.has_order) and play.wins is not None
    if metric.name.startswith(OF_ORDER):
        return play.has_order and play.wins is not None
    if metric.name in OF_WINS:
        return play.wins is not None
    return metric.name in ("score", "rounds", "rating", *play.columns)
