"""A card's `units` and `actions`, and the dice table's rule of the most specific row."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import TypeVar

from ...content.readers.headings import heading
from ...core.errors import ContentError, brief, suggest
from ...core.language import tr

T = TypeVar("T")
MAX_ACTIONS = 20

_ACTION = re.compile(r"([^()]*[^()\s]) (\d{1,4}) ?(?:\(([^()]*)\))?")

ActionText = tuple[str, int, list[str]]  # name, threshold, and the types that it needs


def read_units(text: str, types: Collection[str]) -> list[str]:
    """`lifeboat + helicopter`."""
    spelt = {name.casefold(): name for name in types}
    names = [name.strip() for name in text.split("+")]
    for name in names:
        if name not in types and name.casefold() not in spelt:
            raise ContentError(
                tr(
                    "there is no unit of type {name}.{hint}",
                    name=brief(name),
                    hint=suggest(name, types),
                )
            )
    return [name if name in types else spelt[name.casefold()] for name in names]


def read_actions(text: str, units: list[str], types: Collection[str]) -> list[ActionText]:
    """`search 8 > winch 12 (helicopter)`. An action that names no unit needs them all."""
    actions: list[ActionText] = []
    most: Counter[str] = Counter()
    for part in text.split(">"):
        written = _ACTION.fullmatch(part.strip())
        if not written:
            raise ContentError(
                tr(
                    "{part} is not an action. Write a name and a threshold, and any units in "
                    'brackets: "search 8 > winch 12 (helicopter)".',
                    part=brief(part.strip()),
                )
            )
        needs = units if written[3] is None else read_units(written[3], types)
        for name in Counter(needs) - Counter(units):
            raise ContentError(
                tr(
                    "{written} needs a {name} that the card does not list.",
                    written=brief(written[1]),
                    name=name,
                )
            )
        most |= Counter(needs)
        actions.append((written[1], int(written[2]), needs))
    for name in Counter(units) - most:
        raise ContentError(tr("the card lists a {name} that no action needs.", name=name))
    if len(actions) > MAX_ACTIONS:
        raise ContentError(tr("a card has at most {limit} actions.", limit=MAX_ACTIONS))
    return actions


def word(text: str) -> str:
    """A weather or an urgency, without its case, accents and punctuation."""
    return heading(text) or text


def dice_key(type: str, weather: str, urgency: str) -> tuple[str, str, str]:
    return type.casefold(), word(weather), word(urgency)


def most_specific(
    rows: Mapping[tuple[str, str, str], T], type: str, weather: str, urgency: str
) -> T | None:
    """An empty weather or urgency means any. Weather comes before urgency."""
    for given in ((weather, urgency), (weather, ""), ("", urgency), ("", "")):
        if dice_key(type, *given) in rows:
            return rows[dice_key(type, *given)]
    return None
