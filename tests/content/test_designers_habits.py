"""Files as designers keep them, which look like something else."""

import json

import networkx as nx
import pytest
from declaring import board, cards, rules_with, written

import playtest as pt

LINES = {("0", "1"), ("0", "2"), ("1", "2"), ("1", "3"), ("2", "3"), ("3", "4")}
ROUTES = "from,to,type\nAsh,Elm,road\nElm,Ash,rail\nElm,Yew,Road\n"
BY_KIND = [("Ash", "Elm", "rail"), ("Ash", "Elm", "road"), ("Elm", "Yew", "road")]


@pytest.mark.parametrize(
    ("text", "is_noticed"),
    [
        ("id,name,Number\na,Mill,4\nb,Well,2\n", True),
        ("no,name\n4,Mill\n2,Well\n", True),
        ("id,name,#\na,Mill,4\nb,Well,4\n", True),
        ("id,name,Number\na,Mill,1\nb,Well,2\n", False),
    ],
)
def test_numbers_that_may_be_copies_get_a_notice(tmp_path, text, is_noticed):
    rows, notices = cards(written(tmp_path / "c.csv", text), {"id": str, "name": str})
    assert len(rows) == 2
    assert ("may mean the number of copies" in notices and '"count"' in notices) == is_noticed


@pytest.mark.parametrize(
    "text",
    [
        "id,name,points,icons\n1,Mill,4,{a}\n2,Well,2,{b}\n3,,0,{}\n4,,0,{}\n",
        "id,name,points,icons\n1,Mill,4,{a}\n2,,#N/A,\n3,Well,2,{b}\n",
        "id,name,points,icons\na,Mill,4,{a}\nb,Well,2,{b}\n,,0,()\n",
    ],
)
def test_spare_rows_are_passed_over_with_a_notice(tmp_path, text):
    rows, notices = cards(written(tmp_path / "c.csv", text))
    assert [row[1:] for row in rows] == [("Mill", 4), ("Well", 2)]
    assert "passed over as spare" in notices


def test_a_card_that_only_lacks_its_name_is_no_spare_row(tmp_path):
    with pytest.raises(pt.ContentError, match='row 3, column "name": the cell is empty'):
        cards(written(tmp_path / "c.csv", "id,name,points\n1,Mill,4\n2,,5\n"))


def lines_of(graph):
    return {tuple(sorted(line)) for line in graph.edges()}


@pytest.mark.parametrize(
    "text", ["1,2\n0,2,3\n0,1,3\n1,2,4\n3\n", "0 1 2\n1 0 2 3\n2 0 1 3\n3 1 2 4\n4 3\n"]
)
def test_lists_of_neighbours_with_no_headings_are_not_lines(tmp_path, text):
    assert lines_of(board(written(tmp_path / "m.csv", text))[0]) == LINES


def test_rows_that_count_from_one_and_rows_of_names_are_lists_too(tmp_path):
    ring, _ = board(written(tmp_path / "m.csv", "My ring\n2,5\n1,3\n2,4\n3,5\n4,1\n"))
    assert lines_of(ring) == {("1", "2"), ("2", "3"), ("3", "4"), ("4", "5"), ("1", "5")}
    named, _ = board(written(tmp_path / "n.csv", "a,b,c\nb,c,d\nc,d\nd,e\n"))
    assert lines_of(named) == {tuple(each) for each in ("ab", "ac", "bc", "bd", "cd", "de")}


def test_lines_with_lengths_stay_lines_and_what_could_be_either_is_refused(tmp_path):
    ring, _ = board(written(tmp_path / "m.csv", "1,2,3\n2,3,1\n3,4,2\n4,1,2\n"))
    assert lines_of(ring) == {("1", "2"), ("2", "3"), ("3", "4"), ("1", "4")}
    with pytest.raises(pt.ContentError, match="a list of neighbours on each row"):
        board(written(tmp_path / "m.csv", "1,2\n2,3\n3,4,1\n4,0\n1,3\n"))


def by_kind(graph):
    return sorted((*sorted((a, b)), kind) for a, b, kind in graph.edges(data="kind"))


@pytest.mark.parametrize("headings", ["from,to,type\n", "from,to,vehicle\n", ""])
def test_lines_of_two_kinds_between_two_places_stay_apart(tmp_path, headings):
    routes = ROUTES.replace("from,to,type\n", headings)
    rules = rules_with(board=pt.network(written(tmp_path / "m.csv", routes)))
    game = pt.load(rules, positions={"Ash": [0, 0], "Elm": [1, 0], "Yew": [2, 1]})
    network = game.rules.content["board"]
    assert by_kind(game.content.board) == BY_KIND
    assert (network.beside("Elm"), network.beside("Elm", "rail")) == (["Ash", "Yew"], ["Ash"])
    assert network.kinds_between("Yew", "Elm") == ("road",)


def test_the_kinds_of_lines_outlast_a_workbook_a_match_and_a_graph(tmp_path):
    rules = rules_with(board=pt.network([("a", "b")]))
    game = pt.load(rules, board=written(tmp_path / "m.csv", ROUTES))
    game.export(tmp_path / "game.xlsx")
    pt.Match(game).save(tmp_path / "match.json")
    nx.write_graphml(game.content.board, tmp_path / "m.graphml")
    for again in (
        pt.load(rules, workbook=tmp_path / "game.xlsx"),
        pt.Match.load(tmp_path / "match.json", game=rules).game,
        pt.load(rules, board=tmp_path / "m.graphml"),
    ):
        assert by_kind(again.content.board) == BY_KIND


def grid_in(tmp_path, data):
    path = written(tmp_path / "g.json", json.dumps(data))
    return pt.load(rules_with(field=pt.grid(path, {"sea": "", "0": ""}))).content.field


@pytest.mark.parametrize(
    "wrap", [lambda rows: {"board": rows, "tags": ["new"]}, lambda rows: {"a": {"b": rows}, "n": 2}]
)
def test_a_grid_is_found_inside_json(tmp_path, wrap):
    assert grid_in(tmp_path, wrap([["sea", 0], [0, 0]])) == [["sea", "0"], ["0", "0"]]


@pytest.mark.parametrize("data", [{"a": [["0"]], "b": [["0"]]}, [{"x": 0, "y": 0}], 3])
def test_json_with_no_one_grid_is_refused_with_the_form_that_it_needs(tmp_path, data):
    with pytest.raises(pt.ContentError, match="in JSON, a grid is one list of rows"):
        grid_in(tmp_path, data)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a 0 0 b,c\nb 1.5 2 a,c\nc 3 0 a,b\n", "b"),
        ("a 0 0\nb 1,5 2,0\nc 3,0 0\n", "b"),
        ('id x y name\na 0 0 "Ash, N"\nb 1.5 2 "Elm, S"\nc 3 0 Yew\n', "Elm, S"),
        ("id x y name\na 0 0 Ash, N\nb 1.5 2 Elm, S\nc 3 0 Yew\n", "Elm, S"),
    ],
)
def test_positions_parted_by_spaces_may_have_commas_later(tmp_path, text, name):
    graph, _ = board([("a", "b"), ("b", "c")], written(tmp_path / "p.txt", text))
    assert graph.nodes["b"] == {"name": name, "x": 1.5, "y": 2}
