"""What loading supplied, merged or passed over. Nothing is dropped in silence."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from ..core.errors import brief
from ..core.language import tr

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
    return ", ".join(shown[:6]) + (
        tr(" and {n:,} more", n=len(shown) - 6) if len(shown) > 6 else ""
    )


def rows_named(numbers: Sequence[int]) -> str:
    return (
        tr("row {numbers}", numbers=numbers[0])
        if len(numbers) == 1
        else tr("rows {numbers}", numbers=some(numbers))
    )
