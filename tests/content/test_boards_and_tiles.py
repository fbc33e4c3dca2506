import networkx as nx
import pandas as pd
import pytest

import playtest as pt
from playtest.core.shipped import folder

RING = [(f"S{n}", f"S{(n + 1) % 12}") for n in range(12)]
ROWS = "".join(f"{a},{b}\n" for a, b in RING)


@pytest.mark.parametrize(
    "data",
    [
        ROWS.encode(),
        f"from,to\n{ROWS}".encode(),
        f"Left,Right\n{ROWS}".encode(),
        f"City A;City B\r\n{ROWS}".replace(",", " ; ").encode("utf-8-sig"),
        f"My map\n\nSource,Target\n{ROWS}\n\nS1,S0\n".replace(",", "\t").encode("utf-16"),
        ("colour,from,to\n" + "".join(f"é,{a},{b}\n" for a, b in RING)).encode("cp1252"),
    ],
    ids=["bare", "headings", "other headings", "semicolons", "title", "extra column"],
)
def test_an_edge_list_as_people_save_it(tmp_path, data):
    (tmp_path / "map.csv").write_bytes(data)
    board = pt.load("uchropolis", board=tmp_path / "map.csv").content.board
    assert list(board) == [a for a, _ in RING]
    assert nx.utils.edges_equal(board.edges, RING)


def test_the_shipped_files_load_as_a_users_own_would():
    files = folder("boards") / "uchropolis"
    names = {"board": "board.csv", "positions": "stations.csv", "tiles": "tiles.csv"}
    game = pt.load("uchropolis", **{key: str(files / name) for key, name in names.items()})
    assert game == pt.load("uchropolis")


def test_every_fault_is_named_by_file_row_and_column(tmp_path):
    board = nx.relabel_nodes(nx.cycle_graph(12), {0: "Old Docks"})
    (tmp_path / "tiles.csv").write_text(
        "id,colour,origin,destination,points\nA,Red,1.0,Old Dock,3\n\nA,blue,1,2,many\n"
    )
    with pytest.raises(pt.ContentError) as caught:
        pt.load("uchropolis", board=board, tiles=tmp_path / "tiles.csv")
    assert str(caught.value).splitlines() == [
        'tiles.csv, row 2, column "destination": there is no station "Old Dock". '
        'Did you mean "Old Docks"?',
        'tiles.csv, row 4, column "id": "A" is already on row 2.',
        'tiles.csv, row 4, column "colour": there is no colour "blue". '
        "Choose from: red, orange, yellow.",
        'tiles.csv, row 4, column "points": expected a whole number from 0 to 1000, not "many".',
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"board": "no-such-file.csv"}, "Cannot read no-such-file.csv"),
        ({"board": 12}, "must be a table: .* not int"),
        ({"board": nx.path_graph(1001)}, "limits are 1,000"),
        ({"board": nx.Graph([(1, 2), (2, 2)])}, "to itself"),
        ({"board": nx.Graph([(1, "1")])}, 'two places have the id "1"'),
        ({"tiles": pd.DataFrame({"id": ["A"]})}, "has no column"),
        ({"positions": {"1": (0, 0)}}, 'no row for "2"'),
    ],
)
def test_unusable_content_is_refused(content, reason):
    with pytest.raises(pt.ContentError, match=reason):
        pt.load("uchropolis", **content)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "is empty"), (b"\x89PNG\0\0", "not a text file"), (b"a,b\n" * 3_000_000, "10 MB")],
    ids=["empty", "binary", "large"],
)
def test_an_unusable_file_is_refused(tmp_path, data, reason):
    (tmp_path / "map.csv").write_bytes(data)
    with pytest.raises(pt.ContentError, match=reason):
        pt.load("uchropolis", board=tmp_path / "map.csv")
