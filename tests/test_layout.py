"""What import-linter cannot see."""

import ast
import pickle
import re
import sys
import tomllib
from collections import defaultdict
from importlib.metadata import packages_distributions
from pathlib import Path

from playtest.running import worker

SOURCE = Path(__file__).resolve().parents[1] / "playtest"


def test_a_class_name_names_one_thing():
    """Each game has its own `State`, `Params` and so on. Both `Line`s are released."""
    homes = defaultdict(set)
    for path in SOURCE.rglob("*.py"):
        home = path.relative_to(SOURCE).as_posix()
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].add("a game" if home.startswith("games/") else home)
    assert {name for name, files in homes.items() if len(files) > 1} == {"Line", "Params"}


def test_workers_are_asked_by_the_name_that_every_version_knows():
    sent = pickle.dumps(worker.entry_point(), protocol=0)
    assert sent.startswith(b"cplaytest.analysis.worker\nwork\n")


def test_every_library_that_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((SOURCE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    imported = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    libraries = imported - {"playtest", *sys.stdlib_module_names}
    providers = packages_distributions()
    needed = {plain(providers.get(library, [library])[0]) for library in libraries}
    # One is imported only for a Dask client, and the other only by the plugin that it loads.
    assert needed - set(map(plain, project["dependencies"])) == {"distributed", "pytest"}
