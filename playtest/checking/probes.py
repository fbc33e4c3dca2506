"""Questions asked of one table. Each yields what it finds wrong, as a kind and a sentence."""

from __future__ import annotations

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..core.chance import Chance, Luck
from ..core.copying import copy_state
from ..core.errors import brief
from ..core.log import Log
from ..core.move import Move
from ..core.pieces import Deck, guess, hide, sealed_count, secrets_in
from ..core.playout import Playout
from ..core.rules import Rules
from ..core.state_json import to_plain

CRASH, NO_MOVE, NO_END = "crash", "no legal move", "no end"
SHARED, OUTSIDE, SAME_TEXT = "shared state", "outside chance", "same text"
UNREAD, SECRET = "unread parameter", "secret shown"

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


def _after(table: Playout, move: Move, key: Key) -> tuple[Playout, Log]:
    after, log = table.fork(table.rules, Chance(*key)), Log(talking=True, counting=True)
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
        after, log = _after(table, move, key)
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


def _shown(table: Playout, state: Any, seat: int) -> dict[str, Any]:
    rules = table.rules
    scene = rules.view(state, seat)
    if scene is not None and rules.player(state) != seat:
        scene.targets = []  # the kit itself withholds another seat's moves
    return {"observation": rules.position(rules.observe(state, seat)), "view": scene}


def secrets(table: Playout, seat: int, luck: Luck) -> Iterator[Symptom]:
    """Deal again what the seat cannot know. Nothing that it is shown may change."""
    rules, state = table.rules, table.state
    shown, real = _shown(table, state, seat), rules.position(state)
    by_pieces = guess(hide(rules.copy(state), seat), luck)
    for other in (by_pieces, rules.determinize(rules.observe(state, seat), luck)):
        if rules.position(other) != real:
            for what, value in _shown(table, other, seat).items():
                if value != shown[what]:
                    yield (
                        SECRET,
                        f"A seat's {what} changes when what it cannot know is dealt again.",
                    )
                    return


def _learnt(after: Playout, log: Log, seat: int) -> dict[str, Any]:
    heard = [str(event) for event in log.events if event.is_for(seat)]
    return {"log": heard, **_shown(after, after.state, seat)}


def gives_away(table: Playout, move: Move, moves: list[Move], key: Key) -> Iterator[Symptom]:
    """A sealed choice, or a card dealt face down, must leave no trace for the other seats."""
    if table.seats == 1 or next(secrets_in(table.state), None) is None:
        return
    after, log = _after(table, move, key)
    if sealed_count(after.state) > sealed_count(table.state):
        seat = (table.seat + 1) % table.seats
        for other in [each for each in moves if each.kind == move.kind and each != move][:1]:
            theirs = _learnt(*_after(table, other, key), seat)
            for what, value in _learnt(after, log, seat).items():
                if value != theirs[what]:
                    yield SECRET, f"Another seat's {what} gives away a sealed choice."
    decks = [[p for p in secrets_in(each.state) if isinstance(p, Deck)] for each in (table, after)]
    for old, new in zip(*decks, strict=False):
        piles = Counter(map(str, [*old.items, *old.discards, *(c for h in old.hands for c in h)]))
        for holder, hand in enumerate(new.hands):
            # Only a card with a name of its own can be told from an innocent word or number.
            dealt = [c for c in hand if isinstance(c, str) and c in old.items and piles[c] == 1]
            for card in (card for card in dealt if len(card) > 2):
                seat = (holder + 1) % table.seats
                seen = table.rules.observe(after.state, seat)
                for deck in secrets_in(seen):
                    if isinstance(deck, Deck):
                        deck.unseen = []
                heard = " ".join(str(event) for event in log.events if event.is_for(seat))
                texts = {
                    "log": heard,
                    "observation": json.dumps(table.rules.position(seen), ensure_ascii=False),
                }
                for what, text in texts.items():
                    if re.search(rf"(?<!\w){re.escape(card)}(?!\w)", text):
                        yield (
                            SECRET,
                            f"Another seat's {what} names a card that was dealt face down.",
                        )
