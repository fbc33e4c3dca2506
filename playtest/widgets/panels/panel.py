"""What all panels share: controls that send the model commands."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ipywidgets as w

from ..model.model import Model
from ..scheduler import LOCK


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(f"pt-{name}")
    return widget


def row(*children: Any, look: str = "row") -> Any:
    return styled(w.HBox(children), look)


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
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if isinstance(part, w.Widget):
            w.Widget.close(part)


class Panel:
    """Shows the model in `widget`. `refresh` is called after every command, so it must be cheap."""

    widget: Any

    def __init__(self, model: Model) -> None:
        self.model = model

    def refresh(self) -> None:
        raise NotImplementedError

    def button(self, label: str, tooltip: str, action: Callable[[], object]) -> Any:
        def clicked(_: object) -> None:
            with self.model.command():
                action()

        button = w.Button(description=label, tooltip=tooltip)
        button.on_click(clicked)
        return button

    def watch(self, control: Any, action: Callable[[Any], object]) -> Any:
        """Call `action` with the value when a person changes the control."""

        def changed(change: Any) -> None:
            with LOCK:
                if not self.model.showing:
                    with self.model.command():
                        action(change["new"])

        control.observe(changed, "value")
        return control
