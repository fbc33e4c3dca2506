"""Many whole records: where their players choose otherwise than a bot would."""

from __future__ import annotations

from collections import defaultdict
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from ...api.match.explanation import choice
from ...api.players import Player
from ...core.language import Term, tr
from ...core.move import Move, split
from ...core.statistics import intervals
from ...core.statistics.intervals import FEWEST_GROUPS, Difference
from ...draw.table import card_names
from ...session.thinking import SideTable
from .. import answer
from ..charts import answer_charts
from ..charts.spec import Spec
from ..plays.beside import groups_of, of_who_played
from ..plays.plays import Plays, choices_by_people
from ..stats import verdicts

FEWEST_OFFERS, MOST_TOLD, MOST_DRAWN = 10, 5, 20
COLUMNS = ["move", "offered", "people", "bot", "difference", "low", "high", "verdict"]


class Choices(answer.Answer):
    """`table` has a row for each kind of move, and for each with a card that it names. `people`
    and `bot` are how often each takes it, at the very same decisions."""

    def __init__(self, plays: Plays, bot: Player, seed: int) -> None:
        self._plays, self._bot = plays, bot.name
        units = groups_of(plays.frames.plays)
        units = units if len(set(units)) >= FEWEST_GROUPS else np.arange(plays.count)
        counts: dict[str, Any] = defaultdict(
            lambda: np.zeros((plays.count, 3))
        )  # offered, and taken by each
        cards, side, self._agreed, self._made = card_names(plays.game.rules), SideTable(), 0, 0

        def sorts(move: Move) -> set[str]:
            return {
                move.kind,
                *(f"{move.kind} {cards[a]}" for a in map(str, move.args) if a in cards),
            }

        for unit, play in zip(units, plays.frames.plays, strict=True):
            for before, step in choices_by_people(play.match.timeline.past() if play.match else ()):
                legal, its = (
                    before.table.legal(),
                    choice(side.copy_of(before), (seed, int(unit)), bot),
                )
                own = next(move for move in legal if move.words() == split(step.move or ""))
                self._agreed, self._made = self._agreed + (str(own) == str(its)), self._made + 1
                offers = [sorts(move) for move in legal]
                for sort in set.union(*offers) - set.intersection(*offers):
                    counts[sort][unit] += 1, sort in sorts(own), sort in sorts(its)
        common = {
            sort: each for sort, each in sorted(counts.items()) if each[:, 0].sum() >= FEWEST_OFFERS
        }
        gaps = [_gap(each) for each in common.values()]
        rows = []
        for (sort, each), judged in zip(
            common.items(), verdicts.judge(gaps, [0.02] * len(gaps)), strict=True
        ):
            offered, people, bots = each.sum(axis=0)
            rows.append(
                {
                    "move": sort,
                    "offered": int(offered),
                    "people": people / offered,
                    "bot": bots / offered,
                    **judged,
                }
            )
        self._rows = sorted(
            rows, key=lambda r: (r["verdict"] not in verdicts.CLEAR, -abs(r["difference"]))
        )
        self.table = pd.DataFrame(self._rows, columns=COLUMNS).set_index("move")
        self.title = tr("How {who} choose, beside {bot}", who=Term(plays.by), bot=Term(bot.name))

    def sentences(self) -> list[str]:
        if not self._made:
            return [tr("Nobody had a choice.")]
        who = {"who": Term(self._plays.by), "bot": Term(self._bot)}
        share = self._agreed / self._made
        said = [
            tr(
                "In {n:,} decisions, {who} played the move of {bot} {share:.0%} of the time.",
                n=self._made,
                share=share,
                **who,
            )
        ]
        clear = [row for row in self._rows if row["verdict"] in verdicts.CLEAR]
        said += [
            tr(
                "They choose “{move}” {people:.0%} of the time that they can, and {bot} {its:.0%}.",
                move=row["move"],
                people=row["people"],
                its=row["bot"],
                bot=who["bot"],
            )
            for row in clear[:MOST_TOLD]
        ]
        said += [tr("No habit of theirs stands out from luck.")] * (not clear)
        return said + of_who_played(self._plays.frames)

    def _spec(self) -> Spec:
        rows = [
            {**r, "label": r["move"], "value": r["difference"]} for r in self._rows[:MOST_DRAWN]
        ]
        title = {"text": self.title, "subtitle": tr("95% intervals")}
        unit = tr("how much more often they take it, when they can")
        return answer_charts.spans(
            [r for r in rows if not isnan(r["low"])], title, unit, percent=True, line=0
        )


def _gap(counts: Any) -> Difference:
    """Decisions in one play, or by one group, are alike. So each of those counts as one."""
    counts = counts[counts[:, 0] > 0]
    offered, more = counts[:, 0], counts[:, 1] - counts[:, 2]
    gap = more.sum() / offered.sum()
    spread = intervals.of_sample((more - gap * offered) / offered.mean(), 1 / offered.mean())
    return Difference(float(gap), spread.error, len(counts), 1.0)
