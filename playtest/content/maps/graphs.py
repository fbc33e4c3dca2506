"""GraphML and node-link JSON, as networkx graphs."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.errors import ContentError, brief, suggest
from ...core.language import tr
from ...core.values import as_real
from ..cells import MAX_NAME, tidy, tidy_id
from ..notices import note, some
from ..readers.files import File

MAX_PLACES = 1000
MAX_LINES = 10_000


def check_size(what: str, places: int, lines: int) -> None:
    if places > MAX_PLACES or lines > MAX_LINES:
        raise ContentError(
            tr(
                "{what} has {places:,} places and {lines:,} lines. The limits are "
                "{max_places:,} and {max_lines:,}.",
                what=what,
                places=places,
                lines=lines,
                max_places=MAX_PLACES,
                max_lines=MAX_LINES,
            )
        )


def _check_nodes(name: str, declared: Sequence[Any], graph: Any) -> None:
    """networkx makes a place of any end that a line names, and one place of two with one id."""
    counts = Counter(map(str, declared))
    if doubled := [node for node, count in counts.items() if count > 1]:
        note(
            tr(
                "{name}: these nodes are given twice, and count once: {doubled}.",
                name=name,
                doubled=some(doubled),
            )
        )
    if counts and (unknown := [str(node) for node in graph if str(node) not in counts]):
        raise ContentError(
            tr(
                "{name}: a line ends at {unknown}, which is not among its nodes. Add the "
                "node, or mend the line.{hint}",
                name=name,
                unknown=some(unknown),
                hint=suggest(unknown[0], counts),
            )
        )


def read_node_link(name: str, data: Mapping[str, Any]) -> Any:
    import networkx as nx

    try:
        graph = nx.node_link_graph(dict(data), edges="links" if "links" in data else "edges")
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise ContentError(
            tr("{name} is not networkx's node-link JSON: {error}.", name=name, error=repr(error))
        ) from None
    ids = [node.get("id", at) for at, node in enumerate(data["nodes"])]
    if not any(isinstance(id, list) for id in ids):  # which networkx turns into tuples
        _check_nodes(name, ids, graph)
    return graph


def read_graphml(file: File) -> Any:
    import networkx as nx
    from defusedxml import EntitiesForbidden
    from defusedxml.ElementTree import fromstring, tostring

    check_size(file.name, file.data.count(b"<node "), file.data.count(b"<edge "))
    source = file.text() if "encoding" in file.options else file.data
    try:
        root = fromstring(source)
        nodes = [node for top in root.findall("{*}graph")[:1] for node in top.findall(".//{*}node")]
        groups = [node for node in nodes if node.find("{*}graph") is not None]
        for group in groups:
            group.set("yfiles.foldertype", "group")  # networkx looks into no other kind
        xml = tostring(root)
        graph = nx.read_graphml(io.BytesIO(xml), force_multigraph=True)
    except EntitiesForbidden:
        raise ContentError(
            tr("{name} defines XML entities, which are not read.", name=file.name)
        ) from None
    except Exception as error:  # the XML parser and networkx each fail in their own ways
        raise ContentError(
            tr("{name} is not valid GraphML: {error}.", name=file.name, error=error)
        ) from None
    if len(root.findall("{*}graph")) > 1:
        note(tr("{name} has several graphs, and only the first is read.", name=file.name))
    _check_nodes(file.name, [node.get("id") for node in nodes], graph)
    for id in [group.get("id") for group in groups if group.get("id") in graph]:
        if graph.degree(id):
            note(
                tr(
                    "{name}: a line ends at the group {id}, so it is a place too.",
                    name=file.name,
                    id=brief(id),
                )
            )
        else:
            graph.remove_node(id)
    if b"yworks" not in file.data + xml:
        return graph
    return _as_drawn_in_yed(file, graph, [node for node in nodes if node.get("id") in graph])


def _as_drawn_in_yed(file: File, graph: Any, nodes: list[Any]) -> Any:
    """yEd shows labels and hides ids. It stores the top left corners, with y pointing down."""
    import networkx as nx

    labels = {}
    for node in nodes:
        data = graph.nodes[node.get("id")]
        if (box := node.find("{*}data//{*}Geometry")) is not None:
            for axis, side in (("x", "width"), ("y", "height")):
                if (corner := as_real(box.get(axis))) is not None:
                    data[axis] = corner + (as_real(box.get(side)) or 0) / 2
        # With "#y=down" the whole network is turned up later.
        if (y := as_real(data.get("y"))) is not None and "y" not in file.options:
            data["y"] = -y
        texts = [tidy(label.text or "") for label in node.findall("{*}data//{*}NodeLabel")]
        if label := next(filter(None, texts), ""):
            labels[node.get("id")] = tidy_id(label)[:MAX_NAME]
    counts = Counter(labels.get(id, id) for id in graph)
    if doubled := [label for label, count in counts.items() if count > 1]:
        note(
            tr(
                "{name}: several places are labelled {doubled}, so all go by yEd's hidden "
                "ids. Give each a label of its own.",
                name=file.name,
                doubled=some(doubled),
            )
        )
        return graph
    if labels and (bare := [id for id in graph if id not in labels]):
        note(
            tr(
                "{name}: these places have no label, and go by yEd's hidden ids: {bare}.",
                name=file.name,
                bare=some(bare),
            )
        )
    return nx.relabel_nodes(graph, labels)
