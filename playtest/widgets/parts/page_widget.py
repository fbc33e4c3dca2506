"""Widgets that have a script of our own."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from .bare import Bare

_START = """
export default {
  async render({ model, el }) {
    return render({ model: await model.widget_manager.get_model(model.get("twin_id")), el });
  },
};
"""


def script(*paths: str) -> str:
    """One of these files defines `render`, as anywidget asks."""
    texts = [(Path(__file__).parent / path).read_text(encoding="utf-8") for path in paths]
    return "".join([*texts, _START])


class Twin(w.Widget):
    """A model with no view."""

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode("2.0.0").tag(sync=True)


@cache
def _twin_with(names: tuple[str, ...]) -> Any:
    return type("Twin", (Twin,), {name: traitlets.Any().tag(sync=True) for name in names})


class PageWidget(Bare, anywidget.AnyWidget):
    """A page that takes over two seconds to start an anywidget never hears from it again. So the
    script is given a plain twin, which has the traits tagged `shown` and carries the messages."""

    twin_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        shown = type(self).class_traits(shown=True)
        values = {name: traits.get(name, trait.default()) for name, trait in shown.items()}
        self.twin = _twin_with(tuple(shown))(**values)
        super().__init__(twin_id=self.twin.model_id, **traits)
        self.observe(lambda change: setattr(self.twin, change.name, change.new), list(shown))
        self.twin.on_msg(lambda _, content, buffers: self._handle_custom_msg(content, buffers))

    def send(self, content: Any, buffers: Any = None) -> None:
        self.twin.send(content, buffers)

    def send_state(self, key: Any = None) -> None:
        if key is None:
            self.twin.send_state()
        else:
            super().send_state(key)
