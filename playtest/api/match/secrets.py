"""What a seat may be shown of a step. The seat `None` is the designer, who sees everything."""

from ...core.chance.dice import as_words
from ...core.language import word
from ...core.log import Event
from ...core.move import Move
from ...core.pieces import Zones, secrets_in
from ...core.scene import Scene, Target
from ...draw import camera
from ...draw.svg import to_svg
from ...draw.table import table_scene
from .steps import Step


def may_see_moves(step: Step, seat: int | None) -> bool:
    """Another seat's legal moves would give away its hand, if it knows what this one does not."""
    table, rules = step.table, step.table.rules
    if seat is None or seat == table.seat:
        return True
    if any(isinstance(piece, Zones) for piece in secrets_in(table.state)):
        return False  # whether the two know the same can itself be a secret
    mine, theirs = (rules.position(rules.observe(table.state, each)) for each in (seat, table.seat))
    return mine == theirs


def moves_for(step: Step, seat: int | None) -> list[Move]:
    return list(step.table.legal()) if may_see_moves(step, seat) else []


def events_for(step: Step, seat: int | None) -> list[Event]:
    return [event for event in step.events if event.is_for(seat)]


def scene_for(step: Step, seat: int | None) -> Scene:
    """The game's own scene or the kit's. A move with no target there gets a button."""
    table, legal = step.table, moves_for(step, seat)
    scene = table.rules.view(table.state, seat)
    if scene is None:
        known = [
            roll for roll, seats in step.rolls if seat is None or seats is None or seat in seats
        ]
        rolled = [(roll.source, as_words(roll.value)) for roll in known]
        scene = table_scene(table, step.game.title, seat, legal, rolled)
    allowed, placed = set(legal), {target.move for target in scene.targets}
    scene.targets = [target for target in scene.targets if target.move in allowed]
    scene.targets += [Target(move, (), _label(move)) for move in legal if move not in placed]
    return scene


def _label(move: Move) -> str:
    return word(move.kind, "move") + str(move).removeprefix(move.kind)


def svg_for(step: Step, seat: int | None) -> str:
    return to_svg(camera.whole(scene_for(step, seat)), step.caption)
