"""A table's `effect` column: each cell names registered functions, and gives their arguments."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from ..core.errors import ContentError, RulesError, brief, suggest
from ..core.language import tr, word
from ..core.pieces.stock.resources import Resources, as_resources
from ..core.values import as_real, as_whole

F = TypeVar("F", bound=Callable[..., Any])
Calls = tuple[tuple[str, tuple[float, ...]], ...]

# When an effect happens. A heading and a colon say so, as in `when buy red: gain 1 gold`.
NOW, WHEN, ALWAYS, AT_END, REPLY = "", "when", "always", "at end", "reply to"
_HEADINGS = {
    WHEN: "when(?:ever)?",
    ALWAYS: "always",
    AT_END: "at (?:the )?end",
    REPLY: "(?:in )?reply to",
}
_CALL = re.compile(r"([^\W\d][\w ]*?)\s*(?:\((.*)\)|\s([-+\d][-+\d.,\s]*))?")
_KIND = r"(?:\d+ ?)?\{?[^\W\d]\w*\}?"
_ARGUMENTS = {
    "Amount": re.compile(rf"({_KIND}(?: ?[,+] ?{_KIND})*|\d+)(?: |$)"),
    "str": re.compile(r'(?:"([^"]+)"|([\w-]+)),?(?: |$)'),
    "number": re.compile(r"([-+]?\d+(?:[.,]\d+)?),?(?: |$)"),
}


class Call(NamedTuple):
    name: str
    arguments: tuple[Any, ...]
    time: str = NOW
    event: str = ""
    about: tuple[str, ...] = ()  # words that must all fit what the event is about


@lru_cache(maxsize=4096)
def calls_in(text: str) -> Calls | None:
    """`coins 2; draw 1`, or `coins(2)`. `None` if it is more than names with their numbers."""
    calls = []
    for part in _parts_of(text):
        written = _CALL.fullmatch(part)
        if not written:
            return None
        words = (written[2].replace(",", " ") if written[2] else written[3] or "").split()
        numbers = [_number(word) for word in words]
        if None in numbers:
            return None
        calls.append((_as_name(written[1]), tuple(numbers)))
    return tuple(calls)


def _parts_of(text: str) -> list[str]:
    return [part.strip() for part in text.split(";") if part.strip()]


def _number(text: str) -> Any:
    number = as_real(text.rstrip(",").replace(",", "."))
    return number if number is None or as_whole(number) is None else int(number)


def _as_name(words: str) -> str:
    return "_".join(words.lower().split())


def _split_name(text: str, names: Any) -> tuple[str, str]:
    """The longest of the names that the text begins with, and what follows it."""
    words = text.split()
    for count in range(len(words), 0, -1):
        if _as_name(" ".join(words[:count])) in names:
            return _as_name(" ".join(words[:count])), " ".join(words[count:])
    return "", text


def _type_of(parameter: inspect.Parameter) -> str:
    """An annotation may be a class or its name."""
    written = parameter.annotation
    name = (written if isinstance(written, str) else getattr(written, "__name__", "")).split(".")[
        -1
    ]
    return name if name in ("Amount", "str") else "number"


class Effects:
    """The effects that cards may name. Use it as a column's type in `pt.table`.

    `context` names what each function takes before the card's own arguments. Those are numbers,
    unless they are declared as `str`, for a word, or as `pt.Amount`, for some of the `resources`.
    `events` are what abilities may wait for, each with its words: `"Whenever you buy {what}"`.
    """

    # They are set only if given, so that they are part of no other game's fingerprint.
    _events: Mapping[str, str] = MappingProxyType({})
    _resources: Resources | None = None

    def __init__(self, *context: str, events: Any = (), resources: Any = None) -> None:
        self._context = context
        self._functions: dict[str, Callable[..., Any]] = {}
        if events:
            worded = events if isinstance(events, Mapping) else dict.fromkeys(events, "")
            self._events = {_as_name(name): text for name, text in worded.items()}
        if resources is not None:
            self._resources = as_resources(resources)

    @cached_property
    def _read(self) -> dict[str, tuple[Call, ...] | str]:
        """Each cell's calls, or why it has none."""
        return {}

    def register(self, function: F) -> F:
        """A decorator. Cards name the function by its own name."""
        self._functions[function.__name__.lower()] = function
        self._read.clear()
        return function

    @property
    def names(self) -> list[str]:
        """The registered functions."""
        return list(self._functions)

    def is_written(self, text: str) -> bool:
        """Whether every function that the cell names is registered. An empty cell does nothing."""
        return not isinstance(self._calls_or_reason(text), str)

    def run(self, text: str, *context: Any) -> None:
        """Call each function of the cell in turn, but for those that wait for their time.

        An effect that is not written does nothing.
        """
        for call in calls_of(self, text):
            if call.time == NOW:
                self._functions[call.name](*context, *call.arguments)

    def parts(self, text: str) -> list[str]:
        """Each effect of the cell alone, for `run`. Give them to `turns.later` one by one, and an
        effect that asks a seat for a choice holds up those after it."""
        pairs = zip(_parts_of(text), calls_of(self, text), strict=False)
        return [part for part, call in pairs if call.time == NOW]

    def describe(self, text: str) -> str:
        """The cell in words: each function's docstring, with its arguments filled in."""
        return without_icons(with_icons(self, text), self._resources or ())

    def check(self, text: str) -> None:
        """Refuse a cell that gives a registered function the wrong count of numbers."""
        for part in _parts_of(text):
            for call in calls_of(self, part):
                self._bind(call)

    # Reading a cell

    def _calls_or_reason(self, text: str) -> tuple[Call, ...] | str:
        if text not in self._read:
            try:
                self._read[text] = tuple(map(self._call_in, _parts_of(text)))
            except (ContentError, RulesError) as error:
                self._read[text] = str(error)
        return self._read[text]

    def _call_in(self, part: str) -> Call:
        heading, colon, body = part.partition(":")
        if not colon:
            return Call(*self._name_and_arguments(part))
        for time, pattern in _HEADINGS.items():
            if found := re.fullmatch(rf"{pattern}\b(.*)", " ".join(heading.split()), re.IGNORECASE):
                event, about = "", found[1]
                if time in (WHEN, REPLY):
                    event, about = _split_name(about, self._events)
                    if not event:
                        hint = suggest(about.strip().partition(" ")[0], self._events)
                        raise ContentError(
                            tr("It waits for none of the events of pt.Effects.") + hint
                        )
                return Call(
                    *self._name_and_arguments(body.strip()),
                    time,
                    event,
                    tuple(about.lower().split()),
                )
        raise ContentError("")

    def _name_and_arguments(self, text: str) -> tuple[str, tuple[Any, ...]]:
        for name, numbers in calls_in(text) or ():
            if name in self._functions and not self._takes_words(name):
                return name, numbers
        name, rest = _split_name(re.sub(r"\s*\((.*)\)$", r" \1", text), self._functions)
        if not name:
            hint = suggest(text.partition(" ")[0], self._functions)
            raise ContentError(hint.strip() if hint.endswith("?") else "")
        arguments = []
        for parameter in self._parameters(name):
            found = _ARGUMENTS[_type_of(parameter)].match(rest)
            if found:
                arguments.append(self._argument(next(filter(None, found.groups())), parameter))
                rest = rest[found.end() :]
            elif rest or parameter.default is parameter.empty:
                raise ContentError(self._how_to_write(name))
        if rest:
            raise ContentError(self._how_to_write(name))
        return name, tuple(arguments)

    def _argument(self, text: str, parameter: inspect.Parameter) -> Any:
        if _type_of(parameter) == "Amount" and self._resources:
            self._resources.counts(text)
        return _number(text) if _type_of(parameter) == "number" else text

    def _parameters(self, name: str) -> list[inspect.Parameter]:
        every = inspect.signature(self._functions[name]).parameters
        return list(every.values())[len(self._context) :]

    def _takes_words(self, name: str) -> bool:
        return any(_type_of(each) != "number" for each in self._parameters(name))

    def _how_to_write(self, name: str) -> str:
        if len(inspect.signature(self._functions[name]).parameters) < len(self._context):
            return f"The function {name} must begin with the arguments {', '.join(self._context)}."
        form = " ".join([name, *(each.name.upper() for each in self._parameters(name))])
        if self._takes_words(name) or form == name:
            return tr("{name} is written {form}.", name=brief(name), form=brief(form))
        return tr(
            "{name} is written {form}, with numbers. For a word, declare that argument as str.",
            name=brief(name),
            form=brief(form),
        )

    def _bind(self, call: Call) -> dict[str, Any]:
        try:
            bound = inspect.signature(self._functions[call.name]).bind(
                *self._context, *call.arguments
            )
        except TypeError:
            raise ContentError(self._how_to_write(call.name)) from None
        bound.apply_defaults()
        return dict(bound.arguments)

    # In words

    def _sentence(self, call: Call) -> str:
        words = tr((inspect.getdoc(self._functions[call.name]) or "").partition("\n")[0])
        amounts = [each.name for each in self._parameters(call.name) if _type_of(each) == "Amount"]
        for key, value in list(self._bind(call).items())[len(self._context) :]:
            words = words.replace(f"{{{key}}}", self._said(value, key in amounts))
        words = words or " ".join(map(str, (call.name, *call.arguments)))
        if call.time == NOW or (call.time == ALWAYS and not call.about):
            return words
        return tr("{when}: {what}", when=self._heading(call), what=words[:1].lower() + words[1:])

    def _heading(self, call: Call) -> str:
        what = " ".join(map(self._said, call.about))
        if call.time == AT_END:
            return tr("At the end")
        if call.time == ALWAYS:
            return tr("For {what}", what=what)
        event = call.event.replace("_", " ")
        usual = tr("On {event}" if call.time == WHEN else "In reply to {event}", event=event)
        heading = tr(self._events[call.event]) or usual
        if "{what}" in heading:
            return heading.replace("{what}", what or tr("a card"))
        return f"{heading} {what}".strip()

    def _said(self, value: Any, is_an_amount: bool = False) -> str:
        """A resource is written as its icon, `{wood}`."""
        resources = self._resources
        if resources and is_an_amount:
            pairs = resources.amount(value).items()
            return ", ".join(f"{count} {self._said(kind)}" for kind, count in pairs)
        if resources and value in resources.names:
            return f"{{{value}}}"
        return word(value, "thing") if isinstance(value, str) else str(value)


def calls_of(effects: Effects, text: str) -> tuple[Call, ...]:
    """There are none in a cell that is not written."""
    calls = effects._calls_or_reason(text)  # noqa: SLF001
    return () if isinstance(calls, str) else calls


def declared_in(effects: Effects) -> tuple[tuple[str, ...], Mapping[str, Any], list[str]]:
    """Its context, its functions by name, and its events."""
    return effects._context, effects._functions, list(effects._events)  # noqa: SLF001


def why_unwritten(effects: Effects, text: str) -> str:
    """A hint, if there is one to give."""
    reason = effects._calls_or_reason(text)  # noqa: SLF001
    return reason if isinstance(reason, str) else ""


def with_icons(effects: Effects, text: str) -> str:
    """As `describe`, with each resource in braces."""
    return " ".join(map(effects._sentence, calls_of(effects, text))) or text  # noqa: SLF001


def without_icons(text: str, kinds: Any) -> str:
    for kind in kinds:
        text = text.replace(f"{{{kind}}}", word(kind, "thing"))
    return text
