"""A heading or a cell that can mean two things is settled by its values, or refused."""

from datetime import time, timedelta

import openpyxl
import pytest
from table_games import NeverSeenToEnd

import playtest as pt

FOUR = pt.load("pig", players=4)


def told(plays, *columns):
    return plays.games[list(columns)].values.tolist()


@pytest.mark.parametrize("word", ["place", "Position"])
def test_a_place_that_follows_the_scores_is_no_order_of_play(sheet, word):
    plays = sheet(f"play,player,score,{word} / 1,A,100,1 / 1,B,7,2 / 2,A,9,2nd / 2,B,101,1st")
    assert plays.games["order"].isna().all()
    assert plays.games["win"].tolist() == [1, 0, 0, 1]


def test_a_place_that_does_not_follow_the_scores_is_the_order_of_play(sheet):
    plays = sheet("play,player,score,place / 1,A,100,2 / 1,B,7,1 / 2,A,101,1 / 2,B,9,2")
    assert told(plays, "player", "order") == [["B", 0], ["A", 1], ["A", 0], ["B", 1]]


def test_beside_a_turn_order_a_place_is_the_rank_and_breaks_a_tie(sheet):
    plays = sheet("play,player,score,place,turn order / 1,A,100,1,2 / 1,B,100,2,1")
    assert told(plays, "player", "order", "win") == [["B", 0, 0], ["A", 1, 1]]


@pytest.mark.parametrize("rows", [["A,100,B,7", "B,100,A,9"], ["A,100,B,7", "A,9,B,100"]])
def test_numbered_players_that_go_by_score_or_by_name_are_in_no_order_of_play(sheet, rows):
    plays = sheet(" / ".join(["Player 1,Score 1,Player 2,Score 2", *rows * 4]))
    assert plays.games["order"].isna().all()


def test_who_began_says_nothing_of_who_came_last(sheet):
    plays = sheet("play,A,B,C,D,first / 1,100,2,3,4,B / 2,1,2,100,4,c.", FOUR)
    metrics = plays.metrics(["first_player_win", "last_player_win"])
    assert metrics["value"].to_dict() == {"first_player_win": 0.5}


def test_a_version_that_is_spelt_carelessly_is_the_same_version(sheet):
    assert sheet("version,A,B / Alpha,100,1 / alpha.,1.01E+02,2").count == 2


def test_among_decimal_commas_a_point_may_part_thousands(sheet):
    (reason,) = sheet("play;A;B / 1;100;2,5 / 2;1.250;3").skipped.values()
    assert "could be thousands" in reason


def test_a_place_may_be_where_they_played(sheet):
    assert sheet("play,player,score,place / 1,A,100,club / 1,B,7,club").count == 1


def test_a_place_that_the_values_do_not_settle_is_refused(sheet):
    nearly = "".join(f" / {n},A,100,1 / {n},B,7,2" for n in range(9)) + " / 9,A,100,2 / 9,B,7,1"
    for game in ("pig", NeverSeenToEnd):
        with pytest.raises(pt.ContentError, match='Call it "seat" or "rank"'):
            sheet("play,player,score,place" + nearly, game)


@pytest.mark.parametrize(
    ("word", "cells", "minutes"),
    [
        ("time", ["20:15", "9:40"], [0, 0]),
        ("temps", ["20h15", "21h"], [0, 0]),
        ("time", ["2:30 pm", "1 pm"], [0, 0]),
        ("time", ["45:30", "20:15"], [45.5, 20.25]),
        ("time", ["35", "1h05"], [35, 65]),
        ("minutes", ["45:30", "9:30", "0:40"], [45.5, 9.5, 40]),
        ("minutes", ["12:30", "4:15"], [12.5, 4.25]),
        ("duration", ["1:30", "0:45"], [90, 45]),
        ("duration", ["0:45:30", "1:00:00", "45:30:00"], [45.5, 60, 45.5]),
        ("duration", ["1.5h", "1 h 10 min", "4 min 30 s"], [90, 70, 4.5]),
        ("duration", ["5:30", "7:10"], [0, 0]),
    ],
)
def test_a_length_is_read_by_its_whole_column(sheet, word, cells, minutes):
    plays = sheet(f"{word},A,B" + "".join(f" / {cell},100,7" for cell in cells))
    assert plays.games["minutes"].fillna(0).tolist()[::2] == minutes


def test_minutes_and_seconds_that_a_spreadsheet_took_for_hours_are_minutes(tmp_path):
    book = openpyxl.Workbook()
    for row in [("minutes", "A", "B"), (timedelta(hours=45.5), 100, 7), (time(9, 15), 100, 7)]:
        book.active.append(row)
    book.save(tmp_path / "plays.xlsx")
    plays = pt.read_plays(tmp_path / "plays.xlsx", "pig")
    assert plays.games["minutes"].tolist()[::2] == [45.5, 9.25]


@pytest.mark.parametrize("name", ["Min", "Sum", "Max", "Win", "N", "Bot"])
def test_a_column_that_the_game_needs_is_a_players_whatever_they_are_called(sheet, name):
    plays = sheet(f"date,Blue,{name} / 2026-03-01,100,40 / 2026-03-02,55,102")
    assert told(plays, "player", "win") == [["Blue", 1], [name, 0], ["Blue", 0], [name, 1]]
    assert plays.games["minutes"].isna().all()


def test_columns_that_are_worked_out_from_the_scores_are_no_players(sheet):
    plays = sheet("play,A,B,Sum,Min,Max,Average / 1,100,40,140,40,100,70 / 2,8,102,110,8,102,55")
    assert plays.games["score"].tolist() == [100, 40, 8, 102]
    assert plays.games["minutes"].isna().all()


def test_min_is_minutes_where_no_seat_is_left_for_it_and_else_is_refused(sheet):
    text = "play,A,B,Min / 1,1,0,12 / 2,0,1,9"
    assert sheet(text, "tictactoe").games["minutes"].tolist() == [12, 12, 9, 9]
    with pytest.raises(pt.ContentError, match='"Min" could be a player'):
        sheet(text)


def test_a_player_called_sum_is_no_row_of_totals(sheet):
    plays = sheet("player,score,play / Sum,100,1 / B,7,1 / Total,107,1 / B,101,2 / Sum,9,2")
    assert told(plays, "player", "score") == [["Sum", 100], ["B", 7], ["B", 101], ["Sum", 9]]


def test_a_total_of_the_parts_beside_it_is_the_score(sheet):
    plays = sheet("play,player,points,bonus,total / 1,A,90,1,91 / 1,B,80,20,100")
    assert told(plays, "score", "win") == [[91, 0], [100, 1]]


@pytest.mark.parametrize("numbers", ["1234", "1212"])
def test_a_number_for_each_row_or_player_is_not_that_of_the_play(sheet, numbers):
    rows = "No,date,player,score / {},3/1,A,100 / {},3/1,B,7 / {},3/2,A,9 / {},3/2,B,101"
    assert told(sheet(rows.format(*numbers)), "game", "win") == [[0, 1], [0, 0], [1, 0], [1, 1]]


def test_a_sheet_by_ids_is_read(sheet):
    plays = sheet("uuid,score,playerRefId,rank,seatOrder / a,31,7,1,2 / a,25,9,2,1")
    assert told(plays, "player", "order", "win") == [["9", 0, 0], ["7", 1, 1]]


def test_a_run_that_was_written_as_a_sheet_keeps_its_order_of_play(sheet):
    plays = sheet("game,seat,order,score / 0,0,1,100 / 0,1,0,7")
    assert told(plays, "order", "score") == [[0, 7], [1, 100]]


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        ("player,score / A,100 / B,1 / C,100 / D,2", FOUR, 'Add a column "play"'),
        (
            "date,player,score,win / 3/1,A,100,1 / 3/1,B,1,0 / 3/1,C,104,1 / 3/1,D,2,0",
            FOUR,
            'Add a column "play"',
        ),
        (
            "date,player,score / 3/1,A,100 / 3/1,B,1 / 3/1,C,100 / 3/1,A,2",
            "pig",
            'Add a column "play"',
        ),
        ('Date,Players,Turns,Fires,Gold / 3/1,"A, B",7,28,3', "pig", '"player" and "score"'),
        ("key,score,guest,age / a,31,7,40 / a,25,9,52", "pig", '"player" and "score"'),
        ("play,player,gold,gems / 1,A,3,4 / 1,B,5,6", "pig", '"player" and "score"'),
        ("play,player,points,vp / 1,A,3,4 / 1,B,5,6", "pig", 'could each be "score"'),
    ],
)
def test_a_sheet_that_could_only_be_guessed_at_is_refused(sheet, text, game, cause):
    with pytest.raises(pt.ContentError, match=cause):
        sheet(text, game)


def test_a_date_on_the_first_row_of_each_play_begins_it(sheet):
    plays = sheet("date,player,score / 3/1,A,100 / ,B,1 / 3/1,C,104 / ,D,2")
    assert plays.games["game"].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("02/04/2026", "28/03/2026"),
        ("4/2/26", "3/28/26"),
        ("2.1.2027", "3.12.2026"),
        ("2026/10/1", "2026/9/30"),
        ("2 avril 2026", "mardi 31 mars 2026"),
        ('"Apr 2, 2026"', '"March 28, 2026"'),
        ("2026-03-01 9:30 pm", "2026-03-01 11:00 am"),
    ],
)
def test_the_latest_version_follows_the_dates(sheet, later, earlier):
    rows = [f"{later},blue,100,2", f"{earlier},red,100,1"]
    for each in (rows, rows[::-1]):
        assert sheet(" / ".join(["date,version,A,B", *each])).games["score"].tolist() == [100, 2]


@pytest.mark.parametrize(
    ("first", "second"), [("01/02/2026", "02/01/2026"), ("last week", "today"), ("", "")]
)
def test_dates_that_do_not_tell_the_latest_version_are_refused(sheet, first, second):
    text = f"date,version,A,B / {first},v10,100,2 / {second},v9,100,1"
    with pytest.raises(pt.ContentError, match="version="):
        sheet(text)
    assert sheet(text, version="v10").games["score"].tolist() == [100, 2]
