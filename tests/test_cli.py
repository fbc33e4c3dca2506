import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import playtest as pt
from playtest.analysis.export import write_csv
from playtest.cli import lab, main
from playtest.cli.lab import TOUR, copy_examples
from playtest.cli.serve import notebook_named


def test_simulate_writes_the_games_frame(tmp_path, capsys):
    board, out = tmp_path / "my map.csv", tmp_path / "out.csv"
    board.write_text("".join(f"{n},{(n + 1) % 14}\n" for n in range(14)))
    settings = ["--set", "toll=2", "--set", f"board={board}", "--set", "toll_on_arrival=false"]
    assert (
        main(
            ["simulate", "uchropolis", "--games", "5", "--seed", "3", *settings, "--csv", str(out)]
        )
        == 0
    )
    game = pt.load("uchropolis", toll=2, board=board, toll_on_arrival=False)
    assert_frame_equal(
        pd.read_csv(out), pt.simulate(game, games=5, seed=3).games, check_dtype=False
    )
    assert "first_player_win" in capsys.readouterr().out
    assert main(["simulate", "uchropolis", "--set", f"board={board}", "--csv", str(board)]) == 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["pog"], 'Did you mean "pig"'),
        (["pig", "--set", "goal"], "NAME=VALUE"),
        (["pig", "--set", "die=d0"], "not a usable die"),
        (["pig", "--games", "lots"], "games must be"),
        (["pig", "--csv", "no/such/folder.csv"], "Cannot write"),
    ],
)
def test_a_mistake_gets_one_line_and_no_traceback(arguments, reason, capsys):
    assert main(["simulate", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    write_csv(pd.DataFrame({"bot": ["=1+1", "plain"], "score": [-1, 2]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "bot,score\n'=1+1,-1\nplain,2\n"


def test_lab_copies_what_is_missing_and_overwrites_nothing(tmp_path):
    assert tmp_path / "boards/uchropolis/tiles.csv" in copy_examples(tmp_path)
    (tmp_path / TOUR).write_text("my edits")
    (tmp_path / "boards/uchropolis/tiles.csv").unlink()
    assert copy_examples(tmp_path) == [tmp_path / "boards/uchropolis/tiles.csv"]
    assert (tmp_path / TOUR).read_text() == "my edits"


def test_a_newcomer_sees_the_tour_and_a_few_folders(tmp_path):
    copy_examples(tmp_path)
    folders = ["boards", "lessons", "regression", "studies", "tutorials"]
    assert sorted(path.name for path in tmp_path.iterdir()) == [TOUR, *folders]
    assert (tmp_path / "lessons/fr/lecon-1-des.ipynb").is_file()
    assert (tmp_path / "regression/recorded/missions-greedy.json").is_file()


def test_checkpoints_are_neither_copied_nor_served(tmp_path, monkeypatch):
    shipped = tmp_path / ".venv"  # a hidden folder above the files does not hide them
    for name in (
        "notebooks/lessons/lesson-1-dice.ipynb",
        "notebooks/lessons/.ipynb_checkpoints/lesson-1-dice-checkpoint.ipynb",
        "boards/.ipynb_checkpoints/README-checkpoint.md",
    ):
        (shipped / name).parent.mkdir(parents=True, exist_ok=True)
        (shipped / name).touch()
    monkeypatch.setattr(lab, "folder", lambda name: shipped / name)
    assert copy_examples(tmp_path / "own") == [tmp_path / "own/lessons/lesson-1-dice.ipynb"]
    assert notebook_named("lesson-1").name == "lesson-1-dice.ipynb"


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("lesson-2", "lessons/lesson-2-push-your-luck.ipynb"),
        ("lesson-2-push-your-luck", "lessons/lesson-2-push-your-luck.ipynb"),
        ("lesson-2-push-your-luck.ipynb", "lessons/lesson-2-push-your-luck.ipynb"),
        ("lecon-2", "lessons/fr/lecon-2-stop-ou-encore.ipynb"),
        ("01", TOUR),
        ("02", "studies/02-missions-study.ipynb"),
    ],
)
def test_serve_finds_a_shipped_notebook_in_any_folder(name, path):
    assert notebook_named(name) == lab.folder("notebooks") / path
