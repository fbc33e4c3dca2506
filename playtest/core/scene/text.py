"""Fitting text into a width, and keeping its direction."""

import re
import unicodedata
from collections.abc import Sequence

_NARROW, _WIDE = frozenset(" .,:;'|!()[]fijlrtI·"), frozenset("mwMW→—@%")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]")
_ARROW = re.compile(r"\s*(?:[→⇒➔➜⟶]|->)\s*")
_LEFT_TO_RIGHT = "\u200e"  # a mark with no width


def with_arrows_kept(text: str) -> str:
    """Two names in Hebrew or Arabic would change places, and the arrow would point at the first."""
    if text.isascii() or not (_RIGHT_TO_LEFT.search(text) and _ARROW.search(text)):
        return text
    return _LEFT_TO_RIGHT + _ARROW.sub(rf"{_LEFT_TO_RIGHT}\g<0>{_LEFT_TO_RIGHT}", text)


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    ways = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(ways, "L") != "L"


def text_width(text: str, size: float) -> float:
    """An estimate for the sans-serif face that both renderers use."""
    return size * sum(
        0.31
        if c in _NARROW
        else 0.92
        if c in _WIDE or c > "\u2e7f"
        else 0.7
        if c.isupper()
        else 0.57
        for c in text
    )


def shorten(text: str, size: float, width: float) -> str:
    """The text, cut with an ellipsis if it would be wider than `width`."""
    if text_width(text, size) <= width:
        return text
    text = text[: int(width / size / 0.3) + 1]
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def wrap(text: str, size: float, width: float) -> Sequence[str]:
    """The text as lines no wider than `width`."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".strip()
        lines.append(line)
    return [shorten(line, size, width) for line in lines]
