"""A Workbench's controls, found by what a person reads on them."""

from playtest.session import overlay
from playtest.widgets.parts.common import code_names, walk


def every_tab_opened(bench):
    for tabs in [each for each in walk(bench) if type(each).__name__ == "Tab"]:
        for at in reversed(range(len(tabs.children))):
            tabs.selected_index = at
    return bench


def control(bench, label):
    names = (
        (each, (getattr(each, "description", None), *code_names(each))) for each in walk(bench)
    )
    return next(each for each, known in names if label in known)


def press(bench, *labels):
    for label in labels:
        assert not control(bench, label).disabled, label
        control(bench, label).click()
        bench._model.wait_for_bots()


def words(bench):
    return " ".join(each.value for each in walk(bench) if type(each).__name__ == "HTML")


def point_of(selection, name):
    """The middle of a spot on the board, or of the button whose label begins so."""
    if name in selection.spots:
        return selection.spots[name].centre
    area = next(
        area for area, label, _ in overlay.lay_buttons(selection, 0) if label.startswith(name)
    )
    return area.x + area.width / 2, area.y + area.height / 2


def click(bench, *names):
    for name in names:
        bench._table.click(*point_of(bench._table.selection, name))
