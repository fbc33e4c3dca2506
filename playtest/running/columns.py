"""A table that grows a batch at a time, in as few bytes as hold its numbers.

Batches kept apart and joined at the end would need twice the memory, since a process seldom gets
small pieces back to the system.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np


def as_array(values: Sequence[Any]) -> Any:
    numbers = np.asarray(values)
    return numbers if numbers.dtype.kind in "bif" else np.asarray(values, dtype=object)


def roomy(column: Any) -> Any:
    """Whole numbers as 32 bits, or as 64 if they need it, so that a user's sums do not overflow."""
    if column.dtype.kind != "i":
        return column
    fits = column.itemsize <= 4 or not len(column) or np.abs(column).max() < 2**31
    return column.astype("int32" if fits else "int64", copy=False)


class GrowingColumn:
    """Its type widens to hold whatever is added."""

    def __init__(self) -> None:
        self._type: Any = np.dtype(bool)  # the narrowest
        self._held: Any = bytearray()  # or a list, for values that are not numbers

    def __len__(self) -> int:
        return len(self._held) // (1 if self._type.hasobject else self._type.itemsize)

    def extend(self, values: Any) -> None:
        wider = np.result_type(self._type, values.dtype)
        if wider != self._type:
            self._type, self._held = wider, _storable(self.values().astype(wider))
        self._held += _storable(values.astype(wider, copy=False))

    def pad(self, rows: int) -> None:
        if len(self) < rows:
            self.extend(np.zeros(rows - len(self), "int8"))

    def values(self) -> Any:
        """Numbers are not copied, and the column cannot grow while they are in use."""
        if self._type.hasobject:
            return np.fromiter(self._held, object, len(self._held))
        return np.frombuffer(self._held, self._type)


def _storable(values: Any) -> bytearray | list[Any]:
    return values.tolist() if values.dtype.hasobject else bytearray(values.tobytes())


class GrowingTable:
    """A column that some rows lack is 0 there."""

    def __init__(self) -> None:
        self._columns: dict[str, GrowingColumn] = {}
        self.rows = 0

    def add(self, columns: Mapping[str, Sequence[Any]]) -> None:
        for name, values in columns.items():
            if name not in self._columns:
                self._columns[name] = GrowingColumn()
            self._columns[name].pad(self.rows)
            self._columns[name].extend(as_array(values))
        self.rows += len(columns["game"])

    def arrays(self, rows: int, copy: bool) -> dict[str, Any]:
        """The first `rows` of each column. Without a `copy`, nothing more can be added."""
        arrays = {}
        for name, column in self._columns.items():
            column.pad(rows)
            values = column.values()[:rows]
            arrays[name] = values.copy() if copy else values
        return arrays
