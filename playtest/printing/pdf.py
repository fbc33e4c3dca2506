"""`pt.print_and_play`."""

from __future__ import annotations

import io
import os
import warnings
from pathlib import Path

from ..api.game import Game, as_game
from ..core.errors import Notice, ParameterError, brief
from ..core.saving import check_new, write_new
from ..core.scene.printing import Pile
from ..core.values import as_real
from . import sheets
from .material import Material, changes_since, material_of
from .sheets import Page, Size
from .tabletop import write_tabletop
from .typeset import Document

LARGEST_TOKEN = 30  # mm. So small a piece has no bleed and no back.


def print_and_play(
    game: Game,
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    size: str | tuple[float, float] | None = None,
    bleed: float = 0,
    backs: bool = False,
    changed_since: Game | str | os.PathLike[str] | None = None,
    tabletop: bool = False,
    overwrite: bool = False,
) -> int:
    """Write a PDF of the aid, the board and the cards, and return its number of pages.

    `paper` is `"a4"` or `"letter"`. `size` is the cards', by name or in millimetres, as `bleed` is.
    `backs` is for printing on both sides. `changed_since` is an earlier workbook, and leaves only
    the cards that differ. With `tabletop`, `path` is a folder, for Tabletop Simulator.
    """
    game, page, card = as_game(game), sheets.paper_of(paper), size and sheets.size_of(size)
    margin = as_real(bleed)
    if margin is None or not 0 <= margin <= sheets.MOST_BLEED:
        raise ParameterError(f"bleed is from 0 to {sheets.MOST_BLEED} mm, not {brief(bleed)}.")
    if not tabletop and Path(path).suffix.lower() != ".pdf":
        given = brief(os.fspath(path))
        raise ParameterError(f"Print and play is written to a .pdf, not to {given}.")
    material = material_of(game) if changed_since is None else changes_since(game, changed_since)
    if changed_since is not None and not (material.stacks or material.aid):
        warnings.warn("No card has changed, so nothing is written.", Notice, stacklevel=2)
        return 0
    sizes = {name: _size(stack.pile, card or None) for name, stack in material.stacks.items()}
    if tabletop:
        return write_tabletop(material, sizes, page, Path(path).expanduser(), overwrite)
    check_new(Path(path), overwrite)
    data = _document(material, sizes, page, margin, bool(backs)).set("pdf")
    write_new(Path(path), data, overwrite)
    from pypdf import PdfReader

    return len(PdfReader(io.BytesIO(data)).pages)


def _size(pile: Pile, wanted: Size | None) -> Size:
    """A pile that a game gives a size of its own must fit its board, and keeps that size."""
    own = Size(pile.width, pile.height)
    return wanted if wanted and own == sheets.SIZES["poker"] else own


def _document(
    material: Material, sizes: dict[str, Size], paper: Size, bleed: float, backs: bool
) -> Document:
    document, cards, others = Document(material), list[Page](), list[Page]()
    for name, scene in material.boards.items():
        file, caption = document.picture(scene, name), f"{material.title}: {name}"
        others += sheets.board(paper, scene, file, material.scales.get(name), caption)
    for name, stack in material.stacks.items():
        size, faces = sizes[name], stack.pile.faces
        is_a_card = max(size) > LARGEST_TOKEN
        grid = sheets.CardGrid(paper, size, bleed * is_a_card)
        fronts = [document.front(face, stack, size) for face in faces]
        behind = (
            [document.back(f, stack, size, name) for f in faces] if backs and is_a_card else None
        )
        pages = grid.pages(fronts, behind, f"{material.title}: {name}")
        (others if backs and behind is None else cards).extend(pages)
    aid = [document.aid(paper)] if material.aid or material.settings else []
    if backs:  # the aid, whose length is not known yet, comes last
        one_sided = [each for front in others for each in (front, sheets.page(paper))]
        document.pages = [*cards, *one_sided, *aid]
    else:
        document.pages = [*aid, *others, *cards]
    return document
