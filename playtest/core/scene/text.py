"""Fitting text into a width."""

from collections.abc import Sequence

_NARROW, _WIDE = frozenset(" .,:;'|!()[]fijlrtI·"), frozenset("mwMW→—@%")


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
