"""Games a second through `pt.simulate`, frames included: `python benchmarks/speed.py`."""

import time

import playtest as pt

SECONDS = 3


def games_a_second(game: pt.Game, workers: int) -> float:
    pt.simulate(game, games=8, workers=workers, progress=False)  # starts the workers
    games = 25
    while True:
        began = time.perf_counter()
        pt.simulate(game, games=games, workers=workers, progress=False)
        taken = time.perf_counter() - began
        if taken > SECONDS:
            return games / taken
        games = int(games * min(10, 1.3 * SECONDS / taken))


if __name__ == "__main__":
    print(f"{pt.build()} build; greedy games a second, on one worker and on two")
    for name in pt.available():
        one, two = (games_a_second(pt.load(name), workers) for workers in (1, 2))
        print(f"{name:12} {one:8.0f} {two:8.0f}")
