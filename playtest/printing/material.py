"""What a game puts on paper: its own printout, or else its view and a card for each row."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..api.aid import aid_of
from ..api.game import Game
from ..content.declared import default_paths
from ..content.readers.files import split_path
from ..content.values import Table
from ..core.chance.chance import Chance
from ..core.errors import ParameterError, brief
from ..core.language import tr
from ..core.pieces import Board, Resources
from ..core.pieces.board.board import contents_of
from ..core.rules import schema_of
from ..core.scene import Circle, Line, Point, Polygon, Rect, Scene, seat_colour
from ..core.scene.printing import Face, Pile, Printout
from ..draw.camera import Camera, Viewport
from ..draw.table import things_in
from ..draw.table.faces import BANDS, Front, fronts_in, printed, thing
from ..session.naming import setting_label, value_label
from .components import Components, tile_faces

IMAGES = ("image", "art")
MOST_FACES = 5000


@dataclass(frozen=True)
class Stack:
    """A pile, with the folder that its pictures must be in."""

    pile: Pile
    folder: Path
    cells: Mapping[Face, str] = field(default_factory=dict)  # the row of each, as `cards.Furnace`
    resources: Resources | None = None  # whose icons its cards may have


@dataclass(frozen=True)
class Material:
    title: str
    aid: Mapping[str, str]
    settings: list[tuple[str, str, str, bool]]  # label, value, help, and whether it is changed
    boards: Mapping[str, Scene]
    scales: Mapping[str, float]
    stacks: Mapping[str, Stack]


def material_of(game: Game) -> Material:
    own = game.rules.printout()
    if own is None:
        printout, tokens = _of_the_table(game)
        stacks = _cards(game) | tokens
    else:
        printout = own
        stacks = {name: Stack(pile, _folder(game, None)) for name, pile in own.piles.items()}
    if sum(len(each.pile.faces) for each in stacks.values()) > MOST_FACES:
        raise ParameterError(f"That is more than the limit of {MOST_FACES:,} cards and tokens.")
    aid, settings = aid_of(game, own), _settings(game)
    return Material(tr(game.title), aid, settings, printout.boards, printout.scales, stacks)


def _settings(game: Game) -> list[tuple[str, str, str, bool]]:
    changed, cells = game.changed_params(), game.changed_cells().items()
    rows = [
        (each.words, value_label(game.value(name)), tr(each.help), name in changed)
        for name, each in game.params.declared().items()
    ]
    return rows + [(setting_label(game, name), value_label(v), "", True) for name, v in cells]


def _folder(game: Game, table: str | None) -> Path:
    """That of the table's file, or else of the game's first file, or else of its code."""
    paths = {**default_paths(game.rules_class, game.materials.items), **game.materials.paths}
    own = game.materials.own()
    path = paths.get("workbook") if table in own and table not in game.materials.paths else None
    path = path or paths.get(table or "") or next(iter(paths.values()), None)
    module = sys.modules.get(game.rules_class.__module__)
    if not path and not game.rules_class.__module__.startswith("playtest."):
        path = getattr(module, "__file__", None)
    return Path(split_path(path)[0]).absolute().parent if path else Path.cwd()


def _cards(game: Game) -> dict[str, Stack]:
    stacks, dealt = {}, _copies_at_set_up(game)
    for name, table in game.materials.items.items():
        if (
            not isinstance(table, Table)
            or name in game.rules_class.dice_tables
            or _is_a_board(game, table)
        ):
            continue
        fronts = fronts_in(game.rules, name)
        pile = _pile_of(table, fronts)
        faces, cells = [], dict[Face, str]()
        for row, front, face in zip(table, fronts, pile.faces, strict=True):
            count, id = row.get("count"), str(row.get("id", front.name))
            copies = (
                max(count, dealt[id]) if type(count) is int else max(1, dealt[id] * ("id" in row))
            )
            faces += [face] * min(copies, MOST_FACES + 1)
            cells.setdefault(face, f"{name}.{id}")
        resources = fronts[0].resources if fronts else None
        stacks[thing(name)] = Stack(
            pile._replace(faces=faces), _folder(game, name), cells, resources
        )
    return stacks


def _pile_of(table: Table, fronts: list[Front]) -> Pile:
    """With one face for each row."""
    if tiles := [front.tile for front in fronts if front.tile]:
        return Pile(*tile_faces(tiles, [front.title for front in fronts]))
    faces = []
    for row, front in zip(table, fronts, strict=True):
        image = next((str(row[column]) for column in IMAGES if row.get(column)), "")
        back = str(row.get("back") or "")
        faces.append(Face(front.title, front.lines, front.corner, front.colour, image, back))
    return Pile(faces)


def _copies_at_set_up(game: Game) -> Counter[str]:
    """A count may be that of the supply alone, with the players' first decks on top of it."""
    rules, copies = game.rules, Counter[str]()
    things = things_in(rules, rules.setup(Chance()), None)
    copies.update(tile for board in things.boards for tile, *_ in board.contents.laid)
    for heap in things.heaps:
        stock = Counter(map(str, heap.cards)) if heap.stock is None else heap.stock
        copies.update({str(card): count for card, count in stock.items()})
    return copies


def _is_a_board(game: Game, table: Table) -> bool:
    """Its rows are a board's spaces, or the lengths of its lines."""
    plans = [contents_of(board).plan for board in schema_of(game.rules).pieces(Board)]
    has_lengths = {"from", "to", "length"} <= set(table.columns)
    return any(plan.geometry.source == table or (plan.lengths and has_lengths) for plan in plans)


def _of_the_table(game: Game) -> tuple[Printout, dict[str, Stack]]:
    """The boards, and the tokens."""
    parts, view = Components(game.rules), _the_view(game)
    boards = [] if view else list(parts.boards())
    scenes = view or {name: scene for name, scene, _ in boards}
    piles = {tr("tokens"): parts.tokens()}
    if not view:
        rowless = [
            card for card in _copies_at_set_up(game).elements() if card not in printed(game.rules)
        ]
        piles[tr("other cards")] = Pile(
            [Face(thing(card), colour=BANDS[0]) for card in rowless[: MOST_FACES + 1]]
        )
    if view or parts.needs_pawns:
        faces = [Face(tr("Seat {seat}", seat=n), colour=seat_colour(n)) for n in range(game.seats)]
        piles[tr("pawns")] = Pile(faces * 2, 18, 18)
    stacks = {name: Stack(pile, Path.cwd()) for name, pile in piles.items() if pile.faces}
    return Printout(scenes, scales={name: scale for name, _, scale in boards}), stacks


def _the_view(game: Game) -> dict[str, Scene]:
    rules = game.rules
    scene = rules.view(rules.setup(Chance()), 0)
    if scene and scene.inset:
        frame, inset = scene.inset
        size = frame.x + inset.width, frame.y + inset.height
        scene = Scene(*size, "", inset.backdrop, inset.shapes)
    return {tr("the board"): _cropped(scene)} if scene else {}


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


def changes_since(game: Game, earlier: Game | str | os.PathLike[str]) -> Material:
    """The cards that are new or changed. Its aid lists those to take out of the old print."""
    now, before = material_of(game), material_of(_earlier(game, earlier))
    stacks, gone = {}, Counter[str]()
    for name in {**now.stacks, **before.stacks}:
        new, old = (
            Counter(each.stacks[name].pile.faces if name in each.stacks else ())
            for each in (now, before)
        )
        gone.update(face.title for face in (old - new).elements())
        if added := list((new - old).elements()):
            stack = now.stacks[name]
            stacks[name] = replace(stack, pile=stack.pile._replace(faces=added))
    listed = ", ".join(f"{count} × {title}" for title, count in gone.items())
    aid = {tr("Take these out of the earlier print"): listed} if listed else {}
    return Material(now.title, aid, [], {}, {}, stacks)


def _earlier(game: Game, given: Game | str | os.PathLike[str]) -> Game:
    if isinstance(given, Game):
        return given
    if not isinstance(given, str | os.PathLike):
        raise ParameterError(f"changed_since is a game, a workbook or a table, not {brief(given)}.")
    items = game.materials.as_loaded().items
    tables = [name for name, each in items.items() if isinstance(each, Table)]
    if split_path(given)[0].lower().endswith((".xlsx", ".xlsm", ".ods")):
        return game.variant({**dict.fromkeys(items), "workbook": None}).variant({"workbook": given})
    if len(tables) != 1 and "cards" not in tables:
        raise ParameterError(f"{game.name} has {len(tables)} tables, so give a whole workbook.")
    return game.variant({"cards" if "cards" in tables else tables[0]: given})
