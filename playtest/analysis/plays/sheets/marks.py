"""Who is marked as the winner, or as the first player."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..play import loosely
from .columns import NO, YES, Entry

_SHARE = re.compile(r"0?[.,]\d*[1-9]\d*")


def names_in(cell: str) -> set[str]:
    parts = [cell, *re.split(r"[,;&/+\n]| and | et ", cell)]
    return {loosely(part) for part in parts} - {""}


def marked(entries: Sequence[Entry], column: str) -> list[bool]:
    """By a tick on a player's own row, or by their name or their team's."""
    cells = [loosely(entry.cells.get(column, "")) for entry in entries]
    has_own_rows = len({entry.row for entry in entries}) == len(entries)
    named = {name for cell in cells for name in names_in(cell)}
    if has_own_rows and len(set(cells)) > 1 and all(map(_is_a_tick_or_none, cells)):
        named = set()  # a player may be called X, and a team 1
    by_name = [bool({loosely(e.player), loosely(e.team)} & named) for e in entries]
    if any(by_name) or not has_own_rows:
        return by_name
    return [cell in YES or bool(_SHARE.fullmatch(cell)) for cell in cells]


def _is_a_tick_or_none(cell: str) -> bool:
    return not cell or cell in YES or cell in NO
