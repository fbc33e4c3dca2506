import networkx as nx
import openpyxl
import pytest
from controls import click, control, point_of, press, walk, words
from toys import Race

import playtest as pt

GAME = pt.load("uchropolis")


def drag(bench, start, end):
    table = bench._table
    start, end = (point_of(table.selection, p) if isinstance(p, str) else p for p in (start, end))
    table.press(*start), table.point(*end), table.release(*end)


def tap(bench, *spots):
    for spot in spots:
        drag(bench, spot, spot)


def edit_cell(path, sheet, cell, value):
    book = openpyxl.load_workbook(path)
    book[sheet][cell] = value
    book.save(path)


@pytest.mark.slow
def test_saving_the_workbook_moves_the_curves_and_a_broken_one_keeps_the_last_good(
    open_bench, tmp_path
):
    path = tmp_path / "game.xlsx"
    pt.load("bazaar").export(path)
    bench = open_bench(pt.load(path))
    control(bench, "rerolls").value = 0
    edit_cell(path, "cards", "F2", 20)
    assert bench.results.game.content.cards.fame[0] == 20
    assert bench.game.params.rerolls == 0  # the save left the slider alone
    whole, good = path.read_bytes(), bench.game
    path.write_bytes(whole[:500])
    with pytest.raises(pt.ContentError, match=r"(?s)not a whole workbook.*last good game is kept"):
        bench.wait()
    assert bench.game == good
    path.write_bytes(whole)
    edit_cell(path, "parameters", "B7", 3)
    bench.wait()
    assert set(bench.results.games["rounds"]) == {3}
    assert eval(control(bench, "Copy as code").text) == bench.game


def test_watching_and_uploading_one_table(open_bench, tmp_path):
    bench = open_bench(pt.load("snakes"))
    (tmp_path / "jumps.csv").write_text("from,to\n5,50\n")
    control(bench, "Read").value, control(bench, "From file").value = "jumps", "jumps.csv"
    press(bench, "Watch")
    (tmp_path / "jumps.csv").write_text("de;vers\n5;60\n7;2\n")
    assert bench.results.game.content.jumps.to_numpy().tolist() == [[5, 60], [7, 2]]
    file = {
        "name": "up.csv",
        "type": "",
        "size": 12,
        "content": memoryview(b"from,to\n9,1\n"),
        "last_modified": 0,
    }
    next(w for w in _uploads(bench) if w.tooltip == "Read a file once").set_state({"value": [file]})
    (tmp_path / "jumps.csv").write_text("from,to\n")
    assert bench.results.game.content.jumps.to_numpy().tolist() == [[9, 1]]


def _uploads(bench):
    return [each for each in walk(bench) if type(each).__name__ == "FileUpload"]


def test_editing_a_network_and_saving_it_as_a_new_file(open_bench, tmp_path):
    bench = open_bench(GAME)
    press(bench, "Edit the board")
    assert "Bottlenecks, which alone join two parts (ringed): &quot;Belfry Gate&quot;" in words(
        bench
    )
    x, y = point_of(bench._table.selection, "place 16")
    drag(bench, "place 16", (x + 20, y - 15))
    assert point_of(bench._table.selection, "place 16") == pytest.approx((x + 20, y - 15), abs=1)
    control(bench, "Tool").value = "Lines"
    tap(bench, "place 16", "place 17")
    drag(bench, "place 5", "place 6")
    assert "Unreachable (crossed out): &quot;Far Tomorrow&quot;" in words(bench)
    assert "not connected" in words(bench)
    assert bench.game.content.board.has_edge("5", "6")
    tap(bench, "place 6", "place 13")
    board = bench.results.game.content.board
    assert [board.has_edge(*line) for line in (("16", "17"), ("5", "6"), ("6", "13"))] == [
        True,
        False,
        True,
    ]
    assert bench.game.content.tiles.equals(GAME.content.tiles)
    press(bench, "Save new file")
    saved = (tmp_path / "uchropolis-edited.xlsx").read_bytes()
    assert pt.load(tmp_path / "uchropolis-edited.xlsx") == bench.game
    press(bench, *["Undo edit"] * 4, "Save new file")
    assert (bench.game, (tmp_path / "uchropolis-edited.xlsx").read_bytes()) == (GAME, saved)


def test_measuring_gives_networkxs_distances(open_bench):
    bench = open_bench(GAME)
    press(bench, "Edit the board")
    control(bench, "Tool").value = "Measure"
    tap(bench, "place 1")
    figures = [
        int(shape.text) for shape in bench._table.selection.scene.shapes if hasattr(shape, "text")
    ]
    assert sorted(figures) == sorted(nx.shortest_path_length(GAME.content.board, "1").values())


def test_painting_terrain(open_bench, tmp_path):
    bench = open_bench(pt.load("missions"))
    press(bench, "Edit the board")
    control(bench, "Tool").value = "# road"
    grid = bench._editing.editor._grid
    drag(bench, grid.centre(3, 4), grid.centre(6, 4))
    assert bench.game.content.board[4].startswith("########.")
    control(bench, "Save as").value = "coast.txt"
    press(bench, "Save new file", "Back to the match")
    assert pt.load("missions", board=tmp_path / "coast.txt") == bench.game


def test_a_seat_sees_its_own_secrets_and_the_designer_can_reveal_all(open_bench):
    bench = open_bench(pt.load("bazaar"), seats=["person", "greedy", "greedy"])
    press(bench, "Move ›", "Move ›", "‹ Move")
    theirs = bench.game.content.cards.set_index("id").name[
        bench.match.position()["deck"]["hands"][1][0]
    ]
    press(bench, "Move ›")
    assert (control(bench, "Move").options, words(bench).count("It is")) == ((), 1)
    assert theirs not in str(bench._table.selection.scene)
    control(bench, "Reveal all secrets").value = True
    assert (words(bench).count("It is"), theirs in str(bench._table.selection.scene)) == (2, True)


def large_games():
    coast = pt.load("missions")
    rows = [row.ljust(100, "~") for row in coast.content.board] + ["~" * 100] * 82
    cards = coast.content.cards
    cards.loc[0, "cell"] = "CV100"
    return GAME.replace(
        board=nx.convert_node_labels_to_integers(nx.grid_2d_graph(20, 15))
    ), coast.replace(board=rows, cards=cards)


@pytest.mark.parametrize("game", large_games(), ids=["300 stations", "100 by 100"])
def test_a_large_board_is_legible_and_plays(open_bench, game):
    bench = open_bench(game, games=2, seats=["person"] * game.params.players)
    press(bench, "Round ›", "Round ›")
    texts = [shape for shape in bench._table.selection.scene.shapes if hasattr(shape, "text")]
    assert min(text.size for text in texts) >= 7
    before, selection = bench.match.move_number, bench._table.selection
    clicks = next(
        t.clicks
        for t in selection.scene.targets
        if t.clicks and set(t.clicks) <= selection.spots.keys()
    )
    tap(bench, *clicks)
    assert bench.match.move_number == before + 1
    seen = set(bench._table.selection.spots)
    drag(bench, (500, 400), (60, 110)), drag(bench, (60, 250), (300, 250))
    assert set(bench._table.selection.spots) != seen
    press(bench, "Whole board")
    assert len(bench._table.selection.spots) >= len(seen)
    assert bench.results.games.finished.all()


def test_a_move_that_the_view_does_not_place_is_a_button(open_bench):
    class Unplaced(Race):
        def view(self, state, seat):
            return pt.scene.Scene(600, 300)

    bench = open_bench(pt.load(Unplaced), seats=["person"] * 2)
    click(bench, "run")
    assert bench.match.move_number == 1
