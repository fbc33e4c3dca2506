"""Saved matches, and the files that playtesters send back. Neither is trusted."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from math import nan
from typing import Any

from ...api.fingerprint import digest
from ...api.game import Game
from ...api.match import Match, match_on, record, returned
from ...api.match.timeline import Timeline
from ...core.errors import PlaytestError, RecordError, brief
from ...core.result import Unfinished
from .play import PERSON, Play

LONGEST_THOUGHT = 300  # seconds. Whoever takes longer has left the table.


def from_file(name: str, raw: bytes, data: Any, game: Game) -> Play:
    is_returned = returned.is_one(data)
    saved = data.get("match") if is_returned else data
    if isinstance(saved, dict) and saved.get("game", game.name) not in _names_of(game):
        raise RecordError(f"it is a match of {brief(saved['game'])}, not of {game.name}.")
    try:
        timeline = record.read(returned.match_in(data) if is_returned else raw, "", game)
    except RecordError as error:
        raise RecordError(
            str(error).removeprefix(": ").replace(" is damaged", "it is damaged", 1)
        ) from None
    except Exception as error:  # rules that are handed a position which no game could reach
        raise RecordError(f"it cannot be played again ({type(error).__name__}).") from None
    play = from_timeline(name, timeline)
    if is_returned:
        answers, undos = returned.Answers.of(data), data.get("undos")
        if len(seats := returned.seats_in(data)) == len(play.bots):
            play.bots = seats
        play.players = [answers.name if bot == PERSON else "" for bot in play.bots]
        play.rating = nan if answers.rating is None else answers.rating
        play.comment, play.date, play.tester = answers.comment, answers.date[:10], answers.tester
        play.undos = min(undos, 10**6) if type(undos) is int and undos > 0 else 0
        times = returned.seconds_in(data)
        play.seconds = {
            at: min(times[at], LONGEST_THOUGHT) for at in numbers_of(timeline) if at in times
        }
        if set(play.bots) == {PERSON} and play.seconds:
            play.minutes = sum(play.seconds.values()) / 60
    return play


def _names_of(game: Game) -> list[str]:
    return [game.name, game.rules_class.__name__]


def numbers_of(timeline: Timeline) -> list[int]:
    """Of the steps that led to where it stands."""
    numbers = [timeline.at]
    while numbers[-1]:
        numbers.append(timeline[numbers[-1]].parent)
    return numbers[-2::-1]


def from_match(name: str, match: Match) -> Play:
    return from_timeline(name, match.timeline.copy())


def from_timeline(name: str, timeline: Timeline) -> Play:
    timeline.return_to(timeline.end)
    while timeline.at and timeline.now.move is None:  # a slider moved after the last move
        timeline.undo()
    line, last = timeline.past(), timeline.now
    if last.player is not None:
        raise PlaytestError("it was not played to its end.")
    who = [Counter[str]() for _ in last.scores]
    for before, step in pairwise(line):
        if step.move is not None:
            who[before.table.seat][(step.bot or PERSON)[:100]] += 1
    a_bot = next((step.bot[:100] for step in line if step.bot), PERSON)  # for who never moved
    bots = [max(each, key=each.__getitem__, default=a_bot) for each in who]
    result = last.table.result
    return Play(
        name,
        [""] * len(bots),
        last.scores,
        None if result is None or isinstance(result, Unfinished) else list(result),
        True,
        last.table.round,
        identity=digest([timeline.key, [step.digest for step in line]]),
        match=match_on(timeline),
        bots=bots,
    )
