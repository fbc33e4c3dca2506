"""Whether a person took back a move that had shown them something: a roll, a draw or a secret."""

from __future__ import annotations

from typing import Any

from ...api.match.steps import Step
from ...api.match.timeline import Timeline
from ...core.chance.chance import Chance, Luck
from ...core.log import SILENT
from ...core.move import split
from ...core.play.playout import Playout
from .records import numbers_of

DEALS = 8  # other ways in which what was hidden might have lain


def saw_ahead(timeline: Timeline) -> bool:
    """Lines that were tried after the end do not count."""
    undone = set(range(1, timeline.at)) - set(numbers_of(timeline))
    return any(_shows_something(timeline, timeline[at]) for at in undone if timeline[at].move)


def _shows_something(timeline: Timeline, step: Step) -> bool:
    if step.outcomes:
        return len(step.forced) < len(step.outcomes)  # those that were typed in are no news
    own = step
    while (own.bot or own.move is None) and own.parent > 0:
        own = timeline[own.parent]
    before, seat = timeline[step.parent].table, timeline[own.parent].table.seat
    seen = _seen(step.table, seat)
    try:
        return any(_seen(_imagined(before, step, seat, n), seat) != seen for n in range(DEALS))
    except Exception:  # the move could not have been played on another deal
        return True


def _imagined(before: Playout, step: Step, seat: int, deal: int) -> Playout:
    """The step again, from a table that the seat cannot tell from the real one."""
    rules, table = before.rules, before.fork(before.rules, Chance())
    table.state = rules.determinize(rules.observe(before.state, seat), Luck(0, deal))
    table.play(rules.parse(table.state, split(str(step.move))), SILENT)
    return table


def _seen(table: Playout, seat: int) -> dict[str, Any]:
    return table.rules.position(table.rules.observe(table.state, seat))
