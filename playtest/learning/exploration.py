"""How a training tries what its policy would pass over."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from ..api.fingerprint import digest
from ..api.game import Game
from ..content.values import Table
from ..core.move import Move
from .network import Inputs, Network, log_softmax

REPEATS = (1, 1, 2, 3, 6)  # some cards pay only when there are several
ODDS = (0.001, 0.05, 1.0, 1.0, 20.0)
FAIR_CHANCE, ALL_TOGETHER = 0.15, 0.45  # of a changed row, when it is on offer; and of many


class ForcedMove:
    """Epsilon-greedy, drawn out over a game (Dabney and others, 2021): from some point on, one seat
    makes one move whenever it can, for a few times."""

    def __init__(self, random: Random, seats: int, decisions: int) -> None:
        self._random, self.seat = random, random.randrange(seats)
        self._wait = int(random.random() * random.random() * decisions / seats)
        self._repeats = random.choice(REPEATS)
        self._move: Move | None = None

    def instead_of(self, action: int, moves: list[Move]) -> int:
        self._wait -= 1
        if self._move is None and self._wait < 0:
            self._move = self._random.choice(moves[:action] + moves[action + 1 :])
        if self._repeats and self._move is not None and self._move in moves:
            self._repeats -= 1
            return moves.index(self._move)
        return action


class Preferences:
    """Noise on the logits that lasts a whole game. Where even play goes round in circles, some
    table that favours a few moves gets to the end, and the network learns from that one."""

    def __init__(self, random: Random) -> None:
        self._random, self._by_kind = random, random.random() < 0.5
        self._odds: dict[str, float] = {}

    def applied_to(self, probs: list[float], moves: list[Move]) -> list[float]:
        keys = [move.kind if self._by_kind else str(move) for move in moves]
        for key in keys:
            if key not in self._odds:
                self._odds[key] = self._random.choice(ODDS)
        return [prob * self._odds[key] for prob, key in zip(probs, keys, strict=True)]


def row_digests(game: Game) -> dict[str, str]:
    rows: dict[str, list[str]] = {}
    for table in game.materials.items.values():
        if isinstance(table, Table) and table.columns:
            key = table.naming_column
            for row in table:
                rows.setdefault(str(row[key]), []).append(repr(row))
    return {id: digest(each, 4) for id, each in rows.items()}


def changed_rows(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    return [id for id, mark in now.items() if before and before.get(id) != mark]


def be_optimistic(
    network: Network, names: Sequence[str], batches: Sequence[Inputs], rows: Sequence[str]
) -> None:
    """Raise the bias of each move that names a changed row, until it has a fair chance.

    Forced moves are too rare to bring back one that was dropped. And a player that has learned that
    dear cards are good likes a card less for being made cheaper.
    """
    endings = tuple(f"{link}{row}" for row in rows for link in (": ", " is "))
    terms = [at for at, name in enumerate(names) if name.endswith(endings)]
    wanted = min(FAIR_CHANCE, ALL_TOGETHER / max(1, len(rows)))
    logits = [network.forward(each).logits for each in batches] if terms else []
    for term in terms:
        named = [each.menu.move_of_term[each.menu.places % len(names) == term] for each in batches]
        parts = list(zip(batches, logits, named, strict=True))
        for _ in range(60 if any(map(len, named)) else 0):
            log_probs = [log_softmax(own, inputs)[moves] for inputs, own, moves in parts]
            if np.exp(np.concatenate(log_probs)).mean() >= wanted:
                break
            network.weights["terms_bias"][term] += 0.25
            for _inputs, own, moves in parts:
                own[moves] += 0.25
