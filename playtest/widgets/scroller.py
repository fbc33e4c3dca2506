"""Brings the table into view when a game is opened from a chart, which only the browser can do."""

import anywidget
import traitlets


class Scroller(anywidget.AnyWidget):
    _esm = """
    function render({ model, el }) {
      model.on("change:count", () => el.closest(".pt-bench")?.scrollIntoView({ block: "start" }));
    }
    export default { render };
    """
    count = traitlets.Int().tag(sync=True)
