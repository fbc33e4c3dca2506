"""Styling, laying out and closing widgets."""

from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as w

from .bare import HBox

_CODE_NAMES: WeakKeyDictionary[Any, tuple[str, ...]] = WeakKeyDictionary()


def known_as(widget: Any, *names: str) -> Any:
    """Give it names for `choose` and `press`, beside the label that a person reads."""
    _CODE_NAMES[widget] = names
    return widget


def code_names(widget: Any) -> tuple[str, ...]:
    return _CODE_NAMES.get(widget, ())


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(f"pt-{name}")
    return widget


def row(*children: Any, look: str = "row") -> Any:
    return styled(HBox(children), look)


def mark(widget: Any, name: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(f"pt-{name}")


def offer(select: Any, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Give a drop-down its options and its value, in one message and only if they changed."""
    with select.hold_sync():
        if tuple(select.options) != tuple(options):
            select.options = options
        select.value = value


def walk(widget: Any) -> Iterator[Any]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from walk(child)


def close_all(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "twin", None), widget):
        if isinstance(part, w.Widget):
            w.Widget.close(part)
