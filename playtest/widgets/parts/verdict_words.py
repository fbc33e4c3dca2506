"""The effects of a change: as one sentence, as a short table, and in full."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from math import isnan
from typing import Any

from ...analysis.answer import bots_of
from ...analysis.stats import caveats
from ...analysis.stats.changes import Change, never_wins, untested_in
from ...analysis.stats.columns import has_rounds
from ...analysis.stats.metric import NO_LEADS
from ...analysis.stats.metrics import resolve
from ...analysis.stats.teams import fair_share
from ...analysis.stats.verdicts import HIGHER, NEGLIGIBLE, UNCLEAR, UNTESTED
from ...analysis.unused import played_alike
from ...api.game import Game
from ...api.players import LEARNED
from ...content.values import Content
from ...core.language import capital, tr
from ...running.frames import Frames
from ...session.naming import bot_label, setting_label, value_label
from ..model.effects import Effect

SIGNS = {"higher": "▲", "lower": "▼", "negligible": "=", "unclear": "?", "untested": "∅"}
MOST_TOLD = 2  # settings, and effects, in the sentence


def change_of(game: Game, baseline: Game) -> str:
    changes = zip(game.differences(baseline).items(), game.changes_from(baseline), strict=True)
    said = [
        in_words
        if isinstance(new, Content)
        else f"{setting_label(game, name)} {value_label(baseline.value(name))} → {value_label(new)}"
        for (name, new), in_words in changes
    ]
    if len(said) > MOST_TOLD or not said:
        return tr("This set of {n} changes", n=len(said)) if said else tr(game.title)
    return ", ".join(said)


def headline(effects: Sequence[Effect], before: Frames, after: Frames) -> str:
    who = tr("Played by {bots}.", bots=escape(bot_label(bots_of(after))))
    return f"{_what_it_did(effects, before, after)} {who}"


def _what_it_did(effects: Sequence[Effect], before: Frames, after: Frames) -> str:
    change = f"<b>{escape(change_of(after.game, before.game))}</b>"
    verdicts = {each.verdict for each in effects if not isnan(each.row["difference"])}
    if clear := [_moved(each) for each in effects if each.is_clear][:MOST_TOLD]:
        return f"{change} {tr(', and ').join(clear)}."
    if never_wins(before) and never_wins(after):
        return tr("{change} is untested: these bots hardly ever win.", change=change)
    if UNCLEAR in verdicts:
        return tr("{change} has no clear effect in {n:,} games.", change=change, n=after.count)
    if verdicts == {NEGLIGIBLE}:
        return tr("{change} moves nothing by enough to matter.", change=change)
    if played_alike(before, after):
        return tr("{change} is untested: these bots never met it.", change=change)
    return tr("{change} is untested: these games show too little of it.", change=change)


def as_they_stand(metrics: Any, frames: Frames) -> str:
    said = [
        tr("{who}: {what}", who=escape(m.words), what=f"<b>{m.show(m.estimate(frames).value)}</b>")
        for m in resolve(metrics, frames)[:MOST_TOLD]
    ]
    return "".join(f"{capital(each)}. " for each in said)


def _moved(effect: Effect) -> str:
    return tr(
        "raises {what} from {a} to {b}"
        if effect.verdict == HIGHER
        else "lowers {what} from {a} to {b}",
        what=f"<em>{escape(effect.metric.words)}</em>",
        a=effect.metric.show(effect.row["a"]),
        b=effect.metric.show(effect.row["b"]),
    )


def tables(effects: Sequence[Effect], runs: Sequence[Frames]) -> str:
    brief = [tr("Against the baseline"), tr("baseline"), tr("now"), tr("verdict")]
    full = ["", tr("change"), tr("95% interval"), tr("5th to 95th percentile"), tr("games needed")]
    details = _table(full, [_in_full(each) for each in effects])
    return (
        _table(brief, [_in_brief(each) for each in effects])
        + _notes(effects, runs)
        + f"<details><summary>{tr('Details')}</summary><div>{details}</div></details>"
    )


def _in_brief(effect: Effect) -> list[str]:
    metric, row, verdict = effect.metric, effect.row, effect.verdict
    said = f'<b class="pt-{verdict}">{SIGNS[verdict]} {tr(verdict)}</b>'
    if not isnan(row["games_needed"]):
        said += " " + tr("(needs about {n:,.0f} games)", n=row["games_needed"])
    return [escape(metric.words), metric.show(row["a"]), metric.show(row["b"]), said]


def _in_full(effect: Effect) -> list[str]:
    metric, row = effect.metric, effect.row
    change, low, high = (metric.show(row[key], "+") for key in ("difference", "low", "high"))
    return [
        escape(metric.words),
        change,
        "" if isnan(row["low"]) else f"{low} … {high}",
        "" if isnan(row["b_p5"]) else f"{metric.show(row['b_p5'])} … {metric.show(row['b_p95'])}",
        "" if isnan(row["games_needed"]) else tr("{n:,.0f}", n=row["games_needed"]),
    ]


def _table(heads: list[str], rows: list[list[str]]) -> str:
    lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    lines += ["".join(f"<td>{cell}</td>" for cell in cells) for cells in rows]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _notes(effects: Sequence[Effect], runs: Sequence[Frames]) -> str:
    said, metrics = [], [each.metric for each in effects]
    if flukes := [each.metric.words for each in effects if each.may_be_a_fluke]:
        said.append(
            tr(
                "For {what}, the interval leaves out 0, and yet it is unclear. Among {n} figures, "
                "one often does that by luck alone, so a verdict asks for more.",
                what=", ".join(flukes),
                n=len(effects),
            )
        )
    untested = [e for e in effects if e.verdict == UNTESTED and not isnan(e.row["difference"])]
    whys = untested_in([Change(e.metric, *runs) for e in untested], [e.row for e in untested])
    for why, found in whys.items():
        names = ", ".join(metric.words for metric in found)
        said.append(tr("The change in {names} is untested: {why}.", names=names, why=why))
    if len(untested) > sum(map(len, whys.values())):
        said.append(tr("The bots never used what changed, so it is untested, not harmless."))
    if any(metric.why_none(each) == tr(NO_LEADS) for metric in metrics for each in runs):
        said.append(tr("No side gains on another before the last round, so nobody leads."))
    if caveats.fair_shares(metrics, runs):
        before, after = map(fair_share, runs)
        said.append(tr("The fair share of wins goes from {a:.0%} to {b:.0%}.", a=before, b=after))
    if runs[0].bots[0] == LEARNED:
        said.append(tr("These rest on one training. pt.compare checks them with a second."))
    if not all(map(has_rounds, runs)):
        said.append(tr("Rounds are not counted here. Keep a round in the state."))
    return f"<p>{escape(' '.join(said))}</p>" if said else ""
