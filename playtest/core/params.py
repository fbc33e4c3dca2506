"""Parameters, declared once. Validation, controls, flags and docs all read the declaration."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Final, Self

from .chance.dice import Die
from .errors import ParameterError, RulesError, brief, suggest
from .language import capital, language, tr
from .values import as_flag, as_real, as_whole

RULEBOOK: Final = "rulebook"
RULING: Final = "ruling"
STAND_IN: Final = "stand-in"

ORIGINS: Final = {
    RULEBOOK: "The rulebook states this value.",
    RULING: "Our ruling, where the rulebook is silent or ambiguous.",
    STAND_IN: "A stand-in for printed material that the rulebook does not reproduce.",
}
_is_from_a_control = ContextVar("is_from_a_control", default=False)


@contextmanager
def from_a_control() -> Iterator[None]:
    """Meanwhile a refusal calls a setting by its label, since whoever set it typed no name."""
    before = _is_from_a_control.set(True)
    try:
        yield
    finally:
        _is_from_a_control.reset(before)


@dataclasses.dataclass(frozen=True)
class Param:
    """One declaration. Its kind is the type of its default."""

    default: Any
    range: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    group: str = "Rules"
    help: str = ""
    origin: str = ""
    live: bool = True
    name: str = ""
    # A game's fingerprint holds this class's `repr`, and a label is no part of the rules.
    label: str = dataclasses.field(default="", repr=False)

    @property
    def words(self) -> str:
        """What its control is called, in the current language."""
        spaced = self.name.replace("_", " ")
        return tr(self.label or capital(spaced))

    def check(self, value: object) -> Any:
        """The value in the parameter's own type, or a `ParameterError`."""
        if isinstance(self.default, Die):
            try:
                die = value if isinstance(value, Die) else Die(value)
            except ParameterError as error:
                raise ParameterError(tr("{who}: {what}", who=self._called, what=error)) from None
            if die.has_symbols != self.default.has_symbols:
                said = tr(
                    "{name} must be a die that gives {wanted}, as {default} does; not {die}.",
                    name=self._called,
                    wanted=tr("symbols" if self.default.has_symbols else "a number"),
                    default=self.default,
                    die=brief(str(die)),
                )
                raise ParameterError(said)
            return die
        plain = self._plain(value)
        if plain is None or (self.range and not self.range[0] <= plain <= self.range[1]):
            hint = suggest(value, self.choices) if self.choices and isinstance(value, str) else ""
            hint = hint if hint.endswith("?") else ""
            said = tr(
                "{name} must be {allowed}, not {value}.",
                name=self._called,
                allowed=self.allowed,
                value=brief(value),
            )
            raise ParameterError(said + hint)
        return plain

    @property
    def _called(self) -> str:
        """In an error. Names are English, so another language has the label."""
        return self.name if language() == "en" and not _is_from_a_control.get() else self.words

    def _plain(self, value: object) -> Any:
        if isinstance(self.default, bool):
            return as_flag(value)
        if isinstance(self.default, int):
            return as_whole(value)
        if isinstance(self.default, float):
            return as_real(value)
        if isinstance(value, str) and (not self.choices or value in self.choices):
            return str(value)
        return None

    @property
    def allowed(self) -> str:
        """What the parameter accepts, in words."""
        if isinstance(self.default, Die):
            return tr("a die")
        if isinstance(self.default, bool):
            return tr("True or False")
        if isinstance(self.default, str):
            return f" {tr('or')} ".join(f'"{choice}"' for choice in self.choices) or tr("text")
        noun = tr("a whole number" if isinstance(self.default, int) else "a number")
        if self.range is None:
            return noun
        return tr(
            "{noun} from {low:g} to {high:g}", noun=noun, low=self.range[0], high=self.range[1]
        )


def param(
    default: bool | float | str | Die,
    *,
    range: tuple[float, float] | None = None,
    choices: Iterable[str] = (),
    group: str = "Rules",
    help: str = "",
    origin: str = "",
    live: bool = True,
    label: str = "",
) -> Any:
    """Declare a parameter. One with `live=False` cannot change once a match is set up.

    `label` is what the Workbench calls it. By default that is its name, with spaces.
    """
    return Param(default, range, tuple(choices), group, help, origin, live, label=label)


class Params:
    """Base class of a game's parameters. An instance is a checked, immutable set of values."""

    _declared: ClassVar[Mapping[str, Param]] = {}

    def __init__(self, /, **values: object) -> None:
        declared = self.declared()
        for name in values:
            if name not in declared:
                raise ParameterError(
                    f"There is no parameter {brief(name)}.{suggest(name, declared)}"
                )
        for name, each in declared.items():
            self.__dict__[name] = each.check(values.get(name, each.default))
        self.check()

    def check(self) -> None:
        """Override to raise `ParameterError` for values that do not go together."""

    @classmethod
    def declared(cls) -> Mapping[str, Param]:
        """Every declaration by name, inherited ones first."""
        # Read on first use: a class sent to a worker is created empty and filled afterwards.
        if "_declared" not in vars(cls):
            cls._declared = _collect(cls)
        return cls._declared

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Params) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).items()))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Parameters cannot be changed. Use game.replace({name}=…).")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in plain_values(self).items())
        return f"Params({values})"


def _collect(cls: type) -> dict[str, Param]:
    declared: dict[str, Param] = {}
    for owner in reversed(cls.__mro__):
        for name, value in vars(owner).items():
            if name.startswith("_"):
                continue
            if isinstance(value, bool | int | float | str | Die):  # a new default, or shorthand
                value = dataclasses.replace(declared.get(name, Param(value)), default=value)
            if not isinstance(value, Param):
                continue
            if hasattr(Params, name):
                raise RulesError(f'A parameter cannot be called "{name}"; choose another name.')
            if not isinstance(value.default, bool | int | float | str | Die):
                raise RulesError(f"The default of {name} must be a number, a bool, text or a Die.")
            if name in declared and isinstance(declared[name].default, Die):
                value = dataclasses.replace(value, default=Die(value.default))
            declared[name] = dataclasses.replace(value, name=name)
    return declared


def plain(value: object) -> Any:
    """A parameter's value as JSON and `pt.load` take it."""
    return str(value) if isinstance(value, Die) else value


def plain_values(params: Params) -> dict[str, Any]:
    return {name: plain(value) for name, value in vars(params).items()}
