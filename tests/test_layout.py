"""What import-linter cannot see."""

import ast
import pickle
from collections import defaultdict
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
