"""A button that puts text on the clipboard, which only the browser can do."""

import traitlets

from .page_widget import PageWidget, script


class CopyButton(PageWidget):
    _esm = script("copy_button.js")
    description = traitlets.Unicode().tag(shown=True)
    help = traitlets.Unicode().tag(shown=True)
    text = traitlets.Unicode().tag(shown=True)
