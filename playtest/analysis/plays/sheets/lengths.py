"""How long plays took. `1:30` and `45:30` are read by the rest of their column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isnan, nan, sqrt
from statistics import median

from ....content.readers.marks import Dated
from ....core.errors import ContentError, brief
from ....core.language import tr
from ..numbers import number

SURELY_MINUTES = 10  # nobody logs 10:00 for ten hours
LIKELY_HOURS = 4  # with nothing else to go by, 3:30 is hours, and 4:30 could be either
_COLONS = re.compile(r"(?:(\d)days?,?)?(\d{1,3}):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")
_UNITS = re.compile(
    r"(?:(\d+(?:[.,]\d+)?)(?:hours?|heures?|hrs?|h))?(?:(\d+)(?:minutes?|mins?|mn|m|')?)?"
    r"(?:(?<=[a-z'])(\d+)(?:secs?|s|\"))?"
)
_TIME_OF_DAY = re.compile(r"(?:[\d-]{10}t?)?([01]?\d|2[0-3])(?:[:h][\d:]*|(?=[ap]))([ap]\.?m\.?)?")


def _plain(text: str) -> str:
    return "".join(text.lower().split())


def are_times_of_day(cells: Sequence[str]) -> bool:
    """Whether they could all be, and some would make a very long game."""
    found = [_TIME_OF_DAY.fullmatch(_plain(cell)) for cell in cells]
    return all(found) and any(each[2] or int(each[1]) >= 3 for each in found if each)


def _two_parts(text: str) -> float | None:
    """`45:30` as 45.5, of hours or of minutes. A spreadsheet adds `:00` to what was typed so."""
    found = _COLONS.fullmatch(_plain(text))
    if not found:
        return None
    first = 24 * int(found[1] or 0) + int(found[2])
    was_added = found[4] == "00" and first and (isinstance(text, Dated) or first >= SURELY_MINUTES)
    return first + int(found[3]) / 60 if found[4] is None or was_added else None


def _sure(text: str) -> float:
    """The minutes of a length that can be read in only one way."""
    plain = _plain(text)
    if found := _COLONS.fullmatch(plain):
        return 60 * int(found[2]) + int(found[3]) + int(found[4]) / 60
    if found := _UNITS.fullmatch(plain):
        hours, minutes, seconds = (float(each.replace(",", ".")) for each in found.groups("0"))
        return 60 * hours + minutes + seconds / 60
    return number(re.sub(r"(minutes?|mins?|mn|m|')$", "", text.lower()), "length")


class Lengths:
    """Those of one column."""

    def __init__(self, cells: Sequence[str]) -> None:
        sure, doubtful = [], []
        for cell in cells:
            parts = _two_parts(cell)
            with suppress(ContentError):
                if parts is None:
                    sure.append(_sure(cell))
                elif parts >= SURELY_MINUTES:
                    sure.append(parts)
                else:
                    doubtful.append(parts)
        sure = [each for each in sure if each > 0]
        self._usual = median(sure) if sure else nan
        self._are_hours = bool(doubtful) and median(doubtful) < LIKELY_HOURS

    def minutes(self, text: str) -> float:
        """NaN for a blank."""
        parts = _two_parts(text)
        if parts is None:
            length = _sure(text)
        elif parts >= SURELY_MINUTES:
            length = parts
        elif not isnan(self._usual):  # whichever is fewer times more or less than the usual
            length = 60 * parts if parts * sqrt(60) < self._usual else parts
        elif self._are_hours:
            length = 60 * parts
        else:
            raise ContentError(
                tr(
                    "its length {text} could be hours or minutes. Write 4h30 or 4 min 30 s.",
                    text=brief(text),
                )
            )
        return round(length, 9) if 0 < length < 1e6 else nan
