"""Altair's chart widget, made to work without a network."""

import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

from platformdirs import user_cache_path

from ...core.saving import write_whole

_BUNDLE = (
    "import sys; from altair import JupyterChart as chart; chart.enable_offline(); "
    "sys.stdout.buffer.write(chart._esm.encode())"
)
_making = threading.Lock()


def _script() -> str:
    """Bundling holds the interpreter for seconds, so another process does it, once a machine."""
    name = f"chart-{version('altair')}-{version('vl-convert-python')}.js"
    path = user_cache_path("playtest") / name
    with suppress(OSError):
        return path.read_text(encoding="utf-8")
    made = subprocess.run([sys.executable, "-P", "-c", _BUNDLE], capture_output=True, check=False)
    if made.returncode:
        raise RuntimeError(f"Altair could not bundle its script: {made.stderr.decode()[-400:]}")
    with suppress(OSError):  # without a cache it is only slower
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, made.stdout)
    return made.stdout.decode()


@cache
def _kind() -> Any:
    from altair import JupyterChart

    return type("OfflineChart", (JupyterChart,), {"_esm": _script()})


def live_chart() -> Any:
    """An empty chart; set its `spec`. The first call is slow, so keep it off the main thread."""
    with _making:
        kind = _kind()
    return kind(None, embed_options={"actions": False, "renderer": "svg"})
