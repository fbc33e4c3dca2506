"""A game's rules in words, for paper and for a shared page."""

from __future__ import annotations

import inspect

from ..core.language import figures, tr
from ..core.params import plain_values
from ..core.rules import Rules
from ..core.scene.printing import Printout
from .game import Game


def paragraphs_of(kind: type) -> list[str]:
    """The docstrings of the class and of those that it changes, the oldest first."""
    written = [base.__doc__ for base in kind.__mro__[: kind.__mro__.index(Rules)] if base.__doc__]
    texts = [part for each in reversed(written) for part in inspect.cleandoc(each).split("\n\n")]
    return [" ".join(text.split()) for text in texts]


def aid_of(game: Game, printout: Printout | None) -> dict[str, str]:
    """Headings with their text: those of the game's own printout, or else its docstring."""
    if printout is not None and printout.aid:
        return dict(printout.aid)
    paragraphs = [_filled(tr(each), game) for each in paragraphs_of(game.rules_class)]
    return {tr("How to play"): "\n".join(paragraphs)} if paragraphs else {}


def _filled(text: str, game: Game) -> str:
    """`{goal}` stands for the value of that parameter. Any other braces stay as they are."""
    for name, value in plain_values(game.params).items():
        text = text.replace(
            f"{{{name}}}", figures(f"{value:g}") if type(value) is float else str(value)
        )
    return text
