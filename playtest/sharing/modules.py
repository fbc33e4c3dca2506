"""The designer's own modules, read as statements, and where each of their names comes from."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import decode_source, find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from ..api.own_code import is_own_package
from .statements import Statement, statements_of

MAIN = "__main__"


class Module:
    def __init__(self, name: str, file: Path | None, texts: Iterable[str]) -> None:
        self.name, self.file = name, file
        self.is_a_package = file is not None and file.name == "__init__.py"
        self.values = getattr(sys.modules.get(name), "__dict__", {})
        self.statements: list[Statement] = []
        for text in texts:
            with suppress(SyntaxError):  # a cell that never ran
                self.statements += statements_of(ast.parse(text).body)
        self.makers: dict[str, list[int]] = {}
        for at, statement in enumerate(self.statements):
            for made in self._made_by(statement):
                self.makers.setdefault(made, []).append(at)

    def _made_by(self, statement: Statement) -> Iterable[str]:
        node = statement.node
        if not (isinstance(node, ast.ImportFrom) and node.names[0].name == "*"):
            return statement.makes
        source = sys.modules.get(self.source_of(node))
        public = [name for name in getattr(source, "__dict__", ()) if not name.startswith("_")]
        return getattr(source, "__all__", public)

    def source_of(self, node: ast.ImportFrom) -> str:
        package = self.name if self.is_a_package else self.name.rpartition(".")[0]
        return resolve_name("." * node.level + (node.module or ""), package)

    def imported_by(self, node: ast.Import | ast.ImportFrom) -> list[str]:
        """What may be modules."""
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        source = self.source_of(node)
        return [source, *(f"{source}.{alias.name}" for alias in node.names)]

    def maker_of(self, name: str, before: int | None = None) -> int | None:
        earlier = [at for at in self.makers.get(name, ()) if before is None or at < before]
        return max(earlier, default=None)


class Binding(NamedTuple):
    """A name, and the statement that made it. With no name, it is the module as a whole."""

    module: Module
    name: str
    at: int | None


class Modules:
    """`packages` are those that the rules are in. They are the designer's even if installed."""

    def __init__(self, packages: set[str]) -> None:
        self._packages = packages - {"playtest", *sys.stdlib_module_names}
        self._read: dict[str, Module | None] = {}

    def is_own(self, name: str) -> bool:
        top = name.partition(".")[0]
        return top in self._packages or (top not in sys.stdlib_module_names and is_own_package(top))

    def get(self, name: str) -> Module | None:
        if name not in self._read:
            self._read[name] = _module(name) if name == MAIN or self.is_own(name) else None
        return self._read[name]

    def trace(self, module: Module, chain: list[str], before: int | None) -> Iterator[Binding]:
        """From a name, with its attributes, through each import to where it was made."""
        seen = set[Binding]()
        while chain:
            name, *chain = chain
            at = module.maker_of(name, before)
            binding, source = Binding(module, name, at), f"{module.name}.{name}"
            if at is not None and binding not in seen:
                seen.add(binding)
                yield binding
                node = module.statements[at].node
                if isinstance(node, ast.ImportFrom):
                    source, alias = module.source_of(node), node.names[0]
                    chain = [name if alias.name == "*" else alias.name, *chain]
                elif isinstance(node, ast.Import):
                    source = node.names[0].name if node.names[0].asname else name
                else:
                    return
            elif not module.is_a_package:
                return
            if (found := self.get(source)) is None:
                return
            module, before = found, None
        yield Binding(module, "", None)


def _module(name: str) -> Module | None:
    """`None` for a name that is no module, such as that of a function."""
    values = getattr(sys.modules.get(name), "__dict__", {})
    if name == MAIN and "_ih" in values:
        return Module(name, None, values["_ih"])
    try:
        spec = None if values.get("__file__") else find_spec(name)
    except (ImportError, ValueError):
        return None
    if spec is not None and spec.origin is None:  # a folder with no __init__.py
        return Module(name, Path("__init__.py"), [])
    file = Path(values.get("__file__") or (spec and spec.origin) or "")
    return Module(name, file, [decode_source(file.read_bytes())]) if file.suffix == ".py" else None
