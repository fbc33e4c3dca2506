"""What loading supplied, merged or passed over. Nothing is dropped in silence."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from ..core.errors import brief

_gathering: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class OfHidden(str):
    """A notice of something that a sheet hides, and that is read all the same."""


def note(text: str) -> None:
    notices = _gathering.get()
    if notices is not None and text not in notices:
        notices.append(text)


@contextmanager
def gather() -> Iterator[list[str]]:
    notices: list[str] = []
    token = _gathering.set(notices)
    try:
        yield notices
    finally:
        _gathering.reset(token)


def some(items: Iterable[object]) -> str:
    """A list for a message: the first few, and how many more."""
    shown = [brief(item) for item in items]
    return ", ".join(shown[:6]) + (f" and {len(shown) - 6:,} more" if len(shown) > 6 else "")


def rows_named(numbers: Sequence[int]) -> str:
    return f"row {numbers[0]}" if len(numbers) == 1 else f"rows {some(numbers)}"
