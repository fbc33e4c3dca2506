"""How strong and how quick `mcts` is at its default budget: `python benchmarks/strength.py`."""

import statistics
import sys
import time

import playtest as pt

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 200


def hint_seconds(game: pt.Game) -> list[float]:
    """Processor time for each real decision of one game."""
    match, seconds = pt.Match(game, seed=1), []
    while not match.is_over:
        if len(match.moves) > 1 and match.player == 0:
            began = time.process_time()
            match.hint("mcts")
            seconds.append(time.process_time() - began)
        match.step("greedy")
    return seconds


if __name__ == "__main__":
    game = pt.load("uchropolis")
    seconds = hint_seconds(game)
    print(f"{pt.build()} build. A hint: median {statistics.median(seconds):.2f} s", end=", ")
    print(f"longest {max(seconds):.2f} s", flush=True)
    # Its rollouts play as plain greedy does, so the second table is of rivals it cannot foresee.
    for rival, games in (("greedy", GAMES), ("greedy:style=courier,noise=0.02", GAMES // 5)):
        print(pt.tournament(game, ["mcts", rival, rival, rival], games).table, flush=True)
