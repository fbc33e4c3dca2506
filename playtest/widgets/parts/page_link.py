"""What only the browser can do: say that the page is up, and bring the table into view."""

import anywidget
import traitlets


class PageLink(anywidget.AnyWidget):
    _esm = """
    function render({ model, el }) {
      model.on("change:scrolls", () => el.closest(".pt-bench")?.scrollIntoView({ block: "start" }));
      model.send({ ready: true });
    }
    export default { render };
    """
    scrolls = traitlets.Int().tag(sync=True)
