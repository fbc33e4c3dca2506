"""The designer's own table with an appraisal beside it, as a new file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from math import inf, nan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ...content.cells import tidy
from ...content.declared import locate
from ...content.designs import cell_of, key_columns
from ...content.readers.files import split_path
from ...content.readers.headings import find_columns
from ...content.readers.rows import read_rows
from ...content.writing import to_xlsx
from ...core.errors import ParameterError, PlaytestError, brief
from ...core.params import plain
from ...core.saving import write_new
from ..export import write_csv
from .question import Question

Grid = list[list[Any]]


def export(
    question: Question,
    table: pd.DataFrame,
    pairs: pd.DataFrame,
    sentences: Sequence[str],
    path: str | os.PathLike[str],
    overwrite: bool,
) -> None:
    target = checked_target(question, path, overwrite)
    results = table.drop(columns="price").round(3)
    heads, _, rows = own_columns(question)
    taken = {str(head).casefold() for head in heads}
    # Or the export would load as another deck: `copies` is one of the words for `count`.
    mistaken = find_columns(list(results.columns), [*question.table.columns, "count"]).values()
    taken |= {results.columns[at] for places in mistaken for at in places}
    names = [f"appraised {name}" if name in taken else name for name in results.columns]
    found = dict(zip(results.index, grid_of(results), strict=True))
    grid = [[*cells, *found.get(row, [None] * len(names))] for row, cells in rows]
    if target.suffix.lower() == ".csv":
        write_csv(
            pd.DataFrame(grid, columns=_distinct([*heads, *names]), dtype=object), target, True
        )
        return
    sheets = {"Appraisal": [[*heads, *names], *grid]}
    if len(pairs):
        sheets["Pairs"] = [list(pairs.columns), *grid_of(pairs.round(3))]
    sheets["Summary"] = [["In words"], *([sentence] for sentence in sentences)]
    write_new(target, to_xlsx(sheets), overwrite=True)


def checked_target(
    question: Question,
    path: str | os.PathLike[str],
    overwrite: bool,
    suffixes: Sequence[str] = (".xlsx", ".csv"),
) -> Path:
    target = Path(path).expanduser()
    if target.suffix.lower() not in suffixes or not target.parent.is_dir():
        raise ParameterError(
            f"Name an {' or '.join(suffixes)} file in a folder that exists, "
            f"not {brief(str(target))}."
        )
    sources = [*question.game.materials.paths.values(), _source(question)]
    for source in (split_path(each)[0] for each in sources if isinstance(each, str)):
        if target.exists() and os.path.isfile(source) and target.samefile(source):
            raise ParameterError(f"The game is read from {target}, so it is left as it is.")
    if os.path.lexists(target) and not overwrite:
        raise ParameterError(f"{target} already exists, and is left as it is. Choose another name.")
    return target


def grid_of(frame: pd.DataFrame) -> Grid:
    frame = frame.replace([inf, -inf], nan)
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [[_whole_if_it_is(cell) for cell in row] for row in rows]


def _whole_if_it_is(cell: Any) -> Any:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _distinct(names: list[str]) -> list[str]:
    return [name + " " * names[:at].count(name) for at, name in enumerate(names)]


def _source(question: Question) -> Any:
    kind, name, paths = question.game.rules_class, question.name, question.game.materials.paths
    if name in paths or not question.table.note:
        return paths.get(name) or paths.get("workbook")
    return locate(kind, name, kind.Content[name].default)


class OwnColumns(NamedTuple):
    """The columns that the game reads, as they were appraised, in their places among those of
    the file that it does not read: art, notes, flavour."""

    heads: list[str]
    places: dict[str, int]  # of those that it reads
    rows: list[tuple[str, list[Any]]]


def own_columns(question: Question) -> OwnColumns:
    designs, columns = question.designs(), list(question.table.columns)
    if "count" not in columns and any(len(each.copies) != 1 for each in designs.values()):
        columns.append("count")
    heads, places, written = _as_written(question, columns)
    for column in (each for each in columns if each not in places):
        places[column] = len(heads)
        heads.append(column)
    if not key_columns(question.table):
        heads.append("row")
    rows = []
    for row, design in designs.items():
        cells: list[Any] = [*written.get(row, ()), *[None] * len(heads)][: len(heads)]
        for column in columns:
            cell = plain(cell_of(design, column))
            cells[places[column]] = (
                ", ".join(map(str, cell)) if isinstance(cell, list | tuple) else cell
            )
        if not key_columns(question.table):
            cells[-1] = row
        rows.append((row, cells))
    return OwnColumns(heads, places, rows)


def _as_written(
    question: Question, columns: list[str]
) -> tuple[list[str], dict[str, int], dict[str, list[str]]]:
    """The file's headings, the place of each known column, and the cells of each row."""
    keys, source = key_columns(question.table), _source(question)
    try:
        lines = [cells for _, cells in read_rows(source, question.name)[1]] if source else []
    except (PlaytestError, OSError):  # the file has gone, or was changed since it was loaded
        lines = []
    for at, heads in enumerate(lines[:20]):
        found = find_columns(heads, columns)
        places = {column: where[0] for column, where in found.items() if where}
        if keys and all(key in places for key in keys):
            full = [[*cells, *[""] * len(heads)][: len(heads)] for cells in lines[at + 1 :]]
            names = (" ".join(filter(None, (tidy(c[places[k]]) for k in keys))) for c in full)
            return list(map(str, heads)), places, dict(zip(names, full, strict=True))
    return [], {}, {}
