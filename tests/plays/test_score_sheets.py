import json

import pandas as pd
import pytest

import playtest as pt

PIG = pt.load("pig")
BY_ROW = """game,date,player,seat,score,minutes,version
Pig,2026-03-01,Blue,1,102,12,v1
Pig,2026-03-01,Green,2,80,12,v1
Pig,2026-03-02,Green,1,55,20,v1
Pig,2026-03-02,Blue,2,100,20,v1
"""
SHEETS = {
    "a row a player": BY_ROW,
    "French, with a title and what is shared written once": """Soirées de test

Jeu;Date;Joueur;Siège;Score;Durée;Version
Pig;01/03/2026;Green;2;80;12 min;v1
;;Blue;1;102;;
Pig;02/03/2026;Green;1;50+5;0h20;v1
;;Blue;2;100,0;;
""",
    "a column a player": """Date,Blue,Green,First,Minutes
2026-03-01,102,80,Blue,12
2026-03-02,100,55,Green,20
Total,202,135,,32
""",
    "a pair of columns a seat": """Partie,Joueur 1,Score 1,Joueur 2,Score 2,Minutes
1,Blue,102,Green,80,12
2,Green,55,Blue,100,20
""",
}
TOLD = ["game", "order", "player", "score", "win", "minutes"]
EXPECTED = [
    [0, 0, "Blue", 102, 1, 12],
    [0, 1, "Green", 80, 0, 12],
    [1, 0, "Green", 55, 0, 20],
    [1, 1, "Blue", 100, 1, 20],
]


@pytest.fixture
def read(tmp_path):
    def read(text, name="plays.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return pt.read_plays(tmp_path / name, PIG, **options)

    return read


@pytest.mark.parametrize("form", SHEETS)
def test_each_form_of_sheet_gives_the_same_plays(read, form):
    plays = read(SHEETS[form])
    assert plays.games[TOLD].values.tolist() == EXPECTED
    assert plays.metrics()["value"][["score", "first_player_win", "minutes"]].tolist() == [
        (102 + 80 + 55 + 100) / 4,
        0.5,
        16,
    ]


def test_a_workbook_and_a_data_frame_are_read_as_a_csv_is(tmp_path, read):
    read(BY_ROW)
    frame = pd.read_csv(tmp_path / "plays.csv", parse_dates=["date"])
    frame.to_excel(tmp_path / "plays.xlsx", index=False)
    for source in (frame, tmp_path / "plays.xlsx"):
        assert pt.read_plays(source, PIG).games[TOLD].values.tolist() == EXPECTED


def test_a_bg_stats_export_gives_this_games_plays(read):
    def play(uuid, game, minutes, *seats):
        scores = [
            {"playerRefId": who, "score": score, "winner": won, "startPlayer": first}
            for who, score, won, first in seats
        ]
        return {"uuid": uuid, "gameRefId": game, "durationMin": minutes, "playerScores": scores}

    first = play("a", 7, 12, (1, "100+2", True, True), (2, "80", False, False))
    export = {
        "games": [{"id": 7, "name": "Pig"}, {"id": 8, "name": "Chess"}],
        "players": [{"id": 1, "name": "Blue"}, {"id": 2, "name": "Green"}],
        "plays": [
            *(first, first, {"gameRefId": 7, "playerScores": 3}),
            play("b", 8, 90, (1, "1", True, True), (2, "0", False, False)),
            play("c", 7, 20, (1, "100", True, False), (2, "55", False, True)),
        ],
    }
    plays = read(json.dumps(export), "export.json")
    assert plays.games[TOLD].values.tolist() == EXPECTED
    assert list(plays.skipped) == ["export.json, play 3", "export.json, play 2"]


def test_without_an_order_of_play_nothing_is_said_of_the_first_player(read):
    plays = read("date,Blue,Green\n1,102,80\n2,100,55\n")
    assert "score" in plays.metrics().index
    assert not plays.metrics().index.str.contains("first").any()


def test_a_name_spelt_carelessly_still_begins_the_next_play(read):
    plays = read(
        "date,player,score\n3/12,Blue,100\n3/12,Green,5 pts\n3/12,blue ,7\n3/12,Green,100\n"
    )
    assert plays.games[["game", "score"]].values.tolist() == [[0, 100], [0, 5], [1, 7], [1, 100]]


def test_with_three_players_the_order_goes_round_from_the_first(read):
    (three,) = read("date,A,B,C,first\n1,100,2,3,B\n").apart.values()
    assert three.games["player"].tolist() == ["B", "C", "A"]


def test_a_winner_without_the_best_score_is_queried(read):
    with pytest.warns(UserWarning, match="row 2: the winner does not have the best score"):
        read("date,A,B,winner\n1,100,920,A\n")


def test_a_bad_row_is_named_and_the_others_are_read(read):
    plays = read(BY_ROW.replace("55", "lots"))
    assert plays.count == 1
    assert plays.skipped == {"plays.csv, row 4": 'its score "lots" is not a number.'}


def test_a_length_that_cannot_be_read_does_not_cost_the_play(read):
    with pytest.warns(UserWarning, match='row 4: its length "all evening" is not a number'):
        plays = read(BY_ROW.replace(",20,", ",all evening,"))
    assert plays.metrics()["games"][["score", "minutes"]].tolist() == [2, 1]


def test_other_versions_and_other_numbers_of_players_are_kept_apart(read):
    sheet = "date,version,A,B,C\n2026-01-01,old,100,1,\n2026-01-02,goal=50,50,2,\n"
    sheet += "2026-01-03,new,100,3,\n2026-01-04,new,100,4,4\n"
    plays = read(sheet)
    assert plays.games["score"].tolist() == [100, 3]
    apart = {each.games["score"][1]: each.game for each in plays.apart.values()}
    assert (apart[2], apart[4]) == (PIG.replace(goal=50), PIG.replace(players=3))
    assert len(apart) == 3
    assert read(sheet, version="old").games["score"].tolist() == [100, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour,size\nred,large\n", 'needs the columns "player" and "score"'),
        ("game,player,score\nChess,A,1\nDraughts,A,2\n", "Say which with name="),
    ],
)
def test_a_sheet_of_something_else_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(pt.ContentError, match=cause):
        read(text)


def test_names_and_comments_stay_text_on_a_page_and_in_an_export(tmp_path, read):
    plays = read("play,player,score,comment\n1,=1+1,100,<img src=x>\n1,<b>B</b>,9,\n")
    assert "&lt;img src=x&gt;" in plays._repr_html_()
    assert "<b>B" not in plays._repr_html_()
    plays.save(tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["player"].tolist() == ["'=1+1", "<b>B</b>"]


def test_a_saved_csv_tells_excel_that_its_accents_are_utf_8(tmp_path, read):
    read("play,player,score\n1,Équipe,100\n1,B,9\n").save(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfgame,")
    assert pt.read_plays(tmp_path / "out.csv", PIG).games["player"].tolist() == ["Équipe", "B"]
