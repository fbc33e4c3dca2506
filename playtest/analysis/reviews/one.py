"""One match: the chances of winning through it, and the decisions that mattered most."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...api.match import Match, secrets
from ...api.match.explanation import explain
from ...api.match.steps import Step
from ...api.players import Player
from ...core.chance.chance import Luck
from ...core.language import Term, tr
from ...core.result import Unfinished
from ...core.scene import seat_colour
from ...core.statistics import intervals
from ...core.statistics.intervals import Difference
from ...running.runner import Mapper
from ...session.move_words import move_words
from ...session.thinking import SideTable
from .. import answer
from ..charts.spec import INK, Spec, data
from .endings import played_out

POINTS = 24  # of the curve
# So many decisions get so many times `games` endings, and the largest swings go on to the next.
SIFTING = ((60, 0.16), (14, 0.6), (4, 3.0))
COLUMNS = ["move_number", "round", "seat", "move", "instead", "swing", "low", "high", "verdict"]


@dataclass
class Decision:
    before: Step
    move: str
    instead: str
    is_the_bots: bool  # whether the bot would have played `move` too
    swing: Difference | None = None


def decisions_in(choices: Sequence[tuple[Step, Step]], bot: Player, seed: int) -> list[Decision]:
    """Each beside the bot's move, or beside its second choice. Where they differ comes first."""
    found, side, luck = [], SideTable(), Luck(seed)
    for before, step in choices:
        advice = explain(side.copy_of(before), (seed, 0), bot)
        ranked = [str(each) for each in (advice.move, *(r.move for r in advice.reasons))]
        others = [str(each) for each in before.table.legal() if str(each) != step.move]
        instead = next((each for each in ranked if each != step.move), None) or luck.pick(others)
        found.append(Decision(before, step.move or "", instead, ranked[0] == step.move))
    return sorted(found, key=lambda each: (each.is_the_bots, luck.random()))


def weightiest(decisions: list[Decision], run: Mapper, seed: int, games: int) -> list[Decision]:
    """The last few are measured on games of their own, since those that chose them flatter them."""
    for stage, (most, share) in enumerate(SIFTING):
        decisions = decisions[:most]
        starts = [(each.before, move) for each in decisions for move in (each.move, each.instead)]
        shares = played_out(run, starts, seed + 2 * stage + 2, max(4, round(share * games)))
        for each, own, other in zip(decisions, shares[::2], shares[1::2], strict=True):
            seat = each.before.table.seat
            each.swing = intervals.of_sample(own[:, seat] - other[:, seat], 1.0, 1.0)
        decisions.sort(key=lambda each: -abs(each.swing.value if each.swing else 0))
    return decisions


def chances_through(line: Sequence[Step], run: Mapper, seed: int, games: int) -> pd.DataFrame:
    steps = [step for step in line if step.player is not None]
    chosen = [
        steps[at] for at in np.unique(np.linspace(0, len(steps) - 1, POINTS).round().astype(int))
    ]
    shares = played_out(run, [(step, None) for step in chosen], seed, games)
    rows: list[Any] = [
        (step.table.played, step.table.round, seat, *intervals.rate(each[:, seat])[:3])
        for step, each in zip(chosen, shares, strict=True)
        for seat in range(each.shape[1])
    ]
    end = line[-1].table
    if end.result is not None and not isinstance(end.result, Unfinished):
        rows += [
            (end.played, end.round, seat, *[float(won)] * 3) for seat, won in enumerate(end.result)
        ]
    return pd.DataFrame(rows, columns=["move_number", "round", "seat", "win", "low", "high"])


class Review(answer.Answer):
    """`table` has the decisions that mattered most, and `chances` each seat's chance of winning."""

    def __init__(
        self,
        match: Match,
        bot: str,
        chances: pd.DataFrame,
        decisions: list[Decision],
        counts: tuple[int, int],
    ) -> None:
        self._match, self._bot, self._decisions, self._counts = match, bot, decisions, counts
        self.chances = chances
        swings = [each.swing for each in decisions if each.swing]
        rows: list[tuple[Any, ...]] = []
        for each, swing, stands in zip(
            decisions, swings, intervals.holm([s.p for s in swings]), strict=True
        ):
            table = each.before.table
            verdict = ("better" if swing.value > 0 else "worse") if stands else "unclear"
            numbers = swing.value, *swing.interval()
            rows.append(
                (
                    table.played + 1,
                    table.round,
                    table.seat,
                    each.move,
                    each.instead,
                    *numbers,
                    verdict,
                )
            )
        self.table = pd.DataFrame(rows, columns=COLUMNS).set_index("move_number")
        self.title = tr("A match of {game}, as {bot} sees it", game=match.game.name, bot=Term(bot))

    def before(self, move_number: int) -> Match:
        """The match as it stood before that move."""
        match = self._match.branch()
        match.goto(move_number - 1)
        return match

    def sentences(self) -> list[str]:
        said = []
        for each, row in zip(
            self._decisions, self.table.reset_index().to_dict("records"), strict=True
        ):
            if row["verdict"] != "unclear":
                words = move_words(secrets.scene_for(each.before, row["seat"]))
                low, high = sorted(abs(100 * row[end]) for end in ("low", "high"))
                said.append(
                    tr(
                        "Move {move_number}, in round {round}: by playing “{own}” and not "
                        "“{other}”, seat {seat} wins {size:.0f} {more} games in 100 "
                        "({least:.0f} to {most:.0f}).",
                        own=words.get(each.move, each.move),
                        other=words.get(each.instead, each.instead),
                        size=abs(100 * row["swing"]),
                        more=tr("more" if row["swing"] > 0 else "fewer"),
                        least=low,
                        most=high,
                        **{name: row[name] for name in ("move_number", "round", "seat")},
                    )
                )
        tried, made = self._counts
        if not said:
            said.append(
                tr("No single decision stands out from luck." if made else "Nobody had a choice.")
            )
        if tried < made:
            said.append(tr("{tried} of the {made} decisions were tried.", tried=tried, made=made))
        how = tr("These are the chances if {bot} plays on for everyone.", bot=Term(self._bot))
        unseen = tr("The curve knows any hidden cards. A decision is judged without them.")
        return [*said, how, unseen]

    def _spec(self) -> Spec:
        seats = range(self._match.game.seats)
        names = [tr("Seat {seat}", seat=seat) for seat in seats]
        rows = [{**row, "who": names[row["seat"]]} for row in self.chances.to_dict("records")]
        scale = {"domain": names, "range": [seat_colour(seat) for seat in seats]}
        x = {
            "field": "move_number",
            "type": "quantitative",
            "title": tr("Move").lower(),
            "axis": {"grid": False},
        }
        y = {
            "type": "quantitative",
            "title": None,
            "axis": {"format": ".0%"},
            "scale": {"domain": [0, 1]},
        }
        colour = {
            "color": {"field": "who", "title": None, "scale": scale, "legend": {"symbolOpacity": 1}}
        }
        band = {"y": {**y, "field": "low"}, "y2": {"field": "high"}, **colour}
        marked = data(
            [{"move_number": n} for n in self.table.index[self.table["verdict"] != "unclear"]]
        )
        return {
            "title": {
                "text": tr("The chance of winning"),
                "subtitle": tr("95% intervals. Dotted: a decision that mattered"),
            },
            "width": 560,
            "height": 220,
            "data": data(rows),
            "encoding": {"x": x},
            "layer": [
                {"mark": {"type": "area", "opacity": 0.12}, "encoding": band},
                {"mark": {"type": "line"}, "encoding": {"y": {**y, "field": "win"}, **colour}},
                {"data": marked, "mark": {"type": "rule", "strokeDash": [2, 3], "color": INK}},
            ],
        }
