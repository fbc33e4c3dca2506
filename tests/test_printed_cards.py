import json
import os
import warnings

import pytest
from PIL import Image
from pypdf import PdfReader
from toys import Race

import playtest as pt
from playtest.cli import main

MM = 72 / 25.4


@pytest.fixture
def printed(tmp_path):
    """The pages that have the cards of a sheet."""

    def printed(sheet, **options):
        (tmp_path / "cards.csv").write_text(sheet, encoding="utf-8")
        columns = {
            name: int if name == "count" else str for name in sheet.split("\n")[0].split(",")
        }
        kind = type("Printed", (Race,), {"Content": {"cards": pt.table([], columns)}})
        path, game = tmp_path / "out.pdf", pt.load(kind, cards=tmp_path / "cards.csv")
        pt.print_and_play(game, path, overwrite=True, **options)
        pages = list(PdfReader(path).pages)
        return pages if options.get("backs") else [p for p in pages if ": card" in text_of([p])]

    return printed


def text_of(pages):
    return " ".join(" ".join(page.extract_text().split()) for page in pages)


def places(page, word):
    found = []

    def visit(text, at, within, *_):
        if word in text:
            found.append((at[4] + within[4] * at[0]) / MM)

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.parametrize(
    "text",
    ["Take 3 🌾", "毎朝、川で魚を三匹つってから、市場で好きな品物と交換することができる。完"],
)
def test_any_script_is_printed_whole(printed, text):
    with warnings.catch_warnings(record=True, action="always") as said:
        pages = printed(f"name,text\nField,{text}\n")
    lacks_a_font = any('letters of "Field"' in str(each.message) for each in said)
    if lacks_a_font and not os.environ.get("CI"):
        pytest.skip("This machine has no font for these letters.")
    assert not lacks_a_font
    assert text.replace(" ", "") in text_of(pages).replace(" ", "")


def test_a_letter_that_no_font_has_is_a_warning_that_names_its_card(printed):
    with pytest.warns(UserWarning, match='letters of "Odd"') as said:
        printed("name,text\nPlain,Déjà vu → 2\nOdd,\U000f1234\n")
    assert len(said) == 1


def test_long_text_shrinks_and_what_is_still_too_long_is_a_warning(printed):
    with pytest.warns(UserWarning, match='"Endless" does not fit') as said:
        pages = printed(f"name,text\nLong,{'word ' * 150}END\nEndless,{'WWWW ' * 390}\n")
    assert len(said) == 1
    assert "END" in text_of(pages)


def test_line_breaks_counts_and_a_table_with_no_names_are_printed(printed):
    (page,) = printed('title,text,count\nMill,"Up\nDown",3\nGone,Never,0\n')
    lines = [line.strip() for line in page.extract_text().splitlines()]
    assert [lines.count(each) for each in ("Mill", "Up", "Down", "Never")] == [3, 3, 3, 0]


def test_short_text_has_no_label_and_a_typed_break_is_a_break(printed):
    (page,) = printed("name,VP,card_text,perk\nMill,1,Draw,+2 Cards.\nWell,3,Up\\nDown,Rest.\n")
    lines = [line.strip() for line in page.extract_text().splitlines()]
    assert {"VP 1", "Draw", "+2 Cards.", "Up", "Down", "Rest."} <= set(lines)


def test_markup_and_formulas_stay_text(printed):
    text = "#read(1) *b* <i> $x$ =1+1 @a \\n"
    assert text in text_of(printed(f"name,text\nTrap,{text}\n"))


def test_an_arrow_between_names_in_hebrew_points_at_the_second(printed):
    (page,) = printed("name,text\nTicket,אאא → בבב\n")
    (first,), (arrow,), (second,) = (places(page, each) for each in "א→ב")
    assert first < arrow < second


def test_art_and_icons_are_on_the_card(tmp_path, printed):
    (tmp_path / "icons").mkdir()
    Image.new("RGB", (30, 20), "red").save(tmp_path / "mill.jpg")
    Image.new("RGB", (8, 8), "gold").save(tmp_path / "icons" / "coin.png")
    (page,) = printed("name,text,image\nMill,Pay 2 {coin},mill.jpg\n")
    assert sorted(each.image.size for each in page.images) == [(8, 8), (30, 20)]
    assert "coin" not in text_of([page])
    assert "mill.jpg" not in text_of([page])


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("../away.png", "outside the content's folder"),
        ("link.png", "outside the content's folder"),
        ("huge.png", "million pixels"),
        ("cards.csv", "not a PNG"),
        ("none.png", "not a file"),
    ],
)
def test_a_bad_image_is_refused_by_its_cell(tmp_path, tmp_path_factory, printed, image, cause):
    Image.new("1", (7000, 7000)).save(tmp_path / "huge.png")
    Image.new("1", (1, 1)).save(away := tmp_path_factory.mktemp("away") / "away.png")
    (tmp_path / "link.png").symlink_to(away)
    with pytest.raises(pt.ContentError, match=rf"cards\.Mill\.image.*{cause}"):
        printed(f"name,image\nMill,{image}\n")
    assert not (tmp_path / "out.pdf").exists()


def test_a_back_is_behind_its_front_when_the_sheet_is_turned_over(printed):
    front, back = printed("name,text\nMill,Grinds\n", backs=True, bleed=3, size="mini")[:2]
    # Three cards of 44 + 6 mm are centred on 210 mm, so the first is cut from 33 to 77.
    assert [33 < x < 77 for x in places(front, "Grinds")] == [True]
    assert [210 - 77 < x < 210 - 33 for x in places(back, "Printed")] == [True]


@pytest.mark.filterwarnings("always:No card has changed")
def test_only_the_cards_that_changed_since_a_workbook_are_printed(tmp_path):
    pt.load("foundry").export(tmp_path / "v1.xlsx")
    arguments = ["print", "foundry", "--changed-since", str(tmp_path / "v1.xlsx"), "-o"]
    assert main([*arguments, str(tmp_path / "same.pdf")]) == 0
    assert not (tmp_path / "same.pdf").exists()
    assert main([*arguments, str(tmp_path / "new.pdf"), "--set", "cards.Furnace.cost=7"]) == 0
    text = text_of(PdfReader(tmp_path / "new.pdf").pages)
    assert "× Furnace" in text
    assert "Crane" not in text


def test_each_card_of_a_tabletop_deck_has_its_place_on_a_sheet_that_exists(tmp_path):
    assert main(["print", "envoy", "--tabletop", "-o", str(tmp_path)]) == 0
    objects = json.loads((tmp_path / "envoy.json").read_text())["ObjectStates"]
    deck = next(each for each in objects if each["Name"] == "DeckCustom")
    assert len(deck["DeckIDs"]) == pt.load("envoy").content.cards["count"].sum()
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    for id in deck["DeckIDs"]:
        sheet = deck["CustomDeck"][str(id // 100)]
        assert id % 100 < sheet["NumWidth"] * sheet["NumHeight"] - 1  # the last is for the hidden
        assert max(Image.open(tmp_path / sheet["FaceURL"].split("/")[-1]).size) <= 4096


def test_a_hidden_tabletop_card_shows_a_plain_face_and_not_some_cards_back(tmp_path):
    for colour in ("red", "blue"):
        Image.new("RGB", (63, 88), colour).save(tmp_path / f"{colour}.png")
    (tmp_path / "cards.csv").write_text("name,back\nMill,red.png\nWell,blue.png\n")
    cards = pt.table(tmp_path / "cards.csv", {"name": str, "back": str})
    kind = type("Backed", (Race,), {"Content": {"cards": cards}})
    pt.print_and_play(kind, tmp_path / "out", tabletop=True)
    saved = json.loads((tmp_path / "out" / "backed.json").read_text())
    assert (saved["Table"], "Tabletop" in saved) == ("", False)
    deck = next(each for each in saved["ObjectStates"] if each["Name"] == "DeckCustom")
    (sheet,) = deck["CustomDeck"].values()
    image = Image.open(tmp_path / "out" / sheet["FaceURL"].split("/")[-1])
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    last = image.crop((image.width - width, image.height - height, *image.size))
    ((_, (red, green, blue)),) = last.getcolors()
    assert red == green == blue
