"""Second thoughts on an outlier: from its twins in the table, and from another player."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...core.language import Term, tr, translatable
from ..stats.opinions import Claim, second_opinion
from ..stats.verdicts import HIGHER, LOWER
from .experiments.census import Census
from .experiments.forks import DENIED, FORCED
from .lab import Lab
from .trials import (
    DEAD,
    DOMINANT,
    OUTLIERS,
    TRAP,
    UNCLEAR,
    USEFUL,
    Trial,
    forced,
    pursue,
    pursue_one,
)
from .verdicts import Judge

SECOND_CENSUS = 100  # games
OFTEN = 1 / 3  # of seats: a row that the second player takes so often is not plainly dead
LESSER = 2 / 3  # of the worth of the greatest
_MILDEST_FIRST = (USEFUL, UNCLEAR, DEAD, TRAP)


def doubt_the_lesser(trials: Sequence[Trial]) -> None:
    """Money is worth as much as the best thing that it buys. So beside a far greater dominant row,
    another may only be the way to that one."""
    strong = sorted((each for each in trials if each.verdict == DOMINANT), key=_worth, reverse=True)
    for each in strong[1:]:
        if _worth(each) < LESSER * _worth(strong[0]):
            each.verdict = UNCLEAR
            each.note = tr("It may be strong only because of {row}.", row=strong[0].row)


def _worth(trial: Trial) -> float:
    return trial.worth.value


def compare_twins(lab: Lab, census: Census, judge: Judge, trials: Mapping[str, Trial]) -> None:
    """A player may favour one of two like rows by habit. The rules may tell them apart too, so
    the other is condemned only if it does clearly worse in the same experiment."""
    for group in lab.question.twins():
        twins = [trials[row] for row in group if trials[row].verdict in _MILDEST_FIRST]
        twins.sort(key=lambda each: _MILDEST_FIRST.index(each.verdict))
        weak = [each for each in twins if each.verdict in (DEAD, TRAP) and each.how == FORCED]
        weak = [each for each in weak if each.verdict != twins[0].verdict]
        if not weak:
            continue
        model = alike = twins[0]
        if model.how != FORCED:
            alike = Trial(model.row, model.habit, forced(model.row, model.habit))
            pursue_one(lab, census, judge.games // 2, alike, lambda _: False)
        for each in weak:
            if alike.has_a_worth and not _is_clearly_worse(each, alike, judge):
                each.verdict = model.verdict if model.verdict in OUTLIERS else UNCLEAR
                each.note = tr("It does no worse than {row}, when either is forced.", row=model.row)


def _is_clearly_worse(one: Trial, other: Trial, judge: Judge) -> bool:
    gaps = one.worth.less(other.worth), judge.gain(one).less(judge.gain(other))
    return any(gap.interval(judge.alpha)[1] < 0 for gap in gaps)


def ask_a_second(lab: Lab, judge: Judge, trials: Sequence[Trial]) -> None:
    """`lab` has the second player. What it does not bear out becomes unclear."""
    census, name = lab.census(min(SECOND_CENSUS, judge.games)), lab.player.name
    outliers = [each for each in trials if each.verdict in OUTLIERS]
    pairs = [(each, Trial.planned(each.row, census, lab.reading)) for each in outliers]
    for first, second in pairs:
        if second.how == DENIED and second.habit.share < OFTEN and first.verdict != DOMINANT:
            second.start_again(forced(second.row, second.habit))

    def unsure() -> list[tuple[Trial, Trial]]:
        return [(first, second) for first, second in pairs if not _agree(first, second, judge)]

    pursue(lab, census, judge.games // 2, lambda: [second for _, second in unsure()])
    for first, second in pairs:
        first.spent += second.spent
    for first, second in unsure():
        seen = (
            tr("finds {value:+.0%}", value=second.worth.value)
            if second.has_a_worth
            else tr("never met it")
        )
        first.note = tr(
            "It looks {looks}, but {name} {seen}.",
            looks=tr(_LOOKS[first.verdict]),
            name=Term(name),
            seen=seen,
        )
        first.verdict = UNCLEAR


_LOOKS = {
    DOMINANT: translatable("dominant"),
    DEAD: translatable("dead"),
    TRAP: translatable("like a trap"),
}


def _agree(first: Trial, second: Trial, judge: Judge) -> bool:
    if first.verdict == DEAD and first.how == second.how == FORCED:
        return True  # it passes the row over too
    claim = Claim(first.worth, HIGHER if first.verdict == DOMINANT else LOWER)
    measures = [second.worth, judge.gain(second)] if second.has_a_worth else []
    return any(second_opinion(claim, Claim.by_sign(each)).agrees for each in measures)
