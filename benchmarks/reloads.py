"""Reloads of the tour in a Chromium whose processor is slowed: `python benchmarks/reloads.py`."""

import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import expect, sync_playwright

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "browser"))
lab = import_module("lab")

RELOADS, SLOWER = 50, 4


def recovers(notebook: Any, step: str) -> bool:
    """Whether the board is painted again, and a button still reaches the kernel."""
    where = notebook.bench.locator(".pt-where")
    try:
        notebook.show_bench()
        notebook.until(lambda: notebook.picture()[1] == 1)
        before = where.inner_text()
        notebook.button(step).click()
        expect(where).not_to_have_text(before)
    except AssertionError:
        return False
    return True


def main(reloads: int) -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        lab.serve(Path(home)) as server,
    ):
        chromium = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.QUIET)
        notebook, saved = lab.Notebook(chromium, server), server.folder / "01-tour.ipynb"
        notebook.open(saved.name)
        notebook.run(0)
        notebook.show_bench()
        notebook.settled()
        notebook.page.keyboard.press("Control+s")
        notebook.until(lambda: "widget-view" in saved.read_text(encoding="utf-8"))
        processor = notebook.context.new_cdp_session(notebook.page)
        processor.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        seconds = []
        for number in range(reloads):
            began = time.monotonic()
            notebook.page.reload()
            if recovers(notebook, ("Move ›", "‹ Move")[number % 2]):
                seconds.append(time.monotonic() - began)
            print(f"{len(seconds)} of {number + 1} recovered", flush=True)
        notebook.close()
    print(f"The median is {median(seconds):.0f} s, with the processor {SLOWER} times slower.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RELOADS)
