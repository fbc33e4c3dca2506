"""Every writer, on a full disk and before a file that is read-only or private."""

import io
import json
import os
import stat
from contextlib import redirect_stderr, redirect_stdout
from functools import cache

import pytest
from controls import control, press, words
from failing_disk import room_for
from toys import Forage

import playtest as pt
from playtest.cli import main
from playtest.cli.lab import copy_examples

posix = pytest.mark.skipif(os.name == "nt", reason="needs file modes")


@cache
def report():
    return pt.report(Forage, 20, workers=1)


def match():
    return pt.Match(pt.load("snakes")).finish()


def csv(path):
    with redirect_stderr(io.StringIO()) as said, redirect_stdout(io.StringIO()):
        if main(["simulate", "pig", "--games", "9", "--workers", "1", "--csv", str(path)]):
            raise pt.PlaytestError(said.getvalue())


def baseline(path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYTEST_ACCEPT", "1")
        pt.testing.baseline(path, "pig", 4, workers=1)


WRITERS = {
    "match.json": lambda path: match().save(path),
    "match.html": lambda path: match().export(path, overwrite=True),
    "match.svg": lambda path: match().export(path, overwrite=True),
    "match.png": lambda path: match().export(path, overwrite=True),
    "game.xlsx": lambda path: pt.load("snakes").export(path, overwrite=True),
    "game.pdf": lambda path: pt.print_and_play(pt.load("snakes"), path, overwrite=True),
    "report.html": lambda path: report().save(path),
    "games.csv": csv,
    "baseline.json": baseline,
}


@pytest.fixture(params=WRITERS)
def saved(request, tmp_path):
    path, write = tmp_path / request.param, WRITERS[request.param]
    write(path)
    return path, write


@posix
def test_a_read_only_file_is_refused_and_another_keeps_its_mode(saved):
    path, write = saved
    path.chmod(0o444)
    inode = path.stat().st_ino
    with pytest.raises(pt.PlaytestError, match="read-only"):
        write(path)
    assert path.stat().st_ino == inode
    path.chmod(0o640)
    write(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_full_disk_is_named_and_the_old_file_stays(saved):
    path, write = saved
    before = path.read_bytes()
    with room_for(100), pytest.raises(pt.PlaytestError, match=r"Cannot write.*too large"):
        write(path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@posix
def test_a_link_is_followed_and_a_read_only_folder_is_refused(tmp_path):
    (tmp_path / "link.json").symlink_to(tmp_path / "real.json")
    match().save(tmp_path / "link.json")
    (tmp_path / "real.json").chmod(0o444)
    with pytest.raises(pt.RecordError, match="it is read-only"):
        match().save(tmp_path / "link.json")
    (tmp_path / "archive").mkdir(0o555)
    with pytest.raises(pt.RecordError, match="folder is read-only"):
        match().save(tmp_path / "archive/new.json")


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "recorded").touch()
    with pytest.raises(pt.PlaytestError, match=r"Cannot write .*recorded"):
        baseline(tmp_path / "recorded/baseline.json")


def test_half_a_notebook_is_not_left_to_pass_for_the_users(tmp_path):
    with room_for(100), pytest.raises(pt.PlaytestError, match="Cannot copy"):
        copy_examples(tmp_path / "cut")
    copy_examples(tmp_path / "cut")
    for path in copy_examples(tmp_path / "whole"):
        again = tmp_path / "cut" / path.relative_to(tmp_path / "whole")
        assert again.read_bytes() == path.read_bytes()


# openpyxl, cut short, complains once more when it is collected.
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("options", [[], ["--minimal"]])
def test_half_a_project_is_not_left_in_the_way(tmp_path, capsys, options):
    with room_for(600):
        assert main(["new", str(tmp_path / "harbour"), *options]) == 2
    assert "Cannot write" in capsys.readouterr().err
    assert not list(tmp_path.glob("harbour/*"))


def with_goals(bench, *goals):
    bench.wait()
    for goal in goals:
        bench.set(goal=goal)
        bench.wait()
    return bench


def test_a_journal_torn_in_its_first_line_goes_on(open_bench, tmp_path):
    path = tmp_path / "journal.jsonl"
    path.write_text('{"format": 1, "id": "3f')
    with_goals(open_bench("pig", journal=path), 10)
    assert len(with_goals(open_bench("pig", journal=path)).journal) == 2


@pytest.mark.parametrize("then", ["close", "note"])
def test_a_journal_catches_up_when_the_disk_has_room(open_bench, tmp_path, then):
    path = tmp_path / "journal.jsonl"
    bench = with_goals(open_bench("pig", journal=path))
    with room_for(100):
        with_goals(bench, 10)
        assert "Cannot save the journal" in words(bench)
    if then == "close":
        bench.close()
    else:
        control(bench, "Note").value = "short"
        assert "Cannot save the journal" not in words(bench)
    again = with_goals(open_bench("pig", journal=path))
    assert (len(again.journal), "cannot be read" in words(again)) == (2, False)


def test_a_journal_past_50_megabytes_opens_whole_and_goes_on(open_bench, tmp_path):
    path = tmp_path / "journal.jsonl"
    with_goals(open_bench("pig", journal=path), 10)
    first, second = path.read_text().splitlines()
    other = json.dumps({**json.loads(first), "id": "x", "game": "other", "bots": "x" * 10**6})
    path.write_text("\n".join([first, *[other] * 51, second, ""]))
    with_goals(open_bench("pig", journal=path), 11)
    variants = with_goals(open_bench("pig", journal=path)).journal.variant
    assert variants.tolist() == ["", "goal=10", "goal=11"]


def test_a_read_only_journal_is_shown_and_not_added_to(open_bench, tmp_path):
    path = tmp_path / "journal.jsonl"
    with_goals(open_bench("pig", journal=path), 10)
    before = path.read_bytes()
    path.chmod(0o444)
    bench = with_goals(open_bench("pig", journal=path), 11)
    assert (len(bench.journal), "read-only" in words(bench)) == (3, True)
    press(bench, "Export")
    assert path.read_bytes() == before
