"""Whether the winners of some games fall into groups that played differently."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .observing import Seat, Words

FEWEST_WINNERS, FEWEST_IN_A_PLAN, RAREST = 40, 8, 0.08
MOST_PLANS, MOST_NAMED, DIRECTIONS = 4, 2, 3
# Of the variance along a direction, what a cut must explain. It explains 0.64 of a bell, and 0.75
# of an even spread, so more than this needs a gap.
APART = 0.82
PLAIN = 1.0  # times a game, and times what the others make, by which a plan's move is more common
MOST_MOVES = 40  # of one kind, for each to count by its name


class Plan(NamedTuple):
    share: float  # of the wins
    moves: list[tuple[str, float]]  # those that mark it, with the times a game


def plans_of(seats: Sequence[Seat]) -> list[Plan] | None:
    """The commonest first. There are none if all win alike, and `None` if too few won to tell."""
    winners = [each.moves for each in seats if each.has_won]
    if len(winners) < FEWEST_WINNERS:
        return None
    names, counts = _counted(winners)
    groups, plain = [np.arange(len(winners))], list[Any]()
    while groups:
        group = groups.pop()
        least = max(FEWEST_IN_A_PLAN, RAREST * len(winners))
        has_room = len(groups) + len(plain) + 2 <= MOST_PLANS
        side = _cut(counts[group], least) if has_room and names else None
        if side is None:
            plain.append(group)
        else:
            groups += [group[side], group[~side]]
    if len(plain) < 2:
        return []
    found = [Plan(len(each) / len(winners), _marks(names, counts, each)) for each in plain]
    return sorted(found, key=lambda plan: -plan.share)


def _counted(players: Sequence[Counter[Words]]) -> tuple[list[str], Any]:
    """Each move, or each kind where it has very many moves or they differ only in a number."""
    every = {words for each in players for words in each}
    sizes = Counter(words[0] for words in every)

    def name_of(words: Words) -> str:
        is_named = sizes[words[0]] <= MOST_MOVES and not any(map(str.isdecimal, words))
        return " ".join(words) if is_named else words[0]

    names = sorted({name_of(words) for words in every})
    counts = np.zeros((len(players), len(names)))
    for at, each in enumerate(players):
        for words, times in each.items():
            counts[at, names.index(name_of(words))] += times
    return names, counts


def _cut(counts: Any, least: float) -> Any:
    """Which players lie on one side of a gap, if each side has moves of its own."""
    roots = np.sqrt(counts)  # so that a common move is no noisier than a rare one
    roots -= roots.mean(axis=0)
    sizes = np.arange(1, len(roots))
    for direction in np.linalg.svd(roots, full_matrices=False)[2][:DIRECTIONS]:
        along = roots @ direction
        ordered = np.sort(along)
        explained = np.cumsum(ordered)[:-1] ** 2 * len(roots) / sizes / sizes[::-1]
        explained[np.minimum(sizes, sizes[::-1]) < least] = 0
        if explained.max(initial=0) > APART * max(ordered @ ordered, 1e-9):
            side = along <= ordered[explained.argmax()]
            one, other = counts[side].mean(axis=0), counts[~side].mean(axis=0)
            if _is_marked(one, other).any() and _is_marked(other, one).any():
                return side
    return None


def _is_marked(own: Any, others: Any) -> Any:
    return own - others >= PLAIN * np.maximum(1, others)


def _marks(names: list[str], counts: Any, group: Any) -> list[tuple[str, float]]:
    own, others = counts[group].mean(axis=0), np.delete(counts, group, axis=0).mean(axis=0)
    best = np.argsort(np.sqrt(others) - np.sqrt(own))[:MOST_NAMED].tolist()
    marked = [at for at in best if _is_marked(own, others)[at]] or best[:1]
    return [(names[at], float(own[at])) for at in marked]
