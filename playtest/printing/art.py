"""The pictures on cards. They are read here, so that the typesetter never opens a user's path."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path
from typing import Any

from ..core.errors import ContentError, brief
from ..core.pieces import Resources
from ..core.scene import Scene
from ..core.scene.printing import Drawing
from ..core.scene.text import is_right_to_left, with_arrows_kept
from ..draw.svg import to_svg
from ..draw.table.tokens import pip

MOST_BYTES, MOST_PIXELS = 20_000_000, 40_000_000
LONGEST_SIDE = 1500  # pixels, which is 300 to the inch on a tarot card
FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".webp")
ICONS = "icons"  # a folder beside the content

_ICON = re.compile(r"\{([\w-]{1,40})\}")


class Art:
    """`files` has each picture, at a size fit for print, under a name of our own."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.unknown_icons: dict[str, str] = {}  # with the first card that has each
        self._names: dict[Path | Drawing, str] = {}

    def picture(self, given: str, folder: Path, cell: str) -> str:
        try:
            path = (folder / given.replace("\\", "/")).resolve()
            if not path.is_relative_to(folder.resolve()):
                raise ContentError("is outside the content's folder. Put a copy of it there")
            if path not in self._names:
                data, ending = _for_print(path)
                self._names[path] = name = f"art{len(self._names)}.{ending}"
                self.files[name] = data
        except ContentError as error:
            raise ContentError(f"{cell}: {brief(given)} {error}.") from None
        except (OSError, ValueError, RuntimeError):
            raise ContentError(f"{cell}: {brief(given)} cannot be read as a picture.") from None
        return self._names[path]

    def drawn(self, drawing: Drawing) -> str:
        if drawing not in self._names:
            self._names[drawing] = name = f"art{len(self._names)}.svg"
            scene = Scene(drawing.width, drawing.height, shapes=list(drawing.shapes))
            self.files[name] = to_svg(scene, "", "none").encode()
        return self._names[drawing]

    def line(
        self, text: str, folder: Path, card: str, resources: Resources | None = None
    ) -> dict[str, Any]:
        """Text and icons in turn. `{coin}` is the picture `icons/coin.png`, or else that token."""
        shown, runs = with_arrows_kept(text), []
        for at, part in enumerate(_ICON.split(shown)):
            files = [f"{ICONS}/{part}{ending}" for ending in ENDINGS] if at % 2 else []
            if file := next((each for each in files if (folder / each).exists()), None):
                runs.append({"icon": self.picture(file, folder, card)})
            elif at % 2 and resources and part in resources.numbers:
                token = Drawing(26, 26, tuple(pip(resources, part, 13, 13, 10)))
                runs.append({"icon": self.drawn(token)})
            elif at % 2:
                self.unknown_icons.setdefault(part, card)
                runs.append({"text": f"{{{part}}}"})
            else:
                runs.append({"text": part})
        return {"runs": runs, "rtl": is_right_to_left(shown), "blank": not text.strip()}


def _for_print(path: Path) -> tuple[bytes, str]:
    from PIL import Image, ImageOps, UnidentifiedImageError

    if not path.is_file():
        raise ContentError("is not a file in the content's folder")
    if path.stat().st_size > MOST_BYTES:
        raise ContentError(f"is over the limit of {MOST_BYTES // 10**6} MB")
    too_large = ContentError(f"is over the limit of {MOST_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            is_a_photo = opened.format == "JPEG"
            image = ImageOps.exif_transpose(opened).convert("RGB" if is_a_photo else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise ContentError("is not a PNG, JPEG, GIF or WebP picture") from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(data := io.BytesIO(), "JPEG" if is_a_photo else "PNG", quality=90)
    return data.getvalue(), "jpg" if is_a_photo else "png"
