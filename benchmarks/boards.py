"""Board games: random play against Catanatron, Hex against plain lists, and larger boards.

python benchmarks/boards.py
"""

import random
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import players
from yardsticks.hex import Hex, PlainHex

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.draw.camera import whole
from playtest.draw.svg import to_svg

SECONDS, RUNS = 1.0, 5


def against(
    name: str, ours: Callable[[], players.Rate], theirs: Callable[[], players.Rate]
) -> None:
    """They take turns, so that a change in the machine's speed meets both. The median counts."""
    pairs = [(ours().decisions, theirs().decisions) for _ in range(RUNS)]
    a, b = sorted(pairs, key=lambda pair: pair[0] / pair[1])[RUNS // 2]
    print(f"| {name} | {a:,.0f} | {b:,.0f} | {a / b:.1f} × |")


def _cost(game: pt.Game, moves: int) -> tuple[float, float]:
    """Microseconds for a random move in whole games, and milliseconds for a picture in mid-game."""
    match, draw = pt.Match(game, 1), random.Random(0)
    for _ in range(moves):
        match.play(draw.choice(match.moves))
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        to_svg(whole(scene_for(match.timeline.now, match.player)), "")
        times.append(time.perf_counter() - began)
    return 1e6 / players.of_game(game, SECONDS).decisions, 1e3 * min(times)


def _wildfire(columns: int, rows: int) -> pt.Game:
    names = {(x, y): f"P{x}.{y}" for x in range(columns) for y in range(rows)}
    roads = [
        (names[x, y], names[end])
        for x, y in names
        for end in ((x + 1, y), (x, y + 1))
        if end in names
    ]
    kinds = ("pines", "heath", "moor", "fen")
    cards = [{"id": name, "kind": kinds[4 * x // columns]} for (x, _), name in names.items()]
    places = [{"id": name, "x": x, "y": y} for (x, y), name in names.items()]
    return pt.load("wildfire", map=roads, positions=places, cards=cards)


class LongMeadow(pt.load("meadow").rules_class):  # type: ignore[misc]
    class Params(pt.load("meadow").rules_class.Params):  # type: ignore[misc]
        rounds: int = pt.param(14, range=(1, 140), live=False)


def _meadow(rounds: int) -> pt.Game:
    home, *rows = pt.load("meadow").content.tiles.to_dict("records")
    copies: list[Any] = [
        {**row, "id": f"{row['id']}.{n}"} for n in range(rounds // 14) for row in rows
    ]
    return pt.load(LongMeadow, rounds=rounds, tiles=[home, *copies])


def larger(name: str, small: tuple[pt.Game, int], large: tuple[pt.Game, int]) -> None:
    (move, picture), (its_move, its_picture) = _cost(*small), _cost(*large)
    print(
        f"| {name} | {move:.1f} → {its_move:.1f} µs, {its_move / move:.1f} × "
        f"| {picture:.1f} → {its_picture:.1f} ms, {its_picture / picture:.1f} × |"
    )


def main() -> None:
    print(f"The {pt.build()} build.\n\n| random decisions a second | ours | theirs | |")
    for name in ("caravan", "wildfire", "meadow"):
        game = pt.load(name)
        against(
            f"{name}, against Catanatron",
            partial(players.of_game, game, SECONDS),
            partial(players.catanatron, SECONDS),
        )
    ours, plain = (partial(players.of_game, pt.load(kind), SECONDS) for kind in (Hex, PlainHex))
    against("Hex 11 × 11, against plain lists", ours, plain)
    print("\n| ten times the size | a move | a picture |")
    larger("Hex, 121 to 1,225 cells", (pt.load(Hex), 30), (pt.load(Hex, size=35), 300))
    larger("Wildfire, 40 to 400 places", (_wildfire(8, 5), 8), (_wildfire(25, 16), 8))
    larger("Meadow, 14 to 140 tiles each", (_meadow(14), 41), (_meadow(140), 401))


if __name__ == "__main__":
    main()
