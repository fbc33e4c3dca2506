"""Games of a network against itself. They go step by step together, so that one product of
matrices serves them all."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any

import numpy as np

from ..bots.learned.menus import Menu
from ..bots.learned.network import Brain, Offers, chances_of, offers_of
from ..bots.learned.outcomes import lead_of
from ..bots.learned.senses import Senses
from ..core.chance import Chance
from ..core.log import SILENT
from ..core.move import Move
from ..core.playout import Playout
from .settings import S


@dataclass
class Whim:
    """For one game, a seat makes some move whenever it can, to find out what comes of it."""

    seat: int
    waits: int  # decisions, before it settles on a move that it would have passed over
    times: int
    move: Move | None = None


@dataclass
class Sitting:
    """One game, and for each seat the numbers of its decisions among those of all the games."""

    table: Playout
    whim: Whim | None
    decisions: list[list[int]]
    moves: list[Move] = field(default_factory=list)


@dataclass
class Played:
    """Decisions in the order in which they were made."""

    rows: Any
    inputs: Any
    offers: Offers
    chosen: Any  # among the decision's moves
    chances: Any  # that the network gave the chosen move
    forced: Any  # by a whim
    forecasts: Any
    leads: Any
    sittings: list[Sitting]
    unnamed_moves: Counter[str]


def _whim(luck: Random, seats: int, decisions: int) -> Whim | None:
    if luck.random() >= S.whims:
        return None
    seat, early = int(luck.random() * seats), luck.random() * luck.random()
    return Whim(seat, int(early * decisions / seats), S.whim_times[int(luck.random() * len(S.whim_times))])


def _as_the_whim_has_it(whim: Whim, moves: list[Move], chosen: int, luck: Random) -> int:
    whim.waits -= 1
    if whim.move is None and whim.waits < 0:
        other = int(luck.random() * (len(moves) - 1))
        whim.move = moves[other + (other >= chosen)]
    if whim.times and whim.move is not None and whim.move in moves:
        whim.times -= 1
        return moves.index(whim.move)
    return chosen


def self_play(
    senses: Senses, brain: Brain, seed: int, games: range, usual: int, longest: int
) -> Played:
    """`usual` is the number of decisions in a game so far, and `longest` the most moves allowed."""
    rules, luck = senses.rules, Random(f"{seed}/{games.start}")
    sittings = []
    for index in games:
        chance = Chance(seed, index)
        table = Playout(rules, rules.setup(chance), chance)
        seats = range(table.seats)
        sittings.append(Sitting(table, _whim(luck, table.seats, usual), [[] for _ in seats]))
    steps: list[tuple[Any, ...]] = []
    menus: list[Menu] = []
    chosen: list[int] = []
    forced: list[bool] = []
    leads: list[float] = []
    going = sittings
    while going := [each for each in going if _to_next_decision(each, longest)]:
        rows = []
        for each in going:
            seat = each.table.seat
            each.decisions[seat].append(len(menus))
            rows.append(senses.read(rules.observe(each.table.state, seat), seat))
            leads.append(lead_of(rules, senses.last_standing, seat))
            menus.append(senses.menus.of(each.moves, seat))
        numbers = senses.packed(rows)
        inputs = brain.inputs(numbers)
        offers, upper = offers_of(inputs, menus[-len(going) :]), brain.layers(inputs)[1]
        chances = chances_of(brain.liking(upper, offers)[0], offers)
        listed, first = chances.tolist(), 0
        for each in going:
            moves, table = each.moves, each.table
            at = drawn = _by_lot(listed[first : first + len(moves)], luck)
            if each.whim is not None and each.whim.seat == table.seat:
                at = _as_the_whim_has_it(each.whim, moves, drawn, luck)
            chosen.append(at)
            forced.append(at != drawn)
            table.play(moves[at], SILENT)
            first += len(moves)
        steps.append((numbers, inputs, chances, brain.forecast(upper), *offers))
    if not steps:
        raise NothingToDecide
    numbers, inputs, chances, forecasts, *rest = map(np.concatenate, zip(*steps, strict=True))
    offers = Offers(*rest)
    return Played(
        numbers,
        inputs,
        offers,
        np.array(chosen),
        chances[offers.starts + chosen],
        np.array(forced),
        forecasts,
        np.array(leads),
        sittings,
        Counter(chain.from_iterable(menu.unnamed for menu in menus)),
    )


class NothingToDecide(Exception):
    """In none of these games did a seat have a choice."""


def _to_next_decision(sitting: Sitting, longest: int) -> bool:
    table = sitting.table
    while table.result is None and table.played < longest:
        sitting.moves = table.legal()
        if len(sitting.moves) > 1:
            return True
        table.play(sitting.moves[0], SILENT)
    return False


def _by_lot(chances: list[float], luck: Random) -> int:
    left = luck.random()
    for at, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return at
    return len(chances) - 1
