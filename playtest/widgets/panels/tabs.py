"""Panels behind tabs. Each is built when it is first opened."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..model.model import Model
from ..parts import bare as w
from ..parts.common import styled
from .panel import Panel


class TabsPanel(Panel):
    def __init__(self, model: Model, pages: Mapping[str, Callable[[], Panel]]) -> None:
        super().__init__(model)
        self._makers = list(pages.values())
        self._built: dict[int, Panel] = {}
        self.on_build: Callable[[], None] = lambda: None
        self._tabs = w.Tab([styled(w.Box(), "leaf") for _ in pages], titles=list(pages))
        self._tabs.observe(self._opened, "selected_index")
        self.widget = styled(w.Box([self._tabs]), "tabs", *["single"] * (len(pages) == 1))
        self._build(0)

    def _opened(self, _: object) -> None:
        with self.model.command(quiet=True):
            self._build(self._tabs.selected_index or 0)

    def build_all(self) -> None:
        for at in range(len(self._makers)):
            self._build(at)

    def _build(self, at: int) -> None:
        if at not in self._built:
            self._built[at] = self._makers[at]()
            self._tabs.children[at].children = [self._built[at].widget]
            self.on_build()

    def refresh(self) -> None:
        for panel in self._built.values():
            panel.refresh()
