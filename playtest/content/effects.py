"""A table's `effect` column: each cell names registered functions and their numbers."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from ..core.errors import ContentError, brief
from ..core.language import tr
from ..core.values import as_real, as_whole

F = TypeVar("F", bound=Callable[..., Any])
Calls = tuple[tuple[str, tuple[float, ...]], ...]

_CALL = re.compile(r"([^\W\d][\w ]*?)\s*(?:\((.*)\)|\s([-+\d][-+\d.,\s]*))?")


@lru_cache(maxsize=4096)
def calls_in(text: str) -> Calls | None:
    """`coins 2; draw 1`, or `coins(2)`. `None` if it is prose that stands for an effect to come."""
    calls = []
    for part in filter(None, map(str.strip, text.split(";"))):
        written = _CALL.fullmatch(part)
        if not written:
            return None
        words = (written[2].replace(",", " ") if written[2] else written[3] or "").split()
        numbers = [as_real(word.rstrip(",").replace(",", ".")) for word in words]
        if None in numbers:
            return None
        plain = (n if as_whole(n) is None else int(n) for n in numbers if n is not None)
        calls.append(("_".join(written[1].lower().split()), tuple(plain)))
    return tuple(calls)


class Effects:
    """The effects that cards may name. Use it as a column's type in `pt.table`.

    `context` names what each function takes before the card's numbers, and what `run` is given.
    """

    def __init__(self, *context: str) -> None:
        self._context = context
        self._functions: dict[str, Callable[..., Any]] = {}

    def register(self, function: F) -> F:
        """A decorator. Cards name the function by its own name."""
        self._functions[function.__name__.lower()] = function
        return function

    def is_written(self, text: str) -> bool:
        """Whether every function that the cell names is registered. An empty cell does nothing."""
        calls = calls_in(text)
        return calls is not None and all(name in self._functions for name, _ in calls)

    def run(self, text: str, *context: Any) -> None:
        """Call each function of the cell in turn. An effect that is not written does nothing."""
        if self.is_written(text):
            for name, numbers in calls_in(text) or ():
                self._functions[name](*context, *numbers)

    def parts(self, text: str) -> list[str]:
        """Each effect of the cell alone, for `run`. Give them to `turns.later` one by one, and an
        effect that asks a seat for a choice holds up those after it."""
        if not self.is_written(text):
            return []
        return [part.strip() for part in text.split(";") if part.strip()]

    def describe(self, text: str) -> str:
        """The cell in words: each function's docstring, with its numbers filled in."""
        if not self.is_written(text):
            return text
        sentences = []
        for name, numbers in calls_in(text) or ():
            words = tr((inspect.getdoc(self._functions[name]) or "").partition("\n")[0])
            for key, value in self._bind(name, numbers).items():
                words = words.replace(f"{{{key}}}", str(value))
            sentences.append(words or " ".join(map(str, (name, *numbers))))
        return " ".join(sentences)

    def _bind(self, name: str, numbers: tuple[float, ...]) -> dict[str, Any]:
        signature = inspect.signature(self._functions[name])
        try:
            bound = signature.bind(*self._context, *numbers)
        except TypeError:
            takes = " ".join(map(str.upper, list(signature.parameters)[len(self._context) :]))
            form = f"{name} {takes}".strip()
            raise ContentError(f"{brief(name)} is written {brief(form)}, with numbers.") from None
        bound.apply_defaults()
        return dict(bound.arguments)

    @property
    def names(self) -> list[str]:
        """The registered functions."""
        return list(self._functions)

    def check(self, text: str) -> None:
        """Refuse a cell that gives a registered function the wrong count of numbers."""
        for name, numbers in calls_in(text) or ():
            if name in self._functions:
                self._bind(name, numbers)
