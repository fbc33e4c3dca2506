"""Boards, against networkx and against trying every case."""

import pickle
import random
from copy import deepcopy
from itertools import combinations, pairwise, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playtest as pt
from playtest.content.networks import read_network
from playtest.content.values import Grid, Table
from playtest.core.state.state_json import fill, to_plain

seeds = st.integers(0, 10**6)
HEX_STEPS = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
SQUARE_STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def name(x, y):
    return f"{chr(65 + x)}{y + 1}"


def some_map(draw):
    """A board with terrain and lines of some kinds and lengths, and the same in networkx."""
    simple = nx.connected_watts_strogatz_graph(
        draw.randint(5, 12), 4, 0.5, seed=draw.randrange(999)
    )
    graph = nx.MultiGraph()
    for a, b in simple.edges:
        for kind in draw.sample(["road", "rail"], draw.choice([1, 1, 2])):
            graph.add_edge(f"p{a}", f"p{b}", kind, kind=kind, length=draw.randint(1, 4))
    lengths = [{"from": a, "to": b, **data} for a, b, data in graph.edges(data=True)]
    terrain = {place: draw.choice(["hill", "plain", "plain"]) for place in graph}
    colours = {"hill": "grey", "plain": "green"}
    return (
        pt.Board(2, read_network(graph, "map"), lengths=lengths, terrain=terrain, colours=colours),
        graph,
        terrain,
    )


@settings(max_examples=80)
@given(seeds)
def test_ways_about_a_map_agree_with_networkx(seed):
    board, graph, terrain = some_map(draw := random.Random(seed))
    start, shut = draw.sample(sorted(graph), 2)
    kind, steep = draw.choice([None, board.kind(board.lines()[0])]), draw.randint(1, 3)

    def weight(_, end, lines):
        lengths = [line["length"] for line in lines.values() if kind in (None, line["kind"])]
        return (
            min(lengths) * (steep if terrain[end] == "hill" else 1)
            if lengths and end != shut
            else None
        )

    far = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
    terms = {"avoid": [shut], "kind": kind, "costs": {"hill": steep}}
    assert board.reach(start, 5, **terms) == {p: n for p, n in far.items() if 0 < n <= 5}
    for goal in graph:
        assert board.distance(start, goal, **terms) == far.get(goal)
        path = board.path(start, goal, **terms)
        if goal in far:
            assert (path[0], path[-1]) == (start, goal)
            assert sum(weight(a, b, graph[a][b]) for a, b in pairwise(path)) == far[goal]
        else:
            assert path is None
    hills = graph.subgraph(place for place in graph if terrain[place] == "hill")
    assert {frozenset(r.places) for r in board.regions("hill")} == set(
        map(frozenset, nx.connected_components(hills))
    )


@settings(max_examples=60)
@given(seeds)
def test_the_longest_route_is_the_heaviest_set_of_lines_that_can_be_walked_once(seed):
    board, *_ = some_map(draw := random.Random(seed))
    own = draw.sample(board.lines(), 7)
    for line in own:
        board.claim(line, 1)
    walks = [
        sum(map(board.length, lines))
        for size in range(1, 8)
        for lines in combinations(own, size)
        if nx.has_eulerian_path(nx.MultiGraph([board.ends(line) for line in lines]))
    ]
    assert (board.longest_route(0), board.longest_route(1)) == (0, max(walks))
    tracks = nx.MultiGraph([board.ends(line) for line in own])
    for a, b in combinations(tracks, 2):
        assert (board.distance(a, b, seat=1) is not None) == nx.has_path(tracks, a, b)


@pytest.mark.parametrize("wrap", [False, True, "across", "down"])
def test_squares_are_joined_as_networkx_joins_them(wrap):
    graph = nx.grid_2d_graph(5, 4, periodic=(wrap in (True, "across"), wrap in (True, "down")))
    board = pt.Board(2, pt.squares(5, 4), wrap=wrap)
    assert {frozenset(board.ends(line)) for line in board.lines()} == {
        frozenset([name(*a), name(*b)]) for a, b in graph.edges
    }
    assert board.reach("A1") == {
        name(*at): n for at, n in nx.shortest_path_length(graph, (0, 0)).items() if n
    }


def test_hexagons_lie_in_rings_of_six_twelve_and_eighteen():
    for board, centre in [
        (round := pt.Board(2, pt.hexagons(radius=3)), round.centre),
        (pt.Board(2, pt.hexagons(7, 7)), "D4"),
        (pt.Board(2, pt.hexagons(8, 8), wrap=True), "A1"),
    ]:
        assert sorted(board.reach(centre, 3).values()) == [1] * 6 + [2] * 12 + [3] * 18
    assert len(round.places) == 37
    assert pt.Board(2, pt.hexagons(3, 3)).neighbours("B2") == ["B1", "C1", "A2", "C2", "B3", "C3"]


@settings(max_examples=60)
@given(seeds)
def test_groups_agree_with_networkx_as_places_change_hands(seed):
    board, draw = pt.Board(2, pt.hexagons(5, outline="rhombus")), random.Random(seed)
    graph, owners = nx.Graph(map(board.ends, board.lines())), {}
    for _ in range(30):
        place, seat = draw.choice(board.places), draw.choice([0, 0, 1, 1, None])
        owners[place] = seat
        board.release(place) if seat is None else board.claim(place, seat)
        board = deepcopy(board) if draw.random() < 0.2 else board
        mine = graph.subgraph(at for at, owner in owners.items() if owner == 0)
        assert set(map(frozenset, board.groups(0))) == set(
            map(frozenset, nx.connected_components(mine))
        )
        free = [at for at in board.places if owners.get(at) is None]
        assert (board.free(), board.free_moves("go")) == (free, [pt.Move("go", at) for at in free])


def test_rows_rays_and_sight():
    board = pt.Board(2, pt.squares(5, 5), terrain={"C2": "wall"})
    for place in ("A5", "B4", "D2"):
        board.claim(place, 1)
    assert (board.in_a_row("B4"), board.in_a_row("C3"), board.in_a_row("C3", 1)) == (2, 0, 4)
    assert board.ray("B4", "ne") == ["C3", "D2", "E1"]
    assert not board.sees("A2", "E2", avoid=["wall"])
    assert board.sees("B1", "D2", avoid=["wall"])  # it runs between C1 and C2
    assert not board.sees("B1", "D2", avoid=["wall", "C1"])
    ring = pt.Board(2, pt.squares(3, 2), wrap="across")
    for place in ("A1", "B1", "C1"):
        ring.claim(place, 0)
    assert (ring.in_a_row("B1"), ring.ray("B1", "e")) == (3, ["C1", "A1"])


@pytest.mark.parametrize("cells", [pt.squares(6, 5), pt.hexagons(6, 5), pt.hexagons(radius=2)])
def test_whoever_sees_is_seen(cells):
    board = pt.Board(2, cells)
    walls = random.Random(0).sample(board.places, 5)
    seen = {(a, b): board.sees(a, b, avoid=walls) for a, b in product(board.places, repeat=2)}
    assert all(seen[b, a] == sees for (a, b), sees in seen.items())
    assert all(seen[a, b] for a in board.places for b in board.neighbours(a))
    assert not all(seen.values())


def table(*rows):
    return Table(tuple(rows[0]), tuple(tuple(row.values()) for row in rows))


def test_a_shape_has_as_many_placements_as_it_has_ways_to_lie():
    tiles = table(
        *(
            {"id": id, "shape": shape}
            for id, shape in {"I": "XXX", "L": "XX/X.", "O": "XX/XX", "S": ".XX/XX."}.items()
        )
    )
    board = pt.Board(2, pt.squares(4, 4), tiles=tiles)
    assert [len(board.placements(id)) for id in "ILOS"] == [2 * 8, 4 * 9, 9, 2 * 6]
    board.lay("L", "B2", 1)
    assert [at for at in board.places if board.tile(at)] == ["A2", "B2", "B3"]


def test_dominoes_match_one_terrain_and_stay_within_their_square():
    tiles = table(
        {"id": "Home", "terrain": "any", "marks": "0"},
        {"id": "D", "terrain": "wood lake", "marks": "2 0"},
    )
    board = pt.Board(2, pt.squares(9, 9), tiles=tiles, grows=True, match="one", within=(3, 3))
    assert board.placements("Home") == [("Home", "E5", 0)]
    board.lay("Home", "E5")
    assert len(board.placements("D")) == 4 * 3 * 2
    board.lay("D", "F5", 0)  # the wood on F5, and the lake on G5
    assert ("D", "F4", 0) in board.placements("D")
    assert ("D", "G4", 2) not in board.placements("D")  # wood against lake, lake against wood
    assert ("D", "D5", 1) not in board.placements("D")  # a fourth column
    board.lay("D", "F4", 0)
    assert board.region("F5")[:4] == ("wood", ("F4", "F5"), 2, 4)


@settings(max_examples=60)
@given(seeds, st.sampled_from(["", "one", "all"]), st.booleans())
def test_tiles_with_sides_fit_and_join_as_trying_every_case_has_it(seed, match, is_hex):
    draw, steps = random.Random(seed), HEX_STEPS if is_hex else SQUARE_STEPS
    count = len(steps)
    sides = {f"T{n}": draw.choices("ab", k=count) for n in range(8)}
    tiles = table(*({"id": id, "sides": " ".join(each)} for id, each in sides.items()))
    cells = pt.hexagons(7, outline="rhombus") if is_hex else pt.squares(7)
    board, laid = pt.Board(2, cells, tiles=tiles, grows=True, match=match), {}

    def turned(id, turn):
        return tuple(sides[id][(side - turn) % count] for side in range(count))

    def meetings(x, y, own):
        around = [(side, (x + a, y + b)) for side, (a, b) in enumerate(steps)]
        return [(at, own[side], laid[at][side - count // 2]) for side, at in around if at in laid]

    for id in sides:
        fitting = set()
        for x, y, turn in product(range(7), range(7), range(count)):
            alike = [a == b for _, a, b in meetings(x, y, turned(id, turn))]
            agrees = {"": True, "one": any(alike), "all": all(alike)}[match]
            if (alike and agrees and (x, y) not in laid) or (not laid and (x, y) == (3, 3)):
                fitting.add((name(x, y), turned(id, turn)))
        offered = board.placements(id)
        assert sorted((place, turned(id, turn)) for _, place, turn in offered) == sorted(fitting)
        if offered:
            _, place, turn = draw.choice(offered)
            board.lay(id, place, turn)
            laid[ord(place[0]) - 65, int(place[1:]) - 1] = turned(id, turn)
    graph = nx.empty_graph(name(*at) for at, own in laid.items() if "a" in own)
    graph.add_edges_from(
        (name(*at), name(*other))
        for at, own in laid.items()
        for other, a, b in meetings(*at, own)
        if a == b == "a"
    )
    assert {frozenset(r.places) for r in board.regions("a")} == set(
        map(frozenset, nx.connected_components(graph))
    )


def busy_board():
    tiles = table({"id": "D", "terrain": "wood lake"})
    cells = pt.squares(Grid(("..#", "...", ".. ")), symbols={".": "grass", "#": "rock", " ": ""})
    return pt.Board(2, cells, tiles=tiles, tokens=["cube", "worker"], supply={"worker": 2})


def test_a_board_copies_saves_and_is_typed_as_a_position():
    board, fresh = busy_board(), busy_board()
    board.claim("A1-B1", 1), board.put(0, "A2"), board.put("robber", "C1"), board.lay("D", "A3")
    (
        board.add("A1", "cube", 4),
        board.add("A1", "worker", 2, seat=1),
        board.set_terrain("B2", "rock"),
    )
    position = {
        "owners": {"A1-B1": 1},
        "pawns": {"0": "A2", "robber": "C1"},
        "tokens": {"cube": {"A1": 4}, "worker 1": {"A1": 2}},
        "tiles": [["D", "A3", 0]],
        "terrain": {"B2": "rock"},
    }
    assert (to_plain(board), to_plain(fill(busy_board(), position))) == (position, position)
    assert pickle.loads(pickle.dumps(board)) == board
    other = deepcopy(board)
    (
        other.clear("cube"),
        other.put(0, None),
        other.release("A1-B1"),
        other.lay("D", "A1"),
        other.set_terrain("B2", ""),
    )
    assert (to_plain(board), fresh) == (position, busy_board())
    assert "C3" not in board.places


def test_tokens_are_conserved_and_make_majorities():
    board = busy_board()
    (
        board.add("A1", "worker", 2, seat=0),
        board.add("B1", "worker", seat=1),
        board.add("A1", "cube", 5),
    )
    assert (board.majority(["A1", "B1"]), board.majority("C1")) == ([0], [])
    board.shift("A1", "B1", "worker", seat=0)
    assert (board.majority("B1", "worker"), board.count("A1"), board.where("worker")) == (
        [0, 1],
        6,
        {"A1": 1, "B1": 2},
    )
    assert (board.left("worker", 0), board.left("worker", 1)) == (0, 1)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda b: b.claim("Z9", 0), 'no place "Z9"'),
        (lambda b: b.add("A1", "cub"), 'no token "cub". Did you mean "cube"'),
        (lambda b: b.add("A1", "worker", 3, seat=1), "Seat 1 has 2 worker left, and cannot put 3"),
        (lambda b: b.remove("A1", "cube"), "A1 has 0 cube"),
        (lambda b: b.lay("D", "C1"), "hang over the edge"),
        (lambda b: b.lay("E", "A1"), 'no tile "E"'),
        (lambda b: b.path("A1", "B2", avoid=["rok"]), 'Did you mean "rock"'),
        (lambda b: b.line("A1", "B2"), 'No line joins "A1" and "B2"'),
        (lambda b: b.ray("A1", "up"), 'no direction "up"'),
        (lambda b: pt.Board(2, ["Ash"]).in_a_row("Ash"), "needs a board of pt.squares"),
        (lambda b: pt.Board(2, "map"), "A board is made of"),
        (lambda b: pt.squares(10**4, 2), "1 to 300"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, said):
    board = busy_board()
    with pytest.raises(pt.RulesError, match=said):
        call(board)
    assert board == busy_board()
