"""A board too large for its frame, seen through it: the whole, or a part at full size."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..core.scene import PAPER, RULE, Circle, Line, Point, Polygon, Rect, Scene, Shape, Text

SMALLEST_TEXT = 3.5  # below this, text is only clutter
MARGIN = 150  # the most that a shape reaches beyond its anchor


class Camera(NamedTuple):
    """The point of the board that is in the middle of the frame, and the scale."""

    x: float
    y: float
    scale: float


class Viewport:
    def __init__(self, scene: Scene, camera: Camera | None = None) -> None:
        assert scene.inset is not None
        self.scene, (self.frame, self.board) = scene, scene.inset
        frame, board = self.frame, self.board
        self.least = min(frame.width / board.width, frame.height / board.height)
        x, y, scale = camera or (0, 0, 0)
        scale = max(self.least, min(1.5, scale))

        def held(value: float, start: float, seen: float, whole: float) -> float:
            half = min(seen / scale, whole) / 2
            return max(start + half, min(start + whole - half, value))

        x, y = (
            held(x, frame.x, frame.width, board.width),
            held(y, frame.y, frame.height, board.height),
        )
        self.camera = Camera(x, y, scale)

    def to_screen(self, x: float, y: float) -> Point:
        camera, frame = self.camera, self.frame
        return (
            frame.x + frame.width / 2 + (x - camera.x) * camera.scale,
            frame.y + frame.height / 2 + (y - camera.y) * camera.scale,
        )

    def to_board(self, x: float, y: float) -> Point:
        left, top = self.to_screen(0, 0)
        return (x - left) / self.camera.scale, (y - top) / self.camera.scale

    def frames(self, x: float, y: float, margin: float = 0) -> bool:
        """Whether a point of the screen is within the frame."""
        frame = self.frame
        across, down = x - frame.x + margin, y - frame.y + margin
        return 0 <= across <= frame.width + 2 * margin and 0 <= down <= frame.height + 2 * margin

    def _moved(self, shape: Shape) -> Shape:
        scale = self.camera.scale
        if isinstance(shape, Line | Polygon):
            points = tuple(self.to_screen(*point) for point in shape.points)
            return shape._replace(points=points, line=shape.line * scale)
        x, y = self.to_screen(shape.x, shape.y)
        if isinstance(shape, Text):
            return shape._replace(x=x, y=y, size=shape.size * scale)
        if isinstance(shape, Circle):
            return Circle(x, y, shape.radius * scale, shape.fill, shape.stroke, shape.line * scale)
        size = shape.width * scale, shape.height * scale
        return Rect(x, y, *size, shape.fill, shape.stroke, shape.line * scale, shape.corner * scale)

    def _in_sight(self, shape: Shape) -> bool:
        if isinstance(shape, Text | Circle):
            legible = not isinstance(shape, Text) or shape.size >= SMALLEST_TEXT
            return legible and self.frames(shape.x, shape.y, MARGIN * max(1, self.camera.scale))
        if isinstance(shape, Rect):
            xs, ys = (shape.x, shape.x + shape.width), (shape.y, shape.y + shape.height)
        else:
            xs, ys = zip(*shape.points, strict=True)
        frame = self.frame
        beside = max(xs) < frame.x or min(xs) > frame.x + frame.width
        return not (beside or max(ys) < frame.y or min(ys) > frame.y + frame.height)

    def seen(self, shapes: Iterable[Shape]) -> list[Shape]:
        return [shape for shape in map(self._moved, shapes) if self._in_sight(shape)]

    def cover(self, colour: str) -> list[Shape]:
        """All but the frame, painted over."""
        frame, width, height = self.frame, self.scene.width + 2, self.scene.height + 2
        right, bottom = frame.x + frame.width, frame.y + frame.height
        return [
            Rect(0, 0, width, frame.y, colour),
            Rect(0, bottom, width, height - bottom, colour),
            Rect(0, 0, frame.x, height, colour),
            Rect(right, 0, width - right, height, colour),
            frame._replace(fill="", stroke=RULE),
        ]

    def flat(self) -> Scene:
        """One scene, with the board moved into its frame and what spills over covered."""
        scene, board, cover = self.scene, self.board, self.cover(PAPER)
        spots = [spot._replace(area=self._moved(spot.area)) for spot in board.spots]  # type: ignore[arg-type]
        spots = [spot for spot in spots if self.frames(*spot.centre)] + scene.spots
        return Scene(
            scene.width,
            scene.height,
            scene.caption,
            self.seen(board.backdrop),
            [*self.seen(board.shapes), *cover, *scene.backdrop, *scene.shapes],
            [spot._replace(shows=tuple(map(self._moved, spot.shows))) for spot in spots],
            [
                target._replace(shows=tuple(map(self._moved, target.shows)))
                for target in scene.targets
            ],
        )


def whole(scene: Scene) -> Scene:
    return Viewport(scene).flat() if scene.inset else scene
