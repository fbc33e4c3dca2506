"""The code of rules that were typed in a notebook or a script, without the rest of it."""

from __future__ import annotations

import ast
import symtable
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..core.errors import RulesError

CHANGING = {
    "append",
    "extend",
    "insert",
    "add",
    "update",
    "setdefault",
    "pop",
    "remove",
    "sort",
    "register",
}


def code_for(names: list[str]) -> str:
    """The statements that made these names, and those that made what they use, in their order."""
    statements = list(_statements())
    makers: dict[str, list[int]] = {}
    for at, statement in enumerate(statements):
        for name in _made_by(statement):
            makers.setdefault(name, []).append(at)
    if missing := [name for name in names if name not in makers]:
        raise RulesError(f"The code of {missing[0]} cannot be found. Put it in a .py file.")
    kept, waiting = set[int](), [(name, len(statements)) for name in names]
    while waiting:
        name, before = waiting.pop()
        made = max((at for at in makers.get(name, ()) if at < before), default=None)
        if made is None:
            continue
        changes = [at for at in range(made + 1, before) if name in _changed_by(statements[at])]
        for at in {made, *changes} - kept:
            kept.add(at)
            now, later = _used_by(statements[at])
            waiting += [(each, at) for each in now] + [(each, len(statements)) for each in later]
    futures = {
        ast.unparse(each) for each in statements if getattr(each, "module", "") == "__future__"
    }
    return "\n\n".join([*futures, *(ast.unparse(statements[at]) for at in sorted(kept))]) + "\n"


def _statements() -> Iterator[ast.stmt]:
    main = vars(sys.modules["__main__"])
    texts = main.get("_ih") or [Path(each).read_bytes() for each in [main.get("__file__")] if each]
    for text in texts:
        with suppress(SyntaxError):
            for statement in ast.parse(text).body:
                if isinstance(statement, ast.Import):  # one at a time, since only one may be needed
                    yield from (ast.Import([alias]) for alias in statement.names)
                else:
                    yield statement


def _scopes(statement: ast.stmt) -> symtable.SymbolTable | None:
    with suppress(SyntaxError):  # such as `await`, which a notebook allows at the top
        return symtable.symtable(ast.unparse(statement), "cell", "exec")
    return None


def _made_by(statement: ast.stmt) -> list[str]:
    symbols = top.get_symbols() if (top := _scopes(statement)) else []
    return [each.get_name() for each in symbols if each.is_assigned() or each.is_imported()]


def _used_by(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that it reads as it runs, and those that its functions will read."""
    now, later = set[str](), set[str]()
    if isinstance(statement, ast.AugAssign):
        now.add(_root(statement.target))
    waiting = [(top, False)] if (top := _scopes(statement)) else []
    while waiting:
        scope, is_later = waiting.pop()
        used = [each for each in scope.get_symbols() if each.is_referenced()]
        names = {each.get_name() for each in used if each.is_global() or not is_later}
        if scope.get_type() == "class":
            names = {each.get_name() for each in used if each.is_global()}
        (later if is_later else now).update(names)
        for inner in scope.get_children():
            is_called = inner.get_type() == "function" and not inner.get_name().endswith(
                ("comp", "genexpr")
            )
            if inner.get_type() == "function" and not is_called:
                now.update(s.get_name() for s in inner.get_symbols() if s.is_global())
            else:
                waiting.append((inner, is_later or is_called))
    return now, later


def _changed_by(statement: ast.stmt) -> set[str]:
    """As in `CARDS["x"] = 1`, `CARDS.append(…)` and `@effects.register`."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {
            _root(each)
            for each in statement.decorator_list
            if getattr(each, "attr", "") in CHANGING
        }
    parts = [
        each for each in ast.walk(statement) if isinstance(each, ast.Attribute | ast.Subscript)
    ]
    return {
        _root(e)
        for e in parts
        if isinstance(e.ctx, ast.Store) or getattr(e, "attr", "") in CHANGING
    }


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return getattr(node, "id", "")
