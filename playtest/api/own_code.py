"""Which modules are a user's own: code that may be edited between one run and the next."""

import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

STANDARD_LIBRARY = sysconfig.get_path("stdlib")  # slow to ask for, and wanted for every module


def folder_of(module: object) -> str | None:
    """The folder of a module that is not installed, and not ours."""
    if not isinstance(module, ModuleType) or module.__name__.split(".")[0] == "playtest":
        return None
    file = vars(module).get("__file__")
    return str(Path(file).parent) if isinstance(file, str) and _is_own(file) else None


def is_own_package(name: str) -> bool:
    """By its top-level name, without importing it."""
    found = None if name == "playtest" else find_spec(name)
    return found is not None and _is_own(found.origin or "")


def is_library(name: str) -> bool:
    """Whether the module is ours, Python's or installed. Code from a cell is none of these."""
    package = name.partition(".")[0]
    if package in ("playtest", "__main__"):
        return package == "playtest"
    for each in (name, package):
        file = getattr(sys.modules.get(each), "__file__", None)
        if isinstance(file, str):
            return not _is_own(file)
    return package in sys.stdlib_module_names


def _is_own(file: str) -> bool:
    installed = "-packages" in file or file.startswith(STANDARD_LIBRARY)
    return file.endswith(".py") and not installed
