"""A Vega-Lite chart that fits its box, follows the theme, and needs no network."""

import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import traitlets
from platformdirs import user_cache_path

from ...core.saving import write_whole
from .page_widget import PageWidget, script

_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
_bundling = threading.Lock()


@cache
def vega() -> bytes:
    """Bundling holds the interpreter for seconds, so another process does it, once a machine."""
    path = user_cache_path("playtest") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return path.read_bytes()
    made = subprocess.run([sys.executable, "-P", "-c", _BUNDLE], capture_output=True, check=False)
    if made.returncode:
        raise RuntimeError(f"Vega could not be bundled: {made.stderr.decode()[-400:]}")
    with suppress(OSError):  # without a cache it is only slower
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, made.stdout)
    return made.stdout


class LiveChart(PageWidget):
    """The first chart of a page asks for Vega, which all the others then share."""

    _esm = script("chart.js")
    spec: Any = traitlets.Any().tag(shown=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda *_: threading.Thread(target=self._send_vega, daemon=True).start())

    def _send_vega(self) -> None:
        with _bundling:
            bundle = vega()
        self.send({}, [bundle])
