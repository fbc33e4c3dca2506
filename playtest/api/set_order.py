"""Whether a game's rules depend on the order of a set, which differs from one Python to the next.

Some random games are played twice: with every set read forwards, and then backwards.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..core.chance.chance import Luck
from ..core.errors import brief
from ..core.log import SILENT
from ..core.play.playout import TRIAL_MOVES, dealt
from .game import Game
from .match.position_diff import flatten, real_changes
from .ordered_sets import SetOrder, SourceLine, in_force

GAMES, FEWEST_GAMES = 12, 3  # the fewest, where no set is read
ADVICE = "Go through sorted(…) of the set, or keep a list."


class Dependence(NamedTuple):
    """`alters_play` is false if only the list of legal moves comes in another order."""

    message: str
    alters_play: bool


class Trace(NamedTuple):
    """For each table of a game: all that a saved match must give again, and the moves as listed."""

    tables: list[str]  # as JSON
    listed: list[list[str]]


def dependence_of(game: Game, seed: int = 0) -> Dependence | None:
    order, found, played = SetOrder(), None, 0
    with in_force(order, game.rules_class) as has_own_code:
        for index in range(GAMES if has_own_code else 0):
            if played > TRIAL_MOVES or (index >= FEWEST_GAMES and not order.met):
                break
            trace = partial(_trace, game, (seed, index), order)
            forwards = trace(lambda line: False)
            backwards = trace(lambda line: True) if order.met else forwards
            played += len(forwards.tables)
            field = _first_difference(forwards, backwards)
            if field and trace(lambda line: False) != forwards:
                return None  # no two games are alike, which is another fault
            if field:
                where = _culprit(trace, order, partial(_first_difference, forwards))
                said = f"{where} reads a set, and {brief(field)} depends on its order"
                return Dependence(f"{said}, which is another in a browser. {ADVICE}", True)
            if found is None and _lists_otherwise(forwards, backwards):
                where = _culprit(trace, order, partial(_lists_otherwise, forwards))
                said = f"{where} reads a set, and the legal moves are listed in its order"
                found = Dependence(f"{said}, so a seed may give other games. {ADVICE}", False)
    return found


def _trace(
    game: Game, key: tuple[int, int], order: SetOrder, is_backwards: Callable[[SourceLine], object]
) -> Trace:
    order.is_backwards = is_backwards
    trace, luck = Trace([], []), Luck(*key)
    with suppress(Exception):  # a crash is another fault, unless only one order meets it
        rules = game.new_rules()
        table = dealt(rules, *key)
        while table.played < TRIAL_MOVES:
            moves = {str(move): move for move in table.legal()}
            known = {"legal moves": sorted(moves), "the result": str(table.result)}
            trace.tables.append(json.dumps(rules.position(table.state) | known))
            trace.listed.append(list(moves))
            if table.result is not None:
                break
            table.play(moves[luck.pick(sorted(moves))], SILENT)
    return trace


def _first_difference(a: Trace, b: Trace) -> str:
    for ours, theirs in zip(a.tables, b.tables, strict=False):
        if ours != theirs:
            for field in real_changes(flatten(json.loads(ours)), flatten(json.loads(theirs))):
                return field
    return "a crash" if len(a.tables) != len(b.tables) else ""


def _lists_otherwise(a: Trace, b: Trace) -> bool:
    return a.listed != b.listed


def _culprit(
    trace: Callable[..., Trace], order: SetOrder, differs: Callable[[Trace], object]
) -> str:
    """The first line that makes the difference by itself."""
    for file, number in sorted(order.met):
        if differs(trace((file, number).__eq__)):
            return f"Line {number} of {Path(file).name if Path(file).is_file() else 'a cell'}"
    return "The rules' code"
