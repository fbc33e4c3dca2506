from datetime import date

import pytest
from declaring import board, cards, rules_with
from sheets import laid_out, rewrite, xlsx

import playtest as pt

HEADINGS = ["id", "name", "points"]
OLD, NEW = [HEADINGS, ["old", "O", 1]], [HEADINGS, ["new", "N", 9]]


@pytest.fixture(params=["xlsx", "ods"])
def book(request, tmp_path):
    return lambda sheets, **layout: laid_out(tmp_path / f"b.{request.param}", sheets, **layout)


def test_a_merged_cell_gives_its_value_to_every_row_and_hides_what_it_covers(book):
    rows = [["name", "tier"], ["Hut", 2], ["Inn", None], ["Mill", 99], ["Keep", None]]
    read, _ = cards(book({"S": rows}, merged=["B2:B4"]), {"name": str, "tier": int}, tier=0)
    assert read == [("Hut", 2), ("Inn", 2), ("Mill", 2), ("Keep", 0)]


def test_a_cell_merged_across_gives_its_value_to_each_column(book):
    path = book({"S": [["name", "two", "three"], ["Hut", 4, None]]}, merged=["B2:C2"])
    assert cards(path, {"name": str, "two": int, "three": int}, three=0)[0] == [("Hut", 4, 4)]


def test_merging_that_only_makes_a_card_larger_adds_no_card_and_no_column(book):
    rows = [["My cards"], ["name", None, "points"], ["Hut", None, 1], [None] * 3, ["Inn", None, 2]]
    path = book({"S": rows}, merged=["A1:C1", "A2:B2", "A3:B4", "C3:C4", "A5:B5"])
    assert cards(path, {"name": str, "points": int})[0] == [("Hut", 1), ("Inn", 2)]


def test_merged_headings_of_two_rows_and_a_banner(book):
    rows = [["name", "cost", None], [None, "gold", "wood"], ["Early game"], ["Hut", 1, 2]]
    path = book({"S": rows}, merged=["A1:A2", "B1:C1", "A3:C3"])
    read, notices = cards(path, {"name": str, "gold": int, "wood": int})
    assert read == [("Hut", 1, 2)]
    assert "row 3: passed over as a title" in notices


def test_merged_cells_in_a_map_and_in_a_grid(book):
    rows = [["My map", None], ["from", "to"], ["Hub", "Ash"], [None, "Elm"]]
    graph, _ = board(book({"S": rows}, merged=["A1:B1", "A3:A4"]))
    assert sorted(graph["Hub"]) == ["Ash", "Elm"]
    rows = [["The lake"], [".", "~", None], [".", None, None], ["~", None, None]]
    path = book({"S": rows}, merged=["A1:C1", "B2:C3", "A4:C4"])
    game = pt.load(rules_with(lake=pt.grid(path, {".": "land", "~": "water"})))
    assert game.content.lake == [".~~", ".~~", "~~~"]


def test_a_merge_of_a_whole_sheet_is_not_expanded(tmp_path):
    path = laid_out(tmp_path / "b.xlsx", {"S": [*OLD, ["# the end"]]}, merged=["A3:B3"])
    rewrite(path, b"A3:B3", b"A3:XFD1048576")
    assert cards(path)[0] == [("old", "O", 1)]


@pytest.mark.parametrize("visible", ["Cards v2", "Deck", "Sheet2"])
def test_a_visible_sheet_beats_a_hidden_one(book, visible):
    path = book({"cards": OLD, visible: NEW}, hidden=["cards"])
    read, notices = cards(path)
    assert read == [("new", "N", 9)]
    assert f'"{visible}" is read, and not the hidden "cards"' in notices
    assert cards(f"{path}#cards") == ([("old", "O", 1)], "")


def test_a_hidden_sheet_with_no_successor_is_read_and_one_with_two_is_refused(book):
    read, notices = cards(book({"cards": OLD, "Read me": [["Hello"]]}, hidden=["cards"]))
    assert read == [("old", "O", 1)]
    assert '"cards" is hidden' in notices
    with pytest.raises(pt.ContentError, match='"cards 2", "cards 3" could each'):
        cards(book({"cards": OLD, "cards 2": NEW, "cards 3": NEW}, hidden=["cards"]))


def test_a_whole_game_takes_the_visible_parameters(book):
    old, new = ([["parameter", "value"], ["goal", goal]] for goal in (30, 60))
    path = book({"parameters": old, "parameters v2": new}, hidden=["parameters"])
    assert pt.load("pig", workbook=path).params.goal == 60


def test_hidden_rows_and_columns_are_read_with_a_notice(book):
    read, notices = cards(book({"S": [*OLD, NEW[1]]}, hidden=[3, "C"]))
    assert read == [("old", "O", 1), ("new", "N", 9)]
    assert "row 3: hidden" in notices
    assert 'hidden, but read all the same: "C"' in notices


def test_a_date_is_refused_as_an_id_and_named_in_text(book):
    day = date(2026, 1, 2)
    with pytest.raises(pt.ContentError, match='row 2, column "id": the spreadsheet made a date'):
        cards(book({"S": [HEADINGS, [day, "A", 1]]}))
    with pytest.raises(pt.ContentError, match='row 2, column "to": the spreadsheet made a date'):
        board(book({"S": [["from", "to"], ["a", day]]}))
    read, notices = cards(book({"S": [HEADINGS, ["a", day, 1]]}))
    assert read[0][1].startswith("2026-01-02")
    assert 'row 2, column "name": the spreadsheet made a date' in notices


def test_a_line_break_stays_in_text_but_not_in_an_id(book):
    assert cards(book({"S": [HEADINGS, ["a\nb", "Fire\nball", 1]]}))[0] == [
        ("a b", "Fire\nball", 1)
    ]


def test_excels_escaped_return_is_a_line_break(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", S=[HEADINGS, ["a", "Fire_x000D_\nball", 1]])
    assert cards(path)[0] == [("a", "Fire\nball", 1)]


def test_strict_open_xml(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", cards=OLD)
    for part in (b"spreadsheetml", b"officeDocument"):
        usual = b"http://schemas.openxmlformats.org/%s/2006/" % part
        rewrite(path, usual, b"http://purl.oclc.org/ooxml/%s/" % part)
    assert cards(path) == ([("old", "O", 1)], "")


def test_text_comes_back_from_an_export_and_a_saved_match(tmp_path):
    names = ["Pay 1\n\nDraw 2", "_x000D_", "-"]
    kind = rules_with(cards=pt.table([], {"name": str, "p": float}))
    game = pt.load(kind, cards=[(name, 1.125) for name in names])
    assert game.content.cards.name.tolist() == names
    game.export(tmp_path / "mine.xlsx")
    again = pt.load(kind, workbook=tmp_path / "mine.xlsx")
    assert (again, again.notices) == (game, ())
    pt.Match(game).save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json", game=kind).game == game


def test_the_workbook_of_ones_own_game_says_to_pass_the_class(tmp_path):
    pt.load(rules_with()).export(tmp_path / "mine.xlsx")
    with pytest.raises(pt.ParameterError, match=r'class: pt.load\(Mine, workbook="mine.xlsx"\)'):
        pt.load(tmp_path / "mine.xlsx")
