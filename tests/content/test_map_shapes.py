import json

import networkx as nx
import pytest
from declaring import board, rules_with, written
from sheets import xlsx

import playtest as pt
from playtest.content.writing import to_text
from playtest.widgets.board.editors import GridEditor

TOWNS = ["Ash", "Elm", "Oak", "Yew"]
RING = nx.cycle_graph(TOWNS)
BESIDE = nx.to_dict_of_lists(RING)
ENDS = [{"station1": a, "station2": b} for a, b in RING.edges]


def is_the_ring(graph):
    return sorted(graph) == TOWNS and nx.utils.edges_equal(graph.edges, RING.edges)


@pytest.mark.parametrize("size", [12, 120, 900])
def test_an_edge_list_with_spaces_of_any_length(tmp_path, size):
    text = "".join(f"{n} {n % size + 1} road\n" for n in range(1, size + 1))
    graph, _ = board(written(tmp_path / "m.txt", text))
    assert (len(graph), len(graph.edges)) == (size, size)


@pytest.mark.parametrize(
    "text",
    [
        ",Ash,Elm,Oak,Yew\nAsh,0,1,0,1\nElm,1,0,1,0\nOak,0,1,0,1\nYew,1,0,1,0\n",
        "My map\nTown;Ash;Elm;Oak;Yew\nAsh;-;x;;x\nElm;;-;x\nOak;;;-;x\nYew;;;;-\n",
        ",Yew,Oak,Elm,Ash\nAsh,7,,2,\nElm,,3,,2\nOak,4,,3,\nYew,,4,,7\n",
        'town,neighbours\nAsh,"Elm, Yew"\nElm,"Ash, Oak"\nOak,"Elm, Yew"\nYew,"Oak, Ash"\n',
        "town,neighbors\nAsh,Elm,Yew\nElm,Oak\nOak,yew\nYew\n",
        "size;ville;voisins\n1;Ash;Elm Yew\n2;Elm;Oak\n3;Oak;Elm / Yew\n4;Yew;-\n",
        "from,to\nAsh,Elm\n# the south\nElm,Oak\nfrom,to\nOak,Yew\nYew,Ash\n",
        "Ash Elm\n# Ash Oak\nElm Oak\nOak Yew\nYew Ash\n",
        ",,Ash,Elm,Oak,Yew\n,Ash,0,1,0,1\n,Elm,1,0,1,0\n,Oak,0,1,0,1\n,Yew,1,0,1,0\n",
        "one,other,borders\nAsh,Elm,river\nElm,Oak,\nOak,Yew,\nYew,Ash,\n",
    ],
    ids=[
        *("matrix", "half", "distances", "neighbours", "unquoted", "French"),
        *("asides", "commented out", "margin", "borders that are no places"),
    ],
)
def test_a_map_as_a_table(tmp_path, text):
    graph, _ = board(written(tmp_path / "m.csv", text))
    assert is_the_ring(graph)
    assert list(graph) == TOWNS


def test_a_matrix_of_48_cities_in_a_sheet_and_a_frame(tmp_path):
    ring = nx.cycle_graph([f"City {n}" for n in range(48)])
    frame = nx.to_pandas_adjacency(ring)
    book = xlsx(tmp_path / "m.xlsx", S=[[None, *frame], *frame.itertuples(name=None)])
    for source in (frame, book):
        assert nx.utils.edges_equal(board(source)[0].edges, ring.edges)


def test_lines_with_numbers_are_not_taken_for_a_matrix():
    graph, _ = board([(1, 2, 3), (2, 3, 1), (3, 1, 2)])
    assert nx.utils.edges_equal(graph.edges, [("1", "2"), ("2", "3"), ("1", "3")])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (",Ash,Elm,Oka\nAsh,0,1,1\nElm,1,0,1\nOak,1,1,0\n", 'Mend "Oak", "Oka"'),
        (",Ash,Elm,Oak\nAsh,0,1,?\nElm,1,0,1\nOak,1,1,0\n", 'row 2, column "Oak": expected 1'),
        ("0,1,1\n1,0,1\n1,1,0\n", "looks like a matrix"),
        ("town,neighbours\n", "headings but no rows"),
        ("map,town,Ash\nmap,town,Elm\nmap,town,Oak\nmap,town,Yew\n", "all 4 rows would join"),
    ],
)
def test_a_table_that_is_no_map_is_refused(tmp_path, text, reason):
    with pytest.raises(pt.ContentError, match=reason):
        board(written(tmp_path / "m.csv", text))


def test_a_misspelt_neighbour_gets_a_notice(tmp_path):
    text = 'town,neighbours\nAsh,"Elm, Oakk"\nElm,"Ash, Oak"\nOak,Elm\n'
    assert '"Oakk". Did you mean "Oak"?' in board(written(tmp_path / "m.csv", text))[1]


@pytest.mark.parametrize(
    "data",
    [
        BESIDE,
        nx.to_dict_of_dicts(RING),
        {town: {"neighbours": beside} for town, beside in BESIDE.items()},
        [{"kind": "map", "key": "k", "towns": [{"town": t, "next": BESIDE[t]} for t in TOWNS]}],
        {"connections": ENDS, "lines": [{"line": 1, "name": "N"}, {"line": 2, "name": "S"}]},
        {"title": "Mine", "map": {"towns": TOWNS, "links": list(RING.edges)}},
    ],
    ids=["lists", "dicts", "records", "nested", "other lines", "pairs"],
)
def test_a_map_in_json_and_in_python(tmp_path, data):
    assert is_the_ring(board(written(tmp_path / "m.json", json.dumps(data)))[0])
    assert is_the_ring(board(data)[0])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({"roads": ENDS, "ferries": ENDS}, 'under each of "roads", "ferries"'),
        ([{"kind": "map", "key": "k", "towns": [{"a": 1}]}], "hold lists of other records"),
        ({"nodes": [{"id": "Ash"}], "links": [{"source": "Ash", "target": "Elm"}]}, 'at "Elm"'),
    ],
)
def test_json_that_is_no_one_map_is_refused(tmp_path, data, reason):
    with pytest.raises(pt.ContentError, match=reason):
        board(written(tmp_path / "m.json", json.dumps(data)))


def test_positions_without_headings_and_with_y_down(tmp_path):
    path = written(tmp_path / "p.txt", "Ash 0 0\nElm 40 0\nOak 40 25\nYew 0 25\n")
    graph, notices = board(RING, path)
    assert graph.nodes["Oak"] == {"name": "Oak", "x": 40, "y": 25}
    assert "has no headings" in notices
    kind = rules_with(board=pt.network(RING))
    game = pt.load(kind, positions=f"{path}#encoding=utf-8#y=down")
    assert game.content.board.nodes["Oak"]["y"] == -25
    game.export(tmp_path / "g.xlsx")
    assert pt.load(kind, workbook=tmp_path / "g.xlsx") == game
    assert pt.load(kind, workbook=f"{tmp_path}/g.xlsx#y=down") == pt.load(kind, positions=path)
    with pytest.raises(pt.ContentError, match='"#y=down" or "#y=up"'):
        board(RING, f"{path}#y=south")


def yed_node(id, label, x=0, y=0, inside=""):
    shape = (
        f'<y:Geometry height="20" width="30" x="{x}" y="{y}"/><y:NodeLabel>{label}</y:NodeLabel>'
    )
    return f'<node id="{id}"><data key="d"><y:ShapeNode>{shape}</y:ShapeNode></data>{inside}</node>'


def yed(path, *nodes, ends=("n0", "n1")):
    return written(
        path,
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" '
        'xmlns:y="http://www.yworks.com/xml/graphml">'
        f'<key for="node" id="d" yfiles.type="nodegraphics"/><graph>{"".join(nodes)}'
        f'<edge source="{ends[0]}" target="{ends[1]}"/></graph></graphml>',
    )


@pytest.mark.parametrize("kind", ["group", "folder"])
def test_yed_places_go_by_their_labels_at_their_centres_and_a_group_is_none(tmp_path, kind):
    group = yed_node("g", "South", inside=f"<graph>{yed_node('n1', 'Lyon', 100, 50)}</graph>")
    group = group.replace('id="g"', f'id="g" yfiles.foldertype="{kind}"')
    graph, _ = board(yed(tmp_path / "m.graphml", yed_node("n0", "Paris"), group))
    places = [(place, data["x"], data["y"]) for place, data in graph.nodes(data=True)]
    assert places == [("Paris", 15, -10), ("Lyon", 115, -60)]


def test_yed_places_with_one_label_stay_apart(tmp_path):
    graph, notices = board(yed(tmp_path / "m.graphml", yed_node("n0", "A"), yed_node("n1", "A")))
    assert list(graph) == ["n0", "n1"]
    assert 'several places are labelled "A"' in notices


def test_a_line_to_an_undeclared_node_is_refused(tmp_path):
    nodes = '<node id="Paris"/>', '<node id="Lyon"/><edge source="Paris" target="Lyon"/>'
    with pytest.raises(pt.ContentError, match=r'ends at "Lyno".*Did you mean "Lyon"'):
        board(yed(tmp_path / "m.graphml", *nodes, ends=("Paris", "Lyno")))


SYMBOLS = {"21": "wood", "-1": "hole", "2": "path"}
TILES = [["21", "2"], ["-1", "21"]]


def test_a_grid_with_symbols_of_several_characters(tmp_path):
    kind = rules_with(field=pt.grid(["21"], SYMBOLS))
    assert pt.load(kind).content.field == [["21"]]
    game = pt.load(kind, field=written(tmp_path / "g.csv", "21,2,\n-1,21\n"))
    assert game.content.field == TILES
    for source in (TILES, ["21.0 2", "−1 21"], xlsx(tmp_path / "g.xlsx", S=[[21, 2], [-1, 21]])):
        assert pt.load(kind, field=source) == game
    game.export(tmp_path / "game.xlsx")
    assert pt.load(kind, workbook=tmp_path / "game.xlsx") == game
    pt.Match(game).save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json", game=kind).game == game


def test_such_a_grid_is_painted_measured_and_saved(tmp_path):
    kind = rules_with(field=pt.grid(TILES, SYMBOLS))
    editor = GridEditor(pt.load(kind).materials.items["field"], kind.Content["field"], None)
    editor.trail = [editor._grid.centre(1, 0)]
    editor.draft = editor.release()
    assert editor.findings()[0].startswith("Wood: 3 places")
    saved = written(tmp_path / "g.txt", to_text(editor.draft))
    assert pt.load(kind, field=saved).content.field == [["21", "21"], ["-1", "21"]]
