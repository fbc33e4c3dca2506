"""Frames for spreadsheets."""

from pathlib import Path

import pandas as pd

from ..core.saving import write_new


def _as_text(value: object) -> object:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky else value


def write_csv(frame: pd.DataFrame, path: Path, overwrite: bool = True) -> None:
    texts = frame.select_dtypes(exclude=["number", "bool"])
    safe = frame.assign(**{name: texts[name].map(_as_text) for name in texts.columns}).rename(
        columns=_as_text
    )
    text = safe.to_csv(index=False, lineterminator="\n")
    # Excel reads accents as UTF-8 only after a byte-order mark, which some programs trip over.
    write_new(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"), overwrite)
