"""A designer's code, compiled again so that it reads its sets in an order that the kit chooses.

No hash seed can stand in for this. A set of tuples has one order on every computer of 64 bits,
and another in a browser, whose Python has 32.
"""

from __future__ import annotations

import ast
import gc
import linecache
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import get_ident
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .own_code import folder_of

SourceLine = tuple[str, int]  # a file, and a line of it

# What goes through some of its arguments, and neither keeps nor changes them; and which those are.
READERS = {
    name: places
    for names, places in (
        ("min max sorted list tuple iter enumerate dict join extend fromkeys", range(1)),
        ("Counter deque Bag Deck combinations permutations islice cycle pairwise", range(1)),
        ("filter reduce nsmallest nlargest", range(1, 2)),
        ("zip zip_longest map chain product", range(100)),
    )
    for name in names.split()
}
SAME_EVERYWHERE = range(2**31 - 1)  # whole numbers that are their own hash on any computer
_ORDER = "the kit's order of sets"  # a constant, which compiled code has replaced by a `SetOrder`


class SetOrder:
    """What rewritten code calls. `met` has the lines that read a set. Other threads play on."""

    def __init__(self, backwards: bool = False) -> None:
        self.is_backwards: Callable[[SourceLine], object] = lambda line: backwards
        self.met: set[SourceLine] = set()
        self._thread = get_ident()

    def items(self, value: Any, line: SourceLine) -> Any:
        """In place of what a loop goes through."""
        if not isinstance(value, set | frozenset) or get_ident() != self._thread:
            return value
        if len(value) < 2 or all(isinstance(n, int) and int(n) in SAME_EVERYWHERE for n in value):
            return value
        self.met.add(line)
        return sorted(value, key=repr, reverse=bool(self.is_backwards(line)))

    def function(self, called: Any, line: SourceLine) -> Any:
        """In place of what is called."""
        name, owner = getattr(called, "__name__", ""), getattr(called, "__self__", None)
        if name == "pop" and (items := self.items(owner, line)) is not owner:
            return partial(_taken, owner, items[0])
        if name not in READERS or not _is_a_library(getattr(called, "__module__", None)):
            return called

        def reader(*given: Any, **named: Any) -> Any:
            places = () if name in ("min", "max") and len(given) > 1 else READERS[name]
            read = [self.items(x, line) if at in places else x for at, x in enumerate(given)]
            return called(*read, **named)

        return reader


def _taken(items: Any, item: Any) -> Any:
    items.remove(item)
    return item


def _is_a_library(module: str | None) -> bool:
    """The methods of Python's own types have no module."""
    top = (module or "builtins").partition(".")[0]
    return top == "playtest" or top in sys.stdlib_module_names


class Rewriter(ast.NodeTransformer):
    """It hands a `SetOrder` all that is gone through or called."""

    def __init__(self, file: str) -> None:
        self._file = file

    def _through(self, method: str, node: Any) -> ast.expr:
        line: Any = self._file, node.lineno
        door = ast.Attribute(ast.Constant(_ORDER), method, ast.Load())
        return ast.copy_location(ast.Call(door, [node, ast.Constant(line)], []), node)

    def visit(self, node: Any) -> Any:
        self.generic_visit(node)
        if isinstance(node, ast.For | ast.comprehension):
            node.iter = self._through("items", node.iter)
        elif isinstance(node, ast.Call):
            node.func = self._through("function", node.func)
        elif _goes_through_its_value(node):
            node.value = self._through("items", node.value)
        return node


def _goes_through_its_value(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign):
        return all(isinstance(target, ast.Tuple | ast.List) for target in node.targets)
    if isinstance(node, ast.Starred):
        return isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.Add)
    return isinstance(node, ast.YieldFrom)


def compiled(source: str | bytes, file: str, order: SetOrder) -> CodeType:
    tree = ast.fix_missing_locations(Rewriter(file).visit(ast.parse(source)))
    return _bound(compile(tree, file, "exec", dont_inherit=True), order)


def _bound(constant: Any, order: SetOrder) -> Any:
    if isinstance(constant, CodeType):
        inner = tuple(_bound(each, order) for each in constant.co_consts)
        return constant.replace(co_consts=inner)
    return order if isinstance(constant, str) and constant == _ORDER else constant


@contextmanager
def in_force(order: SetOrder, rules: type) -> Iterator[bool]:
    """For a while, the functions of the rules' own modules are rewritten. Gives whether any is."""
    modules = _own_modules(rules)
    everything = gc.get_objects() if modules else []
    functions = [
        each
        for each in everything
        if type(each) is FunctionType and each.__globals__.get("__name__") in modules
    ]
    originals = {each: each.__code__ for each in functions}
    rewritten = {
        file: _functions_in(file, order) for file in {c.co_filename for c in originals.values()}
    }
    try:
        for function, code in originals.items():
            new = rewritten[code.co_filename].get(_place(code))
            if new is not None and new.co_freevars == code.co_freevars:
                function.__code__ = new
        yield any(rewritten.values())
    finally:
        for function, code in originals.items():
            function.__code__ = code


def _own_modules(rules: type) -> set[str]:
    """Those of the rules' classes, and the designer's others that they import."""
    waiting = [base.__module__ for base in rules.__mro__ if not _is_a_library(base.__module__)]
    packages, found = {name.partition(".")[0] for name in waiting}, set[str]()
    while waiting:
        found.add(name := waiting.pop())
        for value in list(getattr(sys.modules.get(name), "__dict__", {}).values()):
            if isinstance(value, ModuleType | FunctionType | type):
                home = value.__name__ if isinstance(value, ModuleType) else str(value.__module__)
                is_own = home.partition(".")[0] in packages or folder_of(sys.modules.get(home))
                if is_own and home not in found:
                    waiting.append(home)
    return found


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_qualname, code.co_firstlineno


def _functions_in(file: str, order: SetOrder) -> dict[tuple[str, int], CodeType]:
    """By name and line. Two lambdas on one line cannot be told apart, and are left as they are."""
    codes = []
    with suppress(SyntaxError):  # a cell may have more than Python in it
        codes.append(compiled("".join(linecache.getlines(file)), file, order))
    for code in codes:  # which grows
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    counts = Counter(map(_place, codes))
    return {_place(code): code for code in codes[1:] if counts[_place(code)] == 1}
