"""The statements of a file or a notebook, each with the names that it makes, reads and changes."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def statements_of(body: Iterable[ast.stmt]) -> Iterator[Statement]:
    """Without a main block. Each import is alone, since only one of a line's may be needed."""
    for node in body:
        if isinstance(node, ast.If) and "__name__ == '__main__'" in _tests_of(node):
            yield from statements_of(node.orelse)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                alone = copy(node)
                alone.names = [alias]
                yield Statement(alone)
        else:
            yield Statement(node)


def _tests_of(node: ast.If) -> list[str]:
    """What must all be true. A comparison is given both ways round."""
    tests = ast.unparse(node.test).split(" and ")
    return tests + [" == ".join(reversed(test.split(" == "))) for test in tests]


class Statement:
    def __init__(self, node: ast.stmt) -> None:
        self.node, self.text = node, ast.unparse(node)

    @cached_property
    def _scope(self) -> symtable.SymbolTable | None:
        with suppress(SyntaxError):  # such as `await`, which a notebook allows at the top
            return symtable.symtable(self.text, "statement", "exec")
        return None

    @cached_property
    def makes(self) -> set[str]:
        symbols = self._scope.get_symbols() if self._scope else []
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

    @cached_property
    def reads(self) -> tuple[set[str], set[str]]:
        """The names that it reads as it runs, and those that its functions will read."""
        now, later = set[str](), set[str]()
        if isinstance(self.node, ast.AugAssign):
            now.add(dotted(self.node.target)[0])
        waiting = [(self._scope, False)] if self._scope else []
        while waiting:
            scope, is_later = waiting.pop()
            used = [each for each in scope.get_symbols() if each.is_referenced()]
            is_the_top = scope is self._scope
            names = {each.get_name() for each in used if each.is_global() or is_the_top}
            (later if is_later else now).update(names)
            for inner in scope.get_children():
                is_a_loop = inner.get_name().endswith(("comp", "genexpr"))
                is_a_function = inner.get_type() == "function" and not is_a_loop
                waiting.append((inner, is_later or is_a_function))
        return now, later

    @cached_property
    def chains(self) -> list[list[str]]:
        """Each name that it reads, with the attributes that follow it, as `cards.COSTS.get`."""
        nodes = list(ast.walk(self.node))
        inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
        ends = [n for n in nodes if isinstance(n, ast.Name | ast.Attribute) and id(n) not in inner]
        return [dotted(node) for node in ends]

    def imports(self) -> list[ast.Import | ast.ImportFrom]:
        """But not those that are only for a type checker."""
        found, waiting = list[ast.Import | ast.ImportFrom](), list[ast.AST]([self.node])
        while waiting:
            node = waiting.pop(0)
            if isinstance(node, ast.Import | ast.ImportFrom):
                found.append(node)
            elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
                waiting += node.orelse
            else:
                waiting += ast.iter_child_nodes(node)
        return found


def dotted(node: ast.expr) -> list[str]:
    """`a.b[1].c()` gives `a` and `b`: as far as only attributes lead."""
    names: list[str] = []
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        names = [node.attr, *names] if isinstance(node, ast.Attribute) else []
        node = node.func if isinstance(node, ast.Call) else node.value
    return [getattr(node, "id", ""), *names]


def as_it_runs(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These and all inside them, but for the bodies of functions."""
    for node in nodes:
        yield node
        is_a_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        yield from as_it_runs([] if is_a_function else ast.iter_child_nodes(node))


def stored_into(node: ast.AST) -> list[list[str]]:
    """As in `CARDS["x"] = 1`, or after `global CARDS`."""
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return [dotted(node)]
    return [[name] for name in node.names] if isinstance(node, ast.Global) else []


def called_for_effect(node: ast.AST) -> list[list[str]]:
    """As in `CARDS.append(…)` and `@effects.register`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return [dotted(node.value)]
    return [dotted(each) for each in node.decorator_list] if isinstance(node, Definition) else []
