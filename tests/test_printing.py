import networkx as nx
import pytest
from PIL import Image
from pypdf import PdfReader

import playtest as pt
from playtest.cli import main


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_every_tile_and_the_current_parameters_are_on_paper_of_that_size(tmp_path, paper, size):
    path = tmp_path / "game.pdf"
    arguments = ["print", "uchropolis", "--paper", paper, "--set", "buy_cost=17", "-o", str(path)]
    assert main(arguments) == 0
    for page in PdfReader(path).pages:
        assert tuple(sorted(round(side) for side in page.mediabox[2:])) == size
    text = " ".join(pages(path))
    assert "on your own station, for 17." in text
    assert all(f"T{n:02}," in text for n in range(1, 61))
    assert "the map (stand-in), row 2 of" in text
    assert main(arguments) == 2  # it is there already


def test_a_card_shows_its_threshold_and_its_dice_as_they_now_are(tmp_path):
    pt.print_and_play(pt.load("missions", difficulty=10), tmp_path / "game.pdf")
    assert "Dinghy adrift M01: G14, calm, routine rib moves d8+1 1. tow 16+ (rib)" in " ".join(
        pages(tmp_path / "game.pdf")
    )


@pytest.mark.parametrize("name", ["bazaar", "snakes", "pig"])
def test_a_game_with_no_aid_of_its_own_prints_its_docstring(tmp_path, name):
    assert pt.print_and_play(name, tmp_path / "game.pdf") == len(pages(tmp_path / "game.pdf"))
    assert "How to play" in pages(tmp_path / "game.pdf")[0]


def test_names_stay_text(tmp_path):
    game = pt.load("uchropolis", board=nx.cycle_graph(["<b>x</b>", *range(11)]))
    pt.print_and_play(game, tmp_path / "game.pdf")
    assert "From <b>x</b>" in " ".join(pages(tmp_path / "game.pdf"))


def test_the_aid_lists_a_cell_that_was_changed(tmp_path):
    pt.print_and_play(pt.load("foundry", **{"cards.Furnace.cost": 7}), tmp_path / "game.pdf")
    assert "Furnace: cost" in " ".join(pages(tmp_path / "game.pdf"))


def test_two_of_missions_units_fit_a_cell_and_no_name_is_cut(tmp_path):
    printout = pt.load("missions").rules.printout()
    ((name, scale),) = printout.scales.items()
    cell = printout.boards[name].width * scale / 26  # 24 columns, and less than 2 for the margins
    units = min(printout.piles.values(), key=lambda pile: pile.width)
    assert (units.width <= cell, 2 * units.height <= cell) == (True, True)
    pt.print_and_play("missions", tmp_path / "game.pdf")
    assert "A1 ambulance" in pages(tmp_path / "game.pdf")[-1]


def test_a_timed_track_is_longer_than_the_scores_that_are_reached():
    game = pt.load("missions", mode="timed")
    track = list(game.rules.printout().boards.values())[-1]
    texts = [getattr(each, "text", "") for each in (*track.backdrop, *track.shapes)]
    best = pt.simulate(game, 5, workers=1).games["score"].max()
    assert max(int(text) for text in texts if text.isdigit()) >= best


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missions", "cards already include the difficulty"),
        ("uchropolis", "deliver them, score the tile's points"),
        ("bazaar", "To set up"),
        ("bazaar", "Bazaar: coins"),
    ],
)
def test_a_shipped_games_print_has_what_a_table_needs(tmp_path, name, words):
    pt.print_and_play(name, tmp_path / "game.pdf")
    assert words in " ".join(pages(tmp_path / "game.pdf"))


def places(page):
    """Where each piece of text begins, in millimetres from the top left."""
    found = []

    def note(text, matrix, *_):
        if text.strip():
            found.append((matrix[4] * 25.4 / 72, (page.mediabox.height - matrix[5]) * 25.4 / 72))

    page.extract_text(visitor_text=note)
    return found


def test_a_shift_moves_the_backs_and_not_the_fronts(tmp_path):
    for name, shift in (("plain", (0, 0)), ("moved", (2, -1))):
        pt.print_and_play("envoy", tmp_path / f"{name}.pdf", backs=True, back_shift=shift)
    plain, moved = (PdfReader(tmp_path / f"{name}.pdf").pages for name in ("plain", "moved"))
    assert places(plain[0]) == places(moved[0])
    (x, y), shifted = places(plain[1])[0], places(moved[1])[0]
    assert shifted == pytest.approx((x + 2, y - 1), abs=0.01)
    with pytest.raises(pt.ParameterError, match="backs too"):
        pt.print_and_play("envoy", tmp_path / "other.pdf", back_shift=(2, 0))


def test_each_card_has_one_picture_at_its_decks_size(tmp_path):
    command = ["print", "envoy", "--pictures", "--size", "cards=50x80", "-o", str(tmp_path / "out")]
    assert main(command) == 0
    names = pt.load("envoy").content.cards.id.unique()
    for name in names:
        [path] = (tmp_path / "out").rglob(f"*{name.lower()}*.png")
        with Image.open(path) as picture:
            assert picture.size == pytest.approx((50 / 25.4 * 300, 80 / 25.4 * 300), abs=1)
    with pytest.raises(pt.ParameterError, match='Did you mean "cards"'):
        pt.print_and_play("envoy", tmp_path / "game.pdf", size={"card": "mini"})


def test_an_aid_says_what_a_setting_now_is_and_a_track_holds_any_score(tmp_path):
    pt.print_and_play(pt.load("foundry", empty_piles=2), tmp_path / "foundry.pdf")
    assert "any 2 of the piles" in pages(tmp_path / "foundry.pdf")[0]
    pt.print_and_play("uchropolis", tmp_path / "uchropolis.pdf")
    assert "+100" in " ".join(pages(tmp_path / "uchropolis.pdf"))
