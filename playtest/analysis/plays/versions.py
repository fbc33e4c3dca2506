"""The versions that a sheet names, and which of them is the latest."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress

from ...api.game import Game
from ...content.notices import note, some
from ...content.readers.headings import heading
from ...core.errors import ContentError, ParameterError, PlaytestError, brief
from ...core.language import tr
from .play import Play, loosely

MONTHS = (
    *("jan", "feb fev", "mar(?!di)", "apr avr", "may mai", "jun juin", "jul juil", "aug aou"),
    *("sep", "oct", "nov", "dec"),
)
_TIME = re.compile(r"T?(\d{1,2})[:h](\d\d)[\d:.]*(?:Z|[-+][\d:]+)? *([ap]m)?", re.IGNORECASE)

Day = tuple[int, ...]


def versions_of(plays: Sequence[Play], game: Game, wanted: str | None) -> dict[str, Game | None]:
    """The rules of each, where they are known. A version may be written as settings, `toll=2`."""
    plays = [play for play in plays if play.match is None]
    spelt = {} if wanted is None else {loosely(str(wanted)): str(wanted)}
    for play in plays:
        play.version = spelt.setdefault(loosely(play.version), play.version)
    rules = {name: _as_settings(name, game) for name in dict.fromkeys(p.version for p in plays)}
    if wanted is not None:
        if str(wanted) not in rules:
            raise ParameterError(
                tr(
                    "No play has the version {wanted}. They have {rules}.",
                    wanted=brief(wanted),
                    rules=some(rules),
                )
            )
        return {**rules, str(wanted): game}
    ours = _latest([play for play in plays if play.version and rules[play.version] is None])
    if sum(each is None for each in rules.values()) > 1:
        note(
            tr(
                "The latest version, {ours}, is taken for this game's. Choose with version=.",
                ours=brief(ours),
            )
        )
    return {**rules, ours: game}


def _as_settings(version: str, game: Game) -> Game | None:
    pairs = [each.partition("=") for each in version.replace(";", ",").split(",")]
    values = {name.strip(): value.strip() for name, _, value in pairs}
    with suppress(PlaytestError):
        if all(game.declared(name) for name in values):  # and never content, which names files
            return game.variant(values)
    return None


def _latest(plays: Sequence[Play]) -> str:
    """Every way of reading the dates must give the same one."""
    names = list(dict.fromkeys(play.version for play in plays))
    if len(names) < 2:
        return "".join(names)
    dated = [play for play in plays if play.date]
    answers = set()
    if not dated:
        answers = {plays[-1].version}
        if all(re.search(r"\d", name) for name in names):
            answers.add(max(names, key=_numbers_in))
    elif {play.version for play in dated} == set(names):
        for day_first in (True, False):
            days = [_day(play.date, day_first) for play in dated]
            if all(days):
                answers |= _last_of(dated, days)
    if len(answers) != 1:
        raise ContentError(
            tr(
                "The dates do not tell which of {names} is the latest version. Write them "
                "as 2026-03-31, or say which is this game's with version=.",
                names=some(names),
            )
        )
    return answers.pop()


def _last_of(plays: Sequence[Play], days: Sequence[Day]) -> set[str]:
    """Within one day the rows go as the sheet's days do. With no year, they must agree."""
    way = -1 if days[0] > days[-1] else 1
    last = max(range(len(plays)), key=lambda at: (days[at], way * at))
    has_years = all(day[0] for day in days)
    return {plays[last].version} | (set() if has_years else {plays[-1].version})


def _numbers_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,9}", text)]


def _day(text: str, day_first: bool) -> Day:
    """Year, month, day and minute; or nothing, if it cannot be read so. A missing year is 0."""
    time, minute = _TIME.search(text), 0
    if time:
        hour = int(time[1]) % 12 + 12 * (time[3].lower() == "pm") if time[3] else int(time[1])
        text, minute = text.replace(time[0], " "), 60 * hour + int(time[2])
    numbers, month = _numbers_in(text), _month_in(text)
    if len(numbers) == 1 and not month:  # a spreadsheet's count of days, or 20260331
        return numbers[0] + 1, 0, 0, minute
    if numbers and numbers[0] > 31:
        year, day_first = numbers.pop(0), False
    else:
        year = numbers.pop() if len(numbers) == (2 if month else 3) else 0
    if month:
        numbers = [month, *(numbers or [1])]
    elif day_first:
        numbers.reverse()
    if len(numbers) != 2 or not (1 <= numbers[0] <= 12 and 1 <= numbers[1] <= 31):
        return ()
    return year + 2000 * (0 < year < 100), *numbers, minute


def _month_in(text: str) -> int:
    words = [heading(word) for word in re.findall(r"[^\W\d]+", text)]
    for number, names in enumerate(MONTHS, 1):
        if any(re.match(names.replace(" ", "|"), word) for word in words):
            return number
    return 0
