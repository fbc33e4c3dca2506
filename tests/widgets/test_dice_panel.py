from controls import click, control, words

import playtest as pt

POSITION = {"missions": [{"card": "M15"}, {"card": "M01"}, {"card": "M02"}]}


def table(open_bench):
    return open_bench(pt.Match(pt.load("missions"), position=POSITION), seats=["person"] * 3)


def test_the_odds_follow_the_action_die(open_bench):
    bench = table(open_bench)
    assert 'title="exactly 11/20">55.0%</td><td>1.82 tries' in words(bench)  # winch 10 on a d20
    bench.set(action_die="2d6")
    assert 'title="exactly 1/6">16.7%</td><td>6.00 tries' in words(bench)
    assert "<b>never</b>" in words(bench)


def test_a_cell_of_the_movement_table_is_a_live_control(open_bench):
    bench = table(open_bench)
    control(bench, "helicopter").value = "[1, 1, 4]"
    assert "1: 2/3 = 66.7%" in words(bench)
    assert "[1,1,4]" in bench.match.game.content.dice.die.tolist()
    assert eval(control(bench, "Copy as code").text) == bench.game == bench.results.game
    control(bench, "helicopter").value = "d0"
    assert ("not a usable die" in words(bench), control(bench, "helicopter").value) == (
        True,
        "[1,1,4]",
    )
    control(bench, "Reset all").click()
    assert bench.game == pt.load("missions")


def test_a_typed_roll_waits_for_the_next_die_and_is_checked(open_bench):
    bench = table(open_bench)
    control(bench, "Next roll").value = "13"
    click(bench, "unit H1", "unit H1")
    assert ("cannot give" in words(bench), bench.match.move_number) == (True, 1)
    control(bench, "Next roll").value = "12"
    click(bench, "unit H1")
    assert (bench.match.position()["rolled"]["steps"], control(bench, "Next roll").value) == (
        12,
        "",
    )
    assert "(forced)" in words(bench)
