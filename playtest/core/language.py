"""The language of the Workbench, the logs and the tables: gettext catalogues in `locale/`.

It is one setting for the whole process. Move text and names in code are not translated, nor are
errors that only an author can meet.
"""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from string import Formatter

from .errors import ParameterError, brief, suggest

LANGUAGES = {"en": "English", "fr": "Français"}
VARIABLE = "PLAYTEST_LANGUAGE"
FOLDER = Path(__file__).resolve().parent.parent / "locale"

_FRENCH = {ord(","): "\u00a0", ord("."): ",", ord("%"): "\u00a0%"}
_chosen: list[str] = []
PREPARED: dict[str, dict[str, str]] = {}  # catalogues for a shared page, which cannot read ours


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
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def tr(template: str, /, **fields: object) -> str:
    """The template in the current language, with its fields filled in. Unknown text is kept."""
    code = language()
    text = template if code == "en" else catalogue(code).get(template) or template
    if not fields:
        return text
    if code == "en":
        return text.format(**fields)
    return _Local().format(text, **fields)


def word(text: str, sense: str) -> str:
    """A game's own word. Its sense is `move`, `thing` or `card`: "play" can be either of two."""
    code = language()
    return text if code == "en" else catalogue(code).get(f"{text} [{sense}]") or text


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
