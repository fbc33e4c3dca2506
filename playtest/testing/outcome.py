"""What the checks share: how they pass, and whether changes are being accepted."""

import os
from dataclasses import dataclass
from html import escape
from typing import Any

ACCEPTING = "PLAYTEST_ACCEPT"
TO_ACCEPT = "If that is intended, run `playtest accept` on this notebook or test file."


def accepting() -> bool:
    return os.environ.get(ACCEPTING) == "1"


@dataclass(frozen=True, repr=False)
class Passed:
    """Its text holds no measured figure, so that nbval is not tripped by what the check allows."""

    words: str
    table: Any = None

    def __repr__(self) -> str:
        return f"<Passed: {self.words}>"

    def _repr_html_(self) -> str:
        table = "" if self.table is None else self.table.round(3).to_html(border=0, na_rep="")
        return f"<p>Passed: {escape(self.words)}</p>{table}"
