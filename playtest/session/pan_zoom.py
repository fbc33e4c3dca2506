"""Panning and zooming a board that is larger than its frame."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.scene import Point, Scene, Shape
from ..draw.camera import Camera, Viewport

ZOOM = 1.5


class PanZoom:
    """It begins at full size, and follows the scene's focus whenever that leaves the frame."""

    def __init__(self) -> None:
        self.viewport: Viewport | None = None
        self._scene = Scene(0, 0)
        self._camera = Camera(0, 0, 1)

    def show(self, scene: Scene) -> Scene:
        self._scene = scene
        flat = self._look(self._camera)
        if (
            self.viewport
            and scene.focus
            and not self.viewport.frames(*self.viewport.to_screen(*scene.focus), -40)
        ):
            flat = self._look(Camera(*scene.focus, self._camera.scale))
        return flat

    def _look(self, camera: Camera) -> Scene:
        if self._scene.inset is None:
            self.viewport = None
            return self._scene
        self.viewport = Viewport(self._scene, camera)
        self._camera = self.viewport.camera
        return self.viewport.flat()

    def zoom(self, factor: float) -> Scene:
        return self._look(self._camera._replace(scale=self._camera.scale * factor))

    def pan(self, start: Point, end: Point) -> Scene:
        x, y, scale = self._camera
        return self._look(
            Camera(x - (end[0] - start[0]) / scale, y - (end[1] - start[1]) / scale, scale)
        )

    def close_in(self, x: float, y: float) -> Scene:
        return self._look(Camera(*self.to_board(x, y), 1))

    @property
    def is_far(self) -> bool:
        return self.viewport is not None and self._camera.scale < 0.5

    def to_board(self, x: float, y: float) -> Point:
        return self.viewport.to_board(x, y) if self.viewport else (x, y)

    def seen(self, shapes: Sequence[Shape]) -> Sequence[Shape]:
        return self.viewport.seen(shapes) if self.viewport else shapes
