"""`playtest lab`: the user's own copy of the notebooks, opened in JupyterLab."""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core.errors import PlaytestError
from ..core.saving import write_whole
from ..core.shipped import folder

TOUR = "01-tour.ipynb"
WORKSPACE = "playtest"


def shipped_files(name: str, pattern: str) -> list[Path]:
    """The files at any depth of `notebooks` or `boards`, but none hidden, as checkpoints are."""
    top = folder(name)
    return [
        path
        for path in sorted(top.rglob(pattern))
        if not any(part.startswith(".") for part in path.relative_to(top).parts)
    ]


def copy_examples(target: Path) -> list[Path]:
    """Copy the files that the folder lacks, and return them. A file that is there is the user's."""
    notebooks, boards = folder("notebooks"), folder("boards")
    shipped = shipped_files("notebooks", "*.ipynb") + shipped_files("notebooks", "recorded/*.json")
    shipped += shipped_files("notebooks", "tutorials/*.csv")
    sources = {path: target / path.relative_to(notebooks) for path in shipped}
    for path in shipped_files("boards", "*.*"):
        sources[path] = target / "boards" / path.relative_to(boards)
    copied = []
    try:
        for source, copy in sorted(sources.items()):
            if not os.path.lexists(copy):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_whole(copy, source.read_bytes())  # half a file would pass for the user's
                copied.append(copy)
    except OSError as error:
        raise PlaytestError(f"Cannot copy the notebooks to {target}: {error.strerror}.") from None
    return copied


def trust(notebooks: Sequence[Path]) -> None:
    """Jupyter shows no widget after a reload, in a notebook that it does not trust. Only copies
    that we have just written are signed."""
    from nbformat import NO_CONVERT, read, sign

    with suppress(OSError, sqlite3.Error):  # they still open, and running them earns the trust
        notary = sign.NotebookNotary()
        for path in notebooks:
            notary.sign(read(path, NO_CONVERT))
        notary.store.close()


def _make_room() -> None:
    """The first time, fold the file browser away: a small laptop then shows the board full size."""
    from jupyterlab.commands import get_workspaces_dir
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    layout = {"layout-restorer:data": {"left": {"collapsed": True, "visible": True}}}
    with suppress(OSError, ValueError):
        manager = WorkspacesManager(get_workspaces_dir())
        if not manager.load(WORKSPACE)["data"]:
            manager.save(WORKSPACE, json.dumps({"data": layout, "metadata": {"id": WORKSPACE}}))


def launch(target: Path, options: Sequence[str]) -> int:
    """Jupyter's own defaults stand: it listens on loopback, and asks for its token."""
    target = target.expanduser().resolve()
    copied = copy_examples(target)
    trust([path for path in copied if path.suffix == ".ipynb"])
    print(f"Notebooks are in {target} ({len(copied)} files copied; none overwritten).", flush=True)
    _make_room()
    opening = f"--LabApp.default_url=/lab/workspaces/{WORKSPACE}/tree/{TOUR}"
    command = [sys.executable, "-P", "-m", "jupyterlab", opening, *options]
    if os.name != "nt":  # become JupyterLab, so that signals reach it directly
        os.chdir(target)
        os.execv(sys.executable, command)
    return _wait_for(subprocess.Popen(command, cwd=target))


def _wait_for(lab: subprocess.Popen[bytes]) -> int:
    """Ctrl-C reaches JupyterLab too, which then needs time to stop its kernels."""
    while True:
        with suppress(KeyboardInterrupt):
            return lab.wait()
