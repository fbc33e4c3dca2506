"""How fast a game that we did not compile plays on the kit's pieces, beside pyminion.

Run it on the compiled build, with the `benchmark` extra: `python benchmarks/pieces.py`.
"""

import logging
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from deckbuilder.on_decks import OnDecks
from deckbuilder.on_zones import OnZones
from deckbuilder.strategies import MOST, wanted
from pyminion.bots.bot import Bot, BotDecider
from pyminion.expansions import base
from pyminion.game import Game
from pyminion.simulator import Simulator

import playtest as pt

GAMES, TRIALS, DRAWS = 300, 16, 5000
STYLES = ("money", "smithy")


class SameStrategy(BotDecider):
    def __init__(self, style: str) -> None:
        self.style = style

    def action_priority(self, player: Any, game: Any) -> Iterator[Any]:
        yield base.smithy

    def buy_priority(self, player: Any, game: Any) -> Iterator[Any]:
        for name in wanted(self.style, game.supply.pile_length("Province"), alone=False):
            card = getattr(base, name.lower())
            if card.get_cost(player, game) <= player.state.money and (
                name not in MOST or player.get_card_count(card) < MOST[name]
            ):
                yield card


def on_pyminion(seed: int) -> float:
    """Plays the games, and gives Smithy's share of the wins."""
    random.seed(seed)
    players = [Bot(decider=SameStrategy(style), player_id=style) for style in STYLES]
    game = Game(players, [base.base_set], kingdom_cards=[base.smithy], log_stdout=False)
    smithy = Simulator(game, iterations=GAMES).run().player_results
    own = next(each for each in smithy if each.player.player_id == "smithy")
    return (own.wins + own.ties / 2) / GAMES


def on_the_kit(rules: Any, seed: int) -> float:
    bots = [f"strategy:style={style}" for style in (STYLES if seed % 2 else STYLES[::-1])]
    games = pt.simulate(rules, GAMES, bots=bots, seed=seed, workers=1).games
    return float(games[games.bot == "strategy:style=smithy"].win.mean())


def games_a_second() -> None:
    logging.disable()  # pyminion would otherwise hand each line to the logger
    players: dict[str, Callable[[int], float]] = {
        "pyminion 0.4": on_pyminion,
        "pt.Zones": partial(on_the_kit, OnZones),
        "pt.Deck": partial(on_the_kit, OnDecks),
    }
    rates: dict[str, list[float]] = {name: [] for name in players}
    wins = dict.fromkeys(players, 0.0)
    for seed in range(TRIALS):  # in turn, so that a busy moment of the machine slows all three
        for name, play in players.items():
            start = time.perf_counter()
            wins[name] += play(seed) / TRIALS
            rates[name].append(GAMES / (time.perf_counter() - start))
    for name, each in rates.items():
        ratio = median(
            ours / theirs for ours, theirs in zip(each, rates["pyminion 0.4"], strict=True)
        )
        print(
            f"{name:13} {median(each):5.0f} games/s {ratio:5.2f} x   Smithy wins {wins[name]:.0%}"
        )


def from_zones(cards: list[str]) -> Callable[[pt.Chance], object]:
    zones = pt.Zones(2, deck=pt.zone(cards, seen="nobody", ordered=True), up=pt.zone(ordered=True))
    return lambda chance: zones.draw("deck", "up", chance)


def from_a_deck(cards: list[str]) -> Callable[[pt.Chance], object]:
    return pt.Deck(cards).draw


def a_draw(make: Callable[[list[str]], Callable[[pt.Chance], object]], cards: list[str]) -> float:
    """Microseconds for each draw, when a new deck is dealt to its end."""
    spent, deals = 0.0, DRAWS // len(cards)
    for deal in range(deals):
        draw, chance = make(cards), pt.Chance(0, deal)
        start = time.perf_counter()
        for _ in cards:
            draw(chance)
        spent += time.perf_counter() - start
    return 1e6 * spent / (deals * len(cards))


def time_of_a_draw() -> None:
    for name, make in (("pt.Zones", from_zones), ("pt.Deck", from_a_deck)):
        for what, kinds in (("all different", 500), ("ten kinds", 10)):
            decks = [[f"card {n % kinds}" for n in range(size)] for size in (50, 500)]
            trials = [[a_draw(make, cards) for cards in decks] for _ in range(TRIALS)]
            few, many = (median(times) for times in zip(*trials, strict=True))
            print(f"{name:9} {what:14} 50: {few:6.2f} µs  500: {many:6.2f} µs  {many / few:5.2f} x")


def time_to_empty_a_supply() -> None:
    for what, kinds in (("all different", 50_000), ("ten kinds", 10)):
        times = []
        for size in (5_000, 50_000):
            supply = Counter(n % kinds for n in range(size))
            zones = pt.Zones(1, supply=pt.zone(supply), up=pt.zone(ordered=True))
            start = time.process_time()
            zones.draw("supply", "up", pt.Chance(), size)
            times.append(1e6 * (time.process_time() - start) / size)
        print(f"a supply  {what:14} 5,000: {times[0]:6.2f} µs  50,000: {times[1]:6.2f} µs")


if __name__ == "__main__":
    print(f"The {pt.build()} build")
    games_a_second()
    time_of_a_draw()
    time_to_empty_a_supply()
