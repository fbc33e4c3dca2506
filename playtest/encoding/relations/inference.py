"""A game's layout, from its schema and from what some random games show."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import isqrt
from statistics import fmean
from typing import Any, NamedTuple

from ...content.values import Network, Table
from ...core.chance.chance import Luck
from ...core.log import SILENT
from ...core.move import Move
from ...core.pieces import Board, Stock, Zones, schema
from ...core.pieces.board.contents import Contents
from ...core.pieces.stock.resources import KEPT_NAMES, MOST_KINDS
from ...core.rules import Rules, schema_of
from ...core.state.parts import parts_of
from ..terms import arguments_of
from . import layout as roles
from .cards import Card, cards_in
from .grids import FORMS, GridReader, cells_in
from .layout import SHARED, Grid, Layout, Source
from .relations import MOST_PROBED, changes_in_standing
from .view import UNSEEN, View, fetch, tally_of

TRIALS = 60  # decisions, at which moves are tried
EDGES = (("top", "bottom"), ("left", "right"))
PIECES = {Zones: roles.ZONES, Stock: roles.STOCK, Board: roles.BOARD}


class Decision(NamedTuple):
    state: Any
    observation: Any
    seat: int
    moves: list[Move]


Ending = tuple[Any, Sequence[float]]  # the last state of a game, and each seat's share of the win


def layout_of(rules: Rules[Any], decisions: list[Decision], endings: list[Ending]) -> Layout:
    some = decisions[:: 1 + len(decisions) // TRIALS]
    layout = _sources(rules, some)
    layout = _with_piles(layout, rules, decisions)
    layout = _with_grid(layout, rules, some, endings)
    layout = _with_goals(layout, rules, some, endings)
    return replace(layout, probed=_kinds_to_probe(layout, rules, some))


def _view(layout: Layout, rules: Rules[Any], state: Any, seat: int = 0) -> View:
    view = View(layout, rules.content, schema_of(rules).seats)
    view.read(state, seat, {})
    return view


# Fields


def _fields(
    part: schema.Part, value: Any, owner: int | None, path: tuple[Any, ...]
) -> Iterator[Any]:
    """Each field, and each seat's part of one, with its path."""
    for entry in part.entries(value, owner):
        is_a_field = isinstance(entry.key, str) and entry.key not in part.schema.ids
        if is_a_field or entry.owner != owner:
            yield (*path, entry.key), entry
            if entry.part.kind != schema.CARDS:
                yield from _fields(entry.part, entry.value, entry.owner, (*path, entry.key))


def _sources(rules: Rules[Any], decisions: list[Decision]) -> Layout:
    found: dict[tuple[Any, ...], list[Any]] = defaultdict(list)
    for each in decisions:
        for path, entry in _fields(schema_of(rules).root, each.observation, None, ()):
            found[path].append(entry)
    cards, content = cards_in(rules.content, {}), rules.content.values()
    maps = [each for each in content if isinstance(each, Network)]
    columns = {name for each in content if isinstance(each, Table) for name in each.columns}
    named = {word for each in decisions for move in each.moves for word in arguments_of(move)}
    has_a_board = bool(schema_of(rules).pieces(Board))
    places = set(maps[0].ids) if maps and not has_a_board else set()
    words = {*named, *cards, *(w for card in cards.values() for w in (card.suit, card.group))} - {
        ""
    }
    sources, resources = [], dict[str, None]()
    for path, entries in found.items():
        part, owner = entries[0].part, entries[0].owner
        values = [entry.value for entry in entries if entry.value is not None]
        if not values or (owner is None and part.is_by_seat(values[0])):
            continue
        role = _role_of(part, values, cards, places, words)
        keys = [key for value in values if isinstance(value, dict) for key in tally_of(value)]
        if len(set(keys) & columns) > 1 and not schema_of(rules).pieces(Stock):
            kinds = [key for key in keys if isinstance(key, str) and key not in KEPT_NAMES]
            if len({*resources, *kinds}) <= MOST_KINDS:
                role, resources = roles.PURSE, resources | dict.fromkeys(kinds)
        if role == roles.PAWN and schema_of(rules).seats == 1:
            owner = 0
        if role:
            name = " ".join(key for key in path if isinstance(key, str))
            sources.append(Source(role, name, SHARED if owner is None else owner, path))
    return Layout(tuple(sources), tuple(resources))


def _role_of(
    part: schema.Part, values: list[Any], cards: dict[Any, Card], places: set[str], words: set[Any]
) -> str:
    if isinstance(values[0], schema.PIECES):
        return PIECES.get(type(values[0]), "")
    parts = [parts_of(value) for value in values]
    if all(isinstance(each, dict) for each in parts):
        keys = {key for each in parts for key in each}
        if keys and keys <= places:
            return roles.CLAIMS if part.kind == schema.CLAIMS else roles.STACKS
        return roles.TALLY if keys & words and any(map(tally_of, values)) else ""
    texts = {text for value in values for text in tally_of(value)}
    is_a_list = all(isinstance(each, list) for each in parts)
    if part.kind == schema.CARDS and is_a_list and texts & cards.keys():
        is_of_places = (
            texts <= places and not schema.HAND.search(part.name) and not part.has_an_owner
        )
        is_a_deck = schema.DISCARDS.search(part.name) or part.seen != "all"
        return roles.STACKS if is_of_places and not is_a_deck else roles.PILE
    if texts and texts <= places:
        return roles.STACKS if is_a_list else roles.PAWN
    return roles.TALLY if texts & words or (not any(parts) and is_a_list) else ""


def _with_piles(layout: Layout, rules: Rules[Any], decisions: list[Decision]) -> Layout:
    view, cards = _view(layout, rules, None), cards_in(rules.content, {})
    markets: dict[str, None] = {}
    sizes: dict[str, list[int]] = defaultdict(list)
    for each in decisions:
        view.read(each.observation, each.seat, {})
        named = {word for move in each.moves for word in arguments_of(move)}
        for pile in view.piles:
            known = [id for id in pile.cards if id in cards]
            is_open = pile.owner == SHARED and not schema.DISCARDS.search(pile.name)
            is_offered = pile.owner == each.seat and not named.isdisjoint(known)
            if known and pile.name != UNSEEN and (is_open or is_offered):
                markets[pile.name] = None
            if pile.owner == SHARED and all(cards[id].suit and cards[id].rank for id in known):
                sizes[pile.name].append(len(known))
    tricks = [
        name
        for name, met in sizes.items()
        if set(met) == set(range(view.seats)) and 0.1 < met.count(0) / len(met) < 0.7
    ]
    return replace(layout, markets=tuple(markets), tricks=tuple(tricks))


# Boards of stones


def _with_grid(
    layout: Layout, rules: Rules[Any], decisions: list[Decision], endings: list[Ending]
) -> Layout:
    """A plain field is a grid if, read in some way, moves put their stones where they say."""
    if not decisions or _view(layout, rules, decisions[0].observation).boards:
        return layout
    tried = [(each, Luck(at).pick(each.moves)) for at, each in enumerate(decisions)]
    after = [rules.copy(each.state) for each, _ in tried]
    for state, (_, move) in zip(after, tried, strict=True):
        rules.apply(state, move, Luck(), SILENT)
    numbers = {n for each in decisions for m in each.moves for n in m.args if type(n) is int}
    for path, entry in _fields(schema_of(rules).root, decisions[0].observation, None, ()):
        if entry.owner is not None or isinstance(entry.value, schema.PIECES):
            continue
        boards = [fetch(state, path) for state in (*after, *(state for state, _ in endings))]
        for grid in _ways_to_read(boards, len(numbers)):
            if stones := _stones(grid, path, tried, boards):
                sources = [each for each in layout.sources if each.path != path]
                sources.append(Source(roles.GRID, str(path[-1]), SHARED, path))
                return replace(layout, sources=tuple(sources), grid=replace(grid, stones=stones))
    return layout


def _ways_to_read(boards: list[Any], lanes: int) -> Iterator[Grid]:
    size = len(boards[0]) if isinstance(boards[0], list | tuple | str) else 0
    width = isqrt(size) if isqrt(size) ** 2 == size else lanes if lanes and not size % lanes else 0
    cells = [cell for board in boards if board is not None for cell in cells_in(board, width)]
    outer, inner = (1 + max((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    if not 3 <= min(outer, inner) <= max(outer, inner) <= 50:
        return
    for form, base, by_column, upwards in product(FORMS, (0, 1), (False, True), (False, True)):
        if form in ("name", "drop") or not (by_column or upwards):
            columns, rows = (outer, inner) if by_column else (inner, outer)
            yield Grid(columns, rows, form, base, by_column, upwards)


def _stones(
    grid: Grid, path: tuple[Any, ...], tried: list[tuple[Decision, Move]], after: list[Any]
) -> tuple[tuple[str, int], ...]:
    reader, hits, named = GridReader(grid), 0, 0
    writers: dict[str, set[int]] = defaultdict(set)
    for (decision, move), board in zip(tried, after, strict=False):
        old, new = reader.values(fetch(decision.state, path)), reader.values(board)
        changed = [cell for cell in new if new[cell] != old.get(cell)]
        empty = {old.get(cell) for cell in changed}
        taken = {cell: 0 for cell, value in old.items() if value not in empty}
        cells = reader.named(arguments_of(move), taken)
        named += bool(changed)
        if cells and cells[-1] in changed:
            hits += 1
            writers[new[cells[-1]]].add(decision.seat)
    stones = tuple(sorted((value, min(by)) for value, by in writers.items() if len(by) == 1))
    return stones if hits >= 0.9 * named and len({seat for _, seat in stones}) > 1 else ()


def _with_goals(
    layout: Layout, rules: Rules[Any], decisions: list[Decision], endings: list[Ending]
) -> Layout:
    """What every winner had on the board, and no loser."""
    won = [
        (state, list(shares).index(1)) for state, shares in endings if list(shares).count(1) == 1
    ]
    layouts = [layout]
    if layout.grid is not None:
        hexagons = replace(layout.grid, hexagons=True)
        mirrored = [replace(hexagons, upwards=True)] if hexagons.form in FORMS[:3] else []
        layouts += [replace(layout, grid=grid) for grid in (hexagons, *mirrored)]
    for each in layouts if won else ():
        views = [(_view(each, rules, state), winner) for state, winner in won[:TRIALS]]
        if not all(view.boards and view.boards[0].plan.geometry.steps for view, _ in views):
            break
        boards = [(view.boards[0], winner) for view, winner in views]
        row, edges = _winning_row(boards), _winning_edges(boards, views[0][0].seats)
        if row or edges:
            falls = all(
                _are_supported(_view(each, rules, d.observation), d.moves) for d in decisions
            )
            return replace(each, row=row, falls=falls, edges=() if row else edges)
    return layout


def _winning_row(boards: list[tuple[Contents, int]]) -> int:
    winners, losers = [], []
    for contents, winner in boards:
        board = Board(contents)
        rows = [
            (board.in_a_row(at), by) for at, by in contents.owners.items() if at in board.places
        ]
        winners.append(max((row for row, by in rows if by == winner), default=0))
        losers.append(max((row for row, by in rows if by != winner), default=0))
    return min(winners) if min(winners) > max(2, *losers) else 0


def _winning_edges(boards: list[tuple[Contents, int]], seats: int) -> tuple[tuple[str, ...], ...]:
    def has_joined(board: Board, seat: int, pair: tuple[str, ...]) -> bool:
        return any(board.owner(at) == seat and board.joins(at, *pair) for at in board.edge(pair[0]))

    found: list[tuple[str, ...]] = []
    for seat, pair in product(range(seats), EDGES):
        agrees = all(has_joined(Board(each), seat, pair) == (won == seat) for each, won in boards)
        if agrees and len(found) == seat:
            found.append(pair)
    return tuple(found) if len(found) == seats else ()


def _are_supported(view: View, moves: list[Move]) -> bool:
    board = view.boards[0]
    geometry = board.plan.geometry
    for words in map(arguments_of, moves):
        named = view.grid.named(words, board.owners) if view.grid else words
        for cell in (each for each in named if each in geometry.order):
            if geometry.onward(cell, (0, 1)) not in ("", *board.owners):
                return False
    return True


# Trying moves


def _kinds_to_probe(
    layout: Layout, rules: Rules[Any], decisions: list[Decision]
) -> tuple[str, ...]:
    """Those whose moves often score unlike one another, and neither by luck nor by what they name
    alone. What a tile adds is known without trying it."""
    view = _view(layout, rules, decisions[0].observation if decisions else None)
    if layout.row or layout.edges or any(board.plan.tiles for board in view.boards):
        return ()
    differs: dict[str, list[bool]] = defaultdict(list)
    met: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for _, observation, seat, offered in decisions:
        moves = offered[:MOST_PROBED]
        deals = [changes_in_standing(rules, observation, seat, moves, seed) for seed in (0, 1)]
        by_kind: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        for move, change, other in zip(moves, *deals, strict=True):
            if change == other:
                by_kind[move.kind].add(tuple(change))
                met[move.kind][str(move)].append(tuple(change))
        for kind, found in by_kind.items():
            differs[kind].append(len(found) > 1)
    kinds = []
    for kind in sorted(differs):
        varies = [len(set(each)) > 1 for each in met[kind].values() if len(each) > 1]
        if fmean(differs[kind]) > 1 / 4 and fmean(varies or [1]) > 1 / 3:
            kinds.append(kind)
    return tuple(kinds)
