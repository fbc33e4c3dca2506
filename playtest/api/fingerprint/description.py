"""A user's code, and every value that it can reach, as lines that are the same in each process."""

import re
import sys
from collections.abc import Iterator, Mapping
from hashlib import blake2b, file_digest
from os.path import isfile
from pathlib import Path
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any
from uuid import uuid4

from ..own_code import folder_of, is_library
from .bytecode import globals_in, imported_by, names_in
from .objects import BOOKKEEPING, Parts, attributes_of, parts_of

UNREADABLE = "unreadable "  # begins a line that is never the same twice

_FILE_NAME = re.compile(r".{1,250}\.(?!py$)[A-Za-z]\w{0,9}")
_READ_ANY_ATTRIBUTE = {"getattr", "vars", "attrgetter", "__dict__"}
_READ_ANY_GLOBAL = {"globals", "eval", "exec", "modules"}


class Description:
    """Each object gets a number when it is first met, and then a line that lists its parts.

    The code of libraries is known by its name alone, unless it is in the package of one of `homes`.
    """

    def __init__(self, homes: set[str]) -> None:
        packages = {home.partition(".")[0] for home in homes}
        self._packages = packages - {"playtest", *sys.stdlib_module_names}
        self._met: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._modules: dict[str, ModuleType] = {}  # the user's own, that the code refers to
        self._names: set[str] = set()  # all that the code uses, as globals or as attributes
        self._read: set[tuple[str, str]] = set()  # the modules' members that have been met
        folders = (folder_of(sys.modules.get(home)) for home in sorted(homes))
        self._folders = [Path(), *(Path(folder) for folder in folders if folder)]

    def lines(self, root: object) -> list[str]:
        lines: list[str] = []
        self._text(root)
        while len(lines) < len(self._met):
            lines.append(self._line(self._met[len(lines)]))
            if len(lines) == len(self._met) and (members := dict(self._members())):
                self._text(members)
        return lines

    def _line(self, value: object) -> str:
        try:
            text = self._text(self._parts(value))
        except Exception:  # each kind of object refuses in its own way
            return f"{UNREADABLE}{type(value).__name__} {uuid4()}"
        return blake2b(f"{type(value).__name__} {text}".encode(), digest_size=16).hexdigest()

    def _text(self, value: Any) -> str:
        kind = type(value)
        if value is None or kind in (bool, int, float, complex, bytes, range):
            return repr(value)
        if kind is str:
            return ascii(value) + self._file_named(value)
        if kind is tuple:
            return f"({','.join(map(self._text, value))})"
        if kind is frozenset:
            return f"{{{','.join(map(self._text, sorted(value, key=_sketch)))}}}"
        if kind is CodeType:
            arguments = value.co_varnames[: value.co_argcount + value.co_kwonlyargcount]
            steps = value.co_code, value.co_exceptiontable
            return self._text((steps, arguments, value.co_names, value.co_consts))
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._met)
            self._met.append(value)
        return f"#{self._numbers[id(value)]}"

    def _file_named(self, text: str) -> str:
        """The rules may read it, so its bytes count too."""
        for folder in self._folders if _FILE_NAME.fullmatch(text) else ():
            if isfile(folder / text):
                with open(folder / text, "rb") as file:
                    return file_digest(file, blake2b).hexdigest()
        return ""

    def _is_own(self, module: str | None) -> bool:
        return not module or module.partition(".")[0] in self._packages or not is_library(module)

    def _parts(self, value: Any) -> Parts:
        if isinstance(value, ModuleType):
            if self._is_own(value.__name__):
                self._modules[value.__name__] = value
            return (value.__name__,)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, BuiltinFunctionType) and value.__module__:
            return value.__module__, value.__qualname__
        return parts_of(value)

    def _class(self, kind: type) -> Parts:
        if not self._is_own(kind.__module__):
            return kind.__module__, kind.__qualname__
        members = [
            (name, member)
            for name, member in attributes_of(kind)
            if not name.startswith("__") or callable(member) or isinstance(member, classmethod)
        ]
        return kind.__name__, type(kind), kind.__bases__, *members

    def _function(self, function: FunctionType) -> Parts:
        code, around = function.__code__, function.__globals__
        is_own = self._is_own(around.get("__name__"))
        if not (is_own or self._is_own(function.__module__) or "<locals>" in function.__qualname__):
            return function.__module__, function.__qualname__
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        closed = tuple(_held_by(cell) for variable, cell in cells if variable not in BOOKKEEPING)
        held = function.__defaults__, function.__kwdefaults__, closed, attributes_of(function)
        if not is_own:  # a library has made it, around something of the user's
            return code.co_qualname, held
        self._names |= (names := names_in(code))
        used = globals_in(code) + (_public(around) if names & _READ_ANY_GLOBAL else [])
        values = tuple((name, around[name]) for name in dict.fromkeys(used) if name in around)
        return function.__name__, code, held, values, tuple(imported_by(function))

    def _members(self) -> Iterator[tuple[tuple[str, str], Any]]:
        """What the code can reach in the user's modules, and has not been met yet."""
        named = sorted(name for name in self._names if not name.startswith("__"))
        for home, module in self._modules.items():
            members = vars(module)
            for name in named + (_public(members) if self._names & _READ_ANY_ATTRIBUTE else []):
                if name in members and (home, name) not in self._read:
                    self._read.add((home, name))
                    yield (home, name), members[name]


def _public(namespace: Mapping[str, Any]) -> list[str]:
    """For code that looks names up as it runs. A notebook's variables are mostly its results."""
    names = sorted(name for name in namespace if not name.startswith("__"))
    if namespace.get("__name__") != "__main__":
        return names
    return [n for n in names if n.isupper() or isinstance(namespace[n], FunctionType | type)]


def _held_by(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # a variable that has no value yet
        return None


def _sketch(value: Any, depth: int = 3) -> str:
    """Enough of a value to sort a set by, since its own order differs from process to process."""
    kind = type(value)
    if value is None or kind in (bool, int, float, complex, bytes, range, str):
        return repr(value)
    if isinstance(value, type | FunctionType | BuiltinFunctionType | ModuleType):
        return value.__name__
    if kind is tuple:
        return f"({','.join(_sketch(item, depth) for item in value)})"
    if kind is frozenset:
        return ",".join(sorted(_sketch(item, depth) for item in value))
    return _sketch(parts_of(value), depth - 1) if depth else ""
