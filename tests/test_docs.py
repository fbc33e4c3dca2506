import re
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

import playtest as pt

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
PAGES = [
    p
    for p in (
        ROOT / "README.md",
        ROOT / "playtest/templates/PIECES.md",
        *sorted(ROOT.glob("docs/**/*.md")),
    )
    if BLOCK.search(p.read_text("utf-8"))
]


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in BLOCK.findall(page.read_text("utf-8")):
        exec(block, names)
    for bench in [each for each in _instances.values() if isinstance(each, pt.Workbench)]:
        bench.wait()
        bench.close()
