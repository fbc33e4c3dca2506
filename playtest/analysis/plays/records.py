"""Saved matches, and the files that playtesters send back. Neither is trusted."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import Any

from ...api.fingerprint import digest
from ...api.game import Game
from ...api.match import Match, match_on, record, returned
from ...api.match.timeline import Timeline
from ...core.errors import PlaytestError, RecordError, brief
from ...core.language import tr
from ...core.result import Unfinished
from ...core.rules import has_teams
from .play import PERSON, Found, Opinion, Play, worth_keeping

LONGEST_THOUGHT = 300  # seconds. Whoever takes longer has left the table.


def from_file(name: str, raw: bytes, data: Any, game: Game) -> Found:
    """A play that cannot be used is an error, unless there is a rating or a comment to keep."""
    is_returned = returned.is_one(data)
    saved = data.get("match") if is_returned else data
    if isinstance(saved, dict) and saved.get("game", game.name) not in _names_of(game):
        raise RecordError(
            tr("it is a match of {its}, not of {ours}.", its=brief(saved["game"]), ours=game.name)
        )
    opinions = opinions_in(name, data) if is_returned else []
    try:
        timeline = _timeline(returned.match_in(data) if is_returned else raw, game)
        play = from_timeline(name, timeline)
    except PlaytestError as error:
        if not opinions:
            raise
        return Found(skipped={name: str(error)}, opinions=opinions)
    if is_returned:
        play.opinions = opinions
        _add_answers(play, timeline, data)
    return Found([play])


def _timeline(raw: bytes, game: Game) -> Timeline:
    try:
        return record.timeline_in(raw, game)
    except RecordError:
        raise
    except Exception as error:  # rules that are handed a position which no game could reach
        raise RecordError(
            tr("it cannot be played again ({why}).", why=type(error).__name__)
        ) from None


def opinions_in(name: str, data: Any) -> list[Opinion]:
    answers, undos = returned.Answers.of(data), data.get("undos")
    undos = min(undos, 10**6) if type(undos) is int and undos > 0 else 0
    said = answers.name, answers.date[:10], answers.rating, answers.comment
    occasion = digest([answers.tester, data.get("match") or name, data.get("seconds")])
    return worth_keeping([Opinion(*said, name, undos, occasion)])


def _add_answers(play: Play, timeline: Timeline, data: Any) -> None:
    answers, times = returned.Answers.of(data), returned.seconds_in(data)
    if len(seats := returned.seats_in(data)) == len(play.bots):
        play.bots = seats
    play.players = [answers.name if bot == PERSON else "" for bot in play.bots]
    play.date, play.tester = answers.date[:10], answers.tester
    timed = [at for at in numbers_of(timeline) if at in times]
    play.seconds = {at: min(times[at], LONGEST_THOUGHT) for at in timed}
    if set(play.bots) == {PERSON} and play.seconds:
        play.minutes = sum(play.seconds.values()) / 60
    # With one seed, two people may well make the same moves. They will not take the same time.
    who = answers.tester or answers.name.casefold()
    play.identity = play.identity, who, *(times[at] for at in timed)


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
        raise PlaytestError(tr("it was not played to its end."))
    who = [Counter[str]() for _ in last.scores]
    for before, step in pairwise(line):
        if step.move is not None:
            who[before.table.seat][(step.bot or PERSON)[:100]] += 1
    a_bot = next((step.bot[:100] for step in line if step.bot), PERSON)  # for who never moved
    bots = [max(each, key=each.__getitem__, default=a_bot) for each in who]
    result, rules = last.table.result, last.table.rules
    return Play(
        name,
        [""] * len(bots),
        last.scores,
        None if result is None or isinstance(result, Unfinished) else list(result),
        len(bots),
        last.table.round,
        teams=[str(team) for team in rules.teams(last.table.state)] if has_teams(rules) else (),
        identity=digest([timeline.key, [step.digest for step in line]]),
        match=match_on(timeline),
        bots=bots,
    )
