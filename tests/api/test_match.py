import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import playtest as pt
from playtest.games.pig import Pig

PIG = pt.load("pig")


def pig(*turns, **params):
    """Each turn rolls these numbers and then holds."""
    match = pt.Match(PIG.replace(**params), seed=1)
    for turn in turns:
        for rolled in turn:
            match.play("roll", outcomes=[rolled])
        match.play("hold")
    return match


def test_history_has_a_row_for_each_move():
    assert pig([4], [2], []).history().to_dict("list") == {
        "round": [1, 1, 1, 1, 2],
        "seat": [0, 0, 1, 1, 0],
        "move": ["roll", "hold", "roll", "hold", "hold"],
        "score_0": [0, 4, 4, 4, 4],
        "score_1": [0, 0, 0, 2, 2],
    }


def test_playing_from_the_past_keeps_the_old_line():
    match = pig([4], [2])
    match.goto(2)
    match.play("hold")
    assert match.lines == [(0, 0, 4, False), (1, 2, 3, True)]
    match.follow(0)
    assert match.scores == (4, 2)


def test_playing_the_same_move_again_adds_no_line():
    match = pig([4], [2])
    match.undo()
    match.play("hold")
    assert len(match.lines) == 1


def test_a_branch_is_independent():
    match = pig([4])
    other = match.branch()
    other.finish()
    assert (match.move_number, match.is_over, other.is_over) == (2, False, True)


def test_the_timeline_has_ends():
    match = pig([4])
    for action, reason in ((match.redo, "nothing to redo"), (lambda: match.goto(3), "from 0 to 2")):
        with pytest.raises(pt.PlaytestError, match=reason):
            action()
    match.goto(0)
    with pytest.raises(pt.PlaytestError, match="nothing to undo"):
        match.undo()


def test_undo_across_a_change_restores_the_earlier_rules():
    match = pig([6, 6])
    match.retune(goal=10)
    assert (match.game.params.goal, match.winners) == (10, (0,))
    match.undo()
    assert (match.game.params.goal, match.is_over, match.move_number) == (100, False, 3)
    match.goto(0)
    match.goto(3)
    assert match.game.params.goal == 10


def test_what_only_set_up_can_change_is_refused_by_name():
    match = pt.Match(pt.load("uchropolis"))
    for name, value in (("players", 3), ("bag_size", 20), ("board", nx.path_graph(20))):
        with pytest.raises(pt.ParameterError, match=f"Only set-up can change {name}"):
            match.retune(toll=2, **{name: value})
    assert match == pt.Match(pt.load("uchropolis"))


@pytest.mark.parametrize(
    ("move", "outcomes", "reason"),
    [
        ("roll", [7], "The die cannot give 7"),
        ("roll", [3, 3], "takes 1 chance outcomes here, and 2"),
        ("hold", [3], "takes 0"),
        ("roll", 3, "outcomes is a list"),
        ("rol", [], 'Did you mean "roll"'),
        (3, [], "a Move or its text"),
    ],
)
def test_a_refused_move_leaves_the_match_as_it_was(move, outcomes, reason):
    match = pig([4])
    with pytest.raises(pt.IllegalMove, match=reason):
        match.play(move, outcomes=outcomes)
    assert match == pig([4])


def test_a_replay_stops_at_the_first_illegal_move():
    position = {"shuttles": [{"id": "0a", "at": "1"}], "scores": [6, 0, 0, 0]}
    match = pt.Match(pt.load("uchropolis"), position=position)
    for move in ("mackenzie", "control 1", "upgrade 0a"):
        match.play(move)
    assert match.replay().diverged_at is match.replay().differs_at is None
    replay = match.replay(control_cost=3)
    assert (replay.differs_at, replay.diverged_at, replay.match.scores[0]) == (1, 2, 3)
    assert "cannot afford" in replay.reason
    assert match.scores[0] == 0


def test_a_replay_keeps_forced_outcomes_and_draws_the_others_again():
    match = pt.Match(PIG.replace(die="[2,3]"))
    match.play("roll", outcomes=[2])
    match.play("roll")
    match.retune(goal=50)
    replayed = match.replay(die="[2,50,50,50,50,50,50,50,50,50,50,50,50,50,50,50,50]").match
    assert (replayed.position()["total"], replayed.game.params.goal) == (52, 50)
    assert match.replay(goal=70).match.game.params.goal == 70


def test_a_bot_is_a_name_a_class_an_object_or_a_function():
    class Timid(pt.Bot):
        def choose(self, rules, observation, moves, luck):
            observation.scores[0] = 99  # its copy, and nobody else's
            return moves[-1]

    match = pt.Match(PIG)
    for bot in (Timid, Timid(), lambda rules, observation, moves, luck: pt.Move("hold")):
        assert str(match.step(bot)) == "hold"
    assert match.scores == (0, 0)
    with pytest.raises(pt.RulesError, match="not legal"):
        match.step(lambda *args: pt.Move("cheat"))


@pytest.mark.parametrize(
    ("bots", "reason"),
    [
        ("gready", 'Did you mean "greedy"'),
        ("hold:att=3", 'bot "hold": There is no parameter "att". Did you mean "at"'),
        ("hold:at=x", "at must be a whole number"),
        ("hold:20", "name=value"),
        (["hold"] * 3, "3 bots for 2 seats"),
    ],
)
def test_a_bad_bot_is_refused(bots, reason):
    with pytest.raises(pt.ParameterError, match=reason):
        pt.Match(PIG).finish(bots)


@pytest.fixture
def edited(tmp_path):
    """Save a match, change its JSON, and open it."""

    def edit(change, match=None, **options):
        path = tmp_path / "match.json"
        (match or pig([4], [2, 5])).save(path)
        record = json.loads(path.read_text(encoding="utf-8"))
        change(record)
        path.write_text(json.dumps(record))
        return pt.Match.load(path, **options)

    return edit


def test_loading_uses_the_recorded_outcomes_and_not_the_seed(edited):
    match = pt.Match(pt.load("uchropolis"), seed=5).finish()
    assert edited(lambda record: record.update(seed=6), match).position() == match.position()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda r: r["steps"][3].update(outcomes=[6]), 'move 4, "roll", no longer leads'),
        (lambda r: r["steps"][1].update(move="jump"), 'move 2, "jump", no longer agrees'),
        (lambda r: r["params"].update(players=3), "2 bots for 3 seats"),
        (lambda r: r["params"].update(goal=-1), "goal must be"),
        (lambda r: r.update(format=99), "format 99"),
        (lambda r: r.update(game="os.system"), "not an installed game"),
        (lambda r: r.pop("seed"), "damaged: 'seed' is missing"),
        (lambda r: r.update(steps=[3]), "damaged"),
        (lambda r: r.update(steps=[{}] * 100_001), "past the limit"),
        (lambda r: r["steps"][0].update(after=4), "after must be"),
        (lambda r: r.update(at=77), "at must be"),
    ],
)
def test_a_record_that_no_longer_agrees_is_refused(edited, change, reason):
    with pytest.raises(pt.RecordError, match=reason):
        edited(change)


def test_a_record_cannot_name_a_file_to_read(edited, tmp_path):
    board = tmp_path / "board.csv"
    board.write_text("".join(f"{n},{n + 1}\n" for n in range(20)))
    with pytest.raises(pt.RecordError, match="damaged"):
        edited(lambda r: r["content"].update(board=str(board)), pt.Match(pt.load("uchropolis")))


@pytest.mark.parametrize("data", [b"", b"[1]", b"\x80\x04", b"[" * 100_000], ids=len)
def test_a_file_that_is_no_match_is_refused(tmp_path, data):
    (tmp_path / "x.json").write_bytes(data)
    with pytest.raises(pt.RecordError, match="not a saved match"):
        pt.Match.load(tmp_path / "x.json")


def test_a_path_that_cannot_be_used_is_a_record_error(tmp_path):
    with pytest.raises(pt.RecordError, match="Cannot write"):
        pig().save(tmp_path / "missing/match.json")
    with pytest.raises(pt.RecordError, match="Cannot read"):
        pt.Match.load(tmp_path / "none.json")


def test_a_users_own_game_must_be_passed_in(edited):
    class Mine(Pig):
        name = "pig"

    match = pt.Match(pt.load(Mine)).finish()
    with pytest.raises(pt.RecordError, match="game=…"):
        edited(lambda record: None, match)
    assert edited(lambda record: None, match, game=Mine) == match


def test_a_match_pickles():
    assert pickle.loads(pickle.dumps(pig([4], [2]))) == pig([4], [2])


SAVED = Path(__file__).parents[1] / "saved"
IN_MID_GAME = [
    SAVED / f"format-1-{name}.json" for name in ("caravan", "meadow", "whist", "wildfire")
]


@pytest.mark.parametrize("path", IN_MID_GAME, ids=lambda p: p.name)
def test_a_match_saved_in_mid_game_opens_whole(path):
    record, match = json.loads(path.read_text(encoding="utf-8")), pt.Match.load(path)
    assert match.history().move.tolist() == [step["move"] for step in record["steps"]]
    assert (len(match.lines), match.is_over) == (1, False)


@pytest.mark.parametrize(
    "path",
    sorted(set(SAVED.glob("format-*.json")) - set(IN_MID_GAME)),
    ids=lambda p: p.name,
)
def test_a_match_saved_by_an_earlier_release_opens_whole(path):
    record, match = json.loads(path.read_text(encoding="utf-8")), pt.Match.load(path)
    steps = list(match.timeline)[1:]
    assert [step.move for step in steps] == [step.get("move") for step in record["steps"]]
    assert (len(match.lines), match.finished) == (2, True)


def test_a_users_names_stay_text(tmp_path):
    names = ["<b>x</b>", "=1+1", 'Gare de l\'Est "Nord"', "{seat}", "via", "a\\b", *"abcdef"]
    match = pt.Match(pt.load("uchropolis", board=nx.cycle_graph(names), players=2)).finish()
    match.save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json") == match
    assert "<b>x</b>" in ElementTree.fromstring(match._repr_svg_()).itertext()
    assert "<b>" not in match._repr_html_()
    assert any("{seat}" in sentence for sentence in match.log())
