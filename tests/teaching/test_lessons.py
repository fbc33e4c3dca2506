"""What the lessons need: a limited Workbench, a script, reasons and exports."""

import json
import re
from xml.etree import ElementTree

import pytest
from controls import walk, words

import playtest as pt


def labels(bench):
    return {getattr(each, "description", "") for each in walk(bench)}


def test_a_workbench_shows_only_the_chosen_controls_and_panels(open_bench):
    bench = open_bench("uchropolis", controls=["toll"], panels=["table", "rules"], large=True)
    bench.wait()
    assert labels(bench) & {p.words for p in bench.game.params.declared().values()} == {"Toll"}
    assert not labels(bench) & {"Autoplay", "Save", "Hint", "Sweep", "Games"}
    assert bench._model.simulation.current is None  # nothing shows it, so nothing is simulated
    assert len(bench.results.games) == 6 * 4
    with pytest.raises(pt.ParameterError, match='Did you mean "curves"'):
        open_bench("pig", panels=["curve"])
    with pytest.raises(pt.ParameterError, match='Did you mean "goal"'):
        open_bench("pig", controls=["gaol"])


def test_every_panel_and_label_that_a_lesson_may_name(open_bench):
    panels = "table transport moves rules dice log match files curves details charts verdicts"
    bench = open_bench("pig", panels=[*panels.split(), "explore", "journal"], bots="greedy")
    bench.choose("Next roll", "6")
    bench.choose("Hints by", "random")
    bench.choose("Games", 100)
    bench.press("Move ›", "Turn ›", "Round ›", "‹ Move", "‹ Turn", "‹ Round", "Hint", "Why?")
    bench.choose("goal", 50)
    bench.press("Pin as baseline", "Replay with these rules", "Reset all", "New match", "Save")
    assert bench.game == pt.load("pig")
    assert pt.Match.load("pig-match.json") == bench.match


def test_a_script_forces_dice_and_takes_the_table_back_from_the_class(open_bench):
    script = [
        "Nothing yet.",
        pt.Cue("<b>Eleven</b> at stake.", ["roll", "roll"], outcomes=[5, 6]),
        pt.Cue("Banked, and a new goal.", "hold", rules={"goal": 50}),
    ]
    bench = open_bench("pig", script=script)
    bench.press("Next")
    assert bench.match.position()["total"] == 11
    assert "&lt;b&gt;Eleven" in words(bench)
    bench.click("Roll")
    bench.press("Next")
    assert (bench.match.scores, bench.game.params.goal) == ((11, 0), 50)
    with pytest.raises(pt.ParameterError, match="disabled"):
        bench.press("Next")
    bench.press("Back", "Back")
    assert (bench.match.move_number, bench.game.params.goal) == (0, 100)


@pytest.mark.parametrize(
    ("cue", "words"),
    [
        (pt.Cue("", "fly"), '"fly" cannot be played'),
        (pt.Cue("", "roll", outcomes=[7]), "cannot give 7"),
        (pt.Cue("", "hold", outcomes=[3]), "unused"),
    ],
)
def test_a_script_that_would_fail_in_class_fails_at_once(open_bench, cue, words):
    with pytest.raises(pt.ParameterError, match=f"Cue 2 of the script.*{words}"):
        open_bench("pig", script=["Fine.", cue])


def test_a_bots_reasons():
    explanation = pt.Match(pt.load("pig"), position={"total": 20}).explain()
    assert explanation.table.value.to_dict() == {"hold": 20, "roll": 20}  # 5/6 × (20 + 4)
    assert str(explanation) == "greedy would play hold. The turn's total, banked."


@pytest.mark.parametrize("name", pt.available())
def test_every_move_of_every_game_can_be_explained(name):
    match = pt.Match(pt.load(name), seed=4)
    while not match.is_over and match.move_number < 150:
        explanation = match.explain()
        if name in ("uchropolis", "missions") and len(match.moves) > 1:
            assert all(explanation.table.why)
            assert set(explanation.table.index) == set(map(str, match.moves))
        assert match.step() == explanation.move


def test_why_does_not_give_away_a_bots_hand(open_bench):
    bench = open_bench("bazaar")
    bench.press("Round ›", "Why?")
    assert "would show its secrets" in words(bench)
    bench.choose("Reveal all secrets", True)
    bench.press("Why?")
    assert "learned would play" in words(bench)


def film(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text())[1])


def test_a_match_exports_as_a_page_with_every_move(tmp_path):
    match = pt.Match(pt.load("uchropolis", max_rounds=2)).finish()
    match.export(tmp_path / "match.html")
    frames, shapes = (film(tmp_path / "match.html")[key] for key in ("frames", "shapes"))
    assert [frame["move"] for frame in frames] == list(range(match.move_number + 1))
    match.goto(20)
    runs = frames[20]["runs"]
    drawn = ["".join(shapes[a : a + n]) for a, n in zip(runs[::2], runs[1::2], strict=True)]
    assert match._repr_svg_().endswith("".join(drawn) + "</svg>")
    with pytest.raises(pt.PlaytestError, match="already exists"):
        match.export(tmp_path / "match.html")


def test_a_page_keeps_names_as_text_and_a_seats_secrets(tmp_path):
    cards = pt.load("missions").content.cards.assign(title="</script><img src=x>")
    pt.Match(pt.load("missions", cards=cards)).export(tmp_path / "odd.html")
    assert "<img" not in (tmp_path / "odd.html").read_text()
    match = pt.Match(pt.load("bazaar")).finish()
    match.export(tmp_path / "seat.html", seat=1)
    said = " ".join(
        frame["said"] for frame in film(tmp_path / "seat.html")["frames"] if frame["said"]
    )
    assert said == " ".join(match.log(1)) != " ".join(match.log())


def test_boards_and_charts_save_as_svg_and_png(tmp_path):
    match, chart = pt.Match(pt.load("missions")), pt.simulate("pig", 5, workers=1).plot()
    for name, save in (("board", match.export), ("chart", chart.save)):
        save(tmp_path / f"{name}.svg")
        save(tmp_path / f"{name}.png")
        width = float(ElementTree.parse(tmp_path / f"{name}.svg").getroot().get("width"))
        png = (tmp_path / f"{name}.png").read_bytes()
        assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 2 * width)
        with pytest.raises(pt.ParameterError, match=r"\.svg or \.png"):
            save(tmp_path / f"{name}.gif")
