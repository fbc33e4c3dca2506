"""A job, packed for a worker."""

import io
import sys
import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ..api.own_code import folder_of
from ..api.players import code_behind
from ..core.errors import RulesError
from ..core.overrides import check_unpatched
from .job import Job

_packing = threading.Lock()  # cloudpickle's list of modules to copy is global


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if type(value) is cached_property:  # before Python 3.12 it holds a lock
            return cached_property, (value.func,), {"attrname": value.attrname}
        return super().reducer_override(value)


def _own_modules(kinds: list[Any]) -> list[ModuleType]:
    """Workers outlive an edit. They get a copy of these, since their own import would be stale."""
    names = {base.__module__ for kind in kinds for base in getattr(kind, "__mro__", [kind])}
    homes = {folder_of(sys.modules.get(name)) for name in names} - {None}
    if "__main__" in names:
        homes.add(str(Path.cwd()))
    if not homes:
        return []
    modules = [m for name, m in list(sys.modules.items()) if name == getattr(m, "__name__", "")]
    return [module for module in modules if folder_of(module) in homes]


def pack(job: Job) -> bytes:
    check_unpatched(job.game.rules_class)
    bots = [code for lineup in job.lineups for each in lineup for code in code_behind(each.bot)]
    with _packing:
        already = cloudpickle.list_registry_pickle_by_value()
        modules = _own_modules([job.game.rules_class, *bots])
        modules = [module for module in modules if module.__name__ not in already]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            file = io.BytesIO()
            _Pickler(file).dump(replace(job, so_far=None))
            return file.getvalue()
        except Exception as error:
            raise RulesError(
                f"The game or a bot cannot be sent to a worker: {error}. Use workers=1."
            ) from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
