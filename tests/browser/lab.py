"""A real JupyterLab on loopback, and a notebook in it driven as a person would."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

CHROMIUM = os.environ.get("PLAYTEST_CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OUTSIDE = re.compile(r"^(?!file:)\w+://(?!127\.0\.0\.1:\d+/)")
PATIENCE = 90_000  # ms; the plain build on two busy cores is slow, and nothing here is a speed test
expect.set_options(timeout=PATIENCE)


class Server:
    def __init__(self, folder, port, token):
        self.folder, self.base, self.token = folder, f"http://127.0.0.1:{port}", token

    def request(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.base}/{path}", headers=headers, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=30) as response:
            return json.loads(response.read() or "null")

    def stop_kernels(self):
        for session in self.request("api/sessions"):
            self.request(f"api/sessions/{session['id']}", "DELETE")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(home):
    """`playtest lab`, with settings of its own so that the user's are neither read nor changed."""
    port = free_port()
    server = Server(home / "work", port, secrets.token_hex(16))
    settings = home / "config/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text(
        '{"fetchNews": "false", "checkForUpdates": false}'
    )
    env = {
        f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")
    }
    env["PLAYTEST_CACHE"] = str(home / "cache")
    command = [sys.executable, "-P", "-m", "playtest", "lab", str(server.folder)]
    command += ["--no-browser", "--allow-root", f"--port={port}", "--ServerApp.ip=127.0.0.1"]
    command += ["--LabApp.extension_manager=readonly"]
    with (home / "lab.log").open("w") as log:
        env = {**os.environ, **env, "JUPYTER_TOKEN": server.token}
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert process.poll() is None, (home / "lab.log").read_text()
            try:
                server.request("api/status")
                break
            except OSError:
                time.sleep(0.1)
        yield server
    finally:
        process.terminate()
        process.wait(30)


class Page:
    """A Workbench in a browser that can reach nothing but loopback."""

    def __init__(self, browser, scale=1, phone=False):
        size = {"width": 360, "height": 740} if phone else {"width": 1366, "height": 768}
        self.context = browser.new_context(
            viewport=size, device_scale_factor=scale, has_touch=phone, is_mobile=phone
        )
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.context.set_default_timeout(PATIENCE)
        self.outside, self.errors = [], []
        self.context.route(OUTSIDE, self._block)
        self.page = self.context.new_page()
        self.page.on("pageerror", self._note)
        self.bench = self.page.locator(".pt-bench")
        self.board = self.bench.locator("canvas")
        self.status = self.bench.locator(".pt-status")

    def _note(self, error):
        # A slow page says this of models that our widgets do without: see `PageWidget`.
        if str(error) != "[anywidget] Failed to initialize model.":
            self.errors.append(str(error))

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def show_bench(self):
        expect(self.board).to_be_visible()
        self.bench.evaluate("bench => bench.scrollIntoView()")

    def button(self, label):
        return self.bench.get_by_role("button", name=label, exact=True)

    def tab(self, label):
        self.bench.get_by_role("tab", name=label).click()

    def param(self, name):
        label = self.page.get_by_text(name, exact=True)
        return self.bench.locator(".pt-param").filter(has=label)

    def _on_screen(self, x, y):
        self.board.scroll_into_view_if_needed()
        box = self.board.bounding_box()
        scale = box["width"] / self.board.evaluate("canvas => canvas.width / 2")
        return box["x"] + x * scale, box["y"] + y * scale

    def hover(self, x, y):
        self.page.mouse.move(*self._on_screen(x, y))

    def click(self, x, y):
        """Click the canvas at a point of the scene."""
        self.page.mouse.click(*self._on_screen(x, y))

    def tap(self, x, y):
        self.page.touchscreen.tap(*self._on_screen(x, y))

    def picture(self):
        """A digest of the canvas, and the share of it that is painted."""
        return self.board.evaluate(
            """canvas => {
                const { width, height } = canvas;
                const image = canvas.getContext("2d").getImageData(0, 0, width, height);
                const pixels = new Uint32Array(image.data.buffer);
                let digest = 0, painted = 0;
                for (const pixel of pixels) {
                    digest = (digest * 31 + pixel) | 0;
                    painted += pixel !== 0;
                }
                return [digest, painted / pixels.length];
            }"""
        )

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (answer := condition()):
            assert time.monotonic() < deadline, "The page never got there."
            self.page.wait_for_timeout(100)
        return answer

    def settled(self):
        """Wait for the simulation to end and for every chart to be current."""
        expect(self.status).to_contain_text("games.")
        expect(self.bench.locator(".pt-stale")).to_have_count(0)
        expect(self.bench.locator(".pt-details svg").first).to_be_visible()


class Notebook(Page):
    def __init__(self, browser, server, scale=1):
        super().__init__(browser, scale)
        self.server = server

    def create(self, name, *cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.server.folder / name
        )
        self.open(name)

    def open(self, name, kernel=True):
        workspace = secrets.token_hex(4)
        self.page.goto(
            f"{self.server.base}/lab/workspaces/{workspace}/tree/{name}?token={self.server.token}"
        )
        expect(self.page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()
        if kernel:
            expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def run(self, number):
        """Run a code cell, and return its outputs."""
        cell = self.page.locator(".jp-CodeCell").nth(number)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.inner_text()
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).not_to_contain_text("*")
        return cell.locator(".jp-OutputArea")

    def menu(self, *labels):
        self.page.locator(".lm-MenuBar").get_by_text(labels[0], exact=True).click()
        for label in labels[1:]:
            self.page.locator(".lm-Menu").get_by_text(label, exact=True).click()

    def close(self):
        self.context.close()
        self.server.stop_kernels()
