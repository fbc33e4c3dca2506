"""`playtest accept` runs a notebook as nbval will."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from playtest.cli import main


def test_accept_heeds_nbvals_markers(tmp_path):
    kept = [new_output("stream", text="from a long run\n")]
    ran = {"outputs": kept, "execution_count": 7}
    cells = [
        new_code_cell("n = 1"),
        new_code_cell("# NBVAL_SKIP\nn = 2", **ran),
        new_code_cell("n = 3\n## NBVAL_SKIP ", **ran),
        new_code_cell("n = 4", metadata={"tags": ["nbval-skip"]}, **ran),
        new_code_cell("# NBVAL_RAISES_EXCEPTION\n1 / 0"),
        new_code_cell("1 / 0", metadata={"tags": ["nbval-raises-exception"]}),
        new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
        new_code_cell("# NBVAL_IGNORE_OUTPUT\nimport os\nos.getpid()"),
        new_code_cell("print(n)  # NBVAL_SKIP counts only on a line of its own"),
    ]
    path = tmp_path / "marked.ipynb"
    nbformat.write(new_notebook(cells=cells), path)
    assert main(["accept", str(path)]) == 0
    saved = nbformat.read(path, 4).cells
    assert [(c.source, c.metadata) for c in saved] == [(c.source, c.metadata) for c in cells]
    assert saved[1:4] == cells[1:4]
    assert [cell.outputs[0].ename for cell in saved[4:7]] == ["ZeroDivisionError"] * 3
    assert saved[-1].outputs[0].text == "1\n"
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    assert b"6 passed, 3 skipped" in subprocess.check_output(nbval, cwd=tmp_path)


@pytest.mark.slow
def test_a_notebook_passes_whether_or_not_its_player_has_been_trained(tmp_path, monkeypatch):
    code = "import playtest as pt\ngame = pt.load('pig', goal=10)\n"
    code += "pt.simulate(game, 5, bots='learned:decisions=5000', workers=1, progress=True).bots"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), tmp_path / "mine.ipynb")
    monkeypatch.setenv("PLAYTEST_CACHE", str(tmp_path / ".cache"))
    assert main(["accept", str(tmp_path / "mine.ipynb")]) == 0
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"]
    plugin = ["-p", "playtest.testing.notebooks"]
    assert b"1 passed" in subprocess.check_output([*nbval, *plugin], cwd=tmp_path)
    assert "%|" not in (tmp_path / "mine.ipynb").read_text()


@pytest.mark.parametrize(
    ("code", "mode", "reason"),
    [("1", 0o444, "read-only"), ("import os\nos._exit(1)", 0o644, "kernel died")],
)
def test_a_notebook_that_cannot_be_accepted_is_left(tmp_path, capsys, code, mode, reason):
    path = tmp_path / "mine.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), path)
    path.chmod(mode)
    before = path.read_bytes()
    assert main(["accept", str(path)]) == 2
    assert (reason in capsys.readouterr().err, path.read_bytes()) == (True, before)
