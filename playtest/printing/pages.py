"""Boards, piles and an aid, laid out as pages of SVG. Lengths are points, 72 to the inch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from ..core.scene import FAINT, INK, RULE, Line, Rect, Scene, Shape, Text, shorten, wrap
from ..core.scene.parts import face_shapes
from ..core.scene.printing import Pile
from ..draw.camera import Camera, Viewport
from ..draw.svg import to_svg

MM = 72 / 25.4
MARGIN, FOOT = 9 * MM, 4 * MM  # what printers cannot reach, and room for the caption
BOARD_SCALE = 0.9 * MM  # a scene's pixel on paper, which makes a station or a cell about 20 mm
MARK = 3 * MM


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def inside(self) -> Rect:
        return Rect(MARGIN, MARGIN, self.width - 2 * MARGIN, self.height - 2 * MARGIN - FOOT)


PAPERS = {"a4": Paper(210 * MM, 297 * MM), "letter": Paper(612, 792)}


def _page(paper: Paper, shapes: Sequence[Shape], caption: str) -> str:
    foot = Text(
        MARGIN + MARK,
        paper.height - MARGIN,
        shorten(caption, 7.5, paper.inside.width),
        7.5,
        FAINT,
        "left",
    )
    return to_svg(Scene(*paper, shapes=[*shapes, foot]), caption, "#fff")


def _cut_marks(xs: Sequence[float], ys: Sequence[float]) -> list[Shape]:
    """Short lines outside a block, in line with each of its cuts."""
    ends = [
        ((x, y + 1.5 * way), (x, y + MARK * way))
        for x in xs
        for y, way in ((ys[0], -1), (ys[-1], 1))
    ]
    ends += [
        ((x + 1.5 * way, y), (x + MARK * way, y))
        for y in ys
        for x, way in ((xs[0], -1), (xs[-1], 1))
    ]
    return [Line(pair, "#000", 0.5) for pair in ends]


def board(paper: Paper, scene: Scene, caption: str) -> Iterator[str]:
    """Tiles that butt together once trimmed, on whichever way round takes fewer pages."""

    def tiles(paper: Paper, scale: float) -> tuple[int, int]:
        return ceil(scene.width * scale / paper.inside.width - 1e-6), ceil(
            scene.height * scale / paper.inside.height - 1e-6
        )

    # A board that only just spills onto another row of pages is printed a little smaller.
    options = [
        (p, BOARD_SCALE * share) for share in (1, 0.92, 0.85) for p in (paper, Paper(*paper[::-1]))
    ]
    paper, scale = min(options, key=lambda option: tiles(*option)[0] * tiles(*option)[1])
    across, down = tiles(paper, scale)
    width, height = scene.width / across, scene.height / down
    frame = Rect(MARGIN, MARGIN, width * scale, height * scale)
    marks = _cut_marks((frame.x, frame.x + frame.width), (frame.y, frame.y + frame.height))
    for row in range(down):
        for column in range(across):
            view = Viewport(Scene(*paper, inset=(frame, scene)))
            view.camera = Camera((column + 0.5) * width, (row + 0.5) * height, scale)
            shapes = [*view.seen([*scene.backdrop, *scene.shapes]), *view.cover("#fff"), *marks]
            place = (
                f", row {row + 1} of {down}, column {column + 1} of {across}. Trim at the marks."
            )
            yield _page(paper, shapes, caption + place * (across * down > 1))


def pile(paper: Paper, pile: Pile, caption: str) -> Iterator[str]:
    inside = paper.inside
    width, height = min(pile.width * MM, inside.width), min(pile.height * MM, inside.height)
    # Three playing cards fit the height of Letter only if they lose a little.
    across, down = int(inside.width // width), max(1, int(inside.height * 1.035 // height))
    height = min(height, inside.height / down)
    left, size = (paper.width - across * width) / 2, min(12.5, max(8.5, min(width, height) / 11))
    pages = ceil(len(pile.faces) / (across * down))
    for page in range(pages):
        faces = pile.faces[page * across * down :][: across * down]
        xs = [left + width * at for at in range(min(across, len(faces)) + 1)]
        ys = [inside.y + height * at for at in range(ceil(len(faces) / across) + 1)]
        shapes = _cut_marks(xs, ys)
        for at, face in enumerate(faces):
            x, y, gap = xs[at % across], ys[at // across], min(2 * MM, width / 14)
            shapes.append(Rect(x, y, width, height, "", "#ddd", 0.3))
            shapes += face_shapes(
                face, Rect(x + gap, y + gap, width - 2 * gap, height - 2 * gap, corner=5), size
            )
        yield _page(
            paper, shapes, f"{caption}, sheet {page + 1} of {pages}. Cut between the marks."
        )


def aid(
    paper: Paper,
    title: str,
    sections: Mapping[str, str],
    settings: Sequence[tuple[str, str, str, bool]],
) -> Iterator[str]:
    """The text, then a row for each parameter: its name, value, help, and whether it is changed."""
    left, width = 2 * MARGIN, paper.width - 4 * MARGIN
    rows: list[tuple[float, list[Text]]] = [
        (30, [Text(left, 0, shorten(title, 20, width), 20, INK, "left", True)])
    ]
    for heading, text in sections.items():
        rows.append((24, [Text(left, 0, heading, 12, INK, "left", True)]))
        rows += [(13, [Text(left, 0, line, 10, INK, "left")]) for line in wrap(text, 10, width)]
    if settings:
        rows.append(
            (
                24,
                [
                    Text(
                        left,
                        0,
                        "Parameters (• marks a change from the default)",
                        12,
                        INK,
                        "left",
                        True,
                    )
                ],
            )
        )
    for name, value, help, changed in settings:
        first, *rest = wrap(help, 8.5, width - 185)
        name, value = shorten("• " * changed + name, 9, 110), shorten(value, 9, 62)
        cells = [
            Text(left, 0, name, 9, INK, "left", changed),
            Text(left + 118, 0, value, 9, INK, "left", True),
        ]
        rows.append((11.5, [*cells, Text(left + 185, 0, first, 8.5, FAINT, "left")]))
        rows += [(10.5, [Text(left + 185, 0, line, 8.5, FAINT, "left")]) for line in rest]
    shapes: list[Shape] = []
    y = MARGIN
    for height, texts in rows:
        if y + height * (3 if height == 24 else 1) > paper.height - 2 * MARGIN:
            yield _page(paper, shapes, f"{title}: player aid")
            shapes, y = [], MARGIN
        y += height
        shapes += [text._replace(y=y) for text in texts]
        shapes += [Rect(left, y + 7, width, 0.5, RULE)] * (height == 24)
        y += 3 * (height == 24)
    yield _page(paper, shapes, f"{title}: player aid")
