"""What a designer has changed on screen is not lost, and what is stale is not shown as current."""

import pytest
from controls import control, press, walk, words
from test_own_content import edit_cell, tap

import playtest as pt
from playtest.widgets.automation import in_view


def in_sight(bench):
    return " ".join(each.value for each in in_view(bench) if type(each).__name__ == "HTML")


def editing(open_bench, tool):
    bench = open_bench("uchropolis")
    press(bench, "Edit the board")
    control(bench, "Tool").value = tool
    return bench


def test_a_pending_edit_outlasts_a_change_of_match(open_bench):
    bench = open_bench("foundry", bots="list")
    bench.press("New match")
    bench.set(**{"cards.Tower.count": 3})
    bench.choose("Match", 0)
    assert bench.game.value("cards.Tower.count") == 3
    assert bench.match.game.value("cards.Tower.count") == 8


def test_saving_a_workbook_leaves_the_sheets_that_did_not_change(open_bench, tmp_path):
    pt.load("missions").export(path := tmp_path / "game.xlsx")
    bench = open_bench(pt.load(path), games=2)
    press(bench, "Edit the board")
    tool = control(bench, "Tool")
    tool.value = next(each for _, each in tool.options if "road" in each)
    tap(bench, bench._editing.editor._grid.centre(1, 1))
    painted = bench.game.materials.items["board"]
    assert painted != pt.load(path).materials.items["board"]
    edit_cell(path, "cards", "B2", "A new title")
    bench.wait()
    assert bench.game.content.cards.title[0] == "A new title"
    assert bench.game.materials.items["board"] == painted


def test_a_broken_file_is_told_until_it_is_mended(open_bench, tmp_path):
    pt.load("bazaar").export(path := tmp_path / "game.xlsx")
    bench, whole = open_bench(pt.load(path)), path.read_bytes()
    path.write_bytes(whole[:500])
    with pytest.raises(pt.ContentError):
        bench.wait()
    bench.press("Move ›")
    assert "not a whole workbook" in in_sight(bench)
    path.write_bytes(whole)
    bench.wait()
    assert "not a whole workbook" not in words(bench)


def test_a_workbook_that_is_chosen_takes_the_place_of_a_watched_table(open_bench, tmp_path):
    pt.load("bazaar").content.cards.to_csv(cards := tmp_path / "cards.csv", index=False)
    pt.load("bazaar").export(book := tmp_path / "v2.xlsx")
    edit_cell(book, "cards", "F2", 20)
    bench = open_bench(pt.load("bazaar", cards=cards))
    bench.choose("Read", "workbook")
    bench.choose("From file", str(book))
    bench.press("Watch")
    assert bench.game.content.cards.fame[0] == 20


def test_a_place_is_added_and_renamed(open_bench):
    bench = editing(open_bench, "Add a place")
    control(bench, "Name").value = "Far Dock"
    tap(bench, (770, 470))
    board = bench.game.materials.items["board"]
    assert (board.ids[-1], board.names[-1], len(board.beside("33"))) == ("33", "Far Dock", 1)
    control(bench, "Tool").value = "Rename a place"
    tap(bench, "place 2")
    assert "already a place called Far Dock" in words(bench)
    control(bench, "Name").value = "Lookout"
    tap(bench, "place 2")
    assert bench.game.materials.items["board"].names[1] == "Lookout"


def test_a_place_is_removed_with_its_tiles_and_both_come_back(open_bench):
    bench, tiles = editing(open_bench, "Remove a place"), pt.load("uchropolis").content.tiles
    tap(bench, "place 26")
    kept = tiles[(tiles.origin != "26") & (tiles.destination != "26")]
    assert list(bench.game.content.tiles.id) == list(kept.id) != list(tiles.id)
    assert "26" not in bench.game.materials.items["board"].ids
    press(bench, "Undo edit")
    assert bench.game == pt.load("uchropolis")


def test_a_saved_map_comes_back_with_its_tiles(open_bench):
    bench = editing(open_bench, "Lines")
    tap(bench, "place 1", "place 8")
    control(bench, "Save as").value = "mine.graphml"
    press(bench, "Save new file")
    again = eval(f"pt.load('uchropolis', {bench._model.message.code})")
    assert again.content.tiles.equals(bench.game.content.tiles)
    assert again.content.board.has_edge("1", "8")


def test_an_unplayable_board_is_not_saved_as_the_one_before(open_bench, tmp_path):
    bench = editing(open_bench, "Lines")
    tap(bench, "place 25", "place 26")  # its only line
    press(bench, "Back to the match", "Save new file")
    assert "cannot be played yet" in words(bench)
    assert not list(tmp_path.glob("*.xlsx"))


def test_a_note_stays_with_the_variant_that_it_was_begun_for(open_bench):
    bench = open_bench("pig")
    bench.wait()
    [link] = [each for each in walk(bench) if type(each).__name__ == "PageLink"]
    link._handle_custom_msg({"typing": True}, [])
    bench.set(goal=30)
    bench.wait()
    bench.choose("Note", "too long")
    assert bench.journal.note.tolist() == ["too long", ""]


def test_undoing_an_edit_keeps_a_cell_that_was_changed_since(open_bench):
    bench, tiles = editing(open_bench, "Remove a place"), pt.load("uchropolis").content.tiles
    tap(bench, "place 26")
    kept = bench.game.content.tiles.iloc[0]
    other = next(each for each in tiles.colour if each != kept.colour)
    bench.set(**{f"tiles.{kept.id}.colour": other})
    press(bench, "Undo edit")
    now = bench.game.content.tiles.set_index("id")
    assert (len(now), now.colour[kept.id]) == (len(tiles), other)


def test_a_name_too_long_to_load_is_refused_as_it_is_given(open_bench):
    bench = editing(open_bench, "Rename a place")
    control(bench, "Name").value = "x" * 5000
    tap(bench, "place 2")
    assert bench.game == pt.load("uchropolis")
    assert "characters" in words(bench)


def test_a_control_is_called_by_its_label_when_its_value_is_refused(open_bench):
    bench = open_bench("foundry", bots="list", games=2)
    sheet = next(each for each in walk(bench) if type(each).__name__ == "SheetView")
    sheet._msg_callbacks(sheet, {"row": "Tower", "column": "count", "value": -1}, [])
    assert "Tower: count must be a whole number" in words(bench)
    with pytest.raises(pt.ParameterError, match=r"cards\.Tower\.count must be"):
        bench.set(**{"cards.Tower.count": -1})
