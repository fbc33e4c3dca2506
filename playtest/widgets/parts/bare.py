"""The widgets that panels are made of. The style sheet gives them their looks.

Each of ipywidgets' own brings two more, for its layout and its style, and a page that is reloaded
has only seconds in which to restore them all.
"""

import ipywidgets as w


class Bare:
    layout = style = None


class Box(Bare, w.Box):
    pass


class Button(Bare, w.Button):
    pass


class Checkbox(Bare, w.Checkbox):
    pass


class Combobox(Bare, w.Combobox):
    pass


class Dropdown(Bare, w.Dropdown):
    pass


class FileUpload(Bare, w.FileUpload):
    pass


class FloatProgress(Bare, w.FloatProgress):
    pass


class FloatSlider(Bare, w.FloatSlider):
    pass


class FloatText(Bare, w.FloatText):
    pass


class HBox(Bare, w.HBox):
    pass


class HTML(Bare, w.HTML):
    pass


class IntSlider(Bare, w.IntSlider):
    pass


class IntText(Bare, w.IntText):
    pass


class Label(Bare, w.Label):
    pass


class Tab(Bare, w.Tab):
    pass


class Text(Bare, w.Text):
    pass


class VBox(Bare, w.VBox):
    pass
