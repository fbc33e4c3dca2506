"""A job, packed for a worker."""

import io
import sys
import sysconfig
import threading
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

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


def _folder(module: ModuleType | None) -> str | None:
    """The folder of a module that the user may be editing: not installed, and not ours."""
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    if not isinstance(file, str) or not file.endswith(".py") or module is None:
        return None
    installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    return (
        None if installed or module.__name__.split(".")[0] == "playtest" else str(Path(file).parent)
    )


def _own_modules(kinds: list[Any]) -> list[ModuleType]:
    """Workers outlive an edit. They get a copy of these, since their own import would be stale."""
    names = {base.__module__ for kind in kinds for base in getattr(kind, "__mro__", [kind])}
    homes = {_folder(sys.modules.get(name)) for name in names} - {None}
    if "__main__" in names:
        homes.add(str(Path.cwd()))
    if not homes:
        return []
    modules = [m for name, m in list(sys.modules.items()) if name == getattr(m, "__name__", "")]
    return [module for module in modules if _folder(module) in homes]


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
            _Pickler(file).dump(job)
            return file.getvalue()
        except Exception as error:
            raise RulesError(
                f"The game or a bot cannot be sent to a worker: {error}. Use workers=1."
            ) from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
