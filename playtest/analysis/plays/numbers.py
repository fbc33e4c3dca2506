"""Numbers as people write them on a score sheet."""

from __future__ import annotations

import re
from math import isfinite, nan
from unicodedata import normalize

from ...core.errors import ContentError, brief

BLANKS = ("", "-", "–", "—", "?", "n/a", "na", "nan")
LARGEST = 1e12
_NUMBER = r"\d+(?:[.,]\d+)?"
_SUM = re.compile(rf"[-+]?{_NUMBER}(?:[-+]{_NUMBER}){{0,200}}")
_HOURS = re.compile(r"(\d{1,2})(?:h(\d{1,2})?(?:m|min|mn)?|:(\d\d)(?::\d\d)?)")


def number(text: str, what: str) -> float:
    """NaN for a blank. A score may be written as its sum, `12+3-1`."""
    plain = "".join(normalize("NFKC", text).replace("\u2212", "-").lower().split())
    plain = re.sub(r"(?<=\d)(points?|pts?|vp|pv)$", "", plain)
    if plain in BLANKS:
        return nan
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", plain):
        raise ContentError(f"its {what} {brief(text)} could be thousands or a decimal.")
    if _SUM.fullmatch(plain):
        total = sum(float(part.replace(",", ".")) for part in re.findall(rf"[-+]?{_NUMBER}", plain))
        if isfinite(total) and abs(total) < LARGEST:
            return total
    raise ContentError(f"its {what} {brief(text)} is not a number.")


def minutes(text: str) -> float:
    """`45`, `45 min`, `1h30`, or hours and minutes as `1:30`."""
    if found := _HOURS.fullmatch("".join(text.lower().split())):
        return 60 * int(found[1]) + int(found[2] or found[3] or 0) or nan
    length = number(re.sub(r"(minutes?|mins?|mn|m|')$", "", text.lower()), "length")
    return length if length > 0 else nan
