"""Where boards and cards go on pages. Lengths are millimetres."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from ..core.errors import ParameterError, brief, suggest
from ..core.language import tr
from ..core.scene import Point, Scene
from ..core.values import as_real

MARGIN, FOOT = 9, 4  # round a board: what printers cannot reach, and room for the caption
CARD_MARGIN, MARK = 6, 3
BOARD_SCALE = 0.9  # for a scene's pixel, which makes a station about 20 mm
SMALLEST, MOST_BLEED, MOST_SHIFT = 10, 10, 5
LARGEST_TOKEN = 30
SIZES = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "euro": (59, 92),
    "mini": (44, 68),
    "square": (70, 70),
    "tarot": (70, 120),
}

Page = dict[str, Any]


class Size(NamedTuple):
    width: float
    height: float

    @property
    def is_a_card(self) -> bool:
        """A token has no bleed and no back."""
        return max(self) > LARGEST_TOKEN


PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}


def paper_of(name: object) -> Size:
    if str(name).lower() not in PAPERS:
        raise ParameterError(f"There is no paper {brief(name)}.{suggest(name, PAPERS)}")
    return PAPERS[str(name).lower()]


def size_of(given: object) -> Size:
    """A name, `"63x88"` or a pair."""
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given).lower()
    if text in SIZES:
        return Size(*SIZES[text])
    found = re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?[x×] ?(\d{1,4}(?:\.\d+)?) ?(?:mm)?", text)
    if not found or min(map(float, found.groups())) < SMALLEST:
        raise ParameterError(
            f"A card's size is one of {', '.join(SIZES)}, or millimetres from {SMALLEST} up, such "
            f"as 63x88; not {brief(given)}."
        )
    return Size(*map(float, found.groups()))


def shift_of(given: Any) -> Point:
    is_a_pair = isinstance(given, tuple | list) and len(given) == 2
    right, down = map(as_real, given) if is_a_pair else (None, None)
    if right is None or down is None or not (abs(right) <= MOST_SHIFT and abs(down) <= MOST_SHIFT):
        raise ParameterError(
            f"back_shift is millimetres right and down, each from -{MOST_SHIFT} to {MOST_SHIFT}, "
            f"such as (1.5, -0.5); not {brief(given)}."
        )
    return right, down


def page(paper: Size, caption: str = "", **parts: Any) -> Page:
    empty: Page = {"marks": [], "cards": [], "board": None, "bleed": 0, "sideways": False}
    return {**paper._asdict(), "caption": caption, **empty, **parts}


def _cut_marks(xs: Sequence[float], ys: Sequence[float], gap: float = 0) -> list[list[float]]:
    """Short lines outside a block, in line with each of its cuts."""
    near, far = gap + 0.5, gap + MARK
    down = [[x, y + near * way, x, y + far * way] for x in xs for y, way in _ends(ys)]
    return down + [[x + near * way, y, x + far * way, y] for y in ys for x, way in _ends(xs)]


def _ends(values: Sequence[float]) -> list[tuple[float, int]]:
    return [(min(values), -1), (max(values), 1)]


def board(paper: Size, scene: Scene, file: str, scale: float | None, name: str) -> Iterator[Page]:
    """Tiles that butt together once trimmed, on whichever way round takes fewer pages."""

    def tiles(paper: Size, scale: float) -> tuple[int, int]:
        room = paper.width - 2 * MARGIN, paper.height - 2 * MARGIN - FOOT
        return ceil(scene.width * scale / room[0] - 1e-6), ceil(
            scene.height * scale / room[1] - 1e-6
        )

    # With no scale of its own, a board that only just spills onto more pages is a little smaller.
    scales = [scale] if scale else [BOARD_SCALE * share for share in (1, 0.92, 0.85)]
    options = [(way, each) for each in scales for way in (paper, Size(*paper[::-1]))]
    paper, scale = min(options, key=lambda option: tiles(*option)[0] * tiles(*option)[1])
    across, down = tiles(paper, scale)
    width, height = scene.width * scale / across, scene.height * scale / down
    marks = _cut_marks((MARGIN, MARGIN + width), (MARGIN, MARGIN + height))
    for row in range(down):
        for column in range(across):
            caption = tr(
                "{name}, row {row} of {rows}, column {column} of {columns}. Trim at the marks.",
                name=name,
                row=row + 1,
                rows=down,
                column=column + 1,
                columns=across,
            )
            frame, whole = [MARGIN, MARGIN, width, height], [across * width, down * height]
            part = {
                "file": file,
                "frame": frame,
                "size": whole,
                "at": [column * width, row * height],
            }
            yield page(paper, caption if across * down > 1 else name, marks=marks, board=part)


@dataclass(frozen=True)
class CardGrid:
    """It is centred on the page, so that a sheet that is turned over meets its own backs."""

    paper: Size
    card: Size
    bleed: float

    def __post_init__(self) -> None:
        if not self.count(0) or not self.count(1):
            width, height = self.card
            raise ParameterError(f"A card of {width:g} by {height:g} mm does not fit the paper.")

    def count(self, axis: int) -> int:
        return int((self.paper[axis] - 2 * CARD_MARGIN) // (self.card[axis] + 2 * self.bleed))

    def starts(self, axis: int) -> list[float]:
        pitch = self.card[axis] + 2 * self.bleed
        first = (self.paper[axis] - pitch * self.count(axis)) / 2 + self.bleed
        return [first + pitch * at for at in range(self.count(axis))]

    def pages(
        self, fronts: list[int], backs: list[int] | None, name: str, shift: Point
    ) -> Iterator[Page]:
        """Both lists have the numbers of faces."""
        xs, ys = self.starts(0), self.starts(1)
        places = [(x, y) for y in ys for x in xs]
        sheets = ceil(len(fronts) / len(places))
        for sheet in range(sheets):
            part = slice(sheet * len(places), (sheet + 1) * len(places))
            cards = [[face, *place] for face, place in zip(fronts[part], places, strict=False)]
            cuts = [
                sorted({round(card[1 + axis] + end, 3) for card in cards for end in (0, side)})
                for axis, side in enumerate(self.card)
            ]
            caption = tr(
                "{name}, sheet {n} of {last}. Cut between the marks.",
                name=name,
                n=sheet + 1,
                last=sheets,
            )
            marks = _cut_marks(cuts[0], cuts[1], self.bleed)
            is_tight = self.paper.height - cuts[1][-1] - self.bleed < MARGIN + FOOT
            yield page(
                self.paper, caption, marks=marks, cards=cards, bleed=self.bleed, sideways=is_tight
            )
            if backs is not None:
                last = self.paper.width - self.card.width
                turned = [(last - x + shift[0], y + shift[1]) for x, y in places]
                cards = [[face, *place] for face, place in zip(backs[part], turned, strict=False)]
                yield page(self.paper, cards=cards, bleed=self.bleed)
