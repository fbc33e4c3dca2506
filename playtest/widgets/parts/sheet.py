"""A table to sort, search and type in. The browser does the first two by itself."""

from importlib.resources import files

import anywidget
import traitlets


class SheetView(anywidget.AnyWidget):
    """`content` has the columns and rows, and `worth` what an appraisal says of each row. When a
    person changes a cell, it sends the message `{row, column, value}`."""

    _esm = files(__package__).joinpath("sheet.js").read_text(encoding="utf-8")
    content = traitlets.Dict().tag(sync=True)
    worth = traitlets.Dict().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)
