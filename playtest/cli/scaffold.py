"""`playtest new`: a working project to start from."""

from __future__ import annotations

import keyword
import os
import re
import shutil
import sys
from contextlib import suppress
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import NamedTuple

from ..api.game import load
from ..api.registry import available
from ..api.workbook import to_workbook
from ..core import shipped
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.saving import make_folder, write_new
from ..testing.accepting import run_and_save


class Starter(NamedTuple):
    """A game to copy. It is data here: its files are read, never imported."""

    files: tuple[str, ...]
    bot: str  # one that beats `random` at it


STARTERS = {
    "bazaar": Starter(("rules.py", "effects.py", "view.py", "bot.py"), "greedy"),
    "foundry": Starter(("rules.py", "effects.py", "bot.py"), "list"),
    "envoy": Starter(("rules.py",), "greedy"),
    "caravan": Starter(("rules.py", "effects.py", "bot.py"), "merchant"),
    "wildfire": Starter(("rules.py", "bot.py"), "crew"),
    "meadow": Starter(("rules.py", "bot.py"), "gardener"),
    "whist": Starter(("rules.py", "bot.py"), "partner"),
}


def _module_name(name: str) -> str:
    module = re.sub(r"[- ]+", "_", name.strip()).lower()
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", module):
        raise ParameterError(
            f"{brief(name)} cannot name a game. Begin with a letter, and use up to 40 letters, "
            "digits, spaces, - and _."
        )
    found = find_spec(module)
    taken = module in sys.stdlib_module_names or (found is not None and found.origin is not None)
    if taken or keyword.iskeyword(module) or module in (*available(), "tests"):
        raise ParameterError(f"The name {brief(module)} is taken already. Choose another.")
    return module


def new_project(folder: Path, minimal: bool = False, like: str = "foundry") -> list[Path]:
    """Write the project into a folder that is new or empty, and return its files."""
    module = _module_name(folder.name)
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise PlaytestError(f"{folder} already exists, and is left as it is.")
    title = module.replace("_", " ").title()
    names = {"module": module, "Class": title.replace(" ", "") + "Rules", "title": title}
    names["bot"] = "greedy" if minimal else STARTERS[like].bot

    def filled(template: str) -> bytes:
        text = files("playtest").joinpath("templates", template).read_text(encoding="utf-8")
        return Template(text).substitute(names).encode()

    project = {
        "README.md": filled("README.md.txt"),
        "PIECES.md": files("playtest").joinpath("templates", "PIECES.md").read_bytes(),
        "pyproject.toml": filled("pyproject.toml.txt"),
        "playtest.ipynb": filled("playtest.ipynb.txt"),
        "regression.ipynb": filled("regression.ipynb.txt"),
        ".github/workflows/ci.yml": filled("ci.yml.txt"),
        "tests/test_rules.py": filled("test_rules.py.txt"),
        f"{module}/__init__.py": filled("__init__.py.txt"),
    }
    if minimal:
        project |= {f"{module}/{name}": filled(f"{name}.txt") for name in ("rules.py", "cards.csv")}
    else:
        project |= _example(like, names)
    try:
        for name, data in project.items():
            make_folder((folder / name).parent)
            write_new(folder / name, data)
    except BaseException:
        _take_back(folder, list(project))
        raise
    regression = folder / "regression.ipynb"
    try:
        run_and_save(regression)  # so that the project starts with its recordings
    except PlaytestError as error:
        raise PlaytestError(
            f"The project is written, but not its recordings. {error} "
            f"To finish, run: playtest accept {regression}"
        ) from None
    return sorted([*(folder / name for name in project), *folder.glob("recorded/*")])


def _take_back(folder: Path, names: list[str]) -> None:
    """Half a project would be in the way of the next try."""
    for path in {folder / Path(name).parts[0] for name in names}:
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _example(like: str, names: dict[str, str]) -> dict[str, bytes]:
    module, title = names["module"], like.title()
    if sheets := sorted((shipped.folder("boards") / like).glob("*.csv")):
        project = {f"{module}/{sheet.name}": sheet.read_bytes() for sheet in sheets}
    else:
        project = {f"{module}/{module}.xlsx": to_workbook(load(like), with_parameters=False)}
    spelt = {f"class {title}": f"class {names['Class']}", title: names["title"], like: module}
    for file in STARTERS[like].files:
        text = files(f"playtest.games.{like}").joinpath(file).read_text(encoding="utf-8")
        text = re.sub(r'(, )?"best": "\w+\.player"', "", text)  # it will be another game
        text = re.sub("|".join(spelt), lambda found: spelt[found[0]], text)
        project[f"{module}/{file}"] = text.encode()
    return project
