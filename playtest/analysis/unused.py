"""Whether a change came into play at all. One that never did is untested, not harmless."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

from ..api.game import Game
from ..core.chance.chance import Chance, Luck
from ..core.language import Term, either, tr
from ..core.log import SILENT
from ..core.play.playout import Playout
from ..running.frames import Frames

GAMES, MOVES = 3, 200  # played at random under both rules at once
NOT_THE_PLAY = re.compile(r"bot|options|choices|(offered|preferred)_.*")  # who, and among what


def played_alike(a: Frames, b: Frames) -> bool:
    """Whether every game went the same way in both."""
    return _same(a.games, b.games) and _same(a.curves, b.curves)


def _same(a: pd.DataFrame, b: pd.DataFrame) -> bool:
    shared = [name for name in a.columns if name in b and not NOT_THE_PLAY.fullmatch(name)]
    return len(a) == len(b) and all(a[name].equals(b[name]) for name in shared)


class Unused(NamedTuple):
    sentence: str
    wholly: bool  # whether nothing else is known to differ


def unused_change(a: Frames, b: Frames) -> Unused | None:
    if a.game == b.game or a.game.seats != b.game.seats:
        return None
    kinds, more = _moves_that_differ(a.game, b.game)
    chosen = {kind for kind in kinds for each in (a, b) if _was_played(each, kind)}
    never = either(f'"{kind}"' for kind in sorted(kinds - chosen))
    who, alike = "/".join(dict.fromkeys(a.bots)), played_alike(a, b)
    if never:
        said = tr(
            "The change touches {never}, which {who} never used, so that is untested.",
            never=never,
            who=Term(who),
        )
        return Unused(
            tr("{said} pt.restrict with first_chance= makes a seat use it.", said=said),
            alike or not (more or chosen),
        )
    if alike:
        said = tr(
            "What changed was never used, or never counted: all {count:,} games went alike.",
            count=a.count,
        )
        return Unused(
            tr(
                "{said} It is untested: a player other than {who} might make it count.",
                said=said,
                who=Term(who),
            ),
            True,
        )
    return None


def _was_played(frames: Frames, kind: str) -> bool:
    return f"used_{kind}" in frames.games and bool(frames.games[f"used_{kind}"].any())


def _moves_that_differ(a: Game, b: Game) -> tuple[set[str], bool]:
    """The kinds of move that are legal under one set of rules and not the other, and whether the
    same moves ever gave different scores."""
    kinds, more = set[str](), False
    rules = a.new_rules(), b.new_rules()
    for index in range(GAMES):
        luck, chances = Luck(0, index), (Chance(0, index), Chance(0, index))
        with suppress(Exception):  # random play may meet a fault that the bots did not
            one, other = (Playout(r, r.setup(c), c) for r, c in zip(rules, chances, strict=True))
            while one.result is None and one.played < MOVES:
                if _outline(one) != _outline(other):
                    break
                mine, theirs = one.legal(), {move: move for move in other.legal()}
                kinds |= {move.kind for move in set(mine) ^ theirs.keys()}
                move = luck.pick([each for each in mine if each in theirs])
                one.play(move, SILENT)
                other.play(theirs[move], SILENT)
            more = more or _outline(one) != _outline(other)
    return kinds, more


def _outline(table: Playout) -> object:
    return table.seat, table.result is None, list(table.rules.scores(table.state))
