"""What a report adds from a quick appraisal of each table, and from the factions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..api.game import Game
from ..api.match import Match
from ..api.sides import is_contest
from ..content.designs import designs_of
from ..content.values import Table
from ..core.errors import PlaytestError
from ..core.language import listed, tr, translatable
from ..running.limits import limits_here
from .appraisal.answer import Appraisal
from .appraisal.lab import Lab
from .appraisal.procedure import Procedure
from .appraisal.question import Question
from .appraisal.trials import DEAD, DOMINANT, TRAP
from .appraisal.words import names_of, of_outlier, rows_of
from .charts import appraisal_charts
from .charts.spec import Spec
from .matchups.answer import STRONG, WEAK
from .matchups.matchups import League
from .matchups.schedule import Schedule, families
from .matchups.words import of_option, of_seats, ranking
from .strongest import Jury

EFFORT = 4  # times the report's games, for a first glance at all the rows of a table
LEAST_GAMES = 100  # of a report. With fewer, it could tell nothing of single rows.
MOST_ROWS = 200
MOST_TOLD = 3  # of each verdict, in a table
LOPSIDED = 0.1  # of the fair share, for a faction to be worth a finding


KINDS = {
    TRAP: translatable("trap"),
    DOMINANT: translatable("dominant row"),
    DEAD: translatable("dead row"),
    STRONG: translatable("strong faction"),
    WEAK: translatable("weak faction"),
}


class Outlier(NamedTuple):
    kind: str
    sentence: str
    size: tuple[float, float, float]
    weight: float
    checker: str
    chart: Spec
    example: Match


@dataclass
class Search:
    jury: Jury
    games: int
    found: list[Outlier] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_examined: list[str] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.jury.game

    def run(self) -> Search:
        tables = {
            n: each for n, each in self.game.materials.items.items() if isinstance(each, Table)
        }
        for name in (name for name, table in tables.items() if len(table.rows) > 1):
            is_too_long = len(designs_of(tables[name])) > MOST_ROWS
            if is_too_long or self.games < LEAST_GAMES or limits_here().pool:
                self.not_examined.append(
                    tr("single rows of {name}, which pt.appraise ranks", name=name)
                )
            else:
                self._trying(tr("single rows of {name}", name=name), self._appraise, name)
        for names in families(self.game) if is_contest(self.game) else ():
            self._trying(listed(names), self._rotate, names)
        return self

    def _trying(self, what: str, look: Callable[..., None], at: object) -> None:
        """These games make moves that no bot would. A fault there should not cost the report."""
        try:
            look(at)
        except PlaytestError as error:
            self.not_examined.append(f"{what} ({str(error).splitlines()[0].rstrip('.')})")

    def _appraise(self, name: str) -> None:
        question = Question.of(self.game, name, price=None)
        lab = Lab.scouted(question, self.jury.first, self.jury.seed, self.jury.means)
        if not (lab.reading.takings or lab.reading.by_place or lab.reading.drawings):
            self.not_examined.append(
                tr("single rows of {name}, which no seat takes or draws", name=name)
            )
            return
        glance = EFFORT * self.games // len(question.rows)
        procedure = Procedure.begun(lab, self.games // 2, lambda _: None, glance)
        procedure.find_verdicts(lambda: self.jury.second_on_rows, lambda: self.jury.pupil)
        appraisal = Appraisal(procedure)
        rows = rows_of(appraisal.table.dropna(subset="worth"))
        for verdict in (DOMINANT, TRAP, DEAD):
            alike = sorted(
                (r for r in rows if r["verdict"] == verdict), key=lambda r: -abs(r["worth"])
            )
            if not alike:
                continue
            if verdict == DEAD:
                sentence = tr(
                    "Among the {name}, these are dead: {names}.",
                    name=name,
                    names=names_of(alike),
                )
            else:
                sentence = " ".join(of_outlier(row) for row in alike[:MOST_TOLD])
                sentence += (
                    tr(" So too {names}.", names=names_of(alike[MOST_TOLD:]))
                    if alike[MOST_TOLD:]
                    else ""
                )
            worst = alike[0]
            self.found.append(
                Outlier(
                    KINDS[verdict],
                    sentence,
                    (worst["worth"], worst["low"], worst["high"]),
                    abs(worst["worth"])
                    / procedure.judge.size(1)
                    * (1 if verdict == DOMINANT else 0.2),
                    procedure.second,
                    appraisal_charts.ranked([r for r in rows if r["verdict"] != "unclear"], name),
                    appraisal.example(worst["id"]),
                )
            )
        self.notes.append(
            tr(
                'The {name} had a quick look; pt.appraise(game, "{name}") has a long one.',
                name=name,
            )
        )

    def _rotate(self, names: list[str]) -> None:
        schedule, jury = Schedule.of(self.game, names), self.jury
        league = League(schedule, 2 * self.games, jury)
        standings = league.played(jury.first, jury.seed)
        table = league.decided(standings, []).table
        fair, records = standings.fair, table.reset_index().to_dict("records")
        for verdict in (STRONG, WEAK):
            rows = table[table["verdict"] == verdict]
            rows = rows[(rows["win"] - fair).abs() > LOPSIDED * fair]
            if len(rows):
                option = (rows["win"] - fair).abs().idxmax()
                worst = next(each for each in records if each["option"] == option)
                win, low, high = (worst[name] for name in ("win", "low", "high"))
                game = next(
                    game for seating, game in schedule.variants.items() if option in seating
                )
                self.found.append(
                    Outlier(
                        KINDS[verdict],
                        " ".join(of_option(r, fair) for r in records if r["option"] in rows.index),
                        (win, low, high),
                        abs(win - fair) / (1 - fair if verdict == STRONG else 2 * fair),
                        jury.second.name,
                        ranking(records, fair),
                        Match(game, jury.seed).finish(jury.first),
                    )
                )
        if len({self.game.value(name) for name in names}) > 1:
            self.notes.append(
                tr(
                    "The seats differ in {names}. {of_seats}",
                    names=listed(names),
                    of_seats=of_seats(standings),
                )
            )
