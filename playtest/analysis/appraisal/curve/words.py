"""A price list in sentences."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite, isnan

from ....core.language import Term, listed, tr, translatable
from ..words import Row, names_of
from .fitting import BASE
from .measuring import Measured, Span

BARGAIN, DEAR = translatable("bargain"), translatable("overpriced")
FAIR, UNTESTED = translatable("near fair"), "untested"
MOST_RATES, MOST_ROWS, MOST_CHANGES = 8, 4, 3
FEWEST_SPARE = 3  # rows more than terms, for the curve to be put to a test


def span_in_words(span: Span) -> str:
    value, low, high = (round(each, 1) + 0.0 for each in span)
    if not isfinite(low):
        return tr("{value:.1f} (very roughly)", value=value)
    return tr("{value:.1f} ({low:.1f} to {high:.1f})", value=value, low=low, high=high)


def in_words(measured: Measured, rows: Sequence[Row], fits: bool) -> list[str]:
    method = tr(
        "{name} played {games:,} endings, with seed {seed}.",
        name=Term(measured.lab.player.name),
        games=measured.sample.lines,
        seed=measured.lab.seed,
    )
    if not measured.is_priced:
        none = tr(
            "No price can be given. In these games paying more cost a seat nothing clear, and dear "
            "rows did no better than cheap ones. Give more games, or check that price names what "
            "a seat pays."
        )
        return [none, method]
    said = [_rates(measured), *_stages(measured), _fit(measured, fits), *_rows(rows)]
    return [*filter(None, said), method]


def _rates(measured: Measured) -> str:
    """Those that the games are surest of."""
    rates = {name: span for name, span in measured.rates.items() if name != BASE}
    sure = [name for name, span in rates.items() if span.low > 0 or span.high < 0]
    sure.sort(key=lambda name: (rates[name].high - rates[name].low) / abs(rates[name].value))
    told = [name for name, span in rates.items() if not isnan(span.value)]
    each = [
        tr(
            "“{name}” {span}",
            name=measured.examples.get(name, name),
            span=span_in_words(rates[name]),
        )
        for name in rates
        if name in sure[:MOST_RATES]
    ]
    if not each:
        return tr("No column or effect has a clear rate.")
    said = tr(
        "Each one of these adds so much to a fair {price}: {rates}.",
        price=Term(measured.tariff.label),
        rates=listed(each),
    )
    if unsure := [measured.examples.get(name, name) for name in told if name not in sure]:
        names = names_of([{"id": f"“{name}”"} for name in unsure])
        said += tr(" These add nothing clear: {names}.", names=names)
    if not isnan(base := measured.rates[BASE].value):
        said += tr(" A row with nothing on it is worth {base:.1f}.", base=round(base, 1) + 0.0)
    return said


def _stages(measured: Measured) -> list[str]:
    stages = measured.by_stage
    changing = [name for name, (_, _, change) in stages.items() if change.low * change.high > 0]
    changing.sort(key=lambda name: -min(abs(stages[name][2].low), abs(stages[name][2].high)))
    if stages and not changing:
        return [tr("No rate clearly changes from early in the game to late.")]
    return [
        tr(
            "“{name}” is worth {early:.1f} up to round {round}, and {late:.1f} after that.",
            name=measured.examples.get(name, name),
            early=round(stages[name][0].value, 1) + 0.0,
            late=round(stages[name][1].value, 1) + 0.0,
            round=measured.halfway,
        )
        for name in changing[:MOST_CHANGES]
    ]


def _fit(measured: Measured, fits: bool) -> str:
    if measured.curve.spare < FEWEST_SPARE:
        return tr(
            "Nearly every row has something that no other has, so the curve could not be checked. "
            "Trust each row's fair price more than the rates."
        )
    if fits:
        return ""
    return tr(
        "No simple curve fits: rows lie about {scatter:.1f} from what their columns add up to. "
        "Each fair price allows for what that row did itself, but a new row's is only a guess.",
        scatter=measured.scatter,
    )


def _rows(rows: Sequence[Row]) -> list[str]:
    bargains = [row for row in rows if row["verdict"] == BARGAIN]
    dear = [row for row in reversed(rows) if row["verdict"] == DEAR]
    said = [
        tr("Bargains, the best first: {rows}.", rows=_some(bargains)) if bargains else "",
        tr("Overpriced, the worst first: {rows}.", rows=_some(dear)) if dear else "",
    ]
    if not bargains and not dear:
        said.append(tr("No row is clearly a bargain, or overpriced."))
    if unseen := [row for row in rows if row["verdict"] == UNTESTED]:
        names = names_of(unseen)
        said.append(
            tr("No seat was seen to choose these, so they are untested: {names}.", names=names)
        )
    return said


def _some(rows: Sequence[Row]) -> str:
    each = [
        tr(
            "{id} costs {price:g} and is worth {span}",
            id=row["id"],
            price=row["price"],
            span=span_in_words(Span(row["fair"], row["low"], row["high"])),
        )
        for row in rows[:MOST_ROWS]
    ]
    if rows[MOST_ROWS:]:
        each.append(tr("the table has {n} more", n=len(rows) - MOST_ROWS))
    return tr("; ").join(each)
