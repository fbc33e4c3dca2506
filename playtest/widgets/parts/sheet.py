"""A table to sort, search and type in. The browser does the first two by itself."""

import traitlets

from .page_widget import PageWidget, script


class SheetView(PageWidget):
    """`content` has the columns and rows, and `worth` what an appraisal says of each row. When a
    person changes a cell, it sends the message `{row, column, value}`."""

    _esm = script("sheet.js")
    content = traitlets.Dict().tag(shown=True)
    worth = traitlets.Dict().tag(shown=True)
    before = traitlets.Dict().tag(shown=True)  # the worth by the appraisal before
    fair = traitlets.Dict().tag(shown=True)  # each row's price, by a price list
    words = traitlets.Dict().tag(shown=True)
