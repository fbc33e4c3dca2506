"""Which statements the rules need: those that make what they use, and those that change it."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from inspect import isclass, ismodule, isroutine

from ..content.effects import Effects
from .modules import Binding, Module, Modules
from .statements import Definition, as_it_runs, called_for_effect, dotted, stored_into

CONSTRUCTORS = ("__new__", "__init__", "__post_init__", "__init_subclass__")


class Needs:
    """`kept` has the text of each statement, by its module and its place there."""

    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self.kept: dict[Module, dict[int, str]] = {}
        self._used: set[Binding] = set()
        self._importers: dict[Module, tuple[Module, int] | None] = {}

    def add(self, module: Module, name: str) -> None:
        self._reach(module, None)
        self._need(module, [name], None)
        while changers := list(self._changers()):
            for home, at in changers:
                self._keep(home, at)
                self._keep_imported(home)
        self._spell_out_stars()

    def _spell_out_stars(self) -> None:
        """A star would also bring what a browser lacks, such as the kit's own analyses."""
        for module, kept in self.kept.items():
            for at in (at for at, text in kept.items() if text.endswith(" import *")):
                names = sorted(each.name for each in self._used if each[::2] == (module, at))
                kept[at] = kept[at].removesuffix("*") + (", ".join(names) or "*")

    def _need(self, module: Module, chain: list[str], before: int | None) -> None:
        for binding in self._modules.trace(module, chain, before):
            home, name, at = binding
            if binding in self._used:
                continue
            self._used.add(binding)
            if at is None:
                for each in home.makers:
                    self._need(home, [each], None)
                continue
            self._keep(home, at)
            for other in home.makers[name]:  # as `import a.b` and `import a.c` both make `a`
                if all(isinstance(home.statements[n].node, ast.Import) for n in (at, other)):
                    self._keep(home, other)

    def _keep(self, module: Module, at: int) -> None:
        statement, kept = module.statements[at], self.kept.setdefault(module, {})
        if kept.get(at) == statement.text:
            return
        kept[at] = statement.text
        self._reach(module, None)
        now, later = statement.reads
        for chain in [*statement.chains, *([name] for name in now & statement.makes)]:
            if chain[0] in now:
                self._need(module, chain, at)
            if chain[0] in later:
                self._need(module, chain, None)
        for node in statement.imports():
            if node is not statement.node:  # what is done with these cannot be traced
                self._need_all_of(module, node)
        if "globals" in now | later:
            for other, each in enumerate(module.statements):
                if isinstance(each.node, Definition):
                    self._keep(module, other)

    def _need_all_of(self, module: Module, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            is_whole = isinstance(node, ast.Import) or alias.name == "*"
            name = alias.name if isinstance(node, ast.Import) else module.source_of(node)
            if source := self._modules.get(name):
                self._need(source, [] if is_whole else [alias.name], None)

    # Statements that are there for their effect

    def _reach(self, module: Module, importer: tuple[Module, int] | None) -> None:
        """Note each module that is loaded along with this one."""
        if module in self._importers:
            return
        self._importers[module] = importer
        if package := self._modules.get(module.name.rpartition(".")[0] or module.name):
            self._reach(package, None)
        for at, statement in enumerate(module.statements):
            if isinstance(statement.node, ast.Import | ast.ImportFrom):
                for found in map(self._modules.get, module.imported_by(statement.node)):
                    if found:
                        self._reach(found, (module, at))

    def _keep_imported(self, module: Module) -> None:
        while importer := self._importers[module]:
            self.kept.setdefault(importer[0], {}).setdefault(importer[1], f"import {module.name}")
            module = importer[0]

    def _changers(self) -> Iterator[tuple[Module, int]]:
        for module in list(self._importers):
            for at, statement in enumerate(module.statements):
                if at not in self.kept.get(module, ()):
                    changed = self._changed_by(module, [statement.node], at, set())
                    if any(each in self._used or _has_effects(each) for each in changed):
                        yield module, at

    def _changed_by(
        self, module: Module, body: Iterable[ast.AST], at: int | None, seen: set[Binding]
    ) -> Iterator[Binding]:
        """By these statements, and by the designer's own functions that they call."""
        for node in as_it_runs(body):
            for chain in stored_into(node):
                yield from self._origin(module, chain, at)
            for chain in called_for_effect(node):
                for each in self._origin(module, chain, at):
                    if _is_data(each) or (_definition(each) and chain[-1] != each.name):
                        yield each
            for callee, arguments in _calls_in(node):
                for each in self._origin(module, callee, at):
                    if (made := _definition(each)) and each not in seen:
                        run = _run_by_calling(made)
                        yield from self._changed_by(each.module, run, None, {*seen, each})
                        if any(stored_into(n) or called_for_effect(n) for n in as_it_runs(run)):
                            for argument in arguments:
                                yield from filter(_is_data, self._origin(module, argument, at))
            if isinstance(node, ast.ClassDef) and self._uses("__subclasses__"):
                for base in node.bases:
                    yield from filter(_definition, self._origin(module, dotted(base), at))

    def _origin(self, module: Module, chain: list[str], before: int | None) -> list[Binding]:
        return list(self._modules.trace(module, chain, before))[-1:]

    def _uses(self, word: str) -> bool:
        return any(word in text for kept in self.kept.values() for text in kept.values())


def _calls_in(node: ast.AST) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each with its arguments. A decorator is called, and so in its way is a base class."""
    if isinstance(node, ast.Call):
        yield dotted(node), [dotted(each) for each in node.args]
    elif isinstance(node, Definition):
        for each in (*node.decorator_list, *getattr(node, "bases", ())):
            yield dotted(each), []


def _run_by_calling(made: Definition) -> list[ast.stmt]:
    """With the functions inside it, as a decorator with arguments has one."""
    parts = [each for each in ast.walk(made) if isinstance(each, ast.FunctionDef)]
    if isinstance(made, ast.ClassDef):
        parts = [each for each in parts if each.name in CONSTRUCTORS]
    return [statement for each in parts for statement in each.body]


def _definition(binding: Binding) -> Definition | None:
    node = None if binding.at is None else binding.module.statements[binding.at].node
    return node if isinstance(node, Definition) else None


def _is_data(binding: Binding) -> bool:
    value = binding.module.values.get(binding.name)
    return bool(binding.name) and not (ismodule(value) or isclass(value) or isroutine(value))


def _has_effects(binding: Binding) -> bool:
    """Those of a shipped game, which rules that build on it use without naming them."""
    node = None if binding.at is None else binding.module.statements[binding.at].node
    value = binding.module.values.get(binding.name)
    return isinstance(node, ast.ImportFrom) and isinstance(value, Effects)
