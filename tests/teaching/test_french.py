from string import Formatter

import messages
import pytest
from controls import control, words

import playtest as pt
from playtest.api.match import record
from playtest.core.language import catalogue


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def test_every_message_has_its_french_with_the_same_fields():
    french = catalogue("fr")
    assert set(french) == set(messages.messages()), "Run tools/messages.py"
    for english, translated in french.items():
        assert translated, english
        assert fields(translated) == fields(english), english


@pytest.mark.parametrize("name", ["uchropolis", "missions"])
def test_a_log_and_a_board_change_language_and_the_moves_do_not(name):
    match = pt.Match(pt.load(name), seed=1).finish()
    match.goto(60)
    english, saved = match.log(), record.write(match.timeline)
    pt.set_language("fr")
    assert not set(match.log()) & set(english)
    assert not any(word in match._repr_svg_() for word in ("Seat", "Round", "stand-in"))
    assert record.write(match.timeline) == saved


def test_the_words_inside_a_sentence_are_translated_too():
    pt.set_language("fr")
    match = pt.Match(pt.load("uchropolis"), position={"bag": ["T01", "T02"], "to_play": 3})
    match.play("end", outcomes=["T01", "T02"])
    assert match.log()[1].startswith("Le voyageur rouge T01 apparaît")


def test_a_live_workbench_changes_language_and_keeps_its_match(open_bench):
    bench = open_bench(pt.load("missions"), games=2)
    bench.set(stands=4)
    bench.press("Turn ›")
    at = bench.match.move_number
    bench.choose("Language", "Français")
    bench.wait()
    assert (control(bench, "stands").value, bench.match.move_number) == (4, at)
    assert "2 parties." in words(bench)
    assert "Le joueur vert" in repr(bench.picture())
    bench.press("Tour ›")
    assert bench.match.move_number > at


def test_an_unknown_language_is_refused():
    with pytest.raises(pt.ParameterError, match="en, fr"):
        pt.set_language("klingon")
