"""Load time and memory at the shipped sizes and at ten times them: `python benchmarks/scale.py`.

Loading here is `pt.load` from files, and the first table drawn. Each row is the best of three, on
boards that differ a little so that nothing is remembered from one to the next.
"""

import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable
from pathlib import Path

import networkx as nx
import pandas as pd

import playtest as pt

Files = dict[str, Path]


def city(folder: Path, times: int, variant: int) -> Files:
    board = nx.convert_node_labels_to_integers(
        nx.grid_2d_graph(*((4, 8) if times == 1 else (16, 20)))
    )
    board.add_edge(0, 2 + variant)
    nx.to_pandas_edgelist(board).to_csv(folder / "board.csv", index=False)
    ends = [(n % len(board), (n + 9) % len(board)) for n in range(60 * times)]
    tiles = pd.DataFrame(ends, columns=["origin", "destination"])
    tiles.assign(points=5).to_csv(folder / "tiles.csv", index=False)
    return {"board": folder / "board.csv", "tiles": folder / "tiles.csv"}


def coast(folder: Path, times: int, variant: int) -> Files:
    content = pt.load("missions").content
    width, height = (24, 18) if times == 1 else (72, 60)
    rows = [row.ljust(width, "~") for row in content.board] + ["~" * width] * (height - 18)
    rows[-1] = rows[-1][: 6 + variant] + "." + rows[-1][7 + variant :]
    (folder / "board.txt").write_text("\n".join(rows))
    for name in ("units", "cards"):
        getattr(content, name).assign(count=times).to_csv(folder / f"{name}.csv", index=False)
    return {
        "board": folder / "board.txt",
        "units": folder / "units.csv",
        "cards": folder / "cards.csv",
    }


def measure(name: str, write: Callable[[Path, int, int], Files], times: int) -> tuple[float, float]:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for variant in range(4):
            files = write(Path(folder), times, variant)
            if variant == 3:  # tracing slows the load, so this one is not timed
                tracemalloc.start()
            began = time.perf_counter()
            pt.Match(pt.load(name, **files))._repr_svg_()
            seconds.append(time.perf_counter() - began)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds[:3]), peak / 1e6


if __name__ == "__main__":
    warnings.simplefilter("ignore", pt.Notice)
    print(f"{pt.build()} build")
    for name, write in (("uchropolis", city), ("missions", coast)):
        for times in (1, 10):
            seconds, megabytes = measure(name, write, times)
            print(f"{name:12} x{times:<3} {seconds * 1000:6.0f} ms {megabytes:6.1f} MB")
