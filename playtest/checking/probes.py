"""Questions asked of one table. Each yields what it finds wrong, as a kind and a sentence."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..core.chance.chance import Chance
from ..core.errors import brief
from ..core.log import Log
from ..core.move import Move
from ..core.play.playout import Playout
from ..core.rules import Rules
from ..core.state.copying import copy_state
from ..core.state.state_json import to_plain

CRASH, NO_MOVE, NO_END = "crash", "no legal move", "no end"
SHARED, OUTSIDE, SAME_TEXT = "shared state", "outside chance", "same text"
UNREAD, SECRET = "unread parameter", "secret shown"
TEAMS = "undeclared teams"
GUESSED = "guessed rounds"

Symptom = tuple[str, str]
Key = tuple[int, int]

_KEEP_IN_STATE = "which all copies share. Keep it in the state, and make it in setup()."
_USE_CHANCE = "Use chance.roll, chance.pick or chance.draw, or a saved match cannot be replayed."


def same_text(moves: list[Move]) -> Iterator[Symptom]:
    for text, count in Counter(map(str, moves)).most_common(1):
        if count > 1:
            yield SAME_TEXT, f"Two legal moves are both written {brief(text)}."


def _differing(a: dict[str, Any], b: dict[str, Any]) -> str:
    return next((f'"{key}"' for key in {**a, **b} if a.get(key) != b.get(key)), "the log")


def _kept_aside(rules: Rules[Any], state: Any) -> dict[str, Any]:
    """Lists, dicts and sets on the user's own classes, which every copy of the state shares."""
    kinds = [
        k for k in (*type(rules).__mro__, type(state)) if not k.__module__.startswith("playtest.")
    ]
    return {
        f"{kind.__name__}.{name}": to_plain(value)
        for kind in kinds
        for name, value in vars(kind).items()
        if isinstance(value, list | dict | set) and not name.startswith("_") and name != "Content"
    }


def after_move(table: Playout, move: Move, chance: Chance) -> tuple[Playout, Log]:
    after, log = table.fork(table.rules, chance), Log(talking=True, counting=True)
    after.play(move, log)
    return after, log


def _unrepeatable(what: str, first: dict[str, Any], second: dict[str, Any]) -> Symptom:
    return (
        OUTSIDE,
        f"One seed gave two {what}, unlike in {_differing(first, second)}. {_USE_CHANCE}",
    )


def set_up(rules: Rules[Any], key: Key) -> Iterator[Symptom]:
    first, second = (rules.position(rules.setup(Chance(*key))) for _ in range(2))
    if first != second:
        yield _unrepeatable("set-ups", first, second)


def replays(table: Playout, move: Move, key: Key) -> Iterator[Symptom]:
    """Play the move on two copies. The original must stay as it is, and the copies must agree."""
    rules = table.rules

    def snapshot(state: Any) -> dict[str, Any]:
        return copy_state(rules.position(state), {})

    def outcome() -> dict[str, Any]:
        after, log = after_move(table, move, Chance(*key))
        return {**snapshot(after.state), "the log": list(map(str, log.events))}

    def on_self() -> dict[str, str]:
        return {f"self.{n}": _countable(v) for n, v in getattr(rules, "__dict__", {}).items()}

    before, aside, dice = snapshot(table.state), _kept_aside(rules, table.state), random.getstate()
    once = outcome()
    if (now := snapshot(table.state)) != before:
        name = _differing(before, now)
        yield SHARED, f"Playing on a copy changed the original's {name}. copy() must copy that too."
    elif (now := _kept_aside(rules, table.state)) != aside:
        yield SHARED, f"A move changed {_differing(aside, now)}, {_KEEP_IN_STATE}"
    elif random.getstate() != dice:
        yield OUTSIDE, f"A move used Python's random module. {_USE_CHANCE}"
    elif (twice := outcome()) != once:
        held = on_self()
        outcome()
        if (now := on_self()) != held:
            yield SHARED, f"A move changed {_differing(held, now)}, {_KEEP_IN_STATE}"
        else:
            yield _unrepeatable("results of a move", once, twice)


def _countable(value: object) -> str:
    """Enough of an attribute to see it change. A random generator is not one of these."""
    return repr(value) if isinstance(value, int | float | str | list | dict | set) else ""
