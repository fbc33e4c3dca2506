"""`playtest accept`: take what the game does now as what it should do."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from ..core.errors import ParameterError, PlaytestError
from ..core.saving import check_writable, write_new
from .outcome import ACCEPTING

WIDGET = "application/vnd.jupyter.widget-view+json"
# nbval's markers that decide how a cell is run, each with the tag that tells nbclient the same.
# Its others only say which outputs to compare.
MARKERS = {"NBVAL_SKIP": "skip-execution", "NBVAL_RAISES_EXCEPTION": "raises-exception"}


def is_progress(output: Any) -> bool:
    """A progress bar appears only on a slow machine, or where a player has yet to be trained."""
    return bool(re.search(r"\d%\|[^|]{10}\| ", output.get("data", {}).get("text/plain", "")))


def accept(paths: Sequence[Path]) -> int:
    """Notebooks are run and saved with their outputs. Anything else goes to pytest."""
    for path in paths:
        if not path.exists():
            raise ParameterError(f"There is no file {path}.")
    found = [each for path in paths for each in (_inside(path) if path.is_dir() else [path])]
    notebooks = [each for each in found if each.suffix == ".ipynb"]
    tests = [e for e in found if e.suffix == ".py" and (e in paths or e.name.startswith("test_"))]
    if not notebooks and not tests:
        raise ParameterError("Name a notebook, a test file, or a folder that has some.")
    for notebook in notebooks:
        check_writable(notebook)
    for notebook in notebooks:
        run_and_save(notebook)
        print(f"Accepted {notebook}.", flush=True)
    command = [sys.executable, "-m", "pytest", "-q", *map(str, tests)]
    return subprocess.call(command, env=_accepting()) if tests else 0


def _inside(folder: Path) -> list[Path]:
    """Without what is hidden or installed."""
    found = {path: path.relative_to(folder).parts for path in sorted(folder.rglob("*"))}
    return [
        path
        for path, parts in found.items()
        if not any(part.startswith(".") or part == "site-packages" for part in parts)
    ]


def _accepting() -> dict[str, str]:
    return {**os.environ, ACCEPTING: "1"}


def _tags_to_run_with(cell: Any) -> list[str]:
    """A marker is a comment on a line of its own, or a tag such as `nbval-skip`."""
    lines = [line.strip() for line in cell.source.splitlines()]
    comments = [line.lstrip("#").strip() for line in lines if line.startswith("#")]
    tags = cell.metadata.get("tags")
    tags = tags if isinstance(tags, list) else []
    return tags + [
        tag
        for marker, tag in MARKERS.items()
        if tag not in tags and (marker in comments or marker.lower().replace("_", "-") in tags)
    ]


def run_and_save(path: Path) -> None:
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    try:
        notebook = nbformat.read(path, as_version=4)
    except Exception as error:  # nbformat has an error of its own for each way to be wrong
        raise PlaytestError(f"{path} is not a notebook: {error}") from None
    as_written = [deepcopy(cell.metadata) for cell in notebook.cells]
    for cell in notebook.cells:
        cell.metadata["tags"] = _tags_to_run_with(cell)
    options: Any = {"record_timing": False, "store_widget_state": False, "kernel_name": "python3"}
    try:
        client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **options)
        client.extra_arguments = ["--log-level=ERROR"]
        client.execute(env=_accepting())
    except CellExecutionError as error:
        raise PlaytestError(f"{path} is left as it was. {error.ename}: {error.evalue}") from None
    except DeadKernelError:
        raise PlaytestError(f"{path} is left as it was. Its kernel died.") from None
    for cell, metadata in zip(notebook.cells, as_written, strict=True):
        skipped = MARKERS["NBVAL_SKIP"] in cell.metadata["tags"]
        cell.metadata = metadata
        if "outputs" in cell and not skipped:
            cell.outputs = [output for output in cell.outputs if not is_progress(output)]
            for output in cell.outputs:
                # Without its kernel a widget shows an error. Its still picture is the next output.
                output.get("data", {}).pop(WIDGET, None)
    notebook.metadata["language_info"] = {"name": "python"}
    write_new(path, (nbformat.writes(notebook) + "\n").encode(), overwrite=True)
