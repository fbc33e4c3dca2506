"""Card sheets, boards and a saved object for Tabletop Simulator."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping
from math import ceil
from pathlib import Path
from typing import Any

from ..core.saving import check_new, make_folder, write_new
from . import sheets
from .material import Material
from .pictures import file_name
from .sheets import Size
from .typeset import Document

ACROSS, DOWN = 10, 7  # cards on a sheet, whose last place is for the hidden card
HIDDEN = "#808080"  # its face, which others see in a hand, and so must be like no card's
LONGEST_SIDE = 4096  # pixels
PPI = 150
UNIT = 88 / 3.1  # mm to a unit of the table, on which a playing card is about 3.1 long
GAP = 1.5


def write_tabletop(
    material: Material, sizes: Mapping[str, Size], paper: Size, folder: Path, overwrite: bool
) -> int:
    """Returns the number of pictures."""
    saved = folder / f"{_file_name(material.title)}.json"
    check_new(saved, overwrite)
    table = Tabletop(material, sizes, paper, folder.absolute())
    files = {folder / name: data for name, data in table.pictures.items()}
    for path in files:
        check_new(path, overwrite)
    blank = dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules"), "")
    state = {"SaveName": _plain(material.title), **blank, "ObjectStates": table.objects}
    files[saved] = json.dumps(state, indent=1).encode()
    make_folder(folder)
    for path, data in files.items():
        write_new(path, data, overwrite)
    return len(table.pictures)


def _file_name(name: str) -> str:
    """It goes into an address, so it has no accents."""
    return file_name(name.encode("ascii", "replace").decode())


def _plain(text: str) -> str:
    """The simulator takes `[b]` and `[ff0000]` for markup."""
    return text.replace("[", "[\u200b")


class Tabletop:
    """Boards lie in one row, and decks in another."""

    def __init__(
        self, material: Material, sizes: Mapping[str, Size], paper: Size, folder: Path
    ) -> None:
        self.pictures: dict[str, bytes] = {}
        self.objects: list[dict[str, Any]] = []
        self._folder, self._sheets, self._ends = folder, 0, {0: -20.0, -16: -20.0}
        document, boards, faces = Document(material), [], dict[Any, list[int]]()
        for name, scene in material.boards.items():
            scale = material.scales.get(name, sheets.BOARD_SCALE)
            size = Size(scene.width * scale, scene.height * scale)
            shrink = min(1, LONGEST_SIDE / PPI * 25.4 / max(size))
            drawn = [side * shrink for side in size]
            part = {"file": document.picture(scene, name), "frame": [0, 0, *drawn], "size": drawn}
            document.pages.append(sheets.page(Size(*drawn), board={**part, "at": [0, 0]}))
            boards.append((name, size))
        for name, stack in material.stacks.items():
            for face in dict.fromkeys(stack.pile.faces):
                size = sizes[name]
                for number in (
                    document.front(face, stack, size),
                    document.back(face, stack, size, name),
                ):
                    faces.setdefault((name, face), []).append(len(document.pages))
                    document.pages.append(sheets.page(size, cards=[[number, 0, 0]]))
        known = len(document.pages)
        document.pages.append(document.aid(paper))
        drawn_pages = document.set("png", PPI)
        for (name, size), picture in zip(boards, drawn_pages, strict=False):
            self._board(name, size, picture)
        for picture in drawn_pages[known:]:
            self._board("aid", paper, picture)
        for name, stack in material.stacks.items():
            sides = {
                face: [drawn_pages[at] for at in faces[name, face]] for face in stack.pile.faces
            }
            if sides:
                self._deck(name, sizes[name], list(stack.pile.faces), sides)

    def _keep(self, name: str, picture: bytes) -> str:
        file = f"{len(self.pictures) + 1:02}-{_file_name(name)}.png"
        self.pictures[file] = picture
        return f"file:///{(self._folder / file).as_posix().lstrip('/')}"

    def _place(
        self, row: int, size: Size, scale: float, face_down: bool = False
    ) -> dict[str, float]:
        x = self._ends[row] + size.width / UNIT / 2
        self._ends[row] = x + size.width / UNIT / 2 + GAP
        place = {
            "posX": x,
            "posY": 1.5,
            "posZ": row,
            "rotX": 0,
            "rotY": 180,
            "rotZ": 180 * face_down,
        }
        return {**place, "scaleX": scale, "scaleY": 1, "scaleZ": scale}

    def _board(self, name: str, size: Size, picture: bytes) -> None:
        tile = {"Type": 0, "Thickness": 0.1, "Stackable": False, "Stretch": True}
        image = {"ImageURL": self._keep(name, picture), "ImageSecondaryURL": "", "WidthScale": 0}
        self.objects.append(
            {
                "Name": "Custom_Tile",
                "Nickname": _plain(name),
                "Transform": self._place(0, size, min(size) / UNIT / 2),
                "ColorDiffuse": dict.fromkeys("rgb", 1),
                "CustomImage": {**image, "CustomTile": tile},
            }
        )

    def _deck(self, name: str, size: Size, faces: list[Any], sides: dict[Any, list[bytes]]) -> None:
        ids, decks, distinct, most = dict[Any, int](), {}, list(sides), ACROSS * DOWN - 1
        for start in range(0, len(distinct), most):
            self._sheets += 1
            some = distinct[start : start + most]
            ids |= {face: 100 * self._sheets + at for at, face in enumerate(some)}
            fronts, backs = ([sides[face][side] for face in some] for side in (0, 1))
            across = min(ACROSS, max(2, len(some) + 1))
            down, differ = max(2, ceil((len(some) + 1) / across)), len(set(backs)) > 1
            decks[str(self._sheets)] = {
                "FaceURL": self._keep(name, _sheet(fronts, across, down)),
                "BackURL": self._keep(
                    f"{name} back", _sheet(backs, across, down) if differ else backs[0]
                ),
                "NumWidth": across,
                "NumHeight": down,
                "BackIsHidden": not differ,
                "UniqueBack": differ,
            }
        place = self._place(-16, size, size.height / 88, face_down=size.height > 40)
        common = {"Transform": place, "ColorDiffuse": dict.fromkeys("rgb", 0.7)}
        cards = [
            {
                "Name": "Card",
                "Nickname": _plain(face.title),
                "Description": _plain("\n".join(face.lines)),
                "CardID": ids[face],
                "CustomDeck": {str(ids[face] // 100): decks[str(ids[face] // 100)]},
                **common,
            }
            for face in faces
        ]
        deck: dict[str, Any] = {
            "Name": "DeckCustom",
            "Nickname": _plain(name),
            "CustomDeck": decks,
            **common,
        }
        deck |= {"DeckIDs": [ids[face] for face in faces], "ContainedObjects": cards}
        self.objects.append(deck if len(cards) > 1 else cards[0])


def _sheet(cards: list[bytes], across: int, down: int) -> bytes:
    from PIL import Image

    images = [Image.open(io.BytesIO(each)) for each in cards]
    width, height = images[0].size
    shrink = min(1, LONGEST_SIDE / max(across * width, down * height))
    width, height = int(width * shrink), int(height * shrink)
    sheet = Image.new("RGB", (across * width, down * height), HIDDEN)
    for at, image in enumerate(images):
        sheet.paste(image.resize((width, height)), (at % across * width, at // across * height))
    sheet.save(data := io.BytesIO(), "PNG")
    return data.getvalue()
