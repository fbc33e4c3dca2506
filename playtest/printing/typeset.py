"""Pages and faces as data, set by Typst. A user's text reaches it as JSON, and never as markup."""

from __future__ import annotations

import json
import re
import tempfile
import warnings
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import typst

from ..content.notices import note, some
from ..core.errors import Notice
from ..core.language import language, tr
from ..core.saving import writing_to
from ..core.scene import INK, Scene, Text
from ..core.scene.printing import Face
from ..core.scene.text import with_arrows_kept
from ..draw.svg import to_svg
from .art import ICONS, Art
from .material import Material, Stack
from .sheets import Page, Size

FLOOR = 6  # points: the smallest text on a card
FONTS = "fonts"  # a folder beside the content
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Document:
    def __init__(self, material: Material) -> None:
        self.pages: list[Page] = []
        self._material, self._art = material, Art()
        self._faces: list[dict[str, Any]] = []
        self._numbers: dict[object, int] = {}
        self._texts: dict[str, str] = {}  # all that is written on each card and board

    def front(self, face: Face, stack: Stack, size: Size) -> int:
        """Its number among the document's faces."""
        if (key := (face, stack.folder, size)) not in self._numbers:
            cell, folder, art = stack.cells.get(face, face.title), stack.folder, self._art
            lines = [part for line in face.lines if line for part in line.split("\n")]
            self._numbers[key] = self._add(
                size,
                face.colour,
                name=face.title,
                title=art.line(face.title, folder, cell),
                lines=[art.line(line, folder, cell, stack.resources) for line in lines],
                corner=art.line(face.corner, folder, cell) if face.corner else None,
                badge=len(face.corner) <= 3,
                image=art.picture(face.image, folder, f"{cell}.image") if face.image else None,
                drawing=art.drawn(face.drawing) if face.drawing else None,
            )
            written = self._texts.get(face.title, "")
            self._texts[face.title] = " ".join([written, face.title, *lines, face.corner])
        return self._numbers[key]

    def back(self, face: Face, stack: Stack, size: Size, name: str) -> int:
        if (key := (face.back, name, size)) not in self._numbers:
            cell = f"{stack.cells.get(face, face.title)}.back"
            image = self._art.picture(face.back, stack.folder, cell) if face.back else None
            title = self._art.line(self._material.title, stack.folder, cell)
            lines = [self._art.line(name.partition(" (")[0], stack.folder, cell)]
            self._numbers[key] = self._add(
                size, "#5a4a36", name=name, title=title, lines=lines, image=image, back=True
            )
        return self._numbers[key]

    def _add(self, size: Size, colour: str, **parts: Any) -> int:
        blank = {"corner": None, "badge": False, "back": False, "drawing": None}
        self._faces.append({**size._asdict(), "colour": _hex(colour), **blank, **parts})
        return len(self._faces) - 1

    def picture(self, scene: Scene, name: str) -> str:
        """The name of its file."""
        file = f"board{len(self._art.files)}.svg"
        self._art.files[file] = to_svg(scene, name, "#fff").encode()
        shapes = [*scene.backdrop, *scene.shapes]
        self._texts[name] = " ".join(each.text for each in shapes if isinstance(each, Text))
        return file

    def aid(self, paper: Size) -> Page:
        material = self._material
        sections = [
            [heading, [with_arrows_kept(line) for line in text.split("\n")]]
            for heading, text in material.aid.items()
        ]
        self._texts[tr("the player aid")] = " ".join([material.title, *material.aid.values()])
        return {
            **paper._asdict(),
            "title": material.title,
            "sections": sections,
            "settings": material.settings,
            "heading": tr("Parameters (• marks a change from the default)"),
            "caption": tr("{title}: player aid", title=material.title),
        }

    def set(self, format: str, ppi: float = 144) -> Any:
        """A PDF, or a list with a PNG for each page. It warns of whatever it could not show."""
        data = {"pages": self.pages, "faces": self._faces, "floor": FLOOR}
        data |= {"title": self._material.title, "language": language()}
        with (
            writing_to(tempfile.gettempdir()),
            tempfile.TemporaryDirectory(prefix="playtest-print-") as scratch,
        ):
            root = Path(scratch)
            for name, content in self._art.files.items():
                (root / name).write_bytes(content)
            (root / "data.json").write_text(json.dumps(_printable(data)), encoding="utf-8")
            (main := root / "pages.typ").write_bytes((files(__package__) / main.name).read_bytes())
            compiler = typst.Compiler(main, root=root, font_paths=self._fonts)
            made = compiler.compile(format=format, ppi=ppi, pdf_tags=False)  # type: ignore[arg-type]
            self._warn(json.loads(compiler.query("<cut>", field="value")))
        return [made] if format == "png" and isinstance(made, bytes) else made

    @cached_property
    def _fonts(self) -> typst.Fonts:
        folders = {stack.folder / FONTS for stack in self._material.stacks.values()}
        return typst.Fonts(font_paths=[each for each in folders if each.is_dir()])

    def _warn(self, cut: list[str]) -> None:
        said = [
            f"The text of {some([name])} does not fit, even at {FLOOR} points, and is cut. "
            "Shorten it, or choose a larger size."
            for name in dict.fromkeys(cut)
        ]
        unusual = [name for name, text in self._texts.items() if max(text, default="") > "\u024f"]
        said += [
            f"No font here has all the letters of {some([name])}, so some are empty boxes. "
            f'Install one, or put it in a folder "{FONTS}" beside the content.'
            for name in self._without_a_font(unusual)
        ]
        said += [
            f"{card} has {{{icon}}}, and there is no picture {ICONS}/{icon}.png, so it stays text."
            for icon, card in self._art.unknown_icons.items()
        ]
        for each in said:
            note(each)  # for a Workbench, which has no place for a warning
            warnings.warn(each, Notice, stacklevel=4)

    def _without_a_font(self, names: Sequence[str]) -> list[str]:
        """Typst draws a box in silence, except in PDF/A. So that is tried, on halves and halves."""
        if not names:
            return []
        text = _printable(" ".join(self._texts[name] for name in names))
        try:
            inputs, source = {"text": text}, b"#sys.inputs.text"
            typst.compile(source, font_paths=self._fonts, sys_inputs=inputs, pdf_standards=["a-2b"])
        except typst.TypstError as error:
            if "could not be displayed" not in str(error):
                return []
            if len(names) == 1:
                return list(names)
            half = len(names) // 2
            return self._without_a_font(names[:half]) + self._without_a_font(names[half:])
        return []


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_printable(each) for each in value]
    return _UNPRINTABLE.sub("", value) if isinstance(value, str) else value


def _hex(colour: str) -> str:
    from PIL import ImageColor

    with suppress(ValueError):
        return "#" + bytes(ImageColor.getrgb(colour)[:3]).hex()
    return INK
