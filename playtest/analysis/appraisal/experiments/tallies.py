"""What an experiment has shown so far. Seats hang together, so a deal is one sample."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import nan

WIN, LEAD = "win", "lead"  # with the row, less without it
MOVES_THE_SCORE = "moves the score"  # 1 if taking it gave points at once, or cost some
SCORED = "scored"  # those points
OF_NO_USE = "of no use"  # 1 if the game ended just as it did when the seat took nothing
GAIN_WITH, GAIN_WITHOUT = "gain with", "gain without"  # the seat's own points
ROUND = "round"


@dataclass
class Ratio:
    """A total over a weight, each summed over deals."""

    deals: int = 0
    total: float = 0.0
    weight: float = 0.0
    totals_squared: float = 0.0
    weights_squared: float = 0.0
    products: float = 0.0

    def note(self, total: float, weight: float) -> None:
        self.add(Ratio(1, total, weight, total * total, weight * weight, total * weight))

    def add(self, more: Ratio) -> None:
        for name, value in vars(more).items():
            setattr(self, name, getattr(self, name) + value)

    @property
    def value(self) -> float:
        return self.total / self.weight if self.weight else nan

    @property
    def squares(self) -> float:
        """Of how far each deal's total lies from the ratio times its weight."""
        value = self.value
        squares = self.totals_squared - 2 * value * self.products
        return max(0.0, squares + value * value * self.weights_squared)


@dataclass
class Tally:
    measures: defaultdict[str, Ratio] = field(default_factory=lambda: defaultdict(Ratio))
    cases: int = 0  # seats that were denied the row, made to take it or dealt it
    examples: dict[int, tuple[int, int]] = field(default_factory=dict)  # deal and seat, by sign

    def note_cases(self, cases: Sequence[Mapping[str, float]]) -> None:
        """Those of one deal."""
        self.cases += len(cases)
        for name in dict.fromkeys(name for case in cases for name in case):
            values = [case[name] for case in cases if name in case]
            self.measures[name].note(sum(values), len(values))

    def note_example(self, gain: float, deal: int, seat: int) -> None:
        self.examples.setdefault((gain > 0) - (gain < 0), (deal, seat))

    def add(self, more: Tally) -> None:
        for name, ratio in more.measures.items():
            self.measures[name].add(ratio)
        self.cases += more.cases
        self.examples = more.examples | self.examples
