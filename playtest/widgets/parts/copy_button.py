"""A button that puts text on the clipboard, which only the browser can do."""

import anywidget
import traitlets


class CopyButton(anywidget.AnyWidget):
    _esm = """
    function render({ model, el }) {
      const button = document.createElement("button");
      button.className = "jupyter-button widget-button";
      button.textContent = model.get("description");
      button.title = model.get("tooltip");
      button.onclick = async () => {
        let copied = true;
        try { await navigator.clipboard.writeText(model.get("text")); } catch { copied = false; }
        model.send({ copied });
      };
      el.appendChild(button);
    }
    export default { render };
    """
    description = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)
