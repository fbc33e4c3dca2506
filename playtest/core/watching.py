"""What a viewer knows of a state: a seat, a watcher, or the designer, who is `None`."""

from __future__ import annotations

from typing import Any

from .chance.chance import Luck
from .errors import RulesError
from .pieces import hide
from .pieces.piles import WATCHER
from .rules import Rules, face_down_of, schema_of, writes
from .state.state_json import to_plain


def observation_of(rules: Rules[Any], state: Any, viewer: int | None) -> Any:
    """A watcher's holds only what every seat knows."""
    if viewer is None:
        return state
    if viewer != WATCHER or not writes(rules, "observe"):
        return rules.observe(state, viewer)
    seats, observation = len(rules.scores(state)), hide(rules.copy(state), WATCHER)
    for seat in range(seats):
        observation = rules.observe(observation, seat)
    return observation


def imagined(rules: Rules[Any], observation: Any, viewer: int, luck: Luck) -> Any:
    """How the hidden cards may lie. If the kit cannot tell which they are, they may be any."""
    state, face_down = rules.determinize(observation, luck), face_down_of(rules)
    return face_down.make_up(state, viewer, luck) if face_down and face_down.trouble else state


def can_imagine(rules: Rules[Any], state: Any, viewer: int) -> bool:
    """Rules that hide something by their own `observe` may have no `determinize` to fill it in."""
    if writes(rules, "determinize") or not writes(rules, "observe"):
        return True
    by_pieces = rules.position(hide(rules.copy(state), viewer))
    return rules.position(observation_of(rules, state, viewer)) == by_pieces


def unhidden(rules: Rules[Any]) -> str:
    """What to say if bots could read cards that the table draws face down. Else it is empty."""
    if writes(rules, "observe") or writes(rules, "determinize"):
        return ""
    face_down = face_down_of(rules)
    parts = face_down.parts if face_down else []
    why = face_down.trouble if face_down else ""
    if not parts and writes(rules, "position"):
        parts = [part for part in schema_of(rules, shown=True).root.below() if part.seen != "all"]
        why = "only position() has them" if parts else ""
    if not why:
        return ""
    names = " and ".join(dict.fromkeys(f'"{part.path.removesuffix("/*")}"' for part in parts))
    return (
        f"The cards in {names} lie face down, but cannot be hidden from bots: {why}. Keep them in "
        'pt.Zones(seats, deck=pt.zone(cards, seen="nobody"), hand=pt.zone(each=True, '
        'seen="owner")), and deal with zones.draw("deck", "hand", chance, 5, seat=seat). '
        "If they are no secret, give the list another name."
    )


def refuse_unhidden(rules: Rules[Any]) -> None:
    """An answer from bots that cheat is no answer."""
    if said := unhidden(rules):
        raise RulesError(said)


def has_secrets(rules: Rules[Any], state: Any, seat: int) -> bool:
    """Whether the next seat sees the table otherwise."""
    seats = seat, (seat + 1) % len(rules.scores(state))
    own, other = (to_plain(rules.observe(state, each)) for each in seats)
    return bool(own != other)
