"""A shared site on loopback, and a playtester on it."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lab import Page
from platformdirs import user_cache_path
from playwright.sync_api import expect

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.session.selection import Selection
from playtest.sharing.runtime import VERSION


def runtime():
    """The package named by PLAYTEST_PYODIDE, or else one that npm fetches. `None` without npm."""
    if given := os.environ.get("PLAYTEST_PYODIDE"):
        return Path(given)
    packed = user_cache_path("playtest") / f"pyodide-{VERSION}.tgz"
    if not packed.exists() and (npm := shutil.which("npm")):
        packed.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([npm, "pack", "--silent", f"pyodide@{VERSION}"], cwd=packed.parent)
    return packed if packed.exists() else None


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requests.append((self.command, self.path))


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Tester(Page):
    """`twin` is the same match, played here. It says where to click, and what should follow."""

    __test__ = False

    def __init__(self, browser, url, game, seed=0, phone=False, bot="greedy", routes=()):
        super().__init__(browser, phone=phone)
        self.twin, self.seat, self.bot = pt.Match(game, seed), seed % game.seats, bot
        self._press = "tap" if phone else "click"
        self.page.add_init_script("localStorage.setItem('playtest quick', 'true')")
        for pattern in routes:
            self.context.route(pattern, routes[pattern])
        self.page.goto(f"{url}?seed={seed}")

    def press(self, locator):
        """Each is meant, so it comes later than the second of a double tap."""
        self.page.wait_for_timeout(320 * (self._press == "tap"))
        getattr(locator, self._press)()

    def named(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def catch_up(self):
        while self.twin.player not in (self.seat, None):
            self.twin.step(self.bot)
        expect(self.page.locator("body")).to_have_attribute(
            "data-moves", str(self.twin.move_number)
        )

    def play(self, move=None):
        """On the board where the move has a place there, and else by its button."""
        move = move or self.twin.hint(self.bot)
        selection = Selection(scene_for(self.twin.timeline.now, self.twin.player))
        target, settled = next(t for t in selection.scene.targets if str(t.move) == str(move)), None
        for name in target.clicks:
            spot = self.page.locator(f'#board .lit:not(.near)[data-spot="{name}"]').last
            self.press(spot)
            settled = selection.tap(name) if self._press == "tap" else selection.click(name)
        if not settled and target in selection.buttons()[:12]:
            self.press(self.page.locator(f"#buttons [data-move={json.dumps(str(move))}]").first)
        elif not settled:
            self.page.locator("#moves").select_option(str(move))
            self.press(self.page.locator("#play"))
        self.twin.play(move)

    def play_on(self, most=10_000):
        self.catch_up()
        for _ in range(most):
            if not self.twin.is_over:
                self.play()
                self.catch_up()

    def send_back(self, folder, name="", comment="", rating=4):
        self.press(self.page.locator(f'[name=rating][value="{rating}"]'))
        self.page.locator("#comment").fill(comment)
        self.page.locator("#name").fill(name)
        with self.page.expect_download() as download:
            self.press(self.page.locator("#save"))
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path
