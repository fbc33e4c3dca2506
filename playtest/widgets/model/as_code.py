"""What "Copy as code" copies."""

from typing import Any

from ...api.game import WORKBOOK, Game
from ...api.registry import installed_name


def as_code(game: Game) -> str:
    """The line that loads these settings. Content given as an object goes by its name."""
    installed = installed_name(game.rules_class)
    parts = [f'"{installed}"' if installed else game.rules_class.__name__]
    parts += [f"{name}={_literal(value)}" for name, value in game.changed_params().items()]
    for name in dict.fromkeys([*game.materials.own(), *game.materials.paths]):
        if name == WORKBOOK:  # its sheets and its parameters are each written out
            continue
        if name in game.materials.paths:
            parts.append(f"{name}={_literal(game.materials.paths[name])}")
        elif game.is_live(name):
            parts.append(f"{name}={_literal(list(game.rules.content[name]))}")
        else:
            parts.append(f"{name}={name}")
    return f"pt.load({', '.join(parts)})"


def _literal(value: Any) -> str:
    text = repr(value)
    return text if '"' in text or "\\'" in text else text.replace("'", '"')
