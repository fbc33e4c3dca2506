"""A Workbench's controls, found by what a person reads on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as w
from traitlets import TraitError

from ..core.errors import ParameterError, brief, suggest
from ..core.scene import Point
from ..session import overlay
from ..session.selection import Selection
from .panels.table import TablePanel
from .parts.common import code_names


def in_view(widget: Any) -> Iterator[Any]:
    if not {"pt-hidden", "pt-thumbs"} & {*getattr(widget, "_dom_classes", ())}:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from in_view(child)


def _find(bench: Any, label: object, what: str, kind: Any) -> Any:
    """The first of that label; or a button by its tooltip, where many have one label."""
    known: dict[str, Any] = {}
    for each in in_view(bench):
        if isinstance(each, kind) and getattr(each, "description", None):
            for name in (*code_names(each), each.description):
                known.setdefault(name, each)
            known.setdefault(each.description.strip("‹› "), each)
            known.setdefault(each.tooltip or each.description, each)
    if label not in known:
        raise ParameterError(f"No {what} {brief(label)} is showing.{suggest(label, known)}")
    if getattr(known[str(label)], "disabled", False):
        raise ParameterError(f"The {what} {brief(label)} is disabled.")
    return known[str(label)]


def button(bench: Any, label: str) -> Any:
    return _find(bench, label, "button", w.Button)


def _labels(control: Any) -> list[str]:
    options = control.options if isinstance(control, w.Dropdown) else ()
    return [str(each[0] if isinstance(each, tuple) else each) for each in options]


def _values(control: Any) -> list[str]:
    options = control.options if isinstance(control, w.Dropdown) else ()
    return [each[1] for each in options if isinstance(each, tuple) and isinstance(each[1], str)]


def choose(bench: Any, label: str, value: Any, as_shown: Callable[[str], str]) -> None:
    """Code may write an option with the names of settings."""
    control = _find(bench, label, "control", w.ValueWidget)
    if isinstance(value, str) and value not in _values(control):
        value = as_shown(value) if as_shown(value) in _labels(control) else value
    if hasattr(control, "min") and isinstance(value, int | float):
        if not control.min <= value <= control.max:  # the slider would stop short in silence
            raise ParameterError(f"{label} goes from {control.min} to {control.max}, not {value}.")
    elif value in _labels(control) and value not in _values(control):
        control.label = value
        return
    elif isinstance(value, str) and value not in _values(control):
        # A move may be followed by its cost, in brackets.
        value = next((each for each in _values(control) if value.startswith(f"{each} (")), value)
    try:
        control.value = value
    except TraitError:
        hint = suggest(value, [*_values(control), *_labels(control)])
        raise ParameterError(f"{label} cannot take {brief(value)}.{hint}") from None


def targets(selection: Selection) -> list[str]:
    return [*selection.onward(), *(target.label for target in selection.buttons())]


def point_of(table: TablePanel, name: str) -> Point:
    """Where to click for a spot, or for the button of a move, or one whose label begins so."""
    selection = table.selection
    labels = [target.label for target in selection.buttons() if str(target.move) == name]
    name = labels[0] if labels and name not in selection.onward() else name
    if name in selection.onward() and name in selection.spots:
        (x, y), offsets = selection.spots[name].centre, (0, 4, -4, 8, -8, 12, -12)
        for point in ((x + right, y + down) for right in offsets for down in offsets):
            if (top := selection.spot_at(*point)) and top.name == name:
                return point
        raise ParameterError(f"{brief(name)} is covered by other pieces, or out of the frame.")
    for _ in selection.buttons():  # once for each page of the bar, at the most
        laid = overlay.lay_buttons(selection, table.page)
        middles = [(area.x + area.width / 2, area.y + area.height / 2) for area, _, _ in laid]
        labels = [target.label if target else "" for _, _, target in laid]
        exact = any(target.label == name for target in selection.buttons())
        for middle, label in zip(middles, labels, strict=True):
            if label == name or (name and not exact and label.startswith(name)):
                return middle
        if labels[-1] == "":
            table.click(*middles[-1])
    raise ParameterError(f"{brief(name)} cannot be clicked now.{suggest(name, targets(selection))}")
