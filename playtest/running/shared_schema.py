"""Gives all the files of a run's table the same columns and types.

Readers of Parquet take the first file's for those of the whole folder. But any game may be the
first to fill a column, or to score half a point, and then the earlier files are written again.
"""

from __future__ import annotations

import json
import warnings
from pathlib import Path

import numpy as np
import pyarrow as pa

from ..core.errors import Notice, PlaytestError
from . import parts
from .parts import FILLED, Types


class SharedSchema:
    def __init__(self, folder: Path, table: str) -> None:
        self._folder, self._table = folder, table
        # The files of each schema, by their first games.
        self._files: dict[tuple[tuple[str, pa.DataType], ...], list[int]] = {}

    def note(self, first: int, types: Types) -> None:
        self._files.setdefault(tuple(types.items()), []).append(first)

    def write(self, first: int, data: pa.Table) -> None:
        data = _conformed(data, self._types(parts.types_of(data)))
        parts.write(self._folder, self._table, first, data)
        self.note(first, parts.types_of(data))

    def bring_into_line(self) -> None:
        """Each file is replaced whole, so a kill leaves sound files, and the next call goes on."""
        shared = self._types({})
        for schema in list(self._files):
            if not shared.items() <= set(schema):
                for first in self._files.pop(schema):
                    self._write_again(first, shared)
        for name in sorted({name for schema in self._files for name, _ in schema} - shared.keys()):
            self._warn(f'"{name}" holds values of several types')

    def _write_again(self, first: int, types: Types) -> None:
        try:
            self.write(first, _conformed(parts.read(self._folder, self._table, first), types))
        except PlaytestError as error:  # no reason to stop playing, or to withhold the results
            self._warn(str(error).rstrip("."))

    def _warn(self, why: str) -> None:
        message = f"The files in {self._folder / self._table} differ in their columns: {why}."
        warnings.warn(message, Notice, stacklevel=2)

    def _types(self, more: Types) -> Types:
        """Every column that any file has, but for those that no one type can hold."""
        found: dict[str, set[pa.DataType]] = {}
        for schema in (*self._files, more.items()):
            for name, kind in schema:
                found.setdefault(name, set()).add(kind)
        widest = {name: _widest(kinds) for name, kinds in found.items()}
        return {name: kind for name, kind in widest.items() if kind is not None}


def _widest(kinds: set[pa.DataType]) -> pa.DataType | None:
    if any(_is_number(kind) for kind in kinds):
        kinds = kinds - {pa.bool_()}
    schemas = [pa.schema({"column": kind}) for kind in kinds]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return None


def _is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind)


def _conformed(data: pa.Table, types: Types) -> pa.Table:
    """With those columns and types. A count that these games never filled is 0."""
    columns, filled = dict(zip(data.column_names, data.columns, strict=True)), parts.filled_in(data)
    for name, kind in types.items():
        if name not in columns:
            filled.append(name)
        if name not in filled:
            columns[name] = columns[name].cast(kind, safe=False)
        elif _is_number(kind) or kind == pa.bool_():
            columns[name] = pa.array(np.zeros(len(data), "int8")).cast(kind)
        else:
            columns[name] = pa.nulls(len(data), kind)
    in_order = {name: columns[name] for name in (*types, *columns)}
    return pa.table(in_order, metadata={**data.schema.metadata, FILLED: json.dumps(filled)})
