"""Simple rules that a player's choices turn out to follow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import median
from typing import Any

import numpy as np

from ...core.language import tr, translatable
from .observing import Choice

FEWEST_CHOICES, MOST_RULES = 200, 2
# A rule must foretell this share of the choices, with so few of the mistakes of "never".
RIGHT, MISTAKES = 0.88, 0.5
OURS = {
    "table/lead": translatable("its lead"),
    "table/round": translatable("the round"),
    "table/standing/+0": translatable("its score"),
}


def plain_numbers(names: Sequence[str]) -> dict[int, str]:
    """Those numbers of a vocabulary that can be named in a sentence, by their places in it."""
    found = {}
    for at, name in enumerate(names[1:], 1):
        parts = name.removeprefix("table/features/").split("/")
        if name in OURS:
            found[at] = tr(OURS[name])
        elif parts[0].isidentifier() and parts[1:] in ([], ["+0"]) and parts[0] != "round":
            found[at] = tr('its "{name}"', name=parts[0]) if parts[1:] else f'"{parts[0]}"'
    return found


def rules_of_thumb(choices: Sequence[Choice], numbers: list[str]) -> list[str]:
    """For the choice between kinds of move."""
    rules, choices = [], [each for each in choices if len(set(each.kinds)) > 1]
    for kind in sorted({each.kinds[0] for each in choices}) if numbers else ():
        among = [each for each in choices if kind in each.kinds]
        took = np.array([each.kinds[0] == kind for each in among])
        # Of two ways to say the same thing, the rarer move makes the better sentence.
        if len(among) < FEWEST_CHOICES or took.mean() > 0.5:
            continue
        values = np.array([each.numbers for each in among])
        cuts = [(*_best_cut(values[:, at], took), name) for at, name in enumerate(numbers)]
        wrong, words, name = min(cuts, key=lambda cut: cut[0])
        if wrong <= min(1 - RIGHT, MISTAKES * took.mean()):
            said = tr(
                'It chooses "{kind}" when {name} is {words}', kind=kind, name=name, words=words
            )
            rules.append(
                (
                    -took.sum(),
                    tr(
                        "{said}: that foretells {share:.0%} of those choices.",
                        said=said,
                        share=1 - wrong,
                    ),
                )
            )
    return [sentence for _, sentence in sorted(rules)[:MOST_RULES]]


def _best_cut(values: Any, took: Any) -> tuple[float, str]:
    """The share of the choices that the best threshold gets wrong, and that threshold in words."""
    levels, places = np.unique(values, return_inverse=True)
    if len(levels) < 2:
        return 1.0, ""
    taken, passed = (np.cumsum(np.bincount(places, each)) for each in (took, ~took))
    if_above = (taken + passed[-1] - passed)[:-1] / len(took)
    up, down = int(if_above.argmin()), int(if_above.argmax())
    if if_above[up] <= 1 - if_above[down]:
        return float(if_above[up]), tr("{n:g} or more", n=levels[up + 1])
    return float(1 - if_above[down]), tr("{n:g} or less", n=levels[down])


def turn_to_points(gained: Mapping[int, float], lengths: Sequence[int], players: int) -> str:
    """The round at which one step up best fits the points a round, if it is a large step."""
    rounds = range(1, ceil(median(lengths)) + 1)
    seats = players / len(lengths)
    reached = [seats * sum(length >= round for length in lengths) for round in rounds]
    pace = np.array([gained.get(round, 0) for round in rounds]) / np.maximum(1, reached)
    if len(pace) < 4 or not pace[:-1].any():
        return ""
    at = min(range(1, len(pace)), key=lambda n: pace[:n].var() * n + pace[n:].var() * len(pace[n:]))
    before, after = pace[:at].mean(), pace[at:].mean()
    if after <= 0 or before > after / 3 or not 2 <= at <= len(pace) - 2:
        return ""
    return tr(
        "It turns to points about round {at}: it gains {before:.1f} a round before "
        "that, and {after:.1f} after.",
        at=at + 1,
        before=round(before, 1) + 0.0,
        after=after,
    )
