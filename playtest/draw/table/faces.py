"""What is printed on a card: its row in the game's content, or else the card itself."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ...content.effects import Effects, with_icons, without_icons
from ...content.values import Table
from ...core.errors import RulesError
from ...core.language import capital, figures, tr, word
from ...core.pieces import Board, Resources, Stock
from ...core.pieces.board import tiles
from ...core.pieces.board.board import contents_of
from ...core.pieces.stock.resources import ANY, InWords
from ...core.pieces.stock.stock import resources_of
from ...core.rules import Rules, schema_of
from ...core.scene.colours import is_light, mixed
from ...core.scene.shapes import INK
from ...core.shipped import is_shipped
from ...core.state.state_json import to_plain
from .tiles import TileFace, terrain_colours

# White text is legible on each, and none is a seat's colour.
BANDS = ("#5f6b7a", "#a4501e", "#2f6f73", "#6d4c7d", "#7a6a1f", "#9c3848", "#41652b", "#3d4f91")
NAMED_COLOURS = {
    "red": "#b3261e", "blue": "#1f5fae", "green": "#2e7031", "yellow": "#b58900",
    "orange": "#b45309", "purple": "#6b3fa0", "black": "#222222", "white": "#6f6f6f",
    "grey": "#6f6f6f", "gray": "#6f6f6f", "brown": "#6d4527", "pink": "#b0407a",
    "hearts": "#b3261e", "diamonds": "#b3261e", "clubs": "#222222", "spades": "#222222",
}  # fmt: skip
TITLES = ("name", "title")
CORNERS = ("cost", "price", "rank", "value", "number")
DECK = "deck"  # the column that says where a card starts, which the table shows by where it lies
POINTS = "points"  # in a board game, the corner has these if it has no other number
PROSE = ("text", "description", "effect", "rule", "ability", "texte", "effet")
SENTENCE_ENDS = (".", "!", "?", "。")
# A break that was typed as on a programmer's line, where a cell could not be given a real one.
_TYPED_BREAK = re.compile(r" *\\n *(?=.)")
NOT_PRINTED = ("id", "count", "image", "art", "back")


class Front(NamedTuple):
    title: str
    text: str = ""
    corner: str = ""
    colour: str = BANDS[0]
    tip: str = ""
    name: str = ""  # the title as the table has it, where that may have been translated
    lines: tuple[str, ...] = ()  # all but the title, for paper
    resources: Resources | None = None  # whose icons its text may have, as `{wood}`
    cost: tuple[tuple[str, int], ...] = ()
    cells: tuple[str, ...] = ()  # of its row, those that are text
    kind: str = ""  # in words, where nothing else on it says so
    yields: str = ""  # the resource that is its kind
    tile: TileFace | None = None
    is_bare: bool = False  # its title says it all, as on a playing card


def in_words(value: Any) -> str:
    """Any value as a person would write it: no brackets, no quotes."""
    value = to_plain(value)
    if isinstance(value, dict):
        return ", ".join(f"{label(name)} {in_words(item)}" for name, item in value.items()) or "–"
    if isinstance(value, list):
        nested = any(isinstance(item, list | dict) for item in value)
        return ("; " if nested else " ").join(map(in_words, value)) or "–"
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, float):
        return figures(f"{value:g}")
    return "–" if value is None or value == "" else str(value)


def label(name: object) -> str:
    return str(name).replace("_", " ").strip()


def thing(name: str) -> str:
    """The name of a zone, a counter or a column, as a screen shows it."""
    return word(name, "thing")


@lru_cache(maxsize=8)
def _printed(rules: Rules[Any], _language: str) -> dict[str, Front]:
    fronts: dict[str, Front] = {}
    for name, table in rules.content.items():
        columns = table.columns if isinstance(table, Table) else ()
        if key := next((column for column in ("id", *TITLES) if column in columns), ""):
            for row, front in zip(table, fronts_in(rules, name), strict=True):
                fronts.setdefault(str(row[key]), front)
    return fronts


def fronts_in(rules: Rules[Any], name: str) -> list[Front]:
    """One for each row of that table."""
    table, kinds = rules.content[name], getattr(type(rules).Content.get(name), "columns", {})
    family, translated = _family_column(table, kinds), is_shipped(type(rules))
    families = list(dict.fromkeys(row[family] for row in table)) if family else []
    # Beside real colours, a wild card is grey.
    has_bands = family and not any(str(each).lower() in NAMED_COLOURS for each in families)
    first = 3 * [each for each, item in rules.content.items() if isinstance(item, Table)].index(
        name
    )
    bands = [first + families.index(row[family]) if has_bands else 0 for row in table]
    texts = [c for c in table.columns if _is_prose(c, [row[c] for row in table])]
    schema, fronts = schema_of(rules, shown=True), []
    stocks = [resources_of(stock) for stock in schema.pieces(Stock)]
    resources = next(
        iter([kind for kind in kinds.values() if isinstance(kind, Resources)] + stocks), None
    )
    boards = [contents_of(board) for board in schema.pieces(Board)]
    plans = [each.plan for each in boards if each.plan.sheet == table]
    ground = {
        name: colour
        for each in boards
        for name, colour in terrain_colours(each.plan, each.terrain).items()
    }
    colours = ground | (resources.colours if resources else {})
    for row, band in zip(table, bands, strict=True):
        cost, left_out = _cost_of(row, resources)
        left_out += tiles.COLUMNS if plans else ()
        cells = {column: cell for column, cell in row.items() if column not in left_out}
        corners = (*CORNERS, POINTS) if left_out or boards else CORNERS
        front = _of_row(
            cells, kinds, family if family in cells else "", band, texts, translated, corners
        )
        front = _with_cost(front, resources, cost)
        front = front._replace(cells=tuple(cell for cell in row.values() if isinstance(cell, str)))
        if family and row[family] in colours:
            front = front._replace(colour=_for_white_text(colours[row[family]]))
        if family and resources and row[family] in resources.numbers:
            text = "" if front.text == capital(thing(row[family])) else front.text
            front = front._replace(yields=row[family], text=text)
        elif family and (kind := thing(str(row[family]))) != front.text.lower():
            front = front._replace(kind=kind)
        if plans:
            face = TileFace(plans[0].tiles[row["id"]], plans[0].geometry.kind, ground)
            terrains = dict.fromkeys(
                t for _, patch in face.tile.turns[0] for t in (patch.terrain, *patch.sides)
            )
            front = front._replace(tile=face, tip=f"{front.tip}\n{', '.join(map(thing, terrains))}")
        fronts.append(front)
    return fronts


def _cost_of(
    row: Mapping[str, Any], resources: Resources | None
) -> tuple[tuple[tuple[str, int], ...], tuple[str, ...]]:
    """Also gives the columns that it is read from. A plain number stays in the card's corner."""
    if resources is None or type(row.get("cost")) in (int, float):
        return (), ()
    columns = tuple(resources.cost_columns(row))
    try:
        return tuple(resources.amount({"id": "", **row}).items()) if columns else (), columns
    except RulesError:  # such a column is not in these resources
        return (), ()


def _with_cost(
    front: Front, resources: Resources | None, cost: tuple[tuple[str, int], ...]
) -> Front:
    price = [tr("Cost: {amount}", amount=InWords(cost))] if cost else []
    title, *rest = without_icons(front.tip, resources or ()).split("\n")
    pips = (
        [tr("Cost: {amount}", amount=", ".join(f"{n} {_icon(kind)}" for kind, n in cost))]
        if cost
        else []
    )
    tip = "\n".join([title, *price, *rest])
    return front._replace(
        resources=resources,
        cost=cost,
        tip=tip,
        lines=(*pips, *front.lines),
        is_bare=front.is_bare and not cost,
    )


def _icon(kind: str) -> str:
    return thing(kind) if kind == ANY else f"{{{kind}}}"


def _for_white_text(colour: str) -> str:
    while is_light(colour):
        colour = mixed(colour, INK, 0.15)
    return colour


def _is_prose(column: str, values: list[Any]) -> bool:
    """By a word of its heading, or by its sentences."""
    if set(re.split(r"[\W_]+", column.lower())) & set(PROSE):
        return True
    texts = [value for value in values if isinstance(value, str) and value]
    return 2 * sum(text.endswith(SENTENCE_ENDS) for text in texts) > len(texts)


def _is_a_sentence(text: str) -> bool:
    words = len(text.split())
    return words > 3 or (words > 1 and text.endswith(SENTENCE_ENDS)) or "\\n" in text


def printed(rules: Rules[Any]) -> dict[str, Front]:
    """The front of each row of the game's tables, by id."""
    return _printed(rules, tr("yes"))


def card_names(rules: Rules[Any]) -> dict[str, str]:
    return {id: front.name for id, front in printed(rules).items()}


def _family_column(table: Table, kinds: Mapping[str, Any]) -> str:
    """The column that gives cards their colour."""
    named = [c for c in table.columns if c in ("colour", "color", "suit", "kind", "type")]
    listed = [c for c in table.columns if isinstance(kinds.get(c), list | tuple)]
    return next(iter(named + listed), "")


def _title_column(row: Mapping[str, Any], prose: Collection[str]) -> str:
    """With no name and no id, the first short text stands for one."""
    texts = [c for c, value in row.items() if isinstance(value, str) and c not in NOT_PRINTED]
    others = [column for column in texts if column not in prose and len(row[column]) <= 40]
    return next((c for c in (*TITLES, "id", *others) if row.get(c) not in (None, "")), "")


def _of_row(
    row: Mapping[str, Any],
    kinds: Mapping[str, Any],
    family: str,
    band: int,
    texts: Collection[str] = PROSE,
    translated: bool = False,
    corners: Collection[str] = CORNERS,
) -> Front:
    """`texts` are the columns that are printed with no label."""
    heading = _title_column(row, texts)
    name = str(row.get(heading, ""))
    title = word(name, "card") if translated else name
    corner = next((column for column in corners if row.get(column) is not None), "")
    corner = "" if corner == POINTS and not row[corner] else corner
    numbers, prose = [], []
    for column, value in row.items():
        if (
            column in (*TITLES, *NOT_PRINTED, heading, corner, family, DECK)
            or not value
            or value == "none"
        ):
            continue
        if isinstance(kinds.get(column), Effects):
            prose.append(with_icons(kinds[column], value))
        elif isinstance(resources := kinds.get(column), Resources):
            pips = ", ".join(f"{n} {_icon(kind)}" for kind, n in resources.amount(value).items())
            numbers += [f"{capital(thing(label(column)))} {pips}"] if pips else []
        elif isinstance(value, str) and (column in texts or _is_a_sentence(value)):
            prose.append(_TYPED_BREAK.sub("\n", word(value, "card") if translated else value))
        else:
            shown = "" if value is True else f" {in_words(value)}"
            numbers.append(f"{capital(thing(label(column)))}{shown}")
    group = str(row[family]) if family else ""
    kind = thing(group)
    facts = [capital(kind), f"{thing(corner)} {in_words(row[corner])}" if corner else ""]
    if row.get(DECK) and row[DECK] != group:
        facts.append(f"{thing(DECK)} {thing(in_words(row[DECK]))}")
    text = " ".join([f"{each.removesuffix('.')}." for each in numbers] + prose)
    return Front(
        title,
        text or (capital(kind) if kind.casefold() != title.casefold() else ""),
        in_words(row[corner]) if corner else "",
        NAMED_COLOURS.get(group.lower(), BANDS[band % len(BANDS)]),
        "\n".join(filter(None, [title, ", ".join(filter(None, facts)), text])),
        name,
        tuple(filter(None, [", ".join(filter(None, facts)), *numbers, *prose])),
        is_bare=len(title) <= 3 and not text and corner in ("", "rank") and family in ("", "suit"),
    )


def front_of(card: Any, fronts: Mapping[str, Front]) -> Front:
    """A card may be an id, a number, a tuple such as `("red", 7)`, or an object with fields."""
    if str(card) in fronts:
        return fronts[str(card)]
    plain = to_plain(card)
    if isinstance(plain, dict):
        if str(plain.get("id")) in fronts:
            return fronts[str(plain["id"])]
        if any(name in plain for name in (*TITLES, "id")):
            family = next((c for c in ("colour", "color", "suit", "kind") if c in plain), "")
            return _of_row(plain, {}, family, 0)
        plain = list(plain.values())
    title = in_words(plain)
    colours = [NAMED_COLOURS[word] for word in title.lower().split() if word in NAMED_COLOURS]
    return Front(
        title, colour=colours[0] if colours else BANDS[0], tip=title, is_bare=len(title) <= 3
    )
