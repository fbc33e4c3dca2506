"""A scene as SVG, which a saved notebook shows without a kernel."""

import re
from base64 import b64encode
from html import escape

from ..core.scene import PAPER, Circle, Line, Point, Polygon, Rect, Scene, Shape, Text
from ..core.scene.text import with_arrows_kept

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
BASELINE = 0.35  # from a line's middle down to its baseline, in font sizes

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene, title: str, ground: str = PAPER) -> str:
    width, height = _n(scene.width), _n(scene.height)
    shapes = "".join(elements(scene))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" stroke-linejoin="round" role="img">'
        f'<title>{_text(title)}</title><rect width="{width}" height="{height}" fill="{ground}"/>'
        f"{shapes}</svg>"
    )


def elements(scene: Scene) -> list[str]:
    return [_shape(shape) for shape in (*scene.backdrop, *scene.shapes)]


def svg_as_html(svg: str, alt: str) -> str:
    """SVG as an image in HTML. Jupyter shows that even in a notebook that it does not trust."""
    data = b64encode(svg.encode()).decode()
    return (
        f'<img alt="{escape(alt)}" style="max-width:100%" src="data:image/svg+xml;base64,{data}">'
    )


def _n(number: float) -> str:
    return f"{round(number, 1):g}"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_n(x)},{_n(y)}" for x, y in points)


def _paint(fill: str, stroke: str, line: float) -> str:
    outline = f' stroke="{_text(stroke)}" stroke-width="{_n(line)}"' if stroke else ""
    return f'fill="{_text(fill or "none")}"{outline}'


def _shape(shape: Shape) -> str:
    match shape:
        case Circle(x, y, radius, fill, stroke, line):
            place = f'cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}"'
            return f"<circle {place} {_paint(fill, stroke, line)}/>"
        case Rect(x, y, width, height, fill, stroke, line, corner):
            place = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
            rounded = f' rx="{_n(corner)}"' if corner else ""
            return f"<rect {place}{rounded} {_paint(fill, stroke, line)}/>"
        case Polygon(points, fill, stroke, line):
            return f'<polygon points="{_points(points)}" {_paint(fill, stroke, line)}/>'
        case Line(points, stroke, line, dashed):
            dashes = ' stroke-dasharray="5 4"' if dashed else ""
            return f'<polyline points="{_points(points)}" {_paint("", stroke, line)}{dashes}/>'
        case Text(x, y, text, size, fill, align, bold, halo):
            return (
                f'<text x="{_n(x)}" y="{_n(y + BASELINE * size)}" font-size="{_n(size)}" '
                f'text-anchor="{_ANCHORS[align]}" {_paint(fill, halo, 3)}'
                + (' paint-order="stroke"' if halo else "")
                + (' font-weight="bold"' if bold else "")
                + f">{_text(with_arrows_kept(text))}</text>"
            )
