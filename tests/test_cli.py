import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import playtest as pt
from playtest.analysis.export import write_csv
from playtest.cli import main
from playtest.cli.lab import TOUR, copy_examples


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
