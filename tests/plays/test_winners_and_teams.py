import json

import pytest
from table_games import Highest, Lowest, NeverSeenToEnd, Odd, Partners, TiesBroken, Together

import playtest as pt

UNKNOWN = -1
FOUR = pt.load(Highest, players=4)


def wins(plays):
    return plays.games["win"].fillna(UNKNOWN).tolist()


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Highest, [1, 0, 0.5, 0.5]),
        (Lowest, [0, 1, 0.5, 0.5]),
        (TiesBroken, [1, 0, UNKNOWN, UNKNOWN]),
        (NeverSeenToEnd, [UNKNOWN] * 4),
        (Odd, [UNKNOWN] * 4),
    ],
)
def test_scores_name_the_winner_only_where_the_rules_show_how(sheet, rules, expected):
    assert wins(sheet("play,A,B / 1,9,4 / 2,3,3", rules)) == expected


def test_a_rank_names_the_winner_of_any_game(sheet):
    assert wins(sheet("play,player,score,rank / 1,A,9,2 / 1,B,4,1", Odd)) == [0, 1]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(("1", "0"), [1, 0]), (("x", ""), [1, 0]), (("escaped", "lost"), [UNKNOWN, 0])],
)
def test_a_table_wins_or_loses_together_only_by_words_that_say_so(sheet, cells, expected):
    plays = sheet("play,A,B,won / 1,9,4,{} / 2,3,3,{}".format(*cells), Together)
    assert wins(plays)[::2] == wins(plays)[1::2] == expected


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("team,score,winner / x,3,1 / y,9,0 / x,3,1 / y,9,0", FOUR),
        ("team,score,winner / x,3,x / y,9,x / x,3,x / y,9,x", FOUR),
        ("team,score,winner / x,3,A / y,9, / X,3, / y,9,", FOUR),
        ("team,score / x,7 / y,6 / x, / y,", FOUR),
        ("team,score / x,6 / y,9 / x,6 / y,1", Partners),
    ],
)
def test_each_seat_on_a_sheet_has_its_teams_share(sheet, text, game):
    starts = ["play,player", "1,A", "1,B", "1,C", "1,D"]
    plays = sheet(" / ".join(map(",".join, zip(starts, text.split(" / "), strict=True))), game)
    assert plays.games["team"].tolist() == ["x", "y", "x", "y"]
    assert wins(plays) == [1, 0, 1, 0]


def test_teams_that_go_by_the_seats_need_no_column_and_else_the_wins_are_unknown(sheet):
    plays = sheet("play,P1,P2,P3,P4 / 1,6,9,6,1", Partners)
    assert plays.games["team"].tolist() == ["north", "east", "north", "east"]
    assert wins(plays) == [1, 0, 1, 0]
    assert wins(sheet("play,A,B,C,D / 1,6,9,6,1", Partners)) == [UNKNOWN] * 4
    assert wins(sheet("play,A,B,C,D,winner / 1,6,6,9,1,A & B", Partners)) == [1, 1, 0, 0]


def test_a_match_has_its_teams_even_if_its_rules_changed():
    class Tunable(Partners):
        class Params(Partners.Params):
            bonus: int = pt.param(0, range=(0, 1))

    whole, changed = pt.Match(Tunable), pt.Match(Tunable)
    changed.retune(bonus=1)
    for match in (whole, changed):
        for roll in (6, 9, 6, 1):
            match.play("roll d20", outcomes=[roll])
    plays = pt.read_plays([whole, changed], Tunable)
    for each in (plays, *plays.apart.values()):
        assert each.games["team"].tolist() == ["north", "east", "north", "east"]
        assert wins(each) == [1, 0, 1, 0]


@pytest.fixture
def export(tmp_path):
    def read(game, *plays):
        players = [{"id": at, "name": name} for at, name in enumerate("ABCD")]
        players.append({"id": 9, "name": "Robot", "metaData": '{"isNpc": 1}'})
        for play in plays:
            play["gameRefId"] = 1
            for at, seat in enumerate(play["playerScores"]):
                seat.setdefault("playerRefId", at)
        data = {"games": [{"id": 1, "name": "Mine"}], "players": players, "plays": plays}
        (tmp_path / "export.json").write_text(json.dumps(data))
        return pt.read_plays(tmp_path / "export.json", game)

    return read


def test_an_exports_teams_count_only_where_they_are_turned_on(export):
    def play(uses):
        seats = [{"score": "5", "team": str(n % 2), "winner": n % 2 == 0} for n in range(4)]
        return {"usesTeams": uses, "playerScores": seats}

    plays = export(FOUR, play(True), play(False))
    assert plays.games["team"].tolist() == [*"0101", *"0123"]
    assert wins(plays) == [1, 0, 1, 0, 0.5, 0, 0.5, 0]


@pytest.mark.parametrize(
    ("text", "score"), [("4+5+", 9), ("4--3", 7), ("2.+3", 5), ("4+-1", 3), ("2*3+1", 7)]
)
def test_an_exports_score_may_be_a_sum_as_it_was_typed(export, text, score):
    plays = export(Highest, {"playerScores": [{"score": text}, {"score": "1"}]})
    assert plays.games["score"].tolist() == [score, 1]


def test_an_exports_order_comes_from_its_start_positions(export):
    seats = [{"score": "1", "seatOrder": 0, "startPosition": n} for n in "3142"]
    games = export(FOUR, {"playerScores": seats}).games
    assert (games["player"].tolist(), games["order"].tolist()) == ([*"BDAC"], [0, 1, 2, 3])


def test_an_exports_board_and_roles_are_labels_and_no_version(export):
    def play(board):
        return {"board": board, "playerScores": [{"score": 1, "role": r} for r in ("Fox", "Owl")]}

    games = export(Highest, play(""), play("Winter")).games
    assert games["role"].tolist() == ["Fox", "Owl"] * 2
    assert games["board"].tolist() == ["", "", "Winter", "Winter"]


def test_an_exports_automaton_is_no_person(export):
    plays = export(Highest, {"playerScores": [{"score": 4}, {"score": 30, "playerRefId": 9}]})
    assert plays.games["bot"].tolist() == ["person", "Robot"]
    assert plays.metrics()["value"]["score"] == 4


def test_an_exports_comment_outlasts_its_play(export):
    plays = export(
        Highest,
        {"playerScores": [{}, {}], "comments": "We gave up."},
        {"playerScores": [{"score": 1}, {"score": 2}], "ignored": True, "rating": 2},
    )
    assert plays.count == 0
    said = plays.comments[["rating", "comment"]].fillna(0).values.tolist()
    assert said == [[0, "We gave up."], [2, ""]]
