"""Where the rules report what happened: sentences for people, numbers for analysis."""

from __future__ import annotations

from typing import Any, Final

from .language import tr


class Event:
    """A sentence kept as its template and fields. `audience` is the seats that may read it."""

    def __init__(
        self, template: str, fields: dict[str, Any], audience: tuple[int, ...] | None = None
    ) -> None:
        self.template = template
        self.fields = fields
        self.audience = audience

    def is_for(self, seat: int | None) -> bool:
        """`None` is the designer, who sees everything."""
        return seat is None or self.audience is None or seat in self.audience

    def __str__(self) -> str:
        return tr(self.template, **self.fields)

    def __repr__(self) -> str:
        return f"Event({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Event, (self.template, self.fields, self.audience)


class Log:
    """Handed to `Rules.apply`. In search it keeps nothing; in a simulation, only numbers.

    Hot rules test `log.talking` before they build a sentence.
    """

    def __init__(self, talking: bool = False, counting: bool = False) -> None:
        self.talking = talking
        self.counting = counting
        self.events: list[Event] = []
        self.sources: dict[tuple[str, int], float] = {}
        self.counts: dict[tuple[str, int], int] = {}
        self.tallies: dict[tuple[str, str, str], int] = {}

    def say(self, template: str, /, *, audience: Any = None, **fields: Any) -> None:
        """One sentence, such as `say("Seat {seat} holds.", seat=0)`."""
        if self.talking:
            seats = None if audience is None else tuple(audience)
            self.events.append(Event(template, fields, seats))

    def points(self, seat: Any, source: str, amount: Any) -> None:
        """A change of score, and where it came from. It becomes the column `points_<source>`."""
        if self.counting:
            key = (source, int(seat))
            self.sources[key] = self.sources.get(key, 0.0) + float(amount)

    def count(self, seat: Any, name: str, amount: Any = 1) -> None:
        """Add to a seat's column `name` in `results.games`."""
        if self.counting:
            key = (name, int(seat))
            self.counts[key] = self.counts.get(key, 0) + int(amount)

    def tally(
        self, table: str, row: Any, column: str, amount: Any = 1, *, round: Any = None
    ) -> None:
        """Add to one cell of `results.tables[table]`, which is summed over all games.

        With `round`, the table also gets `<column>_round`, the mean round in which it happened.
        A column whose name begins with `_` is for the game's own charts, and is not shown.
        """
        if self.counting:
            key: Any = (table, str(row), column)  # Any, or compiled code would build it twice
            self.tallies[key] = self.tallies.get(key, 0) + int(amount)
            if round is not None:
                self.tally(table, row, f"_{column}_round", int(round) * int(amount))


SILENT: Final = Log()
