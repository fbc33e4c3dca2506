"""Shapes on ipycanvas, in layers that are painted again only when they change."""

import threading
from collections.abc import Callable, Sequence
from math import pi
from typing import Any

from ipycanvas import Canvas, hold_canvas

from ..core.scene import Circle, Line, Polygon, Rect, Scene, Shape, Text
from ..core.scene.text import with_arrows_kept
from .svg import BASELINE, FONT

SCALE = 2  # canvas pixels to a scene pixel, which keeps it sharp on HiDPI screens

_painting = threading.Lock()  # ipycanvas has one batch of commands for all its canvases


class Surface:
    """Each layer is a canvas that begins as a copy of the one below, and only the top one is shown.
    A `MultiCanvas` would copy every layer again for each one that changed.

    Only one thread at a time may use one surface.
    """

    def __init__(self, layers: int) -> None:
        self.widget = Canvas(width=SCALE, height=SCALE)
        unseen = {"width": SCALE, "height": SCALE, "layout": self.widget.layout}
        self._canvases = [*(Canvas(**unseen) for _ in range(layers - 1)), self.widget]
        self._painted: list[Sequence[Shape] | None] = [None] * layers

    def on(self, event: str, callback: Callable[[float, float], None]) -> None:
        """Listen for `mouse_down`, `mouse_move` or `mouse_out`, in the scene's own lengths."""
        getattr(self.widget, f"on_{event}")(lambda x, y: callback(x / SCALE, y / SCALE))

    def forget(self) -> None:
        """A drawing is a message, not state: a new page has seen none of it."""
        self._painted = [None] * len(self._painted)

    def paint(self, width: float, height: float, layers: Sequence[Sequence[Shape]]) -> None:
        size = round(width * SCALE), round(height * SCALE)
        if size != (self.widget.width, self.widget.height):
            for canvas in self._canvases:
                canvas.width, canvas.height = size
            self.forget()
        changed = [at for at, shapes in enumerate(layers) if shapes != self._painted[at]]
        if not changed:
            return
        with _painting, hold_canvas():
            _reselect(self.widget)
            for at in range(changed[0], len(layers)):
                _Pen(self._canvases[at]).repaint(self._canvases[at - 1] if at else None, layers[at])
        self._painted = list(layers)

    def painted(self) -> Scene:
        """What the browser has been sent, and nothing else."""
        scene = Scene(self.widget.width / SCALE, self.widget.height / SCALE)
        scene.add(*(shape for layer in self._painted for shape in layer or ()))
        return scene

    def close(self) -> None:
        for canvas in self._canvases:
            canvas.layout.close()
            canvas.close()


def _reselect(canvas: Any) -> None:
    """Make ipycanvas name its canvas again.

    It remembers which canvas the browser last selected. A reloaded page has not heard that, and
    would fail on every command. This is our only use of its private fields.
    """
    canvas._canvas_manager._current_canvas = None  # noqa: SLF001


class _Pen:
    """Sends each style only when it changes. Setting one in ipycanvas is slow."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._styles: dict[str, object] = {}

    def _set(self, **styles: object) -> None:
        for name, value in styles.items():
            if self._styles.get(name) != value:
                self._styles[name] = value
                setattr(self._canvas, name, value)

    def repaint(self, below: Any, shapes: Sequence[Shape]) -> None:
        canvas = self._canvas
        canvas.reset_transform()
        if below is None:
            canvas.clear()
        else:  # which is opaque
            canvas.draw_image(below)
        canvas.scale(SCALE)
        self._set(line_join="round")
        for shape in shapes:
            if isinstance(shape, Text):
                self._write(shape)
                continue
            self._trace(shape)
            if not isinstance(shape, Line) and shape.fill:
                self._set(fill_style=shape.fill)
                canvas.fill()
            if shape.stroke:
                self._set(stroke_style=shape.stroke, line_width=shape.line)
                dashed = isinstance(shape, Line) and shape.dashed
                if dashed:
                    canvas.set_line_dash([5, 4])
                canvas.stroke()
                if dashed:
                    canvas.set_line_dash([])

    def _trace(self, shape: Circle | Rect | Polygon | Line) -> None:
        canvas = self._canvas
        canvas.begin_path()
        if isinstance(shape, Circle):
            canvas.arc(shape.x, shape.y, shape.radius, 0, 2 * pi)
        elif isinstance(shape, Rect) and not shape.corner:
            canvas.rect(shape.x, shape.y, shape.width, shape.height)
        elif isinstance(shape, Rect):
            r = min(shape.corner, shape.width / 2, shape.height / 2)
            left, top = shape.x + r, shape.y + r
            right, bottom = shape.x + shape.width - r, shape.y + shape.height - r
            for turn, centre in enumerate(
                ((right, bottom), (left, bottom), (left, top), (right, top))
            ):
                canvas.arc(*centre, r, turn * pi / 2, (turn + 1) * pi / 2)
        else:
            for point in shape.points:
                canvas.line_to(*point)
        if not isinstance(shape, Line):
            canvas.close_path()

    def _write(self, text: Text) -> None:
        y, words = text.y + BASELINE * text.size, with_arrows_kept(text.text)
        self._set(font=f"{'bold ' * text.bold}{text.size:.1f}px {FONT}", text_align=text.align)
        if text.halo:
            self._set(stroke_style=text.halo, line_width=3)
            self._canvas.stroke_text(words, text.x, y)
        self._set(fill_style=text.fill)
        self._canvas.fill_text(words, text.x, y)
