"""How long it takes to set many cells of a table at once: `python benchmarks/cells.py`."""

import time

import playtest as pt


def seconds_to_set(cells: int) -> float:
    game = pt.load("bazaar")
    card = game.content.cards.iloc[0].to_dict()
    game = game.replace(cards=[{**card, "id": f"c{number}"} for number in range(cells)])
    start = time.process_time()
    game.replace(**{f"cards.c{number}.cost": card["cost"] + 1 for number in range(cells)})
    return time.process_time() - start


if __name__ == "__main__":
    for cells in (200, 2000):
        print(f"{cells:5,} cells: {seconds_to_set(cells):.2f} s")
