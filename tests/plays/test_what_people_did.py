"""Figures about people are theirs alone, and nothing that they said is lost."""

import json

import pytest
from table_games import Highest

import playtest as pt
from playtest.api.match import returned
from playtest.sharing.page.page import SharedPage

GAME = pt.load(Highest)


def four_to_twenty():
    match = pt.Match(GAME)
    match.play("roll d12", outcomes=[4])
    match.timeline.play("roll d20", [20], "greedy")
    return match


def send_back(path, match, seconds=2, **answers):
    seats = ["person", "greedy"]
    path.write_text(
        returned.write(match.timeline, seats, {1: seconds}, 0, returned.Answers(**answers))
    )


def said(plays):
    return sorted(plays.comments[["rating", "comment"]].fillna(0).values.tolist())


def test_the_curve_by_people_leaves_out_the_bots_at_their_table():
    plays = pt.read_plays([four_to_twenty()], GAME)
    chart = pt.simulate(GAME, 5, bots="random", workers=1).plot("curves", plays=plays)
    line, cross = chart.to_dict()["layer"][-2:]
    assert [row["mean"] for each in (line, cross) for row in each["data"]["values"]] == [4, 4]


def test_how_often_people_use_a_move_leaves_out_the_bots():
    match = pt.Match(game := pt.load("pig", goal=10))
    match.play("roll", outcomes=[1])
    for move, roll in [("roll", [6]), ("roll", [6]), ("hold", [])]:
        match.timeline.play(move, roll, "greedy")
    assert pt.read_plays([match], game).metrics("use_roll")["value"].tolist() == [1]


def test_a_match_of_bots_alone_is_kept_apart_from_those_of_people():
    plays = pt.read_plays([four_to_twenty(), pt.Match(GAME, 1).finish("random")], GAME)
    assert (plays.count, list(plays.apart)) == (1, ["played by bots alone"])


class Doors(pt.Rules):
    """A prize is behind one of two doors. Knocking tells nothing."""

    def setup(self, chance):
        return {"prize": chance.pick([0, 1]), "knocks": 0, "won": None}

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("knock"), pt.Move("open", 0), pt.Move("open", 1)]

    def apply(self, state, move, chance, log):
        if move.kind == "knock":
            state["knocks"] += 1
        else:
            state["won"] = move.args[0] == state["prize"]

    def scores(self, state):
        return [int(bool(state["won"]))]

    def result(self, state):
        return None if state["won"] is None else self.scores(state)

    def observe(self, state, seat):
        return {**state, "prize": None}

    def determinize(self, observation, chance):
        return {**observation, "prize": chance.pick([0, 1])}


@pytest.mark.parametrize(
    ("rules", "moves", "counts"),
    [
        (Highest, ["roll d20", None, "roll d12", "roll d12"], False),
        (Highest, ["roll d20", None, "roll d20", "roll d12"], True),
        (Doors, ["open 0", None, "open 1"], False),
        (Doors, ["knock", None, "open 1"], True),
    ],
)
def test_a_play_is_kept_apart_if_an_undone_move_had_shown_something(rules, moves, counts):
    match = pt.Match(rules)
    for move in moves:
        match.play(move) if move else match.undo()
    plays = pt.read_plays([match], rules)
    assert (plays.count, len(plays.apart)) == ((1, 0) if counts else (0, 1))


def test_a_roll_that_was_mistyped_and_undone_does_not_set_a_play_apart():
    match = pt.Match(GAME)
    match.play("roll d20", outcomes=[1])
    match.undo()
    for roll in (11, 5):
        match.play("roll d20", outcomes=[roll])
    assert pt.read_plays([match], GAME).count == 1


def test_a_reload_of_the_page_does_not_hide_an_undone_roll(tmp_path):
    pt.share(GAME, tmp_path / "site", bots="random")
    page = SharedPage(json.loads((tmp_path / "site" / "site.json").read_text()), GAME)

    def ask(what, **more):
        return json.loads(page.answer(json.dumps({"do": what, "language": "en", **more})))

    table = ask("start", saved=None, seed=0)
    ask("play", move="roll d20", step=table["step"], seconds=1)
    ask("play", move="roll d12", step=ask("undo")["step"], seconds=1)
    ended = ask("think")
    assert ask("start", saved=ended["saved"], seed=0)["saved"] == ended["saved"]
    (tmp_path / "play.json").write_text(ask("sign", answers={"rating": 5})["file"])
    plays = pt.read_plays(tmp_path / "play.json", GAME)
    assert (plays.count, len(plays.apart), said(plays)) == (0, 1, [[5, ""]])


def test_what_is_said_of_a_play_that_cannot_be_used_is_kept_once(tmp_path):
    send_back(tmp_path / "early.json", pt.Match(GAME), rating=1, comment="Dull.")
    send_back(tmp_path / "early again.json", pt.Match(GAME), rating=1, comment="Dull.")
    send_back(changed := tmp_path / "changed.json", four_to_twenty(), rating=2)
    changed.write_text(changed.read_text().replace("roll d12", "roll d10"))
    send_back(cut := tmp_path / "cut.json", four_to_twenty(), comment="Long.")
    cut.write_text(cut.read_text()[:-50])
    plays = pt.read_plays(tmp_path, GAME)
    assert (plays.count, said(plays)) == (0, [[0, "Long."], [1, "Dull."], [2, ""]])
    assert "it was not played to its end." in plays.comments["skipped"].tolist()
    assert said(pt.read_plays(changed, GAME)) == [[2, ""]]


@pytest.mark.parametrize("other", [{"tester": "2"}, {"seconds": 3}])
def test_the_same_moves_by_two_people_are_two_plays(tmp_path, other):
    send_back(tmp_path / "a.json", four_to_twenty(), tester="1", rating=5)
    send_back(tmp_path / "b.json", four_to_twenty(), **{"tester": "1", "rating": 5, **other})
    plays = pt.read_plays(tmp_path, GAME)
    assert (plays.count, said(plays)) == (2, [[5, ""], [5, ""]])


def test_one_play_that_is_saved_twice_counts_once_with_both_its_comments(tmp_path):
    send_back(tmp_path / "a.json", four_to_twenty(), tester="1", name="Blue", comment="Fun.")
    send_back(tmp_path / "b.json", four_to_twenty(), tester="1", name="Green", comment="Short.")
    plays = pt.read_plays(tmp_path, GAME)
    assert (plays.count, said(plays)) == (1, [[0, "Fun."], [0, "Short."]])


def test_a_sheet_keeps_each_players_rating_and_every_column_of_comments(sheet):
    plays = sheet("play,player,score,note,comment,remarques / 1,A,100,5,, / 1,B,7,1,Luck.,Slow.")
    assert plays.comments[["player", "rating", "comment"]].values.tolist() == [
        ["A", 5, ""],
        ["B", 1, "Luck.\nSlow."],
    ]
    assert plays.metrics()["value"]["rating"] == 3


def test_a_sheet_keeps_words_for_a_rating_and_comments_on_rows_that_are_no_play(sheet):
    plays = sheet("play,A,B,note / 1,100,7,Tense / 2,,,Gave up / 3,100,lots,2 / 4,9,100,")
    assert (plays.count, said(plays)) == (2, [[0, "Gave up"], [0, "Tense"], [2, ""]])


@pytest.mark.parametrize(
    ("before", "after"), [("", "\n"), ("Salut {toi} :\r\n", "\r\n\r\nÀ bientôt"), ("\ufeffHi ", "")]
)
def test_a_play_is_read_out_of_the_message_that_it_came_in(tmp_path, before, after):
    send_back(path := tmp_path / "message.txt", four_to_twenty(), rating=4, comment="Good {fun}")
    path.write_text(before + path.read_text().replace(" ", "\u00a0") + after, encoding="utf-8")
    plays = pt.read_plays(tmp_path, GAME)
    assert (plays.count, said(plays)) == (1, [[4, "Good {fun}"]])
