"""Bytes as text. Older encodings cannot be told apart, so what is assumed is said."""

import codecs
import re
from contextlib import suppress

from ...core.errors import ContentError, brief
from ..notices import note

_BAD_BYTE = re.compile("[\udc80-\udcff]")
# Not the phonetic letters, which is how Windows-1252's É before a no-break space reads as UTF-8.
_GOOD_LETTER = re.compile("[^\x00-\x7f\u0240-\u027f\udc80-\udcff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_GARBLED = re.compile("\ufffd|Ã[\xa0-\xbf]|â€")


def decode(name: str, data: bytes, encoding: str = "") -> str:
    text = _as_named(name, data, encoding) if encoding else _as_found(name, data)
    if "\0" in text:
        raise _not_text(name)
    if _GARBLED.search(text):
        note(f"{name}: some letters look garbled in the file itself: {_sample(text, _GARBLED)}.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def _not_text(name: str) -> ContentError:
    return ContentError(f"{name} is not a text file. Save it as CSV, in UTF-8.")


def _advice(name: str) -> str:
    return f'save it as UTF-8, or name its encoding, as in "{name}#encoding=mac-roman".'


def _sample(text: str, odd: re.Pattern[str], read_as: str = "") -> str:
    """The first line that has such a letter, as it is read."""
    found = odd.search(text)
    at = found.start() if found else 0
    number = len(re.findall("\r\n?|\n", text[:at])) + 1
    shown = read_as or text
    before = re.split("[\r\n]", shown[max(0, at - 25) : at])[-1]
    after = re.split("[\r\n]", shown[at : at + 35])[0]
    return f"line {number} reads {brief(before + after)}"


def _as_named(name: str, data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise ContentError(f"{name} is not in {brief(encoding)}. Name another encoding.") from None
    except (LookupError, ValueError):
        raise ContentError(
            f"{name}: there is no encoding {brief(encoding)}. "
            "Some usual ones are cp1252, mac-roman, cp1250, cp1251, shift-jis and gbk."
        ) from None
    with suppress(UnicodeDecodeError):
        if not data.isascii() and data.decode("utf-8-sig") != text.lstrip("\ufeff"):
            note(
                f"{name} looks like UTF-8, but is read as {encoding}: "
                f'{_sample(text, _NOT_ASCII)}. If that is wrong, leave out "#encoding=".'
            )
    return text


def _as_found(name: str, data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise _not_text(name) from None
    if b"\0" in data:
        raise _not_text(name)
    text = data.decode("utf-8", "surrogateescape")
    bad = _BAD_BYTE.subn("", text)[1]
    if not bad:
        return text
    if _GOOD_LETTER.subn("", text)[1] >= bad:
        mended = text.translate(
            {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
        )
        note(
            f"{name} is UTF-8 but for {bad:,} of its letters, which were read as Windows-1252: "
            f"{_sample(text, _BAD_BYTE, mended)}. Type them again, and save it as UTF-8."
        )
        return mended
    try:
        text = data.decode("cp1252")
    except UnicodeDecodeError:
        sample = _sample(data.decode("ascii", "replace"), _NOT_ASCII)
        raise ContentError(
            f"{name} is neither UTF-8 nor Windows-1252: {sample}. Either {_advice(name)}"
        ) from None
    note(
        f"{name} is not UTF-8, so it was read as Windows-1252: {_sample(text, _NOT_ASCII)}. "
        f"If that is wrong, {_advice(name)}"
    )
    return text


def _wide_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:40]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(start) / 3:  # UTF-16 without its mark
            return encoding
    return ""
