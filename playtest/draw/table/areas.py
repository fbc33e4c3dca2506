"""The areas of the table, each with its name. A game may arrange them, and draw some itself."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from ...core.errors import RulesError, brief, suggest
from ...core.pieces.board.contents import NOBODY
from ...core.pieces.board.geometry import NETWORK, SPACES
from ...core.pieces.board.laying import WILD
from ...core.rules import Rules
from ...core.scene import Rect, Target, Text, shorten
from . import boards, tokens
from .blocks import GAP, SIZE, Block, column, flow, words
from .cards import BAND, MOST_WHOLE, Fronts, as_cards, as_row, as_tags, lines_of, shown, whole_card
from .cell_boards import cell_board
from .faces import Front, front_of, label, thing
from .map_boards import NARROW, map_board
from .panels import pool
from .standing import NOTHING, pawns, standing_on, tip_of, token_block
from .standing import tokens as tokens_on
from .things import Heap, Laid, Things, area_name
from .tiles import swatch, terrain_colours

TALLEST_BOARD, SMALLEST_CELL = 420, 16
Area = Callable[[float], Block]  # given the width that it may take


class Areas:
    """`clicked` are the spots that moves name."""

    def __init__(
        self,
        rules: Rules[Any],
        seen: Any,
        viewer: int | None,
        fronts: Fronts,
        clicked: Collection[str],
    ) -> None:
        self.rules, self.seen, self.viewer = rules, seen, viewer
        self.fronts, self.clicked = fronts, clicked
        self.targets: list[Target] = []  # those of the areas that the game has drawn
        self._has_an_inset = False

    def own(self, name: str) -> Block | None:
        """The area, if the game draws it."""
        scene = self.rules.view_area(self.seen, self.viewer, name)
        if scene is None:
            return None
        self.targets += scene.targets
        return Block(scene.width, scene.height, [*scene.backdrop, *scene.shapes], list(scene.spots))

    def shared(self, things: Things, seats: int, width: float) -> tuple[Block, list[Heap]]:
        """Also gives the heaps that it has left out, to be shown small."""
        rows = [[row] if isinstance(row, str) else list(row) for row in type(self.rules).table_rows]
        arranged = {label(name) for row in rows for name in row}
        areas, small = self._of(things, seats, arranged)
        blocks = []
        for row in rows:
            share = width if width < NARROW else (width - 16 * (len(row) - 1)) / max(1, len(row))
            blocks.append(
                flow([self._drawn(name, areas, share) for name in row], width, 16, centred=True)
            )
        rest = [self._drawn(name, areas, width) for name in areas if name not in arranged]
        return column([*blocks, flow(rest, width, 16, centred=True)], 8), small

    def _drawn(self, name: str, areas: dict[str, Area], width: float) -> Block:
        own = self.own(area_name(name) if name in areas else name)
        if own is None and label(name) not in areas:
            raise RulesError(
                f"table_rows names {brief(name)}, which is no shared zone, board, stock or dice, "
                f"and view_area does not draw it.{suggest(name, areas)}"
            )
        return own or areas[label(name)](width)

    def _of(
        self, things: Things, seats: int, arranged: set[str]
    ) -> tuple[dict[str, Area], list[Heap]]:
        heaps = [heap for heap in things.heaps if heap.owner is None]
        by_name, laid = (
            {heap.name: heap for heap in heaps},
            [each for each in things.boards if each.owner is None],
        )
        decks = {heap.name: by_name[heap.source] for heap in heaps if heap.source in by_name}
        beside_a_row = {deck.name for deck in decks.values()} - arranged
        large = [heap for heap in heaps if len(shown(heap)) > MOST_WHOLE and heap.stock is not None]
        is_crowded = bool(large or laid or decks or things.has_a_map or things.choices.cards)
        areas: dict[str, Area] = {each.name: partial(self.board, each) for each in laid}
        for at, each in enumerate(things.squares):
            name = f"{each.name} {at}" if each.name in areas else each.name
            areas[name] = partial(boards.as_block, each, self.fronts, seats)
        small = []
        for heap in heaps:
            is_minor = large or heap.face_down or not heap.size or (laid and heap.ordered)
            if heap.name in decks:
                deck = decks[heap.name] if decks[heap.name].name in beside_a_row else None
                areas[heap.name] = partial(as_row, heap, deck, self.fronts)
            elif heap.name in beside_a_row:
                continue
            elif is_crowded and is_minor and heap not in large and heap.name not in arranged:
                small.append(heap)
            else:
                areas[heap.name] = partial(as_cards, heap, self.fronts)
        areas |= {
            each.name: partial(tokens.bank, each) for each in things.purses if each.owner is None
        }
        areas |= {
            each.name: partial(pool, each, things) for each in things.pools if each.owner is None
        }
        if things.choices.cards:
            areas[things.choices.name] = partial(as_cards, things.choices, self.fronts)
        return areas, small

    def small(self, heap: Heap, width: float) -> Block:
        return self.own(heap.area) or as_tags(heap, self.fronts, width)

    def board(self, board: Laid, width: float, height: float = TALLEST_BOARD) -> Block:
        """The first shared one that is too large is seen through a frame, to pan and zoom."""
        kind, prefix = board.contents.plan.geometry.kind, board.spot("")
        named = [spot.removeprefix(prefix) for spot in self.clicked if spot.startswith(prefix)]
        wanted = {site for site in named if board.has(site)}
        may_spill = board.owner is None and not self._has_an_inset
        if kind == SPACES:
            return spaces(board, self.fronts, width)
        if kind == NETWORK:
            block = map_board(board, wanted, width)
        else:
            block = cell_board(board, wanted, (width, height), SMALLEST_CELL * may_spill)
        if not may_spill or (
            block.width <= width + 1 and (kind == NETWORK or block.height <= height + 1)
        ):
            return block
        self._has_an_inset = True
        frame = Rect(0, 0, min(width, block.width), min(height, block.height))
        return Block(frame.width, frame.height, inset=(frame, block))


def spaces(board: Laid, fronts: Fronts, width: float) -> Block:
    """Places with no lines are cards, with room at their foot for what stands on them."""
    contents, standing = board.contents, standing_on(board.contents)
    places = contents.plan.geometry.places
    across = min(len(places), max(1, int((width + GAP) // (118 + GAP))))
    across = -(-len(places) // -(-len(places) // across))  # rows of the same length
    wide = min(170, (width - GAP * (across - 1)) / across)
    faces = [front_of(place, fronts) for place in places]
    height = BAND + 4 + 13 * max(min(4, lines_of(face, wide)) for face in faces)
    blocks = []
    for place, face in zip(places, faces, strict=True):
        here = standing.get(place, NOTHING)
        owners = [contents.owners[place]] if place in contents.owners else []
        foot = flow(
            [
                pawns(here._replace(pawns=[*owners, *here.pawns]), 9),
                tokens_on(contents, here, 8, wide - 8),
            ],
            wide - 8,
            2,
            0,
        )
        tip = "\n".join([tip_of(contents, place, here), *face.tip.split("\n")[1:]])
        card = whole_card(
            _as_a_space(face, tip),
            board.spot(place),
            height,
            wide=wide,
            foot=max(24, foot.height + 4),
        )
        kind = shorten(face.kind, SIZE, wide - foot.width - 14)
        card.shapes.append(Text(wide - 4, card.height - 9, kind, SIZE, face.colour, "right"))
        card.put(foot, 5, height + 3)
        blocks.append(card)
    return flow(blocks, width, centred=True)


def _as_a_space(front: Front, tip: str) -> Front:
    return front._replace(tip=tip, text=front.text or " ", is_bare=False)


def key_to_boards(things: Things, width: float) -> Block:
    """Each terrain, and each token that belongs to no seat, with its name."""
    samples: dict[str, Block] = {}
    for contents in (board.contents for board in things.boards):
        plan, geometry = contents.plan, contents.plan.geometry
        of_lines = (
            {line.kind for line in geometry.lines.values()} if geometry.kind == NETWORK else set()
        )
        for terrain, colour in terrain_colours(plan, contents.terrain).items():
            if terrain != WILD and terrain not in of_lines:
                samples[terrain] = swatch(colour)
        for kind in plan.tokens:
            if kind not in things.owned_tokens:
                samples[kind] = token_block(contents, kind, NOBODY, 5.5)
    entries = []
    for name, sample in samples.items():
        text = words(thing(name), 16)
        entries.append(entry := Block(sample.width + 3 + text.width, 16))
        entry.put(sample, 0, 8 - sample.height / 2)
        entry.put(text, sample.width + 3, 0)
    return flow(entries, width, 10, 2)
