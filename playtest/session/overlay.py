"""What a screen draws over a scene: lit targets, a bar of buttons, tips, a cover."""

from ..core.language import tr
from ..core.scene import (
    INK,
    Circle,
    Rect,
    Scene,
    Shape,
    Spot,
    Target,
    Text,
    seat_colour,
    shorten,
    text_width,
    wrap,
)
from ..core.scene.screens import screen_width
from .selection import Selection

BAR = 36
LIT, CHOSEN = "#ffc400", "#111111"  # no seat has that gold, and orange is for changed rules
HINTED = "#00b8d4"
SIZE = 12.5


def cover(seat: int) -> Scene:
    """Its size is the same for every table, since a size can tell of a hand."""
    scene, said = Scene(screen_width(), 420), tr("Pass the screen to seat {seat}", seat=seat)
    scene.add(Rect(0, 0, scene.width, scene.height, seat_colour(seat)))
    scene.add(Text(scene.width / 2, 140, said, scene.width / 22, "#fff", bold=True))
    return scene


def _ring(spot: Spot, colour: str, line: float, fill: str = "") -> Shape:
    area = spot.area
    if isinstance(area, Circle):
        return Circle(area.x, area.y, area.radius + line / 2, fill, colour, line)
    box = area.x - 1.5, area.y - 1.5, area.width + 3, area.height + 3
    return Rect(*box, fill, colour, line, area.corner + 1)


def lights(selection: Selection) -> list[Shape]:
    """A ring on everything that can be clicked, and a price on what a click would play."""
    if selection.preview:
        return [*lights(selection.before_the_place()), *selection.preview.shows]
    shapes: list[Shape] = []
    prices: list[Shape] = []
    for name, targets in selection.onward().items():
        if (spot := selection.spots.get(name)) is None or spot.quiet:
            continue
        settles = all(target.clicks[-1] == name and not target.button for target in targets)
        strong = bool(selection.clicks)
        wash = "#ffd43b55" if strong and isinstance(spot.area, Rect) else ""
        shapes.append(_ring(spot, LIT, 4 if strong else 3, wash))
        costs = dict.fromkeys(target.cost for target in targets)
        if settles and strong and (cost := " / ".join(filter(None, costs))):
            x, y = spot.centre
            y += (spot.area.radius if isinstance(spot.area, Circle) else spot.area.height / 2) + 6
            width = text_width(cost, 11) + 10
            prices += [
                Rect(x - width / 2, y - 7, width, 14, INK, corner=7),
                Text(x, y, cost, 11, "#fff", bold=True),
            ]
    chosen = [selection.spots[name] for name in selection.clicks if name in selection.spots]
    return [*shapes, *(_ring(spot, CHOSEN, 2.5) for spot in chosen), *prices]


def hint(selection: Selection, page: int, target: Target) -> list[Shape]:
    """A ring on each thing to click for this move. Nothing is clicked for the person."""
    spots = [selection.spots[name] for name in target.clicks if name in selection.spots]
    spots += [Spot("", area) for area, _, each in lay_buttons(selection, page) if each == target]
    return [*target.shows, *(_ring(spot, HINTED, 5) for spot in spots)]


def lay_buttons(selection: Selection, page: int) -> list[tuple[Rect, str, Target | None]]:
    """One page of buttons, right-aligned in the bar. The one without a target turns the page."""
    scene = selection.scene
    pages: list[list[tuple[float, str, Target | None]]] = [[]]
    for target in selection.buttons():
        label = shorten(target.label, SIZE, 330)
        width = max(56, text_width(label, SIZE) * 1.06 + 16)
        if pages[-1] and sum(w + 6 for w, _, _ in pages[-1]) + width > scene.width - 150:
            pages.append([])
        pages[-1].append((width, label, target))
    shown = pages[page % len(pages)] + [(60, tr("More…"), None)] * (len(pages) > 1)
    x, laid = scene.width - sum(width + 6 for width, _, _ in shown), []
    for width, label, each in shown:
        laid.append((Rect(x, scene.height + 5, width, BAR - 10, "#fffaf0", corner=6), label, each))
        x += width + 6
    return laid


def bar(selection: Selection, page: int, prompt: str) -> list[Shape]:
    scene, buttons = selection.scene, lay_buttons(selection, page)
    room, middle = (buttons[0][0].x if buttons else scene.width) - 18, scene.height + BAR / 2
    shapes: list[Shape] = [
        Rect(0, scene.height, scene.width, BAR, "#3b332b"),
        Text(10, middle, shorten(prompt, 13, room), 13, "#fff", "left"),
    ]
    for area, label, _ in buttons:
        shapes += [area, Text(area.x + area.width / 2, middle, label, SIZE, INK, bold=True)]
    return shapes


def tip(selection: Selection, spot: Spot, by_touch: bool = False) -> list[Shape]:
    """What the pointer is on, and what a click there would do."""
    if selection.preview and selection.clicks[-1] == spot.name:
        return []
    last = len(selection.clicks) + 1
    targets = [t for t in selection.onward().get(spot.name, ()) if len(t.clicks) == last]
    shapes = [*spot.shows, *(shape for target in targets for shape in target.shows)]
    text = "\n".join([spot.tip, *(f"› {target.label}" for target in targets[:4])]).strip()
    if spot.quiet:
        shapes.append(_ring(spot, LIT, 2))
    if not text:
        return shapes
    lines, scene = wrap(text, 12, 250), selection.scene
    width, height = max(text_width(line, 12.6) for line in lines) + 16, 15 * len(lines) + 10
    # At the edge further from the pointer, it hides neither the piece nor its neighbours.
    x, y = spot.centre
    left = min(max(4, x - width / 2), scene.width - width - 4)
    top = scene.height - height - 4 if y < scene.height / 2 else 4
    if by_touch:  # a phone may have that edge out of sight
        clear = 8 + (spot.area.radius if isinstance(spot.area, Circle) else spot.area.height / 2)
        top = y - clear - height if y - clear > height else min(y + clear, scene.height - height)
    shapes.append(Rect(left, top, width, height, "#2b2622ee", "#fff", 1, 6))
    return shapes + [
        Text(left + 8, top + 12.5 + 15 * row, line, 12, "#fff", "left", bold=row == 0)
        for row, line in enumerate(lines)
    ]
