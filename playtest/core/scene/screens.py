"""The width of the screen that a scene is being drawn for."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NARROWEST = 300  # pixels
_width: ContextVar[float | None] = ContextVar("width of the screen", default=None)


def screen_width(usual: float = 760) -> float:
    """How wide to make a scene: as usual, or as wide as a screen that is narrower than that."""
    width = _width.get()
    return usual if width is None else min(usual, max(NARROWEST, width))


@contextmanager
def for_a_screen(width: float | None) -> Iterator[None]:
    before = _width.set(width)
    try:
        yield
    finally:
        _width.reset(before)
