import re
from string import Formatter

import messages
import pytest
from controls import control, words

import playtest as pt
from playtest.api.match import record
from playtest.api.match.secrets import scene_for
from playtest.core.language import catalogue, tr, trn, word
from playtest.draw.table.faces import printed
from playtest.session.move_words import move_words


def fields(template):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}


def test_every_message_has_its_french_with_the_same_fields():
    french = catalogue("fr")
    assert set(french) == set(messages.messages()), "Run tools/messages.py"
    for english, translated in french.items():
        assert translated, english
        assert fields(translated) == fields(english), english


def test_a_count_takes_its_languages_plural_and_a_word_its_sense():
    def plays():
        return [trn("{n:,} play by {who}", "{n:,} plays by {who}", n, who="A") for n in (0, 1, 2)]

    assert plays() == ["0 plays by A", "1 play by A", "2 plays by A"]
    pt.set_language("fr")
    assert plays() == ["0 partie jouée par A", "1 partie jouée par A", "2 parties jouées par A"]
    assert (tr("board"), word("board", "action")) == ("plateau", "aborder")


ENGLISH = re.compile(
    r"\b(the|and|of|to|is|are|with|from|seats?|games?|wins|round|buy|play|hand|deck|coins|fame"
    r"|click|cards|draw|end|pass|keep|roll|than|first)\b(?![_=(])",
    re.IGNORECASE,
)


def english_in(*texts):
    return [text for text in texts if ENGLISH.search(re.sub(r"pt\.\w+\(.*?\)", "", text))]


@pytest.mark.parametrize("name", pt.available())
def test_no_shipped_game_shows_english_at_any_point_of_a_match(name):
    pt.set_language("fr")
    match = pt.Match(pt.load(name), seed=1).finish("random" if name == "foundry" else "greedy")
    shown = set(match.log())
    for step in match.timeline.line()[:: max(1, match.move_number // 25)]:
        scene = scene_for(step, step.player)
        shown |= {each.text for each in scene.shapes if isinstance(each, pt.scene.Text)}
        shown |= {scene.caption, *(spot.tip for spot in scene.spots), *move_words(scene).values()}
    assert english_in(*sorted(shown)) == []


def test_a_designers_cards_keep_their_names_though_ours_have_french_ones():
    class Own(pt.Rules):
        Content = {"cards": pt.table([{"id": "Iron"}], {"id": str})}

    pt.set_language("fr")
    ours = pt.load("foundry").rules
    assert printed(ours)["Iron"].title == "Fer"
    own = Own(None, {"cards": ours.content["cards"]})
    assert printed(own)["Iron"].title == "Iron"


def test_reports_and_the_other_answers_are_french():
    pt.set_language("fr")
    pig, few = pt.load("pig", goal=10), {"games": 200, "workers": 1}
    answers = [
        pt.report(pig, bots="greedy", **few),
        pt.compare(pig, pig.replace(goal=30), **few),
        pt.sweep(pig, {"goal": [10, 30]}, **few),
        pt.sensitivity(pig, **few),
        pt.tournament(pig, ["greedy", "random"], **few),
        pt.restrict(pig, forbid=["hold"], **few),
    ]
    assert "Le premier à jouer gagne plus que sa part" in str(answers[0])
    said = [re.sub(r"no hold|\w+=", "", f"{each.title} {each}") for each in answers]
    assert english_in(*said) == []
    assert not any(re.search(r"\d%|\d\.\d%", each) for each in said)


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
    assert match.log()[1].startswith("Le voyageur rouge apparaît")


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
