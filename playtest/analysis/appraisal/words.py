"""An appraisal in sentences, and as a table for a page or a shell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from math import isnan
from typing import Any

import pandas as pd

from ...core.language import Term, figures, listed, tr, translatable
from ..charts.appraisal_charts import VERDICTS
from .experiments.forks import DEALT, DENIED
from .procedure import DONE, Procedure
from .tariff import Tariff
from .trials import DEAD, DOMINANT, TRAP, UNCLEAR, UNTESTED

Row = Mapping[str, Any]
MOST_NAMED = 12
_SHOWN = (
    "id",
    "verdict",
    "worth",
    "interval",
    "points",
    "price",
    "suggested",
    "taken",
    "round",
    "note",
)
_TEXTS = ("id", "verdict", "note")
_TOO_FEW = translatable(
    "These games set no row apart, but they leave much unclear. More may show more."
)
BY_RANK = translatable(
    "Nearly every game is won, or nearly every game lost. So here a game counts as won against "
    "each usual one that it does better than: by points, and then by winning sooner or losing "
    "later."
)
_FORMATS = {"points": "+.1f", "taken": ".0%", "round": ".0f"}


def rows_of(table: pd.DataFrame) -> list[Row]:
    return [{"id": id, **{str(k): v for k, v in row.items()}} for id, row in table.iterrows()]


def all_in_words(procedure: Procedure, rows: Sequence[Row], opening: str) -> list[str]:
    question, price = procedure.lab.question, procedure.lab.question.price
    by_verdict = {name: [row for row in rows if row["verdict"] == name] for name in VERDICTS}
    said = [] if procedure.stage == DONE else [tr("This appraisal is not finished.")]
    strong = [*by_verdict[DOMINANT], *reversed(by_verdict[TRAP])]
    said += [f"{of_outlier(row)}{_remedy(row, question.tariff)}" for row in strong[:MOST_NAMED]]
    if strong[MOST_NAMED:]:
        said.append(tr("The table has {n} more like these.", n=len(strong) - MOST_NAMED))
    if dead := by_verdict[DEAD]:
        said.append(tr("Dead: {names}.", names=names_of(dead)))
        if mended := [row for row in dead if not isnan(row["suggested"])][:MOST_NAMED]:
            prices = listed(
                tr("{id} at {price}", id=row["id"], price=_suggested(row, question.tariff))
                for row in mended
            )
            said[-1] += tr(
                " Another {price} brings some into play: {prices}.", price=price, prices=prices
            )
    if procedure.is_overshadowed:
        said.append(
            tr(
                "With so many weak rows, only the dominant get a new {price}. Mend those "
                "and appraise again, since the others may then come into play.",
                price=price,
            )
        )
    if not strong and not dead and len(by_verdict[UNTESTED]) < len(rows):
        is_vague = len(by_verdict[UNCLEAR]) > len(rows) / 4
        said.append(tr(_TOO_FEW) if is_vague else tr("No row stands apart from its peers."))
    if question.wants_prices and price is None:
        said.append(
            tr(
                "{name} has no column of prices, so none is suggested. Name one with price=.",
                name=question.name,
            )
        )
    for pair in procedure.pairs:
        said.append(
            tr(
                "{what} are worth {value:.0%} of games more together than apart.",
                what=listed(pair.test.rows if pair.test else ()),
                value=pair.worth.value,
            )
        )
    return [*said, *_doubts(procedure, by_verdict), *filter(None, [opening]), _method(procedure)]


def of_outlier(row: Row) -> str:
    name, is_dominant = row["id"], row["verdict"] == DOMINANT
    is_gain = row["worth"] >= 0
    if row["test"] == DENIED:
        who, change = tr("a seat that may not take it"), tr("fewer" if is_gain else "more")
    else:
        who = (
            tr("a seat that is dealt it")
            if row["test"] == DEALT
            else tr("a seat that is made to take it")
        )
        change = tr("more" if is_gain else "fewer")
    low, high = sorted(100 * row[end] * (1 if is_gain else -1) for end in ("low", "high"))
    verdict = tr("dominant" if is_dominant else "a trap" if row["verdict"] == TRAP else "dead")
    return tr(
        "{name} is {verdict}: {who} wins {worth:.0f} {change} games in 100 ({low} to {high}).",
        name=name,
        verdict=verdict,
        who=who,
        worth=100 * abs(row["worth"]),
        change=change,
        low=round(low),
        high=round(high),
    )


def _remedy(row: Row, tariff: Tariff | None) -> str:
    if tariff is None or isnan(row["suggested"]):
        return f" {row['note']}" if row["verdict"] == DOMINANT and row["note"] else ""
    return tr(
        " Try {price} {suggested} in place of {now}.",
        price=Term(tariff.label),
        suggested=_suggested(row, tariff),
        now=tariff.in_words(row["id"], row["price"]),
    )


def _suggested(row: Row, tariff: Tariff | None) -> str:
    assert tariff
    return tariff.in_words(row["id"], row["suggested"])


def names_of(rows: Sequence[Row]) -> str:
    more = [tr("{n} more", n=len(rows) - MOST_NAMED)] * (len(rows) > MOST_NAMED)
    return listed([*(row["id"] for row in rows[:MOST_NAMED]), *more])


def _doubts(procedure: Procedure, by_verdict: Mapping[str, Sequence[Row]]) -> list[str]:
    said, census = [], procedure.census
    if census.unfinished > census.games / 10:
        share = census.unfinished / census.games
        said.append(tr("{share:.0%} of games did not finish, and nobody wins those.", share=share))
    if procedure.lab.reading.yardstick.usual:
        said.append(tr(BY_RANK))
    if procedure.judge.is_foregone:
        foregone = tr(
            "Every row is untested: a seat wins {wins:.0%} of its games whatever it takes, so "
            "wins cannot tell the rows apart. The column of points may.",
            wins=procedure.judge.wins,
        )
        return [*said, foregone]
    if by_verdict[UNCLEAR]:
        said.append(tr("Unclear: {names}.", names=names_of(by_verdict[UNCLEAR])))
        if procedure.is_provisional:
            said[-1] += tr(" They got few games, since mending a dominant row will change them.")
    if untested := by_verdict[UNTESTED]:
        said.append(tr("Untested: {names}.", names=names_of(untested)))
        if len(untested) == len(procedure.trials) and procedure.stage == DONE:
            said[-1] += tr(
                " No move was seen to take a row, and no seat to draw one. If a kind of "
                "move does, name it in taken_by."
            )
    return said


def _method(procedure: Procedure) -> str:
    lab = procedure.lab
    said = tr("{name} played, with seed {seed}", name=Term(lab.player.name), seed=lab.seed)
    said += (
        tr("; {second} checked the outliers.", second=Term(procedure.second))
        if procedure.second
        else "."
    )
    if procedure.second == lab.player.name:
        said += tr(" That is the same player, so it is no second opinion.")
    if kinds := sorted(lab.reading.takings | lab.reading.by_place):
        said += tr(" Rows are taken by {kinds}.", kinds=listed(f"“{kind}”" for kind in kinds))
    return said


def _columns(rows: Sequence[Row]) -> dict[str, list[str]]:
    """With wins as percentages, and without the columns that are empty."""
    columns = {name: [_cell(name, row) for row in rows] for name in _SHOWN}
    return {name: cells for name, cells in columns.items() if any(cells)}


def text_of(rows: Sequence[Row]) -> str:
    columns = []
    for name, cells in _columns(rows).items():
        width, pad = max(map(len, [name, *cells])), str.ljust if name in _TEXTS else str.rjust
        columns.append([pad(cell, width) for cell in (name, *cells)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True))


def html_of(rows: Sequence[Row]) -> str:
    columns = []
    for name, cells in _columns(rows).items():
        style = f"text-align:{'left' if name in _TEXTS else 'right'}"
        style += ";padding:2px 8px" + ";white-space:nowrap" * (name != "note")
        marked = [_dot(cell) + tr(cell) if name == "verdict" else escape(cell) for cell in cells]
        head = f'<th style="{style}">{tr(name)}</th>'
        columns.append([head, *(f'<td style="{style}">{cell}</td>' for cell in marked)])
    head, *body = (f"<tr>{''.join(line)}</tr>" for line in zip(*columns, strict=True))
    table = f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    return f'<div style="overflow-x:auto">{table}</div>'


def _dot(verdict: str) -> str:
    return f'<span style="color:{VERDICTS[verdict][0]}">●</span> ' if verdict in VERDICTS else ""


def _cell(name: str, row: Row) -> str:
    if name == "interval":
        return (
            ""
            if isnan(row["low"])
            else tr(
                "{low} to {high}",
                low=percent(row["low"]),
                high=percent(row["high"]),
            )
        )
    if name in _TEXTS:
        return str(row[name])
    if isnan(row[name]):
        return ""
    return (
        percent(row[name])
        if name == "worth"
        else figures(format(row[name], _FORMATS.get(name, "g")))
    )


def percent(share: float) -> str:
    return figures(f"{share:+.0%}" if round(100 * share) else "0%")
