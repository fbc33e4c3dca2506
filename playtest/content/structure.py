"""What networkx can say about a board: distances, bottlenecks and unreachable places."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import networkx as nx

EXACT = 400  # places; a larger board is measured from a sample of them


@dataclass(frozen=True)
class Structure:
    """Places are indices. Distances are those of the largest connected part."""

    graph: nx.Graph[int]
    unreachable: list[int]
    cut_places: list[int]  # without any one of these, the board falls apart
    bridges: list[tuple[int, int]]
    busiest: list[int]  # on the most shortest routes; a sample could not tell
    longest: int
    mean: float
    exact: bool

    def steps_from(self, place: int) -> dict[int, int]:
        inside = place in self.graph
        return dict(nx.single_source_shortest_path_length(self.graph, place)) if inside else {}


def structure_of(beside: Sequence[Sequence[int]], terrain: Sequence[str] = ()) -> Structure:
    """`terrain` is a grid's symbols. A cell counts if any cell like it has a neighbour."""
    joined = {symbol for symbol, others in zip(terrain, beside, strict=False) if others}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(at for at in range(len(beside)) if not terrain or terrain[at] in joined)
    graph.add_edges_from((at, other) for at, others in enumerate(beside) for other in others)
    main = graph.subgraph(max(nx.connected_components(graph), key=len, default=set())).copy()
    places = sorted(main)
    exact = len(places) <= EXACT
    sources = places if exact else places[:: len(places) // 6]
    steps = [
        n for at in sources for n in nx.single_source_shortest_path_length(main, at).values() if n
    ]
    traffic = nx.betweenness_centrality(main) if exact else {}
    return Structure(
        graph,
        sorted(set(graph) - set(main)),
        sorted(nx.articulation_points(main)),
        sorted((a, b) for a, b in nx.bridges(cast(Any, main))),
        sorted(traffic, key=lambda at: -round(traffic[at], 9))[:3],
        max(steps, default=0),
        sum(steps) / max(1, len(steps)),
        exact,
    )
