"""Moves as a person would say them."""

from __future__ import annotations

from collections import Counter

from ..core.language import capital, word
from ..core.move import Move
from ..core.play.spoken import Spoken
from ..core.scene import Scene


def move_words(scene: Scene) -> dict[str, str]:
    """By each move's text. A label will do if no other move has it, as "Go here" would."""
    targets = {target.move: target for target in reversed(scene.targets)}
    uses, words = Counter(target.label for target in targets.values()), {}
    for move, target in targets.items():
        is_its_own = uses[target.label] == 1 and target.label != str(move)
        said = target.words or (target.label if is_its_own else plain_words(move))
        if target.cost not in said:
            said += f" ({target.cost})"
        words[str(move)] = capital(said)
    return words


def plain_words(move: Move) -> str:
    kind = word(move.kind.replace("_", " "), "move")
    return " ".join([capital(kind), *Spoken(move).arguments()])
