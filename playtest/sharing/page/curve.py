"""The small score curve: bots' games under the sliders' rules, and under the designer's."""

from __future__ import annotations

import itertools
import time
from math import ceil
from typing import Any

from ...api.game import Game
from ...api.players import LEARNED, Player
from ...core.chance.chance import Luck
from ...core.language import tr
from ...core.play.playout import dealt
from ...core.play.record_game import DOUBTFUL_ROUNDS, KITS_TABLE, Recorder
from ...core.scene import FAINT, RULE, Line, Scene, Text
from ...core.statistics import intervals
from ...core.watching import refuse_unhidden
from ...draw.svg import to_svg
from ...session.naming import bot_label

GAMES, SURE, FEWEST, MOST_SECONDS = 200, 30, 10, 20
BATCH_SECONDS = 0.4
WIDTH, HEIGHT, LEFT, BOTTOM = 340, 170, 36, 34
NOW = "#d9560b"


class CurveGames:
    def __init__(self, game: Game, player: Player) -> None:
        self._recorder = Recorder(game.new_rules(), [[player.bot] * game.seats])
        self._seats, self._seconds = game.seats, 0.0
        self.games: list[list[float]] = []  # the mean score after each round
        self._lengths: list[int] = []  # of those that finished

    @property
    def is_done(self) -> bool:
        count = len(self.games)
        return count >= GAMES or (count >= SURE and self._seconds > MOST_SECONDS)

    def play(self) -> None:
        refuse_unhidden(self._recorder.rules)
        began, curves, seats = time.monotonic(), self._recorder.curves, self._seats
        while not self.is_done and time.monotonic() < began + BATCH_SECONDS:
            first = curves.rows
            index = len(self.games)
            self._recorder.record(index, dealt(self._recorder.rules, 0, index), Luck(0, index))
            scores = curves.columns["score"]
            self.games.append(
                [sum(scores[at : at + seats]) / seats for at in range(first, curves.rows, seats)]
            )
            if self._recorder.games.columns["finished"][-1]:
                self._lengths.append(self._recorder.games.columns["rounds"][-1])
        self._seconds += time.monotonic() - began

    def means(self) -> list[float]:
        """Until 19 games in 20 are over. One that has ended stays in at its last score."""
        games = self.games
        rounds = max(2, sorted(map(len, games))[len(games) * 19 // 20])
        return [
            sum(each[min(at, len(each) - 1)] for each in games) / len(games) for at in range(rounds)
        ]

    def words(self) -> str:
        score, count = with_interval([each[-1] for each in self.games]), len(self.games)
        doubtful = self._recorder.tallies.get((KITS_TABLE, "", DOUBTFUL_ROUNDS), 0)
        if unfinished := count - len(self._lengths):
            return tr("score {score}, {n} unfinished", score=score, n=unfinished)
        if 2 * doubtful > count:
            return tr("score {score}", score=score)
        return tr(
            "score {score}, rounds {rounds}", score=score, rounds=with_interval(self._lengths)
        )


def with_interval(values: list[Any]) -> str:
    """The mean, with its 95% interval once there are games enough to have seen the far ones."""
    mean, low, high, games = intervals.mean(values)
    if games < FEWEST:
        return "…"
    if games < SURE:
        return tr("about {mean:.1f}", mean=mean)
    return tr("{mean:.1f} ({low:.1f} to {high:.1f})", mean=mean, low=low, high=high)


class Curves:
    def __init__(self, game: Game, player: Player) -> None:
        self._game, self._player = game, player
        self._usual = self._now = CurveGames(game, player)
        self._settings: Any = None

    def more(self, settings: dict[str, Any]) -> dict[str, Any]:
        if settings != self._settings:
            game, self._settings = self._game.variant(settings), settings
            self._now = (
                CurveGames(game, self._player) if game.differences(self._game) else self._usual
            )
        runs = list(dict.fromkeys([self._now, self._usual]))
        for run in runs:
            if len(run.games) <= len(self._now.games) or self._now.is_done:
                run.play()
        bot, count = bot_label(self._player.name), len(self._now.games)
        said = [tr("{n:,} games by {bot}: {what}.", n=count, bot=bot, what=self._now.words())]
        said += [tr("Dashed, the designer's rules: {what}.", what=run.words()) for run in runs[1:]]
        if runs[1:] and self._player.name == LEARNED:
            said.append(tr("It learned the designer's rules, and has not adapted to these."))
        svg = to_svg(_drawn(runs), tr("Mean score"), "#fff")
        return {"svg": svg, "words": " ".join(said), "done": all(run.is_done for run in runs)}


def _ticks(low: float, high: float) -> range:
    steps = (size * 10**power for power in itertools.count() for size in (1, 2, 5))
    step = next(each for each in steps if high - low <= 5 * each)
    return range(ceil(low / step) * step, int(high) + 1, step)


def _drawn(runs: list[CurveGames]) -> Scene:
    curves = [run.means() for run in runs]
    rounds = max(map(len, curves))
    low, high = min(0, *map(min, curves)), max(1, *map(max, curves))
    scene, floor = Scene(WIDTH, HEIGHT), HEIGHT - BOTTOM

    def at(round: float, score: float) -> tuple[float, float]:
        x = LEFT + (WIDTH - LEFT - 14) * round / (rounds - 1)
        return x, floor - (floor - 24) * (score - low) / (high - low)

    for score in _ticks(low, high):
        scene.add(Line((at(0, score), at(rounds - 1, score)), RULE))
        scene.add(Text(LEFT - 5, at(0, score)[1], str(score), 11, FAINT, "right"))
    for number in _ticks(1, rounds):
        scene.add(Text(at(number - 1, 0)[0], floor + 11, str(number), 11, FAINT))
    scene.add(Text(4, 9, tr("Mean score"), 12, align="left", bold=True))
    scene.add(Text(WIDTH / 2, HEIGHT - 8, tr("round"), 11, FAINT))
    for means, colour in reversed(list(zip(curves, (NOW, FAINT), strict=False))):
        points = tuple(at(number, mean) for number, mean in enumerate(means))
        scene.add(Line(points, colour, 2, dashed=colour == FAINT))
    return scene
