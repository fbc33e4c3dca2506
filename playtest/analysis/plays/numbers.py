"""Numbers as people write them on a score sheet."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from math import isfinite, isnan, nan, prod
from unicodedata import normalize

from ...core.errors import ContentError, brief
from ...core.language import tr

BLANKS = ("", "-", "–", "—", "?", "n/a", "na", "nan")
LARGEST = 1e12
_NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_PRODUCT = rf"{_NUMBER}(?:[*×x]{_NUMBER}){{0,9}}"
# As typed on a calculator, a sum may end in a sign, and take away a negative number.
_SUM = re.compile(rf"[-+]?{_PRODUCT}(?:[-+]{{1,2}}{_PRODUCT}){{0,200}}[-+]?")
_ORDINAL = re.compile(r"#?(\d{1,3})(?:[.,]0*|st|nd|rd|th|er|re|ère|e|ème)?")


def number(text: str, what: str) -> float:
    """NaN for a blank. A score may be written as its sum, `12+3×2-1`."""
    plain = "".join(normalize("NFKC", text).replace("\u2212", "-").lower().split())
    plain = re.sub(r"(?<=\d)(points?|pts?|vp|pv)$", "", plain)
    if plain in BLANKS:
        return nan
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", plain):
        raise ContentError(
            tr("its {what} {text} could be thousands or a decimal.", what=what, text=brief(text))
        )
    if _SUM.fullmatch(plain):
        total = sum(_term(*each) for each in re.findall(rf"([-+]*)({_PRODUCT})", plain))
        if isfinite(total) and abs(total) < LARGEST:
            return total
    raise ContentError(tr("its {what} {text} is not a number.", what=what, text=brief(text)))


def _term(signs: str, product: str) -> float:
    size = prod(float(each.replace(",", ".")) for each in re.split("[*×x]", product))
    return -size if signs.count("-") % 2 else size


def number_or_nan(text: str) -> float:
    with suppress(ContentError):
        return number(text, "")
    return nan


def are_numbers(cells: Sequence[str]) -> bool:
    """At least half of those that are filled in."""
    filled = [cell for cell in cells if cell.lower() not in BLANKS]
    return 2 * sum(not isnan(number_or_nan(cell)) for cell in filled) >= len(filled) > 0


def ordinal(text: str) -> int | None:
    """`2`, `2nd` or `2e`."""
    found = _ORDINAL.fullmatch(normalize("NFKC", text).strip().lower())
    return int(found[1]) if found else None
