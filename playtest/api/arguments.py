"""Checks for the arguments that many functions share."""

from ..core.errors import ParameterError, brief
from ..core.language import tr
from ..core.values import as_whole

LARGEST_SEED = 2**64 - 1


def whole(name: str, value: object, low: int, high: int) -> int:
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise ParameterError(
            tr(
                "{name} must be a whole number from {low:,} to {high:,}, not {value}.",
                name=name,
                low=low,
                high=high,
                value=brief(value),
            )
        )
    return number


def seed_of(value: object) -> int:
    return whole("seed", value, 0, LARGEST_SEED)
