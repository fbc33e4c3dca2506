"""What a player looks for among moves of one kind.

Dear cards have many points, so a taste for one looks like a taste for the other. A conditional
logit takes in one relation at a time: that which explains most of what the others have left.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .observing import Choice
from .phrases import Phrase

FEWEST = 40  # choices in which a relation differs
MOST_CHOICES, MOST_PREFERENCES = 2500, 2
SURE = 5.0  # standard errors, since there are many relations and a game's choices hang together
PLAIN = 0.12  # of the choices: how far beyond chance a preference must be, to be worth a word
RIDGE, STEPS = 1.0, 8


class Habit(NamedTuple):
    """How often the chosen move has the most of a relation, and how often one by lot would."""

    share: float
    chance: float
    choices: int


class Preference(NamedTuple):
    kind: str
    relation: int
    sign: int
    words: str
    habit: Habit


class Menus:
    """The moves of one kind, in each decision where one of several was chosen."""

    def __init__(self, choices: Sequence[Choice], kind: str) -> None:
        among = [each for each in choices if each.kinds[0] == kind and each.kinds.count(kind) > 1]
        menus = [each.relations[np.array(each.kinds) == kind] for each in among[:MOST_CHOICES]]
        self.sizes = np.array([len(each) for each in menus], int)
        self.starts = np.cumsum(self.sizes) - self.sizes  # and there the chosen move is
        self.values = np.concatenate(menus).astype(float) if menus else np.zeros((0, 0))

    def each(self, per_menu: Any) -> Any:
        return np.repeat(per_menu, self.sizes, axis=0)

    def total(self, per_move: Any) -> Any:
        return np.add.reduceat(per_move, self.starts)

    def habit(self, relation: int, sign: int) -> Habit:
        if not len(self.sizes):
            return Habit(0.0, 0.0, 0)
        values = sign * self.values[:, relation]
        is_most = values == self.each(np.maximum.reduceat(values, self.starts))
        chances = self.total(is_most * 1.0) / self.sizes
        differs = chances < 1
        count = max(1, int(differs.sum()))
        taken = is_most[self.starts][differs].sum()
        return Habit(taken / count, chances[differs].sum() / count, int(differs.sum()))


def preferences(
    choices: Sequence[Choice], kind: str, phrases: Sequence[Phrase]
) -> list[Preference]:
    menus, found = Menus(choices, kind), list[Preference]()
    if len(menus.sizes) < FEWEST or not phrases:
        return []
    scaled = menus.values / np.maximum(menus.values.std(axis=0), 1e-9)
    while len(found) < MOST_PREFERENCES:
        scores = _scores(menus, scaled, [each.relation for each in found])
        for relation in np.argsort(-abs(scores))[: np.sum(abs(scores) > SURE)].tolist():
            sign = 1 if scores[relation] > 0 else -1
            words, habit = phrases[relation][sign < 0], menus.habit(relation, sign)
            is_plain = habit.choices >= FEWEST and habit.share - habit.chance >= PLAIN
            if words and is_plain and all(words != each.words for each in found):
                found.append(Preference(kind, relation, sign, words, habit))
                break
        else:
            break
    return found


def _scores(menus: Menus, values: Any, known: list[int]) -> Any:
    """For each relation, in standard errors: what it adds to the `known` ones."""
    weights = np.zeros(len(known))
    for _ in range(STEPS):
        logits = values[:, known] @ weights
        odds = np.exp(logits - menus.each(np.maximum.reduceat(logits, menus.starts)))
        chances = (odds / menus.each(menus.total(odds)))[:, None]
        around = values - menus.each(menus.total(chances * values))
        slopes, between = around[menus.starts].sum(axis=0), (chances * around).T @ around[:, known]
        inverse = np.linalg.inv(between[known] + RIDGE * np.eye(len(known)))
        weights += np.clip(inverse @ (slopes[known] - RIDGE * weights), -1, 1)
    left = (chances * around**2).sum(axis=0) - (between @ inverse * between).sum(axis=1)
    scores = (slopes - between @ inverse @ slopes[known]) / np.sqrt(np.maximum(left, 0) + RIDGE)
    scores[known] = 0
    return scores
