"""A whole game in one workbook: a sheet for each table, and one for the parameters."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..content.declared import content_names
from ..content.notices import note, some
from ..content.readers.files import File, as_file, is_file
from ..content.readers.headings import heading
from ..content.readers.workbooks import sheet_for, sheets
from ..content.tables import Sheet
from ..content.values import Grid
from ..content.writing import Rows, sheets_of, to_xlsx
from ..core.chance.dice_notation import MAX_TEXT
from ..core.errors import ContentError, ParameterError, brief, suggest
from ..core.language import tr
from ..core.params import plain, plain_values
from .registry import available

if TYPE_CHECKING:
    from .game import Game

PARAMETERS, GAME = "parameters", "game"


def _parameter_sheet(file: File) -> Sheet | None:
    title = sheet_for(file, PARAMETERS)
    if title is None:
        return None
    described = ("default", "origin", "group", "help")
    return Sheet.read(file.at_sheet(title), PARAMETERS, ("parameter", "value"), described)


def game_named_in(file: File) -> str:
    for row in _parameter_sheet(file) or ():
        if heading(row.text("parameter", required=False)) in (GAME, "jeu"):
            return _installed(file, row.text("value", required=False))
    raise ContentError(
        tr(
            '{name} does not say which game it is. Add a row "game" to its sheet '
            '"parameters", or write pt.load(GAME, workbook=…).',
            name=file.name,
        )
    )


def _installed(file: File, name: str) -> str:
    """A workbook names its game, but holds none of its rules."""
    if name in available():
        return name
    example = name if name.isidentifier() and name[0].isupper() else "MyGame"
    raise ParameterError(
        tr(
            "{name} is for the game {other_name}, which is not installed. If it is "
            'your own, pass its class: pt.load({example}, workbook="{name}").{hint}',
            name=file.name,
            other_name=brief(name),
            example=example,
            hint=suggest(name, available()),
        )
    )


def settings_in(source: Any, kind: Any) -> dict[str, Any]:
    """The keywords that the workbook stands for."""
    if not is_file(source) or (file := as_file(source)).kind != "workbook":
        raise ContentError(
            tr("workbook must be an .xlsx or .ods file, not {source}.", source=brief(source))
        )
    book = sheets(file)
    titles = {name: sheet_for(file, name) for name in (*content_names(kind), PARAMETERS)}
    if not any(titles.values()):
        raise ContentError(
            tr(
                "{name} has none of the sheets {titles}. It has {book}.",
                name=file.name,
                titles=some(titles),
                book=some(book),
            )
        )
    if unused := [
        title for title, page in book.items() if page.rows and title not in titles.values()
    ]:
        note(
            tr("{name}: these sheets are not used: {unused}.", name=file.name, unused=some(unused))
        )
    del titles[PARAMETERS]
    content = {name: file.at_sheet(title) for name, title in titles.items() if title}
    return {**_parameters(file, kind), **content}


def _parameters(file: File, kind: Any) -> dict[str, Any]:
    sheet = _parameter_sheet(file)
    if sheet is None:
        return {}
    declared = {heading(name): param for name, param in kind.Params.declared().items()}
    values, seen = {}, dict[str, int]()
    for row in sheet:
        name = row.text("parameter")
        param = declared.get(heading(name))
        if not name or (param is None and heading(name) in (GAME, "jeu")):
            continue
        if param is None:
            hint = suggest(name, kind.Params.declared())
            row.fault(
                "parameter", tr("there is no parameter {name}.{hint}", name=brief(name), hint=hint)
            )
        elif seen.setdefault(param.name, row.number) != row.number:
            row.fault(
                "parameter",
                tr("{name} is already on row {seen}.", name=param.name, seen=seen[param.name]),
            )
        elif text := row.text("value", required=param.default != "", limit=MAX_TEXT):
            if type(param.default) in (int, float):
                text = text.replace(",", ".") if text[-4:-3] != "," else text
            spelt = {choice.casefold(): choice for choice in param.choices}
            try:
                values[param.name] = param.check(spelt.get(text.casefold(), text))
            except ParameterError as error:
                row.fault("value", str(error))
    sheet.close(may_be_empty=True)
    return values


def to_workbook(game: Game, with_parameters: bool = True) -> bytes:
    values = plain_values(game.params)
    book: dict[str, Rows] = {
        PARAMETERS: [
            ("parameter", "value", "default", "origin", "group", "help"),
            *[(GAME, game.name)] * (GAME not in values),
            *(
                (name, values[name], plain(each.default), each.origin, each.group, each.help)
                for name, each in game.params.declared().items()
            ),
        ]
    }
    book = book if with_parameters else {}
    for name, item in game.materials.items.items():
        for title, rows in sheets_of(name, item).items():
            book.setdefault(title, rows)
    return to_xlsx(
        book, [name for name, item in game.materials.items.items() if isinstance(item, Grid)]
    )
