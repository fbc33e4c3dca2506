import json
import zipfile

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from sheets import ods, rewrite, xlsx

import playtest as pt
from playtest.api.match.secrets import scene_for

NAMES = ["12", "NA", 'Gare de l\'Est "Nord"', "Écluse", "<b>x</b>", "=1+1", *"abcdef"]
GAME = pt.load("uchropolis", board=nx.cycle_graph(NAMES), players=2, bag_size=4)
HEADINGS = ["id", "colour", "origin", "destination", "points"]
TILES = [["A", "red", "12", "NA", 3], ["B", "yellow", "NA", "Écluse", 5]]
TILES += [["C", "orange", "a", "b", 1], ["D", "red", "b", "12", 2]]


def tiles(source):
    return GAME.replace(tiles=source).content.tiles.to_numpy().tolist()


def test_a_french_csv_with_everything_that_can_be_untidy(tmp_path):
    text = (
        "Mes tuiles;;;;\r\n;;;;\r\n N° ;COULEUR;Départ;Arrivée;Valeur;Remarque\r\n"
        "A;Rouge; 12 ;NA;3,0;à revoir\r\n\r\n"
        "B;JAUNE;na;écluse;5\r\nC;orange;a;b;1\r\nD;rouge;b;12,0;2\r\n"
    )
    for encoding in ("cp1252", "utf-8-sig", "utf-16"):
        (tmp_path / "t.csv").write_bytes(text.encode(encoding))
        assert tiles(tmp_path / "t.csv") == TILES
    assert GAME.replace(tiles=tmp_path / "t.csv").notices == (
        "t.csv: the text above the headings on row 3 was passed over.",
        't.csv: these columns are not used: "Remarque".',
    )


@pytest.mark.parametrize("orient", ["records", "split", "columns", "index", "table"])
def test_json_as_pandas_writes_it(tmp_path, orient):
    frame = pd.DataFrame(TILES, columns=HEADINGS)
    (frame.set_index("id") if orient == "index" else frame).to_json(
        tmp_path / "t.json", orient=orient
    )
    assert tiles(tmp_path / "t.json") == TILES


def test_workbooks_and_tsv(tmp_path):
    numeric = [[12.0 if cell == "12" else cell for cell in row] for row in TILES]
    book = xlsx(
        tmp_path / "t.xlsx", Notes=[["hello"]], Tuiles=[["A title"], [], HEADINGS, *numeric]
    )
    pd.DataFrame(TILES, columns=HEADINGS).to_csv(tmp_path / "t.tsv", sep="\t")
    for source in (
        book,
        f"{book}#Tuiles",
        ods(tmp_path / "t.ods", [HEADINGS, *TILES]),
        tmp_path / "t.tsv",
    ):
        assert tiles(source) == TILES


def test_a_formula_gives_its_stored_value_and_is_refused_by_cell_without_one(tmp_path):
    book = xlsx(tmp_path / "t.xlsx", tiles=[HEADINGS, [*TILES[0][:4], "=1+2"], *TILES[1:]])
    unworked = ods(tmp_path / "t.ods", [HEADINGS, [*TILES[0][:4], ("=1+2",)], *TILES[1:]])
    for source in (book, unworked):
        with pytest.raises(
            pt.ContentError, match=r'row 2, column "points": the formula in E2 has no stored'
        ):
            tiles(source)
    rewrite(book, b"<f>1+2</f>", b"<f>1+2</f><v>3</v>")
    assert tiles(book) == TILES
    assert (
        tiles(ods(tmp_path / "t.ods", [HEADINGS, [*TILES[0][:4], ("=1+2", 3)], *TILES[1:]]))
        == TILES
    )


def test_what_is_missing_is_supplied_with_a_notice_and_a_count_makes_copies():
    frame = pd.DataFrame({"from": ["a", "b"], "to": ["d", "c"], "Quantité": [3, 1]})
    with pytest.warns(pt.Notice) as notices:
        rows = tiles(frame)
    assert rows == [
        ["T01", "red", "a", "d", 6],
        ["T02", "orange", "a", "d", 5],
        ["T03", "yellow", "a", "d", 4],
        ["T04", "red", "b", "c", 4],
    ]
    assert [str(notice.message).split('"')[1] for notice in notices] == ["id", "colour", "points"]
    assert [row[0] for row in tiles(frame.assign(id=["X", "Y"]))] == ["X-1", "X-2", "X-3", "Y"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("from;to;points\na;b;1,000\n", "could be thousands or a decimal"),
        ("from;to;points\na;b;2,5\n", "expected a whole number"),
        ("from,start,to\na,b,c\n", '"from", "start" could each be "origin"'),
        ("from,to,points\na,b,1,5\n", "row 2: it has more cells than headings"),
        ("from,to,count\na,b,1500\na,c,1500\n", "limit of 2,000 rows"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, text, reason):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(pt.ContentError, match=reason):
        tiles(tmp_path / "t.csv")


def test_networks_from_graphml_json_and_a_spaced_edge_list(tmp_path):
    ring = nx.cycle_graph([f"s{n}" for n in range(12)])
    nx.write_graphml(ring, tmp_path / "b.graphml")
    nx.write_edgelist(ring, tmp_path / "b.edgelist")
    (tmp_path / "b.json").write_text(json.dumps(nx.node_link_data(ring, edges="links")))
    for name in ("b.graphml", "b.edgelist", "b.json"):
        assert nx.utils.edges_equal(
            GAME.replace(board=tmp_path / name).content.board.edges, ring.edges
        )
    assert "both ways" in GAME.replace(board=nx.cycle_graph(12, nx.DiGraph)).notices[0]


def test_longitude_shrinks_with_latitude():
    places = pd.DataFrame({"Ville": NAMES, "Lon": range(12), "Lat": [59, 61] * 6})
    board = GAME.replace(positions=places).content.board
    assert (board.nodes["f"]["x"], board.nodes["f"]["y"]) == (11 * 0.5, 61)  # cos 60° is a half


def test_a_grid_from_text_a_csv_and_a_spreadsheet_range(tmp_path):
    game = pt.load("missions")
    rows = game.content.board
    lettered = [["", *"ABCDEFGHIJKLMNOPQRSTUVWX"], *([n, *row] for n, row in enumerate(rows, 1))]
    book = xlsx(
        tmp_path / "b.xlsx",
        Map=[["The coast"], [], *lettered],
        Two=[[None, *row, "note"] for row in rows],
    )
    (tmp_path / "b.csv").write_text("\n".join(";".join(row) for row in rows))
    (tmp_path / "b.txt").write_text(
        "The coast\r\n\r\n" + "\r\n".join(" ".join(row) for row in rows)
    )
    for source in (
        book,
        f"{book}#Two!B1:Y18",
        tmp_path / "b.csv",
        tmp_path / "b.txt",
        "\n".join(rows),
    ):
        assert game.replace(board=source) == game


@pytest.mark.parametrize("name", pt.available())
def test_every_game_exports_to_a_workbook_that_loads_the_same(tmp_path, name):
    game = pt.load(name)
    game = game.replace(players=4) if "players" in game.describe().index else game
    game.export(tmp_path / "game.xlsx")
    loaded = pt.load(tmp_path / "game.xlsx")
    assert (loaded, loaded.notices) == (game, ())
    with pytest.raises(pt.PlaytestError, match="already exists"):
        game.export(tmp_path / "game.xlsx")


def test_an_export_keeps_names_as_text_and_the_boards_order(tmp_path):
    GAME.export(tmp_path / "game.xlsx")
    cells = [
        c for sheet in openpyxl.load_workbook(tmp_path / "game.xlsx") for row in sheet for c in row
    ]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    assert pt.load("uchropolis", workbook=tmp_path / "game.xlsx") == GAME
    assert pt.load(tmp_path / "game.xlsx", toll=4) == GAME.replace(toll=4)


def test_a_workbooks_parameters_are_checked_by_row(tmp_path):
    rows = [
        ["Nom", "Valeur"],
        ["Clock depth", 6],
        ["toll_payer", "Mover"],
        ["toll on arrival", "FAUX"],
    ]
    game = pt.load("uchropolis", workbook=xlsx(tmp_path / "g.xlsx", Paramètres=rows))
    assert game == pt.load("uchropolis", clock_depth=6, toll_payer="mover", toll_on_arrival=False)
    with pytest.raises(
        pt.ContentError, match=r'(?s)row 5.*Did you mean "toll".*row 6.*from 0 to 30'
    ):
        pt.load(
            "uchropolis",
            workbook=xlsx(tmp_path / "g.xlsx", parameters=[*rows, ["tol", 1], ["buy_cost", 99]]),
        )


def test_a_file_that_is_half_saved_or_past_a_limit_is_refused(tmp_path):
    whole = xlsx(tmp_path / "t.xlsx", tiles=[HEADINGS, *TILES]).read_bytes()
    (tmp_path / "half.xlsx").write_bytes(whole[: len(whole) // 2])
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 40_000_001)
    (tmp_path / "deep.json").write_text("[" * 41 + "]" * 41)
    (tmp_path / "long.csv").write_text("a,b\n" * 20_002)
    ods(tmp_path / "repeats.ods", TILES, repeated=10**9)
    reasons = {
        "half.xlsx": "not a whole workbook",
        "packed.xlsx": "unpacks past the limit",
        "deep.json": "40 levels",
        "long.csv": "20,000 rows",
        "repeats.ods": "20,000 rows",
    }
    for name, reason in reasons.items():
        with pytest.raises(pt.ContentError, match=reason):
            tiles(tmp_path / name)


def test_north_america_loads_as_board_positions_and_tiles(north_america):
    files = {"board": "routes.csv", "positions": "city_locations.json", "tiles": "tickets.csv"}
    game = pt.load("uchropolis", **{key: north_america / name for key, name in files.items()})
    assert game.content.tiles.iloc[0].tolist() == ["T01", "red", "Los Angeles", "New York", 21]
    assert pt.simulate(game, games=6).games.finished.all()
    spots = {
        spot.name.removeprefix("station "): spot.centre
        for spot in scene_for(pt.Match(game).timeline.now, None).spots
    }
    west_to_east = [spots[city][0] for city in ("San Francisco", "Denver", "Chicago", "Boston")]
    north_to_south = [spots[city][1] for city in ("Winnipeg", "Omaha", "Dallas", "Miami")]
    assert (west_to_east, north_to_south) == (sorted(west_to_east), sorted(north_to_south))


def test_what_a_spreadsheet_does_to_a_number_is_undone_or_named():
    lines = [(n, n + 1) for n in range(2, 14)]
    for one in ("1.0", "1,00", "1E+00", "１"):
        assert "1" in GAME.replace(board=[(one, 2), *lines]).content.board
    assert 'except for "NaN"' in GAME.replace(board=[("NaN", 2), *lines]).notices[0]
    with pytest.raises(pt.ContentError, match="shows the error #REF!"):
        GAME.replace(board=[("#REF!", 2), *lines])
    with pytest.raises(pt.ContentError, match="row 4: it is a total"):
        pt.load("missions", grades=[("a", 0), ("b", 5), ("c", 9), ("Total", 14)])


def test_a_misspelt_weather_gets_a_notice():
    cards = pt.load("missions").content.cards
    cards.loc[0, "weather"], cards.loc[1, "urgency"] = "strom", "Urgent."
    (notice,) = pt.load("missions", cards=cards).notices
    assert notice == 'cards: the weather "strom" is in this table alone. Did you mean "storm"?'
