"""A Vega-Lite chart as SVG.

Its JavaScript engine reserves some 64 GB of addresses, and aborts the process if it may not. So
under `ulimit -v`, as on many clusters, it is tried in a process that can be lost.
"""

import json
import subprocess
import sys
import textwrap
from typing import Any

from ..core.errors import PlaytestError
from ..core.language import tr
from ..core.scene import Scene, Text
from .svg import to_svg

_DRAW = """
import resource, sys, vl_convert
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
sys.stdout.buffer.write(vl_convert.vegalite_to_svg(sys.stdin.read()).encode())
"""


def chart_svg(spec: dict[str, Any]) -> str:
    if not _addresses_are_limited():
        import vl_convert

        return vl_convert.vegalite_to_svg(spec)
    command = [sys.executable, "-P", "-c", _DRAW]
    drawn = subprocess.run(command, input=json.dumps(spec).encode(), capture_output=True)
    if drawn.returncode:
        raise PlaytestError(
            tr(
                "The chart cannot be drawn under this limit on virtual memory (ulimit -v). "
                "Lift the limit, or let the browser draw it: chart.to_altair()."
            )
        )
    return drawn.stdout.decode()


def _addresses_are_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def svg_of_words(words: str) -> str:
    """To stand in the place of a chart."""
    lines = textwrap.wrap(words, 70)
    scene = Scene(520, 20 * len(lines) + 20)
    scene.shapes += [Text(260, 20 * number, line, 14) for number, line in enumerate(lines, 1)]
    return to_svg(scene, words)
