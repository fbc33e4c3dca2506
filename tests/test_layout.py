"""What import-linter cannot see."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "playtest"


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
    extras = project["optional-dependencies"]
    declared = map(plain, [*project["dependencies"], *extras["dask"], *extras["pettingzoo"]])
    assert needed - set(declared) == {"pytest"}  # only the plugin that it loads imports it
