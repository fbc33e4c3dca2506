"""Users' values, made plain. Compiled rules accept Python's own types and no look-alikes."""

import math
from numbers import Integral, Real

YES = ("true", "yes", "on", "1", "vrai", "oui")
NO = ("false", "no", "off", "0", "faux", "non")


def as_real(value: object) -> float | None:
    """A finite number, from a number of any library or from text."""
    if isinstance(value, bool) or not isinstance(value, Real | str):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def as_whole(value: object) -> int | None:
    """An `int`, from 3, 3.0, `numpy.int64(3)` or "3". Not from `True` or 3.5."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, str) and len(value) < 40 and value.strip().isdecimal():
        return int(value)
    number = as_real(value)
    return int(number) if number is not None and number.is_integer() else None


def as_flag(value: object) -> bool | None:
    """A `bool`, from `True`, 1, `numpy.True_` or "yes"."""
    word = str(value).strip().lower()
    return True if word in YES else False if word in NO else None


def as_name(value: object) -> str:
    """An id as text: 12, 12.0 and " 12 " are all "12"."""
    whole = None if isinstance(value, str) else as_whole(value)
    return str(value).strip() if whole is None else str(whole)
