"""One game under the probes: played by a bot, or again from a list of moves."""

from __future__ import annotations

import os
import re
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..api.game import Game
from ..api.players import player
from ..core.chance.chance import Luck
from ..core.errors import RulesError, brief
from ..core.log import Log
from ..core.move import Move
from ..core.play.playout import MOVE_LIMIT, Playout, dealt
from ..core.play.rounds import RoundGuess
from ..core.result import Unfinished
from ..core.rules import turns_in
from . import leaks, probes
from .probes import CRASH, NO_END, NO_MOVE, OUTSIDE, SECRET, SHARED, Key, Symptom

CLOSELY = 40  # moves at the start of a game that get every probe; later ones are sampled
PROBED = 1500  # after this many moves a game is only watched for a crash and for its end


@dataclass(frozen=True)
class Sighting:
    kind: str
    message: str
    game: Game
    key: Key
    bot: str
    moves: tuple[str, ...]

    @property
    def identity(self) -> tuple[str, str]:
        """Two sightings of one fault differ only in their numbers and quoted names."""
        if self.kind == CRASH:
            return self.kind, self.message.partition(": ")[0]
        if self.kind == SECRET:  # each move is a finding of its own
            return self.kind, self.message
        return self.kind, re.sub(r'\d+|"[^"]*"', "", self.message)


def _watched(params: Any, read: set[str]) -> Any:
    class Watched(type(params)):  # type: ignore[misc]
        def __getattribute__(self, name: str) -> Any:
            read.add(name)
            return object.__getattribute__(self, name)

    watched = object.__new__(Watched)
    object.__getattribute__(watched, "__dict__").update(vars(params))
    return watched


def _crash(error: Exception) -> Symptom:
    frames = traceback.extract_tb(error.__traceback__)
    kit = str(Path(__file__).parents[1]), f"playtest{os.sep}"  # compiled code gives the second
    theirs = [f for f in frames if not f.filename.startswith(kit) and "-packages" not in f.filename]
    frame = (theirs or frames)[-1]
    return CRASH, f"{type(error).__name__} in {frame.name}(), line {frame.lineno}: {error}"


class Inspection:
    def __init__(
        self, game: Game, key: Key, bot: str = "random", read: set[str] | None = None
    ) -> None:
        self.game, self.key, self.bot = game, key, bot
        self.read = set() if read is None else read
        self.played: list[str] = []
        self.finished = self.doubtful_rounds = False

    def run(self, script: Sequence[str] | None = None, most: int = MOVE_LIMIT) -> list[Sighting]:
        """The first sighting of each fault. A script's illegal moves are passed over."""
        found: dict[tuple[str, str], Sighting] = {}

        def sight(kind: str, message: str) -> None:
            moves = () if kind == NO_END else tuple(self.played)
            sighting = Sighting(kind, message, self.game, self.key, self.bot, moves)
            found.setdefault(sighting.identity, sighting)

        try:
            for kind, message in self._play(script, most):
                sight(kind, message)
                if kind in (SHARED, OUTSIDE):  # nothing after these can be trusted
                    break
        except Exception as error:
            sight(*_crash(error))
        return list(found.values())

    def _play(self, script: Sequence[str] | None, most: int) -> Iterator[Symptom]:
        rules = self.game.rules_class(
            _watched(self.game.params, self.read), self.game.materials.items
        )
        yield from probes.set_up(rules, self.key)
        luck, log = Luck(*self.key), Log(counting=True)
        table, bot = dealt(rules, *self.key), player(self.game, self.bot).bot
        waiting, kinds, turns = list(script or ()), Counter[str](), RoundGuess(table.seats)
        while table.result is None and len(self.played) < most:
            number = table.played
            try:
                moves = table.legal()
            except RulesError as error:
                if rules.moves(table.state):
                    raise
                yield NO_MOVE, str(error)
                return
            _check_decider(table)
            # A replay is short of a fault only by its last moves, which must all be probed.
            closely = len(waiting) <= 1 if script is not None else number < CLOSELY
            probed = closely or (number < PROBED and number % 10 == 0)
            if probed or number < PROBED // 5:
                yield from probes.same_text(moves)
            if closely or (probed and number % 70 == 0):
                seats = range(table.seats) if script is not None else [number % table.seats]
                yield from self._look(table, seats)
            move = _next(waiting, moves)
            if script is None:
                move = table.ask_among(moves, bot, type(bot).looks, luck)
            if move is None:
                return
            self.played.append(str(move))
            kinds[move.kind] += 1
            if probed or kinds[move.kind] <= 5:
                yield from probes.replays(table, move, self.key)
                yield from leaks.gives_away(table, move, moves, self.key)
            turns.note(table.seat, table.round)
            table.play(move, log)
        if table.played >= MOVE_LIMIT:
            yield NO_END, f"A game had not ended after {MOVE_LIMIT:,} moves. {_why_endless(table)}"
        elif table.result is not None:
            is_guessed = table.rounds.declared is None and table.seats > 2
            self.doubtful_rounds = is_guessed and turns.is_doubtful()
            self.finished = not isinstance(table.result, Unfinished)
            yield from self._look(table, [0])
            rules.facts(table.state, log)

    def _look(self, table: Playout, seats: Sequence[int]) -> Iterator[Symptom]:
        rules, state, result = table.rules, table.state, table.result
        numbers = {
            "scores()": rules.scores(state),
            "standing()": rules.standing(state),
            **rules.tracks(state),
        }
        if result is not None and not isinstance(result, Unfinished):
            numbers["result()"] = result
        for name, values in numbers.items():
            if not hasattr(values, "__len__") or len(values) != table.seats:
                raise RulesError(f"{name} must give a number for each seat, not {brief(values)}.")
        for seat in seats:
            yield from leaks.secrets(table, seat, Luck(self.key[0] + 1, table.played))


def _check_decider(table: Playout) -> None:
    turns = turns_in(table.rules, table.state)
    if turns is not None and turns.asked and turns.decider != table.seat:
        said = f"Seat {turns.decider} has been asked {brief(turns.asked)}"
        raise RulesError(f"{said}, but player() gives another seat. Return turns.decider.")


def _why_endless(table: Playout) -> str:
    turns = turns_in(table.rules, table.state)
    if turns is not None and sum(turns.taken) + turns.round < MOVE_LIMIT // 100:
        return "A turn never ends. Does apply() carry out each question and step, spelt the same?"
    return "Give it a round limit."


def _next(waiting: list[str], moves: list[Move]) -> Move | None:
    legal = {str(move): move for move in moves} if waiting else {}
    while waiting:
        if (text := waiting.pop(0)) in legal:
            return legal[text]
    return None
