"""Pyodide, which is Python for a browser: its pinned address, or a copy to put in the site."""

from __future__ import annotations

import json
import os
import tarfile
from pathlib import Path

from ..core.errors import ParameterError, brief

VERSION = "314.0.7"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
LARGEST = 50_000_000  # bytes, of any one


def copy_of(source: str | os.PathLike[str]) -> dict[str, bytes]:
    """From the npm package, packed or unpacked, or from a folder in which npm has installed it."""
    path = Path(source).expanduser()
    how = f"Get it with: npm pack pyodide@{VERSION}"
    try:
        files = _packed(path) if path.is_file() else _unpacked(path)
        version = str(json.loads(files.pop("package.json"))["version"])
    except (OSError, KeyError, ValueError, EOFError, tarfile.TarError):
        raise ParameterError(f"{brief(str(source))} is not the package pyodide. {how}") from None
    if version.split(".")[0] != VERSION.split(".")[0]:
        raise ParameterError(f"That is Pyodide {version}, and the page needs {VERSION}. {how}")
    return files


def _unpacked(path: Path) -> dict[str, bytes]:
    homes = (path, path / "package", path / "pyodide", path / "node_modules" / "pyodide")
    home = next((each for each in homes if (each / FILES[0]).is_file()), path)
    return {name: (home / name).read_bytes() for name in (*FILES, "package.json")}


def _packed(path: Path) -> dict[str, bytes]:
    with tarfile.open(path) as packed:
        opened = {name: packed.extractfile(f"package/{name}") for name in (*FILES, "package.json")}
        return {name: file.read(LARGEST) for name, file in opened.items() if file}
