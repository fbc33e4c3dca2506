"""All the Python that a page needs, as one archive, and a trial of that archive alone."""

from __future__ import annotations

import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..api.match.position_diff import real_changes
from ..bots.trained import SUFFIX
from ..core.errors import RulesError
from ..core.shipped import folder
from .page.trial import Steps
from .sources import Sources

KIT = Path(__file__).resolve().parent.parent
PARTS = ("core", "content", "bots", "draw", "api", "session", "encoding", "sharing/page")
PACKAGES = ("", "games/", "learning/", "sharing/")
SINGLES = ("scene.py", "learning/choosing.py", *(f"{at}__init__.py" for at in PACKAGES))
ALWAYS = ("icepool", "mypy_extensions")  # for dice, and for the rules' base class
TRIAL_SECONDS = 300
# A browser has its own order of sets, so the designer's files read theirs backwards as they load.
_TRIAL = """import json, os, sys
from importlib.machinery import SourceFileLoader as Loader
sys.path.insert(0, os.path.abspath("code"))
from playtest.api.ordered_sets import SetOrder, compiled
from playtest.sharing.page.page import SharedPage
from playtest.sharing.page.trial import trial
site, files, moves = json.load(open("trial.json", encoding="utf-8"))
own, usual = {os.path.abspath(f"code/{file}") for file in files}, Loader.source_to_code
Loader.source_to_code = lambda self, data, path, *more: (
    compiled(data, path, SetOrder(backwards=True)) if path in own else usual(self, data, path)
)
json.dump(trial(SharedPage(site), "en", moves), open("steps.json", "w"))
"""


def archive(sources: Sources) -> bytes:
    files = dict(_kit(sources.games))
    for name in {*ALWAYS, *sources.libraries}:
        files |= _library(name)
    files |= {name: text.encode() for name, text in sources.files.items()}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name in sorted(files):  # with no dates, so that the same game gives the same bytes
            packed.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _kit(games: set[str]) -> Iterator[tuple[str, bytes]]:
    parts = [*PARTS, *(f"games/{name}" for name in games)]
    paths = [KIT / name for name in SINGLES]
    paths += [path for part in parts for path in (KIT / part).rglob("*.py")]
    for path in paths:
        yield f"playtest/{path.relative_to(KIT).as_posix()}", path.read_bytes()
    for path in (path for name in games for path in (folder("boards") / name).glob("*.*")):
        if path.suffix != SUFFIX:  # a site has its player among its data
            yield f"playtest/_boards/{path.parent.name}/{path.name}", path.read_bytes()


def _library(name: str) -> dict[str, bytes]:
    """Its code without its tests, and its licence."""
    spec = find_spec(name)
    assert spec is not None
    origin = Path(spec.origin or "")
    paths = list(origin.parent.rglob("*.py")) if spec.submodule_search_locations else [origin]
    top = origin.parent.parent if spec.submodule_search_locations else origin.parent
    named = {path.relative_to(top).as_posix(): path for path in paths}
    files = {path: named[path].read_bytes() for path in named if "/tests/" not in path}
    licences = [each for each in distribution(name).files or () if "LICENSE" in each.name]
    return files | {f"licences/{name}.txt": each.read_binary() for each in licences[:1]}


def check(code: bytes, site: Mapping[str, Any], sources: Sources, expected: Steps) -> None:
    """A Python with none of its packages, and none of the designer's files, must play the same."""
    with tempfile.TemporaryDirectory(prefix="playtest-share-") as scratch:
        zipfile.ZipFile(io.BytesIO(code)).extractall(Path(scratch, "code"))
        given = site, list(sources.files), [move for move, _ in expected[1:]]
        Path(scratch, "trial.json").write_text(json.dumps(given), encoding="utf-8")
        command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _TRIAL]
        try:
            done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=TRIAL_SECONDS)
        except subprocess.TimeoutExpired:
            raise RulesError("The bots are too slow for a shared page. Choose others.") from None
        if done.returncode:
            told = done.stderr.decode(errors="replace").replace(scratch, "")
            error = RulesError(_explained((told.strip().splitlines() or ["it stopped"])[-1]))
            error.add_note(told)
            raise error
        steps = json.loads(Path(scratch, "steps.json").read_bytes())
        pairs = zip(expected, steps, strict=False)
        if len(steps) != len(expected) or any(real_changes(a, b) for (_, a), (_, b) in pairs):
            raise RulesError(
                "On a shared page the rules would play another game than they do here. If their "
                "code was edited since it was loaded, start afresh. They must also take all their "
                "luck from `chance` and all their data from Content and Params, and must "
                "not depend on the order of a set."
            )


def _explained(last_line: str) -> str:
    said = f"The rules cannot run on a shared page: {last_line}."
    if last_line.startswith("FileNotFoundError"):
        return f"{said} Declare the file in Content, and it goes along."
    if "No module named 'playtest." in last_line:
        return f'{said} Put whatever simulates or shows them under `if __name__ == "__main__":`.'
    return said
