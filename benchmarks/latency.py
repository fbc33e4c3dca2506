"""From a click or a slider to the screen, timed inside Chromium on a real JupyterLab."""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import expect, sync_playwright

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests" / "browser"))
lab = import_module("lab")

CELL = """import playtest as pt
match = pt.Match(pt.load("uchropolis"), position={"bag": [f"T{n}" for n in range(10, 61)]})
pt.Workbench(match, seats=["person"] * 4, games=1000)"""
END_TURN = 740, 498  # on the canvas
CLICKS, CHANGES = 12, 5

WATCH = """() => {
  const clock = (window.clock = {}), now = () => performance.now();
  for (const event of ["mousedown", "keydown"]) {
    document.addEventListener(event, () => {
      Object.assign(clock, { began: now(), painted: 0, curve: 0, done: 0 });
      clock.stale = clock.redrawn = false;
    }, true);
  }
  const draw = CanvasRenderingContext2D.prototype.drawImage;  // layers onto the visible canvas
  CanvasRenderingContext2D.prototype.drawImage = function (...layer) {
    clock.painted = now();
    return draw.apply(this, layer);
  };
  const chart = document.querySelector(".pt-curves"), status = document.querySelector(".pt-status");
  new MutationObserver((changes) => {
    const stale = chart.classList.contains("pt-stale");
    clock.stale ||= stale;
    const redrawn = changes.some((each) => each.type === "childList");
    clock.redrawn ||= clock.stale && redrawn;
    if (!clock.redrawn || stale || !chart.querySelector(".mark-line path")) return;
    clock.curve ||= now();
    if (redrawn && status.textContent.includes("1,000 games.")) clock.done = now();
  }).observe(chart, { subtree: true, childList: true, attributeFilter: ["class"] });
}"""


def _clicks(notebook: Any) -> float:
    """Each plays a move. The time is to the last paint that it causes."""
    times = []
    notebook.hover(*END_TURN)
    for _ in range(CLICKS):
        notebook.page.wait_for_timeout(700)
        notebook.page.mouse.down()
        notebook.page.mouse.up()
        notebook.page.wait_for_function("clock.painted > 0")
        notebook.page.wait_for_timeout(200)
        times.append(notebook.page.evaluate("clock.painted - clock.began"))
    return median(times)


def measure() -> list[tuple[str, float, str]]:
    with (
        tempfile.TemporaryDirectory() as home,
        sync_playwright() as playwright,
        lab.serve(Path(home)) as server,
    ):
        chromium = playwright.chromium.launch(executable_path=lab.CHROMIUM, args=lab.QUIET)
        notebook = lab.Notebook(chromium, server)
        notebook.create("latency.ipynb", CELL)
        notebook.run(0)
        notebook.show_bench()
        notebook.settled()
        notebook.page.wait_for_timeout(4000)
        notebook.page.evaluate(WATCH)
        idle, first, whole = _clicks(notebook), [], []
        slider = notebook.param("Depth of the clock").get_by_role("slider")
        for _ in range(CHANGES):
            notebook.page.wait_for_timeout(4000)
            slider.press("ArrowRight")
            notebook.page.wait_for_function("clock.done > 0", polling=250)
            first.append(notebook.page.evaluate("clock.curve - clock.began"))
            whole.append(notebook.page.evaluate("clock.done - clock.began"))
        notebook.bench.get_by_label("Games", exact=True).select_option("10000")
        notebook.show_bench()
        busy = _clicks(notebook)
        expect(notebook.status).to_contain_text("Simulating")
        notebook.close()
    return [
        ("Click to repaint", idle, "50"),
        ("  during a run", busy, "60"),
        ("Slider to the first new curve", median(first), "250"),
        ("  to 1,000 games", median(whole), "about 2,000"),
    ]
