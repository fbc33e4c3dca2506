"""The designer's own code, as it will be published: all that the rules import, and no path."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source, find_spec, resolve_name
from pathlib import Path, PureWindowsPath

from ..api.own_code import is_own_package
from ..core.errors import RulesError
from .cells import code_for

FROM_CELLS = "rules_from_cells"  # the module that stands for a notebook
LIBRARIES = ("icepool", "mypy_extensions", "networkx")  # pure Python, so they can go along
NOT_IN_A_BROWSER = (
    *("ctypes", "curses", "dbm", "multiprocessing", "socket", "sqlite3", "ssl", "subprocess"),
    *("tkinter", "turtle"),
)
GAMES = "playtest.games."


@dataclass
class Sources:
    rules: tuple[str, str]  # the module, and the class's name in it
    files: dict[str, str] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)  # of those files, as the designer has them
    games: set[str] = field(default_factory=set)  # the shipped ones that it builds on
    libraries: set[str] = field(default_factory=set)


def sources_of(kind: type) -> Sources:
    if "<locals>" in kind.__qualname__:
        raise RulesError(f"{kind.__name__} is made inside a function. Move it out, to share it.")
    module = FROM_CELLS if kind.__module__ == "__main__" else kind.__module__
    collector = Collector(Sources((module, kind.__qualname__)))
    homes = [base.__module__ for base in kind.__mro__ if base.__module__ != "__main__"]
    collector.packages = {home.partition(".")[0] for home in homes}
    if module == FROM_CELLS:
        code = code_for([kind.__qualname__.partition(".")[0]])
        collector.add(f"{FROM_CELLS}.py", code, "", "the notebook or script")
    for home in homes:
        collector.follow(home, kind.__name__)
    return collector.sources


class Collector:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.packages: set[str] = set()  # those that the rules are in, which may be installed
        self._seen: set[str] = set()

    def follow(self, name: str, where: str) -> None:
        top = name.partition(".")[0]
        if name in self._seen or (top in sys.stdlib_module_names and top not in NOT_IN_A_BROWSER):
            return
        self._seen.add(name)
        if name.startswith(GAMES):
            self.sources.games.add(name.removeprefix(GAMES).partition(".")[0])
        elif top in LIBRARIES:
            self.sources.libraries.add(top)
        elif top != "playtest":
            if top in NOT_IN_A_BROWSER or not (top in self.packages or is_own_package(top)):
                raise RulesError(
                    f"{where} imports {top}, which cannot run on a shared page. The rules may use "
                    "playtest, networkx, icepool, Python's own modules and your own files."
                )
            self._copy(name, where)

    def _copy(self, name: str, where: str) -> None:
        if "." in name:
            self.follow(name.rpartition(".")[0], where)
        if file := _file_of(name):
            is_a_package = file.name == "__init__.py"
            path = name.replace(".", "/") + ("/__init__.py" if is_a_package else ".py")
            package = name if is_a_package else name.rpartition(".")[0]
            self.add(path, decode_source(file.read_bytes()), package, file.name)

    def add(self, path: str, text: str, package: str, shown: str) -> None:
        tree = ast.parse(text)
        self.sources.files[path] = without_paths(text, tree)
        self.sources.names.append(shown)
        for node in _imports(tree):
            where = f"{shown}, line {node.lineno}," if shown.endswith(".py") else shown.capitalize()
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            else:
                base = resolve_name("." * node.level + (node.module or ""), package)
                names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
            for name in names:
                self.follow(name, where)


def _file_of(name: str) -> Path | None:
    """`None` for a name that is no module, such as that of a function."""
    origin = getattr(sys.modules.get(name), "__file__", None)
    try:
        origin = origin or getattr(find_spec(name), "origin", None)
    except (ImportError, ValueError):
        return None
    return Path(origin) if origin and origin.endswith(".py") else None


def _imports(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    """But not those that are only for a type checker, or for a file that is run by itself."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
    is_skipped = test.endswith("TYPE_CHECKING") or test == "__name__ == '__main__'"
    for child in getattr(node, "orelse", []) if is_skipped else ast.iter_child_nodes(node):
        yield from _imports(child)


def private_folders() -> list[str]:
    folders = {str(each) for each in (Path.cwd(), Path.home()) if len(each.parts) > 1}
    return sorted(folders, key=len, reverse=True)


def is_a_private_path(value: object) -> bool:
    if not isinstance(value, str) or "\n" in value or not 3 < len(value) < 1000:
        return False
    is_there = os.path.isabs(value) and value.count("/") > 1 and os.path.exists(value.split("#")[0])
    inside = tuple(folder + os.sep for folder in private_folders())
    return is_there or value.startswith(("~/", *inside)) or PureWindowsPath(value).is_absolute()


def without_paths(text: str, tree: ast.AST) -> str:
    """A page is given the content already read, so a file's bare name will do."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and is_a_private_path(node.value):
            path = str(node.value)
            for spelt in (path.replace("\\", "\\\\"), path):
                text = text.replace(spelt, PureWindowsPath(path).name)
    for folder in private_folders():
        text = text.replace(folder + os.sep, "")
    return text
