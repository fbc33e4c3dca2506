"""The errors that a user can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class PlaytestError(Exception):
    """Something that the user can mend. The message names the cause."""


class ParameterError(PlaytestError, ValueError):
    """A parameter, a bot option or an argument has a value that cannot be used."""


class ContentError(PlaytestError, ValueError):
    """A board, a table or a position cannot be used."""


class IllegalMove(PlaytestError, ValueError):
    """The rules forbid this move here."""


class RecordError(PlaytestError, ValueError):
    """A saved match cannot be written, read or played again."""


class RulesError(PlaytestError):
    """A game's or a bot's own code is at fault."""


class Notice(UserWarning):
    """The kit supplied, merged or left out something. The game is usable."""


def brief(value: object) -> str:
    """A value as an error message quotes it: never longer than a line."""
    try:
        text = f'"{value}"' if isinstance(value, str) else repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a number of thousands of digits"
    return text if len(text) <= 70 else text[:66] + "…" + text[-1]


def suggest(name: object, known: Iterable[str]) -> str:
    """The end of an error message: the nearest valid name, or else the choice."""
    from .language import tr  # which raises these errors

    names = list(known)
    folded = {each.casefold(): each for each in names}
    close = get_close_matches(str(name)[:100].casefold(), folded, n=1)
    if close:
        return " " + tr('Did you mean "{name}"?', name=folded[close[0]])
    if 0 < len(names) <= 12:
        return " " + tr("Choose from: {names}.", names=", ".join(names))
    return ""
