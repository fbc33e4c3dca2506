"""The designer's own code, as it will be published: what the rules need, and no path."""

from __future__ import annotations

import ast
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from ..core.errors import RulesError
from .modules import MAIN, Module, Modules
from .needs import Needs

FROM_CELLS = "rules_from_cells"  # the module that stands for a notebook or a script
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
    homes = {base.__module__ for base in kind.__mro__}
    modules = Modules({home.partition(".")[0] for home in homes - {MAIN}})
    name, needs = kind.__qualname__.partition(".")[0], Needs(modules)
    sources = Sources(
        (FROM_CELLS if kind.__module__ == MAIN else kind.__module__, kind.__qualname__)
    )
    sources.games = {home.split(".")[2] for home in homes if home.startswith(GAMES)}
    if not kind.__module__.startswith(GAMES):
        home = modules.get(kind.__module__)
        if home is None or home.maker_of(name) is None:
            raise RulesError(
                f"The code of {name} cannot be found. Put it in a .py file, outside any main block."
            )
        needs.add(home, name)
    for module, kept in needs.kept.items():
        _publish(module, kept, sources, modules)
    return sources


def _publish(module: Module, kept: dict[int, str], sources: Sources, modules: Modules) -> None:
    shown = module.file.name if module.file else "the notebook"
    futures = [each.text for each in module.statements if each.text.startswith("from __future__")]
    text = "\n\n".join([*dict.fromkeys(futures), *(kept[at] for at in sorted(kept))]) + "\n"
    sources.files[_path_of(module)] = without_paths(text, ast.parse(text))
    sources.names.append(shown)
    imported = [module.name]
    for statement in (module.statements[at] for at in kept):
        for node in statement.imports():
            where = f"{shown}, line {node.lineno}," if module.file else "The notebook"
            imported += module.imported_by(node)
            for name in module.imported_by(node):
                _note_library(name, where, sources, modules)
    for parts in (name.split(".") for name in imported):  # each must be there, if only empty
        for found in (modules.get(".".join(parts[: at + 1])) for at in range(len(parts))):
            if found:
                sources.files.setdefault(_path_of(found), "")


def _path_of(module: Module) -> str:
    name = FROM_CELLS if module.name == MAIN else module.name
    return name.replace(".", "/") + ("/__init__.py" if module.is_a_package else ".py")


def _note_library(name: str, where: str, sources: Sources, modules: Modules) -> None:
    top = name.partition(".")[0]
    is_in_a_browser = top in sys.stdlib_module_names and top not in NOT_IN_A_BROWSER
    if name.startswith(GAMES):
        sources.games.add(name.split(".")[2])
    elif top in LIBRARIES:
        sources.libraries.add(top)
    elif not (is_in_a_browser or top == "playtest" or modules.is_own(top)):
        raise RulesError(
            f"{where} imports {top}, which cannot run on a shared page. The rules may use "
            "playtest, networkx, icepool, Python's own modules and your own files."
        )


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
