"""What the screen says: names, labels, the sentence, hints, the end, and the cover."""

import re
from contextlib import closing

import pytest
from controls import click, control, press, walk, words
from ipywidgets.widgets.widget import _instances
from toys import Race

import playtest as pt
from playtest.analysis.stats.metrics import STANDARD
from playtest.api.match.secrets import scene_for
from playtest.core.language import Seats, tr
from playtest.core.scene import Text
from playtest.session import Session
from playtest.session.move_words import move_words
from playtest.session.naming import Names
from playtest.widgets.automation import in_view
from playtest.widgets.model.effects import Effect
from playtest.widgets.parts import verdict_words


def part(bench, look):
    [found] = [each for each in walk(bench) if f"pt-{look}" in each._dom_classes]
    return re.sub("<[^>]+>", "", words(found))


def on_the_board(bench):
    return [each.text for each in bench._table.painted().shapes if isinstance(each, Text)]


class Well(pt.Rules):
    """Each of two seats draws a d6 and `bonus`, once. It spills twice the bonus."""

    class Params(pt.Params):
        bonus = pt.param(0, range=(0, 9), label="Depth of the <well>")
        rope_length = pt.param(1, range=(1, 9))

    def setup(self, chance):
        return {"turn": 0, "water": [0, 0], "deck": ["ash", "elm", "oak"]}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("draw_water")]

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        chance.draw(list(state["deck"]), "woods")
        rolled = chance.roll("d6")
        state["water"][seat] += rolled + self.params.bonus
        log.points(seat, "die", rolled)
        log.points(seat, "depth", self.params.bonus)
        log.count(seat, "buckets_spilt", 2 * self.params.bonus + (rolled == 1))
        state["turn"] += 1

    def scores(self, state):
        return state["water"]

    def result(self, state):
        return pt.highest_wins(state["water"]) if state["turn"] == 2 else None


def test_a_games_own_metric_is_in_the_sentence_the_sweep_and_the_journal(open_bench):
    bench = open_bench(Well, games=40)
    bench.wait()
    bench.choose("Depth of the <well>", 3)
    bench.wait()
    said = part(bench, "headline")
    assert said.startswith("Depth of the &lt;well&gt; 0 → 3 raises ")
    a, b = re.search(r"raises buckets spilt from ([\d.]+) to ([\d.]+\d)", said).groups()
    assert float(b) - float(a) == pytest.approx(6)
    assert bench.journal.buckets_spilt.diff().iloc[-1] == pytest.approx(6)
    bench.press("Sweep bonus")
    bench.wait()
    assert "buckets spilt" in [c["title"] for c in bench._subjects.questions.reply.spec["concat"]]
    assert control(bench, "rope_length").description == "Rope length"


def test_more_games_are_one_press_away(open_bench):
    bench = open_bench("pig", games=20)
    bench.set(goal=99)
    bench.wait()
    [more] = [b for b in in_view(bench) if getattr(b, "tooltip", "") == "Play more games"]
    needed = bench.comparison.table.games_needed.min()
    assert more.description == f"Play {max(40, needed):,.0f} games"
    more.click()
    assert control(bench, "Games").value == max(40, needed)


def test_chosen_metrics_are_the_only_ones_and_a_misspelt_one_is_refused(open_bench):
    bench = open_bench(Well, metrics=["buckets_spilt"])
    bench.set(bonus=1)
    assert list(bench.comparison.table.index) == ["buckets_spilt"]
    with pytest.raises(pt.ParameterError, match='Did you mean "buckets_spilt"'):
        open_bench(Well, metrics=["bucket_spilt"])


@pytest.mark.parametrize(("low", "is_said"), [(0.1, True), (-0.1, False)])
def test_it_says_why_an_interval_that_leaves_out_0_is_unclear(low, is_said):
    frames = pt.simulate("pig", 2, workers=1).frames
    row = dict.fromkeys(("a", "b", "b_p5", "b_p95", "difference", "high", "games_needed"), 1.0)
    effect = Effect(STANDARD["score"], {**row, "low": low, "verdict": "unclear"})
    assert ("by luck alone" in verdict_words.tables([effect], [frames, frames])) == is_said


@pytest.mark.parametrize(
    ("language", "template", "fields", "told"),
    [
        ("en", "Seat {a} pays seat {b}'s toll.", {"a": 0, "b": 1}, "Blue pays Green's toll."),
        ("en", "seats {all} win", {"all": Seats([0, 1, 2])}, "Blue, Green and Pink win"),
        ("en", "Seat {a} and seat {b}", {"a": 5, "b": 1.5}, "Seat 5 and seat 1.5"),
        ("en", "Carriage: seats {n} passengers", {"n": 2}, "Carriage: seats 2 passengers"),
        ("en", "Seat {seat}: {card}", {"seat": 2, "card": "Seat 1"}, "Pink: Seat 1"),
        ("fr", "L’appel du joueur {seat}.", {"seat": 1}, "L’appel du joueur vert."),
    ],
)
def test_seats_are_told_by_their_colours(language, template, fields, told):
    pt.set_language(language)
    with Names(3).in_use():
        assert tr(template, **fields) == told


class Coach(Race):
    def apply(self, state, move, chance, log):
        log.say("Seat {seat} hires {what}.", seat=0, what="Carriage: seats 1 passenger")
        super().apply(state, move, chance, log)


def test_a_games_own_text_is_never_taken_for_a_seat(open_bench):
    bench = open_bench(pt.load(Coach), seats=["person"] * 2)
    click(bench, "rest")
    assert "Blue hires Carriage: seats 1 passenger." in words(bench)
    assert bench.match.log()[0] == "Seat 0 hires Carriage: seats 1 passenger."


def test_one_person_is_you_and_old_names_still_choose(open_bench):
    bench = open_bench("uchropolis", seed=2)
    assert {"0 · You", "1 · Green"} <= {each.lstrip("⚑ ") for each in on_the_board(bench)}
    bench.choose("Move", "open 2 (level 2)")
    assert control(bench, "Move").label.startswith("Open with 2 markers")
    bench.choose("opening_rows", "one_per_row")
    bench.choose("Seat 1", "person")
    assert "0 · Blue" in {each.lstrip("⚑ ") for each in on_the_board(bench)}


def test_an_option_is_still_chosen_by_its_text_in_code(open_bench):
    bench = open_bench("pig")
    for goal in (100, 30, 40):
        bench.set(goal=goal)
        bench.wait()
    bench.choose("Variant", "2: goal=30")
    bench.press("Restore")
    assert bench.game.params.goal == 30


def test_a_move_is_a_sentence():
    position = {"shuttles": [{"id": "0a", "at": "1"}, {"id": "1a", "at": "26"}]}
    match = pt.Match(pt.load("uchropolis"), position=position)
    frame = Session(match).frame(0)
    said = frame.moves(frame.scene())["professor 1a 25"]
    assert said == "Push Green's shuttle 1a to Cog Foundry"


@pytest.mark.parametrize("name", pt.available())
def test_moves_have_words_of_their_own_and_no_text_is_under_11(name):
    match = pt.Match(pt.load(name), seed=1)
    while not match.is_over and match.move_number < 60:
        scene = scene_for(match.timeline.now, match.player)
        assert len(set(move_words(scene).values())) == len(match.moves)
        texts = [each for each in (*scene.backdrop, *scene.shapes) if isinstance(each, Text)]
        assert not [each for each in texts if each.size < 11]
        match.step("random")


@pytest.mark.parametrize(("scores", "total", "is_rated"), [([0, 0], 5, True), ([97, 0], 3, False)])
def test_a_hints_ratings_are_shown_where_they_agree_with_it(open_bench, scores, total, is_rated):
    """With 3 at stake a roll is worth more on average, but holding wins the game."""
    bench = open_bench(pt.Match(pt.load("pig"), position={"scores": scores, "total": total}))
    bench.press("Hint")
    assert ("Its rating" in part(bench, "notices")) == is_rated
    assert ("“Roll d6”" if is_rated else "“Hold”") in part(bench, "notices")


def test_the_end_shows_the_winner_and_the_sources(open_bench):
    match = pt.Match(pt.load(Well, bonus=2))
    match.play("draw_water", outcomes=[None, 1])
    match.play("draw_water", outcomes=[None, 5])
    bench = open_bench(match)
    assert (
        part(bench, "outcome") == "Green wins in round 1★ 1 · Green0 · YouScore73die+5+1depth+2+2"
    )


def test_a_typed_roll_waits_for_a_persons_die(open_bench):
    bench = open_bench(Well, seats=["greedy", "person"])
    bench.press("‹ Move")
    bench._model.session.forced = ["6", "5"]
    bench.press("Play on to my turn")
    bench.press("Play")
    first, second = bench.match.timeline.past()[1:]
    assert (first.forced, second.forced, second.outcomes[1]) == ((), (1,), 6)
    assert bench._model.session.forced == ["5"]


def test_play_on_to_my_turn_seats_a_person_if_there_is_none(open_bench):
    bench = open_bench("pig", seats=["greedy", "greedy"])
    bench.press("Turn ›", "Play on to my turn")
    assert (bench.match.player, bench.match.round) == (0, 2)
    with pytest.raises(pt.ParameterError, match="No button"):
        bench.press("Play on to my turn")


def test_stepping_back_over_a_change_says_so(open_bench):
    bench = open_bench("pig")
    bench.set(goal=50)
    bench.press("‹ Move")
    assert "followed the match to this point: Goal 100." in part(bench, "notices")


def test_a_cover_comes_between_two_people_with_secrets(open_bench):
    bench = open_bench(pt.load("envoy", players=2), seats=["person"] * 2, bots="random")
    assert set(on_the_board(bench)) == {"Pass the screen to Blue"}
    press(bench, "I am Blue")
    while bench.match.player == 0:
        press(bench, "Play")
    press(bench, "Cover the screen")
    assert set(on_the_board(bench)) == {"Pass the screen to Green"}
    assert (part(bench, "log"), control(bench, "Move").options) == ("", ())
    assert bench.targets  # code has no screen to pass
    press(bench, "I am Green")
    assert (bench._model.view.seat, len(control(bench, "Move").options) > 0) == (1, True)


def astrologer():
    matches = (pt.Match(pt.load("envoy", players=2), seed) for seed in range(100))
    return next(each for each in matches if "play Astrologer" in map(str, each.moves))


def test_a_secret_that_a_move_shows_is_read_before_the_cover_comes(open_bench):
    bench = open_bench(astrologer(), seats=["person"] * 2, bots="random")
    press(bench, "I am Blue")
    control(bench, "Move").value = "play Astrologer"
    press(bench, "Play")
    seen = re.search(r"Seen: [^.]+\.", part(bench, "log"))[0]
    assert f"For Blue only. {seen}" in on_the_board(bench)
    assert (bench._model.view.seat, control(bench, "Move").options) == (0, ())
    press(bench, "Cover the screen")
    assert set(on_the_board(bench)) == {"Pass the screen to Green"}
    press(bench, "I am Green")
    assert seen not in part(bench, "log")


def test_code_plays_on_past_a_secret_that_waits_to_be_read(open_bench):
    bench = open_bench(astrologer(), seats=["person"] * 2, bots="random")
    bench.choose("Move", "play Astrologer")
    bench.press("Play")
    bench.click(bench.targets[0])
    assert bench.match.move_number == 2


def test_a_lessons_figure_shows_before_any_control_has_moved(open_bench):
    game = pt.load("pig", players=1, die="[5]", goal=20)
    bench = open_bench(game, panels=["rules", "verdicts"], metrics=["score"])
    bench.wait()
    assert part(bench, "headline").startswith("Mean score: 20.0. Move a control")


def test_a_new_game_does_not_keep_the_demonstrations_caption(open_bench):
    bench = open_bench("pig", script=["Watch this.", "And this."])
    bench.press("New game")
    assert part(bench, "caption").startswith("This game is yours.")
    bench.press("Next")
    assert part(bench, "caption") == "And this."


def test_the_screen_stays_with_its_holder_while_a_bot_plays():
    match = pt.Match(pt.load("foundry", players=3))
    session, seen = Session(match, ["person", "person", "greedy"]), {}
    while match.round < 2:
        session.screen.take()
        seen[match.player] = session.screen.frame().view.seat
        match.step("random")
    assert seen == {0: 0, 1: 1, 2: 1}


def test_there_is_no_cover_without_secrets(open_bench):
    bench = open_bench("pig", seats=["person"] * 2)
    click(bench, "Hold", "Hold")
    assert bench.match.move_number == 2


def test_a_lesson_with_no_table_offers_no_game_to_open(open_bench):
    bench = open_bench("pig", panels=["rules", "details", "verdicts", "explore"])
    bench.set(goal=20)
    bench.wait()
    assert "Open game" not in [getattr(each, "description", "") for each in walk(bench)]


def test_a_new_game_has_the_rules_that_the_demonstration_began_with(open_bench):
    bench = open_bench("pig", script=["Watch this.", pt.Cue("And now.", rules={"goal": 30})])
    bench.press("Next", "New game")
    assert bench.match.game.params.goal == 100


def test_the_first_click_after_a_hint_counts(open_bench):
    bench = open_bench("tictactoe", seats=["person"] * 2, bots="random")
    bench.press("Hint")
    click(bench, bench.targets[0])
    assert bench.match.move_number == 1


def test_an_example_game_of_bots_is_nobodys_win_and_leaves_the_seats_as_they_were(open_bench):
    bench = open_bench(Well, bots="random")
    bench.set(bonus=5)
    bench.wait()
    bench.press("Open game")
    assert bench.match.is_over
    assert "You" not in part(bench, "outcome")
    bench.press("New match")
    assert (bench.match.move_number, bench._model.session.people) == (0, [0])


def test_a_workbench_makes_few_widgets_until_its_tabs_are_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = len(_instances)
    with closing(pt.Workbench(pt.load("uchropolis"), games=2, bots="greedy")):
        assert len(_instances) - before < 250


def test_print_never_overwrites(open_bench, tmp_path):
    bench = open_bench("pig")
    (tmp_path / "pig.pdf").write_text("mine")
    bench.press("Print")
    bench.wait()
    assert (tmp_path / "pig.pdf").read_text() == "mine"
    assert (tmp_path / "pig-2.pdf").read_bytes().startswith(b"%PDF")


def test_a_closed_workbench_leaves_no_widget(open_bench):
    open_bench("uchropolis").close()
    before = set(_instances)
    for options in (
        {},
        {"panels": ["rules", "verdicts"]},
        {"panels": ["table"]},
        {"controls": ["toll"]},
    ):
        bench = open_bench("uchropolis", **options)
        bench.wait()
        bench.close()
    assert [_instances[id] for id in set(_instances) - before] == []
