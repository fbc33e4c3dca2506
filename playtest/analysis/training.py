"""What a learned player has to say of itself: its exams, its learning curve and its strategy."""

from __future__ import annotations

from html import escape

import numpy as np
import pandas as pd

from ..core.language import tr
from ..core.statistics import intervals
from ..learning.history import PLAYS, Showing, unread_in_words
from ..learning.player import Learned
from . import answer
from .chart import Chart
from .charts import learning_charts
from .strategy.strategy import strategy as strategy

LARGE_GAIN = 0.1  # in its share of the wins against its earlier self


def _wins(showing: Showing) -> intervals.Estimate:
    """Shared wins vary less than whole ones, so this interval is if anything too wide."""
    wins = round(showing.win * showing.games)
    found = intervals.rate(np.arange(showing.games) < wins)
    low, high = min(found.low, showing.win), max(found.high, showing.win)
    return intervals.Estimate(showing.win, low, high, showing.games)


def table_of(player: Learned) -> pd.DataFrame:
    rows = [
        (each.rival, *_wins(each)[:3], each.par, each.games, each.unfinished)
        for each in player.history.exams
    ]
    columns = ["against", "win", "low", "high", "fair", "games", "unfinished"]
    return pd.DataFrame(rows, columns=columns).set_index("against")


def curve_of(player: Learned) -> Chart:
    marks = player.history.milestones
    rows = [{"x": m.decisions, "kept": m.kept, **_wins(m.showing)._asdict()} for m in marks]
    rival, par = (marks[-1].showing.rival, marks[-1].showing.par) if marks else ("nobody", 0.0)
    return Chart(learning_charts.curve(rows, rival, par), tr("The learning curve"))


def sentences_of(player: Learned) -> list[str]:
    history = player.history
    if not history.decisions:
        return [tr("No seat ever has a choice in this game, so there was nothing to learn.")]
    said = [
        tr(
            "It learned from {decisions:,} decisions, in {games:,} games.",
            decisions=history.decisions,
            games=history.games,
        )
    ]
    if history.copied == PLAYS:
        said.append(tr("It began by copying the plays that it was given."))
    elif history.copied:
        said.append(tr("It began by copying {bot}.", bot=history.copied))
    if history.unread:
        said.append(unread_in_words(history))
    if history.interrupted:
        return [*said, tr("Its training was stopped before its last test.")]
    if player.level != "hard":
        said.append(tr("It now plays below its best, which is what these figures are for."))
    said.append(against_the_bots(history.exams))
    return [*said, trend_of(player)]


def against_the_bots(exams: tuple[Showing, ...]) -> str:
    hardest, win = exams[0], _wins(exams[0])
    rival = tr(hardest.rival) + (
        tr(", the hardest of {n} bots", n=len(exams)) if len(exams) > 1 else ""
    )
    if hardest.clearly_ahead:
        verdict = tr(
            "It beats {rival}" if win.low > hardest.par else "On points it beats {rival}",
            rival=rival,
        )
    elif hardest.clearly_behind:
        verdict = tr(
            "It loses to {rival}" if win.high < hardest.par else "On points it loses to {rival}",
            rival=rival,
        )
    else:
        verdict = tr("It is level, within luck, with {rival}", rival=rival)
    if win.value == hardest.par and win.value in (0, 1):
        return f"{verdict}. " + tr("Both win {value:.0%} of their games.", value=win.value)
    said = tr(
        "{verdict}: it wins {value:.0%} of {games:,} games "
        "({low:.0%} to {high:.0%}), where {par:.0%} would be level.",
        verdict=verdict,
        value=win.value,
        games=win.games,
        low=win.low,
        high=win.high,
        par=hardest.par,
    )
    return said + tr(
        " {unfinished:,} of them did not finish.", unfinished=hardest.unfinished
    ) * bool(hardest.unfinished)


def trend_of(player: Learned) -> str:
    if player.still_improving:
        return tr("It was still improving at the end, so a longer training would play better.")
    gain = player.history.gain
    if gain is not None and gain.edge + intervals.normal_quantile() * gain.error > LARGE_GAIN:
        return tr("Its last test was too short to tell whether it was still improving.")
    return tr("The last part of its training brought no clear gain.")


def html_of(player: Learned) -> str:
    title = tr("A learned player of {game}", game=player.trained_on)
    words = f"<p><b>{escape(title)}</b><br>{escape(str(player))}</p>"
    if not player.history.milestones:
        return words
    table = answer.table_html(player.table) if len(player.history.exams) > 1 else ""
    return words + player.plot()._repr_html_() + table
