"""Pictures to keep: in a notebook, or in a file as SVG or PNG."""

import os
from pathlib import Path

from ..core.errors import ParameterError, brief
from ..core.saving import write_new
from ..core.scene import Scene
from .svg import svg_as_html, to_svg

PNG_SCALE = 2


def save_picture(svg: str, path: str | os.PathLike[str], overwrite: bool, also: str = "") -> None:
    kind = Path(path).suffix.lower()
    if kind not in (".svg", ".png"):
        raise ParameterError(f"The file must end in {also}.svg or .png: {brief(os.fspath(path))}.")
    if kind == ".svg":
        return write_new(Path(path), svg.encode(), overwrite)
    import vl_convert

    return write_new(Path(path), vl_convert.svg_to_png(svg, scale=PNG_SCALE), overwrite)


class Picture:
    """A scene that shows as SVG in a notebook."""

    def __init__(self, scene: Scene, caption: str) -> None:
        self._svg, self._caption = to_svg(scene, caption), caption
        self._shapes = len(scene.backdrop) + len(scene.shapes)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as `.svg` or `.png`."""
        save_picture(self._svg, path, overwrite)

    def __repr__(self) -> str:
        return f"<Picture of {self._shapes} shapes. {self._caption}>"

    def _repr_svg_(self) -> str:
        return self._svg

    def _repr_html_(self) -> str:
        return svg_as_html(self._svg, self._caption)
