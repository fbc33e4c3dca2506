"""The scene that a seat is shown: the game's own or the generic one, with every move playable."""

from ...core.playout import Playout
from ...core.scene import Scene, Target
from ...draw.generic import generic_scene


def may_see_moves(table: Playout, viewer: int | None) -> bool:
    """Another seat's legal moves would give away its hand, if it knows what the viewer does not."""
    if viewer is None or viewer == table.seat:
        return True
    rules = table.rules
    mine, theirs = (
        rules.position(rules.observe(table.state, seat)) for seat in (viewer, table.seat)
    )
    return mine == theirs


def scene_of(table: Playout, title: str, viewer: int | None) -> Scene:
    scene = table.rules.view(table.state, viewer) or generic_scene(table, title, viewer)
    legal = table.legal() if may_see_moves(table, viewer) else []
    allowed, placed = set(legal), {target.move for target in scene.targets}
    scene.targets = [target for target in scene.targets if target.move in allowed]
    scene.targets += [Target(move, (), str(move)) for move in legal if move not in placed]
    return scene
