"""One picture for each card and each back, as print shops ask for them."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ..core.saving import check_new, make_folder, write_together, writing_to
from . import sheets
from .material import Material
from .sheets import Size
from .typeset import Document

PPI = 300


def write_pictures(
    material: Material, sizes: Mapping[str, Size], bleed: float, folder: Path, overwrite: bool
) -> int:
    """Returns their number. A card's name says how many copies to order."""
    document = Document(material)
    names: list[str] = []
    for deck, stack in material.stacks.items():
        size, faces = sizes[deck], Counter(stack.pile.faces)
        backs = {face: document.back(face, stack, size, deck) for face in faces}
        has_one_back, prefix, sides = len(set(backs.values())) == 1, file_name(deck), {}
        for number, (face, copies) in enumerate(faces.items(), 1):
            name = f"{prefix}-{number:03}-{file_name(face.title)}"
            sides[f"{name}-x{copies}"] = document.front(face, stack, size)
            if size.is_a_card:
                sides[f"{prefix if has_one_back else name}-back"] = backs[face]
        edge = bleed if size.is_a_card else 0
        whole = Size(size.width + 2 * edge, size.height + 2 * edge)
        document.pages += [
            sheets.page(whole, cards=[[side, edge, edge]], bleed=edge) for side in sides.values()
        ]
        names += sides
    paths = [folder / f"{name}.png" for name in names]
    for path in paths:
        check_new(path, overwrite)
    drawn = map(_with_its_size, document.set("png", PPI) if paths else ())
    make_folder(folder)
    with writing_to(folder):
        write_together(dict(zip(paths, drawn, strict=True)))
    return len(paths)


def file_name(name: str) -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in name.lower()).split()
    return "-".join(words)[:40] or "game"


def _with_its_size(picture: bytes) -> bytes:
    """A shop's software reads the size on paper from the file."""
    from PIL import Image

    Image.open(io.BytesIO(picture)).save(data := io.BytesIO(), "PNG", dpi=(PPI, PPI))
    return data.getvalue()
