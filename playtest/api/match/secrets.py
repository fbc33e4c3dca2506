"""What a viewer is shown of a step, all of it made from that viewer's observation.

A viewer is a seat, `WATCHER`, or `None` for the designer, who sees everything.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...core.chance.chance import Luck
from ...core.chance.dice import Odds, as_words
from ...core.log import Event
from ...core.move import Move
from ...core.pieces import secrets_in
from ...core.pieces.piece import has_secrets
from ...core.pieces.piles import HIDDEN, WATCHER
from ...core.play.spoken import Spoken
from ...core.rules import Rules
from ...core.scene import Scene, Target
from ...core.watching import imagined, observation_of, unhidden
from ...draw import camera
from ...draw.svg import to_svg
from ...draw.table import table_scene
from ..arguments import whole
from .steps import Step

DEALS = 24  # imagined, to see whether a number depends on a secret

Numbers = dict[str, list[Any]]  # by name, a number for each seat. One that is secret is `None`.


def viewer_of(seat: object, seats: int) -> int | None:
    """From what a user gave."""
    if seat is None:
        return None
    return (
        WATCHER
        if isinstance(seat, str) and seat == "watcher"
        else whole("seat", seat, 0, seats - 1)
    )


def _seen(step: Step, seat: int | None) -> Any:
    return observation_of(step.table.rules, step.table.state, seat)


def may_see_moves(step: Step, seat: int | None) -> bool:
    """Another seat's legal moves would give away its hand, if it knows what this one does not."""
    table = step.table
    if seat is None or seat == table.seat:
        return True
    if any(map(has_secrets, secrets_in(table.state))):
        return False  # whether the two know the same can itself be a secret
    mine, theirs = (table.rules.position(_seen(step, each)) for each in (seat, table.seat))
    return mine == theirs


def moves_for(step: Step, seat: int | None) -> list[Move]:
    return list(step.table.legal()) if may_see_moves(step, seat) else []


def events_for(step: Step, seat: int | None) -> list[Event]:
    return [event for event in step.events if event.is_for(seat)]


def odds_for(step: Step, seat: int | None) -> Sequence[Odds]:
    return step.table.rules.odds(_seen(step, seat))


def numbers_for(step: Step, seat: int | None) -> Numbers:
    """The scores, the standing and the tracks. At the end of a game they are no secret."""
    seat = None if step.player is None else seat
    if seat not in step.numbers:
        rules, seen, seats = step.table.rules, _seen(step, seat), step.table.seats
        known = _numbers(rules, seen) if seat is None else _agreed(rules, seen, seat, seats)
        step.numbers[seat] = known
    return step.numbers[seat]


def _numbers(rules: Rules[Any], state: Any) -> Numbers:
    found = {"score": rules.scores(state), "standing": rules.standing(state), **rules.tracks(state)}
    return {name: list(numbers) for name, numbers in found.items()}


def _agreed(rules: Rules[Any], observation: Any, seat: int, seats: int) -> Numbers:
    """Those numbers that are the same however the hidden cards may lie."""
    try:
        first = imagined(rules, observation, seat, Luck())
        is_open = not unhidden(rules) and rules.position(first) == rules.position(observation)
        others = [
            imagined(rules, observation, seat, Luck(n)) for n in range(1, 1 if is_open else DEALS)
        ]
        deals = [_numbers(rules, state) for state in (first, *others)]
    except Exception:  # an observation of the game's own, which it cannot score
        return {"score": [None] * seats, "standing": [None] * seats}
    return {
        name: [
            n if all(deal[name][at] == n for deal in deals) else None for at, n in enumerate(row)
        ]
        for name, row in deals[0].items()
    }


def scores_in_words(scores: Sequence[float | None]) -> str:
    said = [HIDDEN if each is None else repr(each) for each in scores]
    return f"({', '.join(said)})" if said[1:] else f"({said[0]},)"


def caption_for(step: Step, seat: int | None) -> str:
    scores = scores_in_words(numbers_for(step, seat)["score"])
    return f"Match {step.game.name}: {step.status}, scores {scores}"


def scene_for(step: Step, seat: int | None) -> Scene:
    """The game's own scene or the kit's. A move with no target there gets a button."""
    table, legal, seen = step.table, moves_for(step, seat), _seen(step, seat)
    scene = table.rules.view(seen, None if seat == WATCHER else seat)
    if scene is None:
        known = [roll for roll, told in step.rolls if seat is None or told is None or seat in told]
        rolled = [(roll.source, as_words(roll.value)) for roll in known]
        scores = numbers_for(step, seat)["score"]
        scene = table_scene(table, seen, step.game.title, seat, legal, scores, rolled)
    allowed, placed = set(legal), {target.move for target in scene.targets}
    scene.targets = [target for target in scene.targets if target.move in allowed]
    scene.targets += [Target(move, (), str(Spoken(move))) for move in legal if move not in placed]
    return scene


def svg_for(step: Step, seat: int | None) -> str:
    return to_svg(camera.whole(scene_for(step, seat)), caption_for(step, seat))
