"""What "Copy as code" copies."""

from typing import Any

from ...api.game import WORKBOOK, Game
from ...api.registry import installed_name
from ...api.settings import table_named


def as_code(game: Game) -> str:
    """The line that loads these settings. Content given as an object goes by its name."""
    installed = installed_name(game.rules_class)
    parts = [f'"{installed}"' if installed else game.rules_class.__name__]
    parts += [f"{name}={_literal(value)}" for name, value in game.changed_params().items()]
    loaded = game.materials.as_loaded()
    for name in dict.fromkeys([*loaded.own(), *loaded.paths]):
        if name == WORKBOOK:  # its sheets and its parameters are each written out
            continue
        if name in loaded.paths:
            parts.append(f"{name}={_literal(loaded.paths[name])}")
        elif game.is_live(name):
            parts.append(f"{name}={_literal(list(table_named(loaded.items, name)))}")
        else:
            parts.append(f"{name}={name}")
    if cells := game.changed_cells():
        written = ", ".join(f"{_literal(name)}: {_literal(value)}" for name, value in cells.items())
        parts.append(f"**{{{written}}}")
    return f"pt.load({', '.join(parts)})"


def _literal(value: Any) -> str:
    text = repr(value)
    return text if '"' in text or "\\'" in text else text.replace("'", '"')
