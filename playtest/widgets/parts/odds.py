"""Exact odds, from icepool, as small pieces of HTML."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any

from ...core.chance.dice import Die, Odds, as_words
from ...core.language import figures, language, tr

WIDTH, HEIGHT = 150, 22
FACES = 6


def _totals(roll: Odds) -> Any:
    die = roll.die.to_icepool() + roll.bonus
    return die if roll.least is None else die.clip(roll.least, None)


def distribution(die: Die, bonus: int = 0, least: int | None = None) -> str:
    return _distribution(die, bonus, least, language())


@lru_cache(maxsize=256)
def _distribution(die: Die, bonus: int, least: int | None, _language: str) -> str:
    """A bar for each total, with its exact chance on hover, and the range and mean in words."""
    if die.has_symbols:
        return _faces(die)
    totals = _totals(Odds("", "", die, None, bonus, least))
    low, high = totals.min_outcome(), totals.max_outcome()
    chances = dict(zip(totals.outcomes(), totals.probabilities(), strict=True))
    pitch, tallest = min(12, WIDTH / (high - low + 1)), max(chances.values())
    bars = "".join(
        f'<rect x="{(total - low) * pitch:.1f}" y="{HEIGHT * (1 - float(chance / tallest)):.1f}" '
        f'width="{max(0.6, pitch * 0.85):.1f}" height="{HEIGHT}">'
        f"<title>{total}: {chance} = {float(chance):.1%}</title></rect>"
        for total, chance in chances.items()
    )
    words = tr("{low} to {high}, mean {mean:.3g}", low=low, high=high, mean=float(totals.mean()))
    return (
        f'<span class="pt-bars"><svg width="{WIDTH}" height="{HEIGHT}" role="img" '
        f'aria-label="{words}">{bars}</svg> {words}</span>'
    )


def _faces(die: Die) -> str:
    """The likeliest faces of a die with symbols, each with its chance."""
    odds = sorted(die.odds().items(), key=lambda each: -each[1])
    said = [
        f'<span title="{chance}">{escape(as_words(faces))} {float(chance):.0%}</span>'
        for faces, chance in odds[:FACES]
    ]
    return f'<span class="pt-bars">{" · ".join(said)}{" …" if odds[FACES:] else ""}</span>'


@lru_cache(maxsize=1024)
def _row(roll: Odds, _language: str) -> str:
    label = escape(roll.label)
    if roll.needs is None:
        bars = distribution(roll.die, roll.bonus, roll.least)
        return f'<tr><td colspan="4">{tr("{unit} moves", unit=label)}{bars}</td></tr>'
    chance = _totals(roll).probability(">=", roll.needs)
    percent = figures(f"{float(chance):.1%}")
    exactly = tr("exactly {chance}", chance=chance)
    tries = tr("{n:.2f} tries", n=float(1 / chance)) if chance else f"<b>{tr('never')}</b>"
    return (
        f'<tr><td class="pt-what" title="{label}">{label}</td><td>{roll.needs}+</td>'
        f'<td title="{exactly}">{percent}</td><td>{tries}</td></tr>'
    )


def table(rolls: Sequence[Odds]) -> str:
    return "".join(
        f'<div class="pt-heading">{escape(group)}</div>'
        f"<table>{''.join(_row(roll, language()) for roll in rows)}</table>"
        for group, rows in groupby(rolls, lambda roll: roll.group)
    )
