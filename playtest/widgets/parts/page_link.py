"""What only the browser can do or know. `page.js` has the messages that it sends."""

from typing import Any

import traitlets

from .page_widget import PageWidget, script

MOST_UPLOADED = 10_000_000  # bytes. Jupyter drops the connection at a message of 10 MiB.


class PageLink(PageWidget):
    _esm = script("../../session/second_taps.js", "pointers.js", "access.js", "page.js")
    # For each part of the page, by its class: how often it should have been brought into view.
    scrolls = traitlets.Dict().tag(shown=True)
    pages = traitlets.Int().tag(shown=True)  # that have said they are ready, and been heard
    uploads: Any = traitlets.List().tag(shown=True)  # the ids of the upload buttons
    board = traitlets.Unicode().tag(shown=True)  # what a screen reader calls it
    most_uploaded = traitlets.Int(MOST_UPLOADED).tag(shown=True)
