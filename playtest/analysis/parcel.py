"""A game and its bots, packed for a worker."""

import sys
import sysconfig
import threading
from pathlib import Path
from types import ModuleType

import cloudpickle

from ..api.game import Game
from ..api.players import Player
from ..core.errors import RulesError
from ..core.overrides import check_unpatched

_packing = threading.Lock()  # cloudpickle's list of modules to copy is global


def _folder(module: ModuleType | None) -> str | None:
    """The folder of a module that the user may be editing: not installed, and not ours."""
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    if not isinstance(file, str) or not file.endswith(".py") or module is None:
        return None
    installed = "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    return (
        None if installed or module.__name__.split(".")[0] == "playtest" else str(Path(file).parent)
    )


def _own_modules(kinds: list[type]) -> list[ModuleType]:
    """Workers outlive an edit. They get a copy of these, since their own import would be stale."""
    names = {base.__module__ for kind in kinds for base in kind.__mro__}
    homes = {_folder(sys.modules.get(name)) for name in names} - {None}
    if "__main__" in names:
        homes.add(str(Path.cwd()))
    if not homes:
        return []
    modules = [m for name, m in list(sys.modules.items()) if name == getattr(m, "__name__", "")]
    return [module for module in modules if _folder(module) in homes]


def pack(game: Game, players: list[Player]) -> bytes:
    check_unpatched(game._kind)
    with _packing:
        already = cloudpickle.list_registry_pickle_by_value()
        modules = _own_modules([game._kind, *(type(player.bot) for player in players)])
        modules = [module for module in modules if module.__name__ not in already]
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps((game, players))
        except Exception as error:
            raise RulesError(
                f"The game or a bot cannot be sent to a worker: {error}. Use workers=1."
            ) from error
        finally:
            for module in modules:
                cloudpickle.unregister_pickle_by_value(module)
