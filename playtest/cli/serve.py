"""`playtest serve`: a game or a notebook as an app, on Voilà. Each visitor has a kernel."""

from __future__ import annotations

import ipaddress
import os
import re
import secrets
import socket
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat

from ..api.registry import available
from ..core import language
from ..core.errors import ParameterError, PlaytestError, brief, suggest
from ..running import limits
from ..running.shared_pool import SharedPool
from .door import Door
from .lab import shipped_files
from .quick_kernels import use_quick_kernels

IDLE_SECONDS = 600  # after which a visitor who has left loses their match
SHORTEST_TOKEN = 8
LEAST_FILES, FILES_A_VISITOR = 4096, 32  # open at once
TEACHER = "teacher"  # the tag of cells that visitors do not see


def notebook_named(name: str) -> Path | None:
    """The user's notebook, or else the shipped one whose name begins so, such as `lesson-2`."""
    if name.endswith(".ipynb") and Path(name).is_file():
        return Path(name).resolve()
    for path in shipped_files("notebooks", "*.ipynb"):
        if name in (path.name, path.stem) or (
            name[-1:].isdigit() and path.stem.startswith(f"{name}-")
        ):
            return path
    stems = [path.stem for path in shipped_files("notebooks", "lessons/**/*.ipynb")]
    lessons = ["-".join(stem.split("-")[:2]) for stem in stems]
    hint = suggest(name, lessons)
    is_near = hint.endswith("?") and name not in available() and not name.endswith(".py")
    if name.endswith(".ipynb") or is_near:
        raise ParameterError(f"There is no notebook {brief(name)}.{hint * is_near}")
    return None


def app_for_game(game: str, settings: Sequence[str]) -> Any:
    code = (
        "import playtest as pt\nfrom playtest.cli.games import game_of\n"
        f"pt.Workbench(game_of({game!r}, {list(settings)!r}, quietly=True), games=200)"
    )
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])


def app_for_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells = [c for c in notebook.cells if TEACHER not in c.metadata.get("tags", ())]
    except Exception as error:  # nbformat has an error of its own for each way to be wrong
        raise PlaytestError(f"{path.name} is not a notebook: {error}") from None
    return notebook


def heading_of(notebook: Any) -> str:
    texts = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    found = re.match("# (.+)", next(texts, ""))
    return found[1] if found else ""


def language_of(notebook: Any) -> str:
    """The one that its code sets, so that the host's own pages speak it too."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    found = re.search(r"set_language\([\"'](\w+)", code)
    return found[1] if found and found[1] in language.LANGUAGES else language.language()


def is_loopback(ip: str) -> bool:
    try:
        return ip == "localhost" or ipaddress.ip_address(ip).is_loopback
    except ValueError:
        return False


def token_for(ip: str, given: str | None) -> str:
    """Beyond loopback there is always one."""
    if given is not None and len(given) < SHORTEST_TOKEN:
        raise ParameterError(f"A token has at least {SHORTEST_TOKEN} characters.")
    return given or ("" if is_loopback(ip) else secrets.token_hex(8))


def _check_address(ip: str, port: int) -> None:
    try:
        family, kind, _, _, address = socket.getaddrinfo(ip, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            probe.bind(address)
    except OSError as error:
        raise PlaytestError(f"Cannot listen on {ip}, port {port}: {error.strerror}.") from None


def _config(ip: str, port: int, token: str) -> Any:
    from traitlets.config import Config

    config = Config()
    config.Voila.update(ip=ip, port=port, port_retries=0, token=token or None, open_browser=False)
    # On loopback a page from elsewhere must not reach us under a name of its own.
    config.Voila.tornado_settings = {
        "allow_remote_access": not is_loopback(ip),
        "local_hostnames": ["localhost"],
        "cookie_secret": secrets.token_bytes(32),
    }
    config.Voila.mathjax_url = ""
    config.VoilaConfiguration.update(
        file_allowlist=[],
        allow_template_override="NO",
        show_tracebacks=False,
        strip_sources=True,
        progressive_rendering=False,
        preheat_kernel=False,
    )
    config.MappingKernelManager.update(cull_idle_timeout=IDLE_SECONDS, cull_interval=60)
    config.VoilaExecutor.startup_timeout = 300  # a whole class may arrive at once
    config.MappingKernelManager.kernel_info_timeout = 300
    return config


def guard_voila() -> None:
    """Voilà takes every binary message for one of the newer protocol. In one of the older, it reads
    a count of billions and hangs, so any visitor could stop the host."""
    from voila.tornado import kernel_websocket_handler as handler

    read = getattr(handler, "read_header_from_binary_message", None)
    if read is not None:
        handler.read_header_from_binary_message = lambda message: (
            read(message) if 8 * int.from_bytes(message[:8], "little") < len(message) else None
        )


def allow_open_files(visitors: int) -> None:
    """macOS starts a process with room for 256, which is enough for 14 visitors."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(LEAST_FILES, FILES_A_VISITOR * visitors)
        wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):  # the system may have a lower limit of its own
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def serve(
    notebook: Any,
    title: str,
    home: Path,
    *,
    ip: str,
    port: int,
    token: str | None,
    workers: int,
    visitors: int,
) -> int:
    """Until interrupted. The notebook's code runs in the folder `home`."""
    import voila.app

    from .host_page import TokenHandler, handler_for

    token = token_for(ip, token)
    _check_address(ip, port)
    guard_voila()
    start = nbformat.v4.new_code_cell(
        f"from playtest.cli.visitor import arrive\narrive({str(home)!r})"
    )
    start.pop("id" if notebook.nbformat_minor < 5 else "", None)
    notebook.cells.insert(0, start)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook.metadata.update(kernelspec=kernel, title=title)
    voila.app.TornadoVoilaHandler = handler_for(Door(visitors), notebook)
    voila.app.VoilaLoginHandler = TokenHandler
    allow_open_files(visitors)
    host = SharedPool(workers)
    os.environ |= {limits.VARIABLE: host.address, language.VARIABLE: language.language()}
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or each kernel starts a thread a core
    use_quick_kernels()
    try:
        # Voilà serves the folder of its notebook, so it is given one with nothing else in it.
        with tempfile.TemporaryDirectory(prefix="playtest-serve-") as scratch:
            nbformat.write(notebook, Path(scratch) / "app.ipynb")
            app = voila.app.Voila(config=_config(ip, port, token))
            app.load_config_file = lambda *_, **__: None  # no other setting may loosen these
            app.initialize([str(Path(scratch) / "app.ipynb")])
            name = socket.gethostname() if ip in ("0.0.0.0", "::") else ip
            query = f"?token={token}" * bool(token)
            print(f"Open http://{f'[{name}]' if ':' in name else name}:{port}/{query}", flush=True)
            app.start()
    finally:
        host.close()
    return 0
