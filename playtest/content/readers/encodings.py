"""Bytes as text. Older encodings cannot be told apart, so what is assumed is said."""

from math import inf

from ...core.errors import ContentError, brief
from ...core.language import tr
from ..notices import note

# Left to guess among all encodings, libraries misread sheets, which are mostly ASCII.
USUAL = ["utf_8", "utf_16", "cp1252"]


def decode(name: str, data: bytes, encoding: str = "") -> str:
    text = _as_named(name, data, encoding) if encoding else _as_found(name, data)
    if "\0" in text:
        raise ContentError(tr("{name} is not a text file. Save it as CSV, in UTF-8.", name=name))
    return text.lstrip("\ufeff").rstrip("\x1a")


def _as_named(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise ContentError(
            tr(
                "{name} is not in {encoding}. Name another encoding.",
                name=name,
                encoding=brief(encoding),
            )
        ) from None
    except (LookupError, ValueError):
        raise ContentError(
            tr(
                "{name}: there is no encoding {encoding}. Some usual ones are cp1252, "
                "mac-roman, cp1250, cp1251, shift-jis and gbk.",
                name=name,
                encoding=brief(encoding),
            )
        ) from None


def _as_found(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Symbols such as arrows look like noise to it, and it would then prefer Windows-1252 to UTF-8.
    readings = from_bytes(data, cp_isolation=USUAL, threshold=inf)
    found = min(readings, key=lambda each: USUAL.index(each.encoding), default=None)
    if found is not None and (found.encoding != "cp1252" or data.isascii()):
        return str(found)
    text = data.decode("cp1252", "replace")
    lines = enumerate(text.splitlines(), 1)
    number, line = next((each for each in lines if not each[1].isascii()), (1, text))
    said = tr(
        "{name} is not UTF-8. As Windows-1252, line {number} reads {line}. If "
        "that is wrong, save it as UTF-8, or name its encoding, as in "
        '"{name}#encoding=mac-roman".',
        name=name,
        number=number,
        line=brief(line),
    )
    if found is None and "\0" not in text:
        raise ContentError(said)
    note(said)
    return text
