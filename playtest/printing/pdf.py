"""`pt.print_and_play`."""

from __future__ import annotations

import inspect
import io
import os
from pathlib import Path

from ..api.game import Game, as_game
from ..content.values import Table
from ..core.chance import Chance
from ..core.errors import ParameterError, brief, suggest
from ..core.params import plain_values
from ..core.rules import Rules
from ..core.saving import write_new
from ..core.scene import Circle, Line, Point, Polygon, Rect, Scene
from ..core.scene.printing import Face, Pile, Printout
from ..draw.camera import Camera, Viewport
from . import pages


def print_and_play(
    game: Game, path: str | os.PathLike[str], *, paper: str = "a4", overwrite: bool = False
) -> int:
    """Write a PDF of the aid, the board and the cards, under the game's parameters.

    `paper` is `"a4"` or `"letter"`. Returns the number of pages.
    """
    import vl_convert
    from pypdf import PdfWriter

    game, size = as_game(game), pages.PAPERS.get(str(paper).lower())
    if size is None:
        raise ParameterError(f"There is no paper {brief(paper)}.{suggest(paper, pages.PAPERS)}")
    if Path(path).suffix.lower() != ".pdf":
        raise ParameterError(
            f"Print and play is written to a .pdf, not to {brief(os.fspath(path))}."
        )
    printout, changed = game.rules.printout() or _generic(game), game.changed_params()
    declared = game.params.declared()
    settings = [
        (n, str(v), declared[n].help, n in changed) for n, v in plain_values(game.params).items()
    ]
    settings += [(n, str(v), "", True) for n, v in game.changed_cells().items()]
    sheets = list(pages.aid(size, game.title, printout.aid or _docstring(game), settings))
    for name, scene in printout.boards.items():
        sheets += pages.board(size, scene, f"{game.title}: {name}")
    for name, pile in printout.piles.items():
        sheets += pages.pile(size, pile, f"{game.title}: {name}")
    writer, data = PdfWriter(), io.BytesIO()
    for sheet in sheets:
        writer.append(io.BytesIO(vl_convert.svg_to_pdf(sheet)))
    writer.add_metadata({"/Title": f"{game.title}, print and play"})
    writer.write(data)
    write_new(Path(path), data.getvalue(), overwrite)
    return len(sheets)


def _docstring(game: Game) -> dict[str, str]:
    written = [
        base
        for base in game.rules_class.__mro__[: game.rules_class.__mro__.index(Rules)]
        if base.__doc__
    ]
    paragraphs = [
        p for base in reversed(written) for p in inspect.cleandoc(base.__doc__ or "").split("\n\n")
    ]
    return {"How to play": "\n\n".join(" ".join(p.split()) for p in paragraphs)} if written else {}


def _generic(game: Game) -> Printout:
    """The view at set-up as the board, and a card for each row of a table that has ids."""
    rules = game.rules
    scene = rules.view(rules.setup(Chance()), 0)
    if scene and scene.inset:
        frame, inset = scene.inset
        scene = Scene(
            frame.x + inset.width, frame.y + inset.height, "", inset.backdrop, inset.shapes
        )
    piles = {}
    for name, table in game.materials.items.items():
        title = next(
            (c for c in ("name", "title", "id") if c in getattr(table, "columns", ())), None
        )
        if isinstance(table, Table) and title:
            faces = [
                Face(
                    str(row[title]),
                    tuple(f"{c}: {v}" for c, v in row.items() if c != title and v != ""),
                )
                for row in table
            ]
            piles[name] = Pile(faces)
    return Printout({"the board": _cropped(scene)} if scene else {}, piles)


def _cropped(scene: Scene) -> Scene:
    """Without the empty margins that a view has on screen. Loose text is not part of a board."""
    shapes, corners = [*scene.backdrop, *scene.shapes], list[Point]()
    for shape in shapes:
        if isinstance(shape, Line | Polygon):
            corners += shape.points
        elif isinstance(shape, Rect):
            corners += [(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)]
        elif isinstance(shape, Circle):
            corners += [(shape.x + way, shape.y + way) for way in (-shape.radius, shape.radius)]
    if not corners:
        return scene
    xs, ys = zip(*corners, strict=True)
    cropped = Scene(max(xs) - min(xs) + 16, max(ys) - min(ys) + 16)
    view = Viewport(Scene(0, 0, inset=(Rect(0, 0, cropped.width, cropped.height), scene)))
    view.camera = Camera((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2, 1)
    cropped.shapes = view.seen(shapes)
    return cropped
