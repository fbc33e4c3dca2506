"""How many forks an experiment by lot gets, and the lines that they give."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from ...running import deadline
from ...running.job import Job
from ...running.limits import limits_here
from ...running.runner import Means, Runner, progress_bar
from ..stats.contrasts import Contrasts, Observed
from .experiments.lots import Drawn, Fork, Line, Lots

PILOT = 16  # games, that are only counted
LINES_A_DEAL = 20
GROUPS = (8, 48, 160)  # the fewest for an answer, the usual number, and the most
GROUP_LINES = 150


@dataclass(frozen=True)
class Sample:
    groups: Sequence[Drawn]
    doses: Sequence[Mapping[str, float]]  # for each group, by option

    @classmethod
    def drawn(
        cls,
        job: Job,
        plan: Lots,
        lines: int,
        means: Means,
        vary: Callable[[int], tuple[dict[str, Any], dict[str, float]]] = lambda _: ({}, {}),
    ) -> Sample:
        """About so many lines, from the first deal of `plan` on. `vary` gives each group's
        settings, and the dose that they are to each option."""
        with Runner(means) as runner:
            first, groups = plan.deals.start, list[Drawn]()
            counting = [
                replace(plan, deals=range(at, at + 2)) for at in range(first, first + PILOT, 2)
            ]
            pilot = list(runner.map(job, counting, "The experiment"))
            room = sum(each.room for each in pilot) / PILOT
            if not room:
                return cls([], [])
            count = min(max(GROUPS[1], lines // GROUP_LINES), GROUPS[2])
            deals = ceil(lines / count / min(room, LINES_A_DEAL))
            offers = sum((each.offers for each in pilot), Counter[str]())
            plan = replace(plan, chance=min(1.0, lines / count / deals / room), offers=offers)
            varied = [vary(group) for group in range(count)]
            starts = range(first + PILOT, first + PILOT + count * deals, deals)
            tasks = [
                replace(plan, deals=range(start, start + deals), changes=changes)
                for start, (changes, _) in zip(starts, varied, strict=True)
            ]
            coming = _shown(runner.map(job, tasks, "The experiment"), lines, count, means)
            groups += [next(coming) for _ in range(GROUPS[0])]
            with suppress(deadline.OutOfTime), deadline.may_stop():
                for group in coming:
                    groups.append(group)  # one by one, so that none is lost when time is up
        deadline.current().note_games(lines * len(groups) // count, lines)
        doses = [
            dose if each.is_changed else {} for each, (_, dose) in zip(groups, varied, strict=False)
        ]
        return cls(groups, doses)

    @property
    def forks(self) -> list[Fork]:
        return [fork for group in self.groups for fork in group.forks]

    @property
    def lines(self) -> int:
        return sum(len(fork.lines) for fork in self.forks)

    def contrasts(self, value: Callable[[Line], float], rounds: range | None = None) -> Contrasts:
        observed: list[Observed] = []
        for at, (group, doses) in enumerate(zip(self.groups, self.doses, strict=True)):
            for fork in (each for each in group.forks if rounds is None or each.round in rounds):
                number = len(observed)
                observed += [
                    Observed(at, number, line.option, value(line), doses.get(line.option, 0.0))
                    for line in fork.lines
                ]
        return Contrasts.of(observed, len(self.groups))


def _shown(groups: Iterator[Drawn], lines: int, count: int, means: Means) -> Iterator[Drawn]:
    bar = progress_bar(lines, "game", means.progress, limits_here())
    try:
        for done, group in enumerate(groups, 1):
            if bar is not None:
                bar.update(lines * done // count - bar.n)
            yield group
    finally:
        if bar is not None:
            bar.close()
