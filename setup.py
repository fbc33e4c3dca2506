"""Compiles the hot modules with mypyc when a wheel is built and a C compiler works.

PLAYTEST_BUILD=plain never compiles. PLAYTEST_BUILD=compiled makes a failed compile an error.
"""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import cast

from setuptools import Distribution, Extension, find_packages, setup

# Parameters, views, content and positions stay plain Python: they are cold, or users extend them.
HOT = {
    "core": "bot log move rules",
    "core/chance": "chance scripted shuffle",
    "core/play": "playout record_game rounds",
    "core/state": "copying parts",
    "core/pieces": (
        "agenda auctions dealing declaring dice_pool drafts finding holdings imagining knowledge "
        "lacking moving piece piles running_totals seating turns zones"
    ),
    "core/pieces/board": "board contents groups laying regions routes sight tiles",
    "core/pieces/stock": "paying stock tokens",
    "content": "abilities",
    "bots": "mcts random solver",
    "encoding": "encoder reader terms",
    "encoding/relations": (
        "cards columns connections costs grids lines places relations rows tiles view"
    ),
    "games/missions": "coast deadlock moves rules state terrain turn",
    "games/missions/bot": "greedy timing",
    "games/uchropolis": "city moves remembered routes rules state turn",
    "games/uchropolis/bot": "assessment distances expert greedy outlook plan prospects terms",
}
SHIPPED = ("boards", "notebooks")


def compiler_works(scratch: Path) -> bool:
    probe = scratch / "probe.c"
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    project = Distribution({"ext_modules": [Extension("probe", [str(probe)])]})
    command = project.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch / "probe")
    try:
        project.run_command("build_ext")
    except Exception:  # each platform's toolchain fails in its own way
        return False
    return True


def compiled_modules(scratch: Path) -> list[Extension]:
    wanted = os.environ.get("PLAYTEST_BUILD", "")
    if wanted not in ("", "plain", "compiled"):
        sys.exit(f'PLAYTEST_BUILD must be "plain" or "compiled", not "{wanted}".')
    if wanted == "plain" or "bdist_wheel" not in sys.argv:
        return []
    if not compiler_works(scratch):
        if wanted:
            sys.exit("PLAYTEST_BUILD=compiled, but no C compiler works here.")
        return []
    from mypyc.build import mypycify

    files = [f"playtest/{at}/{name}.py" for at, names in HOT.items() for name in names.split()]
    # The build has no pandas and no widgets to check against; the type check in CI has them.
    config = scratch / "mypy.ini"
    config.write_text("[mypy]\nignore_missing_imports = True\nfollow_imports = silent\n")
    modules = mypycify(
        [f"--config-file={config}", f"--cache-dir={scratch / 'cache'}", *files],
        opt_level="2",
        debug_level="0",
        group_name="playtest._hot",
        target_dir=str(scratch / "c"),
    )
    for module in modules:
        if os.name != "nt":
            module.extra_compile_args = [
                *module.extra_compile_args,
                "-ffp-contract=off",  # a fused multiply-add would round unlike plain Python
                "-fvisibility=hidden",  # lets our functions call each other directly, or inline
                "-fno-plt",  # and call Python's without a detour
            ]
    return cast(list[Extension], modules)


# A fresh folder, so that a plain wheel never picks up the modules of an earlier compiled one.
scratch = Path(tempfile.mkdtemp(prefix="playtest-build-"))
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
setup(
    packages=[*find_packages(include=["playtest*"]), *(f"playtest._{name}" for name in SHIPPED)],
    package_dir={f"playtest._{name}": name for name in SHIPPED},
    package_data={
        "playtest": ["py.typed", "templates/*.txt", "templates/*.md", "locale/*/LC_MESSAGES/*.po"],
        "playtest.api.match": ["*.css", "*.js"],
        "playtest.cli": ["*.js"],
        "playtest.printing": ["*.typ"],
        "playtest.session": ["*.js"],
        "playtest.sharing": ["site/*"],
        "playtest.widgets": ["*.css"],
        "playtest.widgets.parts": ["*.js"],
        "playtest._boards": ["*.md", "*/*.csv", "*/*.txt", "*/*.xlsx", "*/*.player"],
        "playtest._notebooks": ["**/*.ipynb", "tutorials/*.csv", "regression/recorded/*.json"],
    },
    include_package_data=False,
    ext_modules=compiled_modules(scratch),
    options={"build": {"build_base": str(scratch / "build")}},
)
