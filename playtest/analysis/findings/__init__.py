"""The faults that `pt.report` looks for. `docs/designers/report.md` gives each one's threshold."""

from collections.abc import Iterator

from ...api.sides import is_contest
from ..stats.changes import never_wins
from ..stats.columns import by_seat, has_rounds
from .course import Drag, Runaway, UnfairSeat
from .options import DeadOption, DominantOption, OverlookedOption, UntestedOption
from .probe import Evidence, Probe

__all__ = ["Evidence", "Probe", "probes", "tests_in"]


def probes(games: Evidence) -> Iterator[list[Probe]]:
    """In groups. Of a group, only the weightiest that is found is reported."""
    frames = games.frames
    if is_contest(frames.game):
        places = range(frames.game.seats)
        moved = (by_seat(frames, "order") != by_seat(frames, "seat")).any()
        for by in ("order", "seat") if moved else ("order",):
            yield [UnfairSeat(by, place, up) for up in (True, False) for place in places]
        if has_rounds(frames):
            yield [Runaway()]
    yield [Drag(endless=True), Drag(endless=False)] if has_rounds(frames) else [Drag(endless=True)]
    if never_wins(frames):  # no move can be seen to help, or to be of no use
        return
    for kind in games.kinds:
        yield [DeadOption(kind), OverlookedOption(kind), UntestedOption(kind), DominantOption(kind)]


def tests_in(group: list[Probe]) -> int:
    """How many chances the group has of a false finding: one for each place, or else one."""
    return len(group) // 2 if isinstance(group[0], UnfairSeat) else 1
