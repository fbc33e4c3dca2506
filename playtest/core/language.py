"""The language of the Workbench, the logs and the tables: gettext catalogues in `locale/`.

It is one setting for the whole process. Move text and names in code are not translated, nor are
errors that only an author can meet.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from .errors import ParameterError, brief, suggest

LANGUAGES = {"en": "English", "fr": "Français"}
VARIABLE = "PLAYTEST_LANGUAGE"
FOLDER = Path(__file__).resolve().parent.parent / "locale"

_FRENCH = {ord(","): "\u00a0", ord("."): ",", ord("%"): "\u00a0%"}
_chosen: list[str] = []
PREPARED: dict[str, dict[str, str]] = {}  # catalogues for a shared page, which cannot read ours
CONTEXT = "\x04"  # between a word's sense and the word, in a catalogue's keys, as gettext has it


class SeatNames(NamedTuple):
    """What a screen calls each seat: in a sentence, and where the seat's name stands alone."""

    in_sentences: Sequence[str] = ()
    alone: Sequence[str] = ()


_BY_NUMBER = SeatNames()
_seat_names = ContextVar("seat names", default=_BY_NUMBER)
_SEAT_FIELD = re.compile(r"\b(?:[Ss]eat|([Jj]oueur))(s?) \{(\w+)\}")


def language() -> str:
    """The language in use: the one last set, or else PLAYTEST_LANGUAGE, or else `"en"`."""
    if not _chosen:
        wanted = os.environ.get(VARIABLE, "")[:2].lower()
        _chosen.append(wanted if wanted in LANGUAGES else "en")
    return _chosen[0]


def set_language(code: str) -> None:
    """Speak `"en"` or `"fr"` from here on: in new Workbenches, and in every log and board."""
    if not isinstance(code, str) or code not in LANGUAGES:
        raise ParameterError(f"There is no language {brief(code)}.{suggest(code, LANGUAGES)}")
    _chosen[:] = [code]


@cache
def catalogue(code: str) -> dict[str, str]:
    if code in PREPARED:
        return PREPARED[code]
    from babel.messages.pofile import read_po

    with (FOLDER / code / "LC_MESSAGES" / "playtest.po").open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    found: dict[str, str] = {}
    for entry in entries:
        if isinstance(entry.id, str):
            key = f"{entry.context}{CONTEXT}{entry.id}" if entry.context else entry.id
            found[key] = str(entry.string)
        else:
            found.update(zip(entry.id, entry.string or (), strict=True))
    return found


def tr(template: str, /, **fields: object) -> str:
    """The template in the current language, with its fields filled in. Unknown text is kept.

    On a screen, `seat {field}` in the template becomes that player's name.
    """
    code, names = language(), _seat_names.get()
    text = template if code == "en" else catalogue(code).get(template) or template
    if not fields:
        return text
    if template == "Seat {seat}" and (alone := _name_of(fields.get("seat"), names.alone)):
        return alone
    if names.in_sentences:
        text = _SEAT_FIELD.sub(lambda found: _named(found, fields, names.in_sentences), text)
    return text.format(**fields) if code == "en" else _Local().format(text, **fields)


def trn(one: str, several: str, n: float, /, **fields: object) -> str:
    """As `tr`, in the singular or the plural that goes with the field `n`."""
    is_singular = n == 1 if language() == "en" else abs(n) < 2
    return tr(one if is_singular else several, n=n, **fields)


def word(text: str, sense: str) -> str:
    """A game's own word. Its sense, such as `move` or `thing`, tells "play" from "play"."""
    code = language()
    return text if code == "en" else catalogue(code).get(f"{sense}{CONTEXT}{text}") or text


@contextmanager
def seats_called(names: SeatNames = _BY_NUMBER) -> Iterator[None]:
    """Meanwhile, and on this thread, messages call the seats by these names."""
    before = _seat_names.set(names)
    try:
        yield
    finally:
        _seat_names.reset(before)


def _name_of(seat: object, names: Sequence[str]) -> str:
    return names[seat] if type(seat) is int and 0 <= seat < len(names) else ""


def _named(found: re.Match[str], fields: Mapping[str, object], names: Sequence[str]) -> str:
    """French keeps the noun: "le joueur bleu"."""
    noun, plural, field = found.groups()
    value = fields.get(field)
    seats = value if isinstance(value, Seats) else Seats(() if plural else [value])
    called = [_name_of(seat, names) for seat in seats]
    if not called or not all(called):
        return found[0]
    return f"{noun}{plural} {listed(called).lower()}" if noun else listed(called)


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or [""]
    return tr("{most} and {last}", most=", ".join(most), last=last) if most else last


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves `VP` as it is."""
    return text[:1].upper() + text[1:]


def either(items: Iterable[str]) -> str:
    return f" {tr('or')} ".join(items)


def figures(text: str) -> str:
    """A number that Python has formatted, as the current language writes it."""
    return text if language() == "en" else text.translate(_FRENCH)


class _Local(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, Term):
            name, bracket, id = value.partition(" (")  # such as a place, with its number
            value = tr(name) + bracket + id
        elif isinstance(value, Worded):
            value = value.translated()
        text = format(value, format_spec)
        return figures(text) if isinstance(value, int | float) else text


def translatable(template: str) -> str:
    """Marks text for the catalogue. Whatever shows it passes it through `tr`."""
    return template


class Term(str):
    """A field of a sentence that is itself to be translated, such as a colour."""


class Seats(tuple[object, ...]):
    """A field that lists some seats, as in `seats {seats} win`."""

    def __format__(self, format_spec: str) -> str:
        return listed([str(seat) for seat in self])


class Worded(str):
    """A field with some of a game's own words in it. `senses` has the sense of each."""

    senses: Mapping[str, str]

    @classmethod
    def of(cls, text: str, senses: Mapping[str, str]) -> "Worded":
        made = cls(text)
        made.senses = senses
        return made

    def translated(self) -> str:
        words = "|".join(map(re.escape, sorted(self.senses, key=len, reverse=True)))
        if not words:
            return self
        return re.sub(rf"(?<!\w)({words})(?!\w)", lambda m: word(m[0], self.senses[m[0]]), self)
