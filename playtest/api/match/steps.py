"""How each step of a match comes from the one before. The earlier step is never touched."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...content.values import Content
from ...core.chance import Scripted
from ...core.errors import ContentError, IllegalMove, ParameterError, brief
from ...core.log import Event, Log
from ...core.move import Move, split
from ...core.params import plain
from ...core.pieces import sealed_count
from ...core.playout import MOVE_LIMIT, Playout
from ..game import Game
from .timeline import Step

Key = tuple[int, int]  # the seed, and the game's index under it


def start(game: Game, key: Key, position: object, outcomes: Sequence[Any] = ()) -> Step:
    chance, rules = Scripted(*key, outcomes), game._new_rules()
    if position is None:
        state = rules.setup(chance)
    elif isinstance(position, Mapping):
        state = rules.from_position(position, chance)
    else:
        raise ContentError(
            f"A position is a dict, as match.position() gives; not {brief(position)}."
        )
    table = Playout(rules, state, chance)
    if table.seats != game._seats or not (
        table.result is not None or 0 <= table.seat < table.seats
    ):
        raise ContentError(f"The seat to play and the scores do not fit {game._seats} players.")
    return Step(-1, game, table, outcomes=tuple(chance.outcomes))


def after_move(
    before: Step, parent: int, key: Key, move: Move | str, given: Sequence[Any], bot: str | None
) -> Step:
    text = str(move)
    if before.table.result is not None:
        raise IllegalMove(f"{brief(text)} cannot be played: the game is over.")
    chance, log = Scripted(*key, given), Log(talking=True)
    table = before.table.fork(before.table.rules, chance)
    words = split(text)
    try:
        legal = table.rules.parse(table.state, words)
        table.play(legal, log)
    except IllegalMove as error:
        raise IllegalMove(f"{brief(text)} cannot be played. {error}") from None
    if len(given) > len(chance.outcomes):
        raise IllegalMove(
            f"{brief(text)} takes {len(chance.outcomes)} chance outcomes here, "
            f"and {len(given)} were given."
        )
    forced = tuple(at for at, outcome in enumerate(given) if outcome is not None)
    events = log.events or _plainly(before.table, table, str(legal))
    return Step(parent, before.game, table, str(legal), bot, tuple(chance.outcomes), forced, events)


def _plainly(before: Playout, after: Playout, move: str) -> list[Event]:
    """The log of a move about which the rules say nothing."""
    if sealed_count(after.state) <= sealed_count(before.state):
        return [Event("Seat {seat} plays {move}.", {"seat": before.seat, "move": move})]
    sealed = Event("Seat {seat} seals a choice.", {"seat": before.seat})
    return [sealed, Event("It is {move}.", {"move": move}, (before.seat,))]


def after_change(before: Step, parent: int, key: Key, game: Game) -> Step:
    changes = game._differences(before.game)
    fixed = [name for name in changes if not game._is_live(name)]
    if fixed:
        raise ParameterError(
            f"Only set-up can change {' and '.join(fixed)}. Start a new match, or use replay()."
        )
    rules = game._new_rules()
    table = before.table.fork(rules, Scripted(*key))
    rules.adapt(table.state, before.table.rules)
    if table.played < MOVE_LIMIT:
        table.result = rules.result(table.state)
    table.seat = rules.player(table.state)
    events = [
        Event("The {name} table changes.", {"name": name})
        if isinstance(value, Content)
        else Event(
            "The rules change: {name} goes from {old} to {new}.",
            {"name": name, "old": plain(getattr(before.game.params, name)), "new": plain(value)},
        )
        for name, value in changes.items()
    ]
    return Step(parent, game, table, events=events)
