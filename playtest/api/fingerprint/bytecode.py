"""What a function's code names. It is read as bytecode, since a cell leaves no source to read."""

import dis
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType

from ..own_code import is_own_package


def globals_in(code: CodeType) -> list[str]:
    """`co_names` would add every attribute's name."""
    steps = [step for each in _nested(code) for step in dis.get_instructions(each)]
    return [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]


def names_in(code: CodeType) -> set[str]:
    return {name for each in _nested(code) for name in each.co_names}


def imported_by(function: FunctionType) -> Iterator[ModuleType]:
    """The user's modules that the function imports as it runs. No library is loaded for this."""
    for code in _nested(function.__code__):
        steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
        for level, wanted, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                with suppress(Exception):  # the rules will meet that themselves
                    name, around = step.argval, function.__globals__
                    if level.argval or is_own_package(name.partition(".")[0]):
                        yield __import__(name, around, None, wanted.argval, level.argval)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)
