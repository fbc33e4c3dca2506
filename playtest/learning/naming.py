"""The names that a network reads, which grow as self-play meets more, and the size of each."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from .lessons import Harvest
from .playing.network import MOST_NAMES, Brain
from .playing.vocabulary import Vocabulary

EARLY_TERMS, LATER_EVERY = 6, 10  # when new names are taken in
SELDOM = 3, 30  # times that a name must be met by then: early, and later
LEAST_SPREAD = 0.5


class Naming:
    def __init__(self, vocabulary: Vocabulary, brain: Brain) -> None:
        self.vocabulary = vocabulary
        self._means = brain.centre.copy()
        self._squares = brain.centre * brain.centre + 1 / (brain.scale * brain.scale)
        self._batches = np.full(len(brain.centre), 100.0)  # in which each has been measured
        self._states, self._moves = Counter[str](), Counter[str]()

    def sizes(self, harvests: list[Harvest], drift: float) -> tuple[Any, Any]:
        """A network's `centre` and `scale`. Known names follow the play at the rate of `drift`."""
        for each in (each for each in harvests if each.decisions):
            known = slice(len(each.sums))
            self._batches[known] += 1
            is_new = self._batches[known] < 30
            rate = np.where(is_new, 1 / self._batches[known], drift)
            self._means[known] += rate * (each.sums / each.decisions - self._means[known])
            self._squares[known] += rate * (each.squares / each.decisions - self._squares[known])
        spreads = np.sqrt(np.maximum(self._squares - self._means * self._means, 0))
        centre, scale = self._means.copy(), 1 / np.maximum(spreads, LEAST_SPREAD)
        centre[0], scale[0] = 0.0, 1.0
        return centre, scale

    def take_in(self, harvests: list[Harvest], term: int) -> bool:
        """Whether the vocabulary has grown."""
        for each in harvests:
            self._states.update(each.unnamed_states)
            self._moves.update(each.unnamed_moves)
        if term > EARLY_TERMS and term % LATER_EVERY:
            return False
        old, least = self.vocabulary, SELDOM[term > EARLY_TERMS]
        states = _with_more(old.of_states, self._states, least)
        moves = _with_more(old.of_moves, self._moves, least)
        self._states, self._moves = Counter(), Counter()
        if (states, moves) == (old.of_states, old.of_moves):
            return False
        self.vocabulary = replace(old, of_states=states, of_moves=moves)
        more = (0, len(states) - len(old.of_states))
        self._means, self._squares, self._batches = (
            np.pad(each, more) for each in (self._means, self._squares, self._batches)
        )
        return True


def _with_more(names: tuple[str, ...], met: Counter[str], least: int) -> tuple[str, ...]:
    """The commonest come first, in case there is no room for all."""
    known = set(names)
    new = sorted((-times, name) for name, times in met.items() if times >= least)
    return (*names, *[name for _, name in new if name not in known][: MOST_NAMES - len(names)])
