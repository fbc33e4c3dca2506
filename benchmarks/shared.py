"""A shared site's size, and the time from opening it to a person's first move, in a new browser."""

import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import playtest as pt

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "browser"))
lab, shared_site = import_module("lab"), import_module("shared_site")

VISITS = 5


def first_move(url: str) -> float:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.QUIET).new_page()
        began = time.perf_counter()
        page.goto(f"{url}?seed=0")
        page.wait_for_function("() => document.querySelector('#play:enabled')?.offsetParent")
        before = page.evaluate("document.body.dataset.moves")
        page.click("#play")
        page.wait_for_function("before => document.body.dataset.moves !== before", arg=before)
        return time.perf_counter() - began


if __name__ == "__main__":
    for name in ("uchropolis", "missions", "foundry", "pig"):
        with tempfile.TemporaryDirectory() as folder, shared_site.hosted(folder) as server:
            sizes = pt.share(pt.load(name), folder, runtime=shared_site.runtime()).files
            own = sum(size for file, size in sizes.items() if not file.startswith("runtime/"))
            seconds = median(first_move(server.url) for _ in range(VISITS))
        print(
            f"{name}: {own / 1e6:.1f} MB, {sum(sizes.values()) / 1e6:.1f} in all, {seconds:.1f} s"
        )
