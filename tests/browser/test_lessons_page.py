"""Lessons as `playtest lab` copies them, done by clicking."""

import re

import pytest
from cases import only
from playwright.sync_api import expect

# The control to set, its value or the key to press, and what the lesson then says will happen.
LESSONS = {
    "lesson-1-dice": ("Die", "d11+1", "raises winning margin"),
    "lesson-2-push-your-luck": ("Hold at", "Home", "lowers mean score"),
    "lesson-3-first-player": ("Goal", "5", "raises first player"),
    "lesson-4-runaway-leader": ("Feedback", "End", "lowers comebacks"),
    "lesson-5-deadlines": ("Depth of the clock", "End", "lowers travellers vanished"),
    "lesson-6-scarce-resources": ("Players", "End", "raises turns"),
    "fr/lecon-1-des": ("Dé", "d11+1", "fait monter"),
    "fr/lecon-2-stop-ou-encore": ("S’arrêter à", "Home", "fait baisser"),
    "fr/lecon-3-premier-joueur": ("But", "5", "fait monter"),
    "fr/lecon-4-effet-boule-de-neige": ("Rétroaction", "End", "fait baisser"),
    "fr/lecon-5-echeances": ("Hauteur de l’horloge", "End", "fait baisser"),
    "fr/lecon-6-ressources-rares": ("Joueurs", "End", "fait monter"),
}


def do(pupil, name, press):
    control, value, effect = LESSONS[name]
    table, simulation = pupil.bench.first, pupil.bench.nth(1)
    onward = table.get_by_role("button", name=re.compile("^(Next|Suite)"))
    count = table.locator(".pt-script").get_by_text(re.compile(r"^\d / \d$"))
    cues = int(count.text_content()[-1])
    for cue in range(2, cues + 1):
        press(onward)
        expect(count).to_have_text(f"{cue} / {cues}")
    yield "play"
    simulation.scroll_into_view_if_needed()
    field = simulation.locator(".pt-param", has_text=control).first.locator("[role=slider], input")
    if value in ("Home", "End"):
        field.press(value)
    else:
        field.fill(value), field.press("Enter")
    expect(simulation.locator(".pt-headline")).to_contain_text(effect)
    expect(simulation.locator(".pt-stale:visible, .pt-behind:visible")).to_have_count(0)
    yield "simulate"


@pytest.mark.parametrize("name", only(["fr/lecon-5-echeances"], of=LESSONS))
def test_a_lesson_is_followed_and_its_change_has_the_effect_that_it_teaches(notebook, name):
    notebook.open(f"lessons/{name}.ipynb")
    notebook.menu("Run", "Run All Cells")
    expect(notebook.bench.nth(1)).to_be_attached()
    expect(notebook.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    assert list(do(notebook, name, lambda button: button.click())) == ["play", "simulate"]
