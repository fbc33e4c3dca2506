"""Imported only by the process that visitors' kernels are copies of."""

import gc
from importlib import import_module

for name in (
    *("ipykernel.kernelapp", "ipykernel.ipkernel", "ipykernel.debugger", "voila"),
    *("networkx", "scipy.spatial", "psygnal", "PIL.Image"),
    *("playtest.cli.quick_kernels", "playtest.cli.visitor", "playtest.cli.games"),
    *("playtest.widgets.workbench", "playtest.games.uchropolis", "playtest.games.missions"),
):
    import_module(name)

gc.freeze()  # or each copy's first collection writes to every page, and so has to own them all
