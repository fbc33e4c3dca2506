"""Voilà's page, as a class needs it: with a door, in its language, and all from this host."""

from __future__ import annotations

import json
import re
import secrets
import time
from html import escape
from importlib.resources import files
from typing import Any

from tornado.web import HTTPError, authenticated
from voila.tornado.handler import TornadoVoilaHandler
from voila.voila_identity_provider import VoilaLoginHandler

from ..core.language import language, tr
from .door import Door, Place

BROWSER = "playtest-browser"
RETRY_SECONDS = 2
_FROM_ELSEWHERE = re.compile(r'<link [^>]*href="https://cdn\.[^>]*>')
_LOADING = re.compile(r'(<h2 id=")loading_text(">).*?(</h2>)')
_KERNEL = re.compile(r'"kernelId": "([-\w]+)"')


def folds_in(notebook: Any) -> dict[int, list[int]]:
    """For each heading that Jupyter shows collapsed, the cells under it. Voilà counts from 1."""
    folds: dict[int, list[int]] = {}
    under: list[int] = []
    for number, cell in enumerate(notebook.cells, 1):
        if cell.metadata.get("jp-MarkdownHeadingCollapsed"):
            under = folds[number] = []
        elif cell.cell_type == "markdown" and re.match("##? ", cell.source):
            under = []
        else:
            under.append(number)
    return folds


def handler_for(door: Door, notebook: Any) -> type:
    settings = json.dumps(
        {"folds": folds_in(notebook), "show": tr("Show the answer"), "language": language()}
    )
    script = files(__package__).joinpath("host_page.js").read_text(encoding="utf-8")
    ending = f"<script>(({{ folds, show, language }}) => {{{script}}})({settings})</script></body>"
    return type("Handler", (PageHandler,), {"door": door, "ending": ending})


class PageHandler(TornadoVoilaHandler):
    door: Door
    ending: str
    _place: Place | None = None

    @authenticated
    async def get(self, path: str | None = None) -> None:
        if path:  # not the page
            return await super().get(path)
        place = await self._admit()
        _ = self.xsrf_token  # sets the cookie, without which a page cannot say that it is leaving
        try:
            async for html in self.get_generator():
                if place.kernel is None and (found := _KERNEL.search(html)):
                    place.kernel = found[1]
                self.write(self._ours(html))
                self.flush()
        finally:
            place.sent_at = time.monotonic()
            if place.kernel and place not in self.door.places:
                await self.kernel_manager.shutdown_kernel(place.kernel, now=True)

    async def _admit(self) -> Place:
        """The place is taken before anything is awaited, or those who come together all get in."""
        browser, kernels = self.get_cookie(BROWSER) or secrets.token_hex(8), self.kernel_manager
        connections = {each["id"]: each["connections"] for each in kernels.list_kernels()}
        unused = self.door.make_room(browser, connections)
        place = self._place = self.door.enter(browser)
        if place is None:
            raise HTTPError(503)
        self.set_cookie(BROWSER, browser, httponly=True, samesite="Strict")
        for kernel in unused:
            await kernels.shutdown_kernel(kernel, now=True)
        return place

    def on_connection_close(self) -> None:
        if self._place is not None and self._place.sent_at is None:
            self.door.leave(self._place)

    def _ours(self, html: str) -> str:
        html = _FROM_ELSEWHERE.sub("", html).replace('<html lang="en">', _opening())
        html = _LOADING.sub(rf"\1loading_words\2{tr('Setting up the table…')}\3", html)
        return html.replace("</body>", self.ending)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        said = _paragraph(tr("This page could not be opened. Ask whoever gave you its address."))
        if status_code == 503 and self.door.has(self.get_cookie(BROWSER) or ""):
            # A reload asks while its old page is still open, so it gets in at its second try.
            other = tr("This game is open in another tab. Play there, or close it to play here.")
            said = f'<meta http-equiv="refresh" content="{RETRY_SECONDS}">{_paragraph(other)}'
        elif status_code == 503:
            full = tr("All {n} places are taken. Try again in a moment.", n=self.door.most)
            said = _paragraph(full)
        self.set_header("Content-Type", "text/html; charset=utf-8")
        self.finish(_page(said))


class TokenHandler(VoilaLoginHandler):
    """In place of Jupyter's login page."""

    def _render(self, message: object = None) -> None:
        said = tr("The code after “token=” in the address is missing or mistyped. Type it here.")
        self.write(
            _page(
                f'<form action="/"><label>{_paragraph(said)}<input name="token" required autofocus '
                f'autocapitalize="none" style="font:inherit"></label> '
                f'<button style="font:inherit">{tr("Open")}</button></form>'
            )
        )


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _page(html: str) -> str:
    return (
        f'<!DOCTYPE html>{_opening()}<meta name="viewport" content="width=device-width">'
        f'<title>playtest</title><body style="font:20px sans-serif;margin:3em 8%">{html}'
    )


def _opening() -> str:
    return f'<html lang="{language()}">'
