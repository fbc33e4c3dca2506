"""How often a team wins, how it loses, and what makes the difference."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ...core.language import Term, listed, tr, trn, word
from ...core.statistics import intervals
from ...core.statistics.intervals import ALPHA
from ...running.frames import Frames
from .. import answer
from ..charts import team_charts
from ..charts.spec import Spec
from ..findings.probe import span
from ..strongest import Jury
from .measuring import LOST, UNFINISHED, Trials, endings_of, won

SETTLES_MUCH = 0.3
MOST_ENDINGS = 5


class TeamReport(answer.Answer):
    """`win` is the share of games won. `table` has each ending, with its `share` and its usual
    `round`. `roles` has what each role adds to the wins, and `players` the wins at each count.
    `settled` is the share of winning and losing that the set-up decides."""

    def __init__(self, frames: Frames, jury: Jury, counts: Iterable[int] | None) -> None:
        trials, self._frames = Trials(jury, frames.count), frames
        self._win, self._endings = intervals.rate(won(frames)), endings_of(frames)
        self._roles, self._counts = trials.by_role(), trials.by_count(counts)
        self._set_up = trials.set_up()
        self.win = self._win.value
        self.settled = self._set_up.settled.value if self._set_up else float("nan")
        self.title = tr("How games of {title} end", title=frames.game.title)
        rounds = self._endings.groupby(["ending", "won"])["round"]
        table = {"share": rounds.size() / frames.count, "round": rounds.median()}
        table |= {"early": rounds.quantile(0.1, "lower"), "late": rounds.quantile(0.9, "higher")}
        self.table = pd.DataFrame(table).reset_index("won").sort_values("share", ascending=False)
        roles = [[role, each.value, *each.interval()] for role, each in self._roles.items()]
        self.roles = pd.DataFrame(roles, columns=["role", "adds", "low", "high"]).set_index("role")
        self.roles = self.roles.sort_values("adds", ascending=False)
        counted = [[count, *each[:3]] for count, each in self._counts.items()]
        self.players = pd.DataFrame(counted, columns=["players", "win", "low", "high"])
        self.players = self.players.set_index("players")

    def sentences(self) -> list[str]:
        wins = tr(
            "The team wins {win:.0%} of {games:,} games ({span}), played by {bot}."
            if self._frames.game.seats > 1
            else "The player wins {win:.0%} of {games:,} games ({span}), played by {bot}.",
            win=self.win,
            games=self._win.games,
            span=span(self._win),
            bot=Term(self._frames.bots[0]),
        )
        said = [wins, *self._losses(), self._of_roles(), self._of_counts(), self._of_set_up()]
        return list(filter(None, said))

    def _losses(self) -> list[str]:
        losses, said = self.table[~self.table["won"]].head(MOST_ENDINGS), []
        for name, each in losses.to_dict("index").items():
            if name == UNFINISHED:
                said.append(tr("{share:.0%} of games do not finish.", share=each["share"]))
                continue
            when = tr(
                "in round {early:g}"
                if each["early"] == each["late"]
                else "in rounds {early:g} to {late:g}",
                early=each["early"],
                late=each["late"],
            )
            said.append(
                tr(
                    "{share:.0%} of games are lost, mostly {when}. "
                    "To see how, name each ending with pt.Ending."
                    if name == LOST
                    else "{share:.0%} of games are lost by “{name}”, mostly {when}.",
                    share=each["share"],
                    name=tr(str(name)),
                    when=when,
                )
            )
        return said

    def _of_roles(self) -> str:
        if not self._roles:
            return ""
        alpha = ALPHA / len(self._roles)
        if all(each.p > alpha for each in self._roles.values()):
            return tr("No role is clearly better or worse than the others.")
        each = [
            tr(
                "{name} {adds:+.0f} ({low:+.0f} to {high:+.0f})",
                name=word(str(role), "thing"),
                **{str(name): round(100 * value) for name, value in row.items()},
            )
            for role, row in self.roles.iterrows()
        ]
        return tr(
            "Each role against the average of the others, in wins of 100: {roles}.",
            roles=listed(each),
        )

    def _of_counts(self) -> str:
        counts = self._counts
        if not counts:
            return ""
        each = [
            trn("{win:.0%} with {n} player", "{win:.0%} with {n} players", n, win=win.value)
            for n, win in counts.items()
        ]
        said = tr("It is won {each}.", each=listed(each))
        if max(each.low for each in counts.values()) <= min(each.high for each in counts.values()):
            said += tr(" Those are alike, within luck.")
        return said

    def _of_set_up(self) -> str:
        if self._set_up is None:
            return ""
        settled, kindest, harshest = self._set_up
        if settled.low <= 0:
            return tr(
                "The set-up settles little: at most {high:.0%} of whether a game is won."
                if settled.high < SETTLES_MUCH
                else "These games cannot tell how much the set-up settles: at most {high:.0%}.",
                high=max(settled.high, 0.01),
            )
        said = tr(
            "The set-up settles {share:.0%} of whether a game is won ({span}). The kindest fifth "
            "of set-ups are won {kindest:.0%} of the time, and the harshest {harshest:.0%}.",
            share=settled.value,
            span=span(settled),
            kindest=kindest,
            harshest=harshest,
        )
        if settled.low > SETTLES_MUCH:
            said += tr(" So many games are decided before the first move.")
        return said

    def to_dict(self) -> dict[str, Any]:
        """The sentences and each table's rows as JSON data."""
        more = {"roles": answer.records(self.roles), "players": answer.records(self.players)}
        return {**super().to_dict(), "win": self.win, **more}

    def _spec(self) -> Spec:
        shares = self._endings.value_counts(normalize=True).rename("share").reset_index()
        return team_charts.endings(shares.to_dict("records"), self.title)

    def _repr_html_(self) -> str:
        return answer.list_html(self) + self.plot()._repr_html_()
