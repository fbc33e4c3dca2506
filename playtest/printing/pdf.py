"""`pt.print_and_play`."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Mapping
from pathlib import Path

from ..api.game import Game, as_game
from ..core.errors import Notice, ParameterError, brief, suggest
from ..core.language import tr
from ..core.saving import check_new, write_new
from ..core.scene import Point
from ..core.values import as_real
from ..draw.table.faces import thing
from . import sheets
from .material import Material, changes_since, material_of
from .pictures import write_pictures
from .sheets import Page, Size
from .tabletop import write_tabletop
from .typeset import Document

SizeLike = str | tuple[float, float]


def print_and_play(
    game: Game,
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    size: SizeLike | Mapping[str, SizeLike] | None = None,
    bleed: float = 0,
    backs: bool = False,
    back_shift: tuple[float, float] = (0, 0),
    changed_since: Game | str | os.PathLike[str] | None = None,
    tabletop: bool = False,
    pictures: bool = False,
    overwrite: bool = False,
) -> int:
    """Write a PDF of the aid, the board and the cards, and return its number of pages.

    `paper` is `"a4"` or `"letter"`. `size` is the cards', by name or in millimetres, or a dict with
    one for each deck. `backs` is for printing on both sides, and `back_shift` moves them so many
    millimetres right and down. `changed_since` is an earlier workbook, and leaves only the cards
    that differ. With `tabletop` or `pictures`, `path` is a folder: for Tabletop Simulator, or for a
    picture of each card.
    """
    game, page, shift = as_game(game), sheets.paper_of(paper), sheets.shift_of(back_shift)
    if tabletop and pictures:
        raise ParameterError("Ask for tabletop or for pictures, and not for both at once.")
    if any(shift) and not backs:
        raise ParameterError("back_shift moves the backs, so ask for backs too.")
    margin = as_real(bleed)
    if margin is None or not 0 <= margin <= sheets.MOST_BLEED:
        raise ParameterError(f"bleed is from 0 to {sheets.MOST_BLEED} mm, not {brief(bleed)}.")
    if not (tabletop or pictures) and Path(path).suffix.lower() != ".pdf":
        given = brief(os.fspath(path))
        raise ParameterError(f"Print and play is written to a .pdf, not to {given}.")
    material = material_of(game) if changed_since is None else changes_since(game, changed_since)
    if changed_since is not None and not (material.stacks or material.aid):
        warnings.warn("No card has changed, so nothing is written.", Notice, stacklevel=2)
        return 0
    sizes = _sizes(material if changed_since is None else material_of(game), size)
    if pictures:
        return write_pictures(material, sizes, margin, Path(path).expanduser(), overwrite)
    if tabletop:
        return write_tabletop(material, sizes, page, Path(path).expanduser(), overwrite)
    check_new(Path(path), overwrite)
    data = _document(material, sizes, page, margin, backs, shift).set("pdf")
    write_new(Path(path), data, overwrite)
    from pypdf import PdfReader

    return len(PdfReader(io.BytesIO(data)).pages)


def _sizes(material: Material, given: SizeLike | Mapping[str, SizeLike] | None) -> dict[str, Size]:
    """A pile that a game gives a size of its own must fit its board. It keeps that size, unless it
    is asked for by name."""
    own = {name: Size(each.pile.width, each.pile.height) for name, each in material.stacks.items()}
    if not isinstance(given, Mapping):
        wanted = sheets.size_of(given) if given else None
        return {n: wanted if wanted and s == sheets.SIZES["poker"] else s for n, s in own.items()}
    decks = {name.partition(" (")[0].casefold(): name for name in own}
    for deck, size in given.items():
        names = (each.casefold() for each in (str(deck), thing(str(deck)), tr(str(deck))))
        if (found := next((decks[name] for name in names if name in decks), None)) is None:
            raise ParameterError(f"There is no deck {brief(deck)}.{suggest(deck, decks)}")
        own[found] = sheets.size_of(size)
    return own


def _document(
    material: Material, sizes: dict[str, Size], paper: Size, bleed: float, backs: bool, shift: Point
) -> Document:
    document, cards, others = Document(material), list[Page](), list[Page]()
    for name, scene in material.boards.items():
        file, caption = document.picture(scene, name), f"{material.title}: {name}"
        others += sheets.board(paper, scene, file, material.scales.get(name), caption)
    for name, stack in material.stacks.items():
        size, faces = sizes[name], stack.pile.faces
        is_a_card = size.is_a_card
        grid = sheets.CardGrid(paper, size, bleed * is_a_card)
        fronts = [document.front(face, stack, size) for face in faces]
        behind = (
            [document.back(f, stack, size, name) for f in faces] if backs and is_a_card else None
        )
        pages = grid.pages(fronts, behind, f"{material.title}: {name}", shift)
        (others if backs and behind is None else cards).extend(pages)
    aid = [document.aid(paper)] if material.aid or material.settings else []
    if backs:  # the aid, whose length is not known yet, comes last
        one_sided = [each for front in others for each in (front, sheets.page(paper))]
        document.pages = [*cards, *one_sided, *aid]
    else:
        document.pages = [*aid, *others, *cards]
    return document
