"""Where the shipped boards and notebooks are, and which build is running."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


def folder(name: str) -> Path:
    """`boards` or `notebooks`: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name


@cache
def build() -> str:
    """Either "compiled" or "plain". They give the same results; compiled is faster."""
    spec = find_spec("playtest.core.play.playout")
    return "plain" if spec and str(spec.origin).endswith(".py") else "compiled"


def is_shipped(kind: type) -> bool:
    """Such a game's cards are translated. A designer's keep their names, whatever ours are."""
    return any(each.__module__.startswith("playtest.games.") for each in kind.__mro__)
