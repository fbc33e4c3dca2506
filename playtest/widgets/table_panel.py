"""The board, and the ordinary controls that reach the same moves."""

from __future__ import annotations

from collections.abc import Sequence

import ipywidgets as w

from ..core.scene import PAPER, Rect, Scene, Shape, Spot, Target
from ..draw.canvas import Surface
from . import overlay
from .later import LOCK
from .model import Model
from .panel import Panel, offer, row, styled
from .selection import Selection
from .transport import Transport


class TablePanel(Panel):
    def __init__(self, model: Model, transport: Transport) -> None:
        super().__init__(model)
        self._transport = transport
        self.selection = Selection(Scene(780, 420))
        self._shown: object = None
        self._page = 0
        self._pointed: Spot | Target | None = None
        self._surface = surface = Surface(layers=4)
        surface.on("mouse_down", self.click)
        surface.on("mouse_move", self.point)
        surface.on("mouse_out", lambda x, y: self.point(-1, -1))
        surface.widget.on_client_ready(self._repaint)
        self.widget = styled(surface.widget, "board")
        self._moves = styled(w.Dropdown(description="Move", tooltip="Every legal move"), "moves")
        self._play = self.button("Play", "Play the move chosen here", self._play_chosen)
        self._hint = self.button("Hint", "Choose the move that a bot would play", self._choose_hint)
        self.keyboard = row(self._moves, self._play, self._hint)

    def _play_chosen(self) -> None:
        if self._moves.value is not None:
            self._transport.play(self._moves.value)

    def _choose_hint(self) -> None:
        move = self._transport.hint()
        self._moves.value = str(move)
        targets = [target for target in self.selection.scene.targets if target.move == move]
        if targets:
            self.selection.clicks = targets[0].clicks
            self._pointed = targets[0]

    def _button_at(self, x: float, y: float) -> tuple[str, Target | None] | None:
        for area, label, target in overlay.lay_buttons(self.selection, self._page):
            if Spot(label, area).covers(x, y):
                return label, target
        return None

    def click(self, x: float, y: float) -> None:
        with self.model.command():
            self._pointed = None
            if button := self._button_at(x, y):
                target = button[1]
                self._page += 1
            else:
                spot = self.selection.spot_at(x, y)
                target, self._page = self.selection.click(spot.name if spot else None), 0
            if target:
                self._transport.play(target.move)

    def point(self, x: float, y: float) -> None:
        with LOCK:
            button = self._button_at(x, y)
            pointed = button[1] if button else self.selection.spot_at(x, y)
            if pointed is not self._pointed:
                self._pointed = pointed
                self._paint()

    def _repaint(self) -> None:
        with self.model.command(quiet=True):
            self._surface.forget()

    def refresh(self) -> None:
        match, busy = self.model.match, self._transport.replying
        shown = match._now, busy, self._transport.viewer()
        if shown != self._shown:
            self._shown, self._page, self._pointed = shown, 0, None
            scene = Scene(self.selection.scene.width, self.selection.scene.height)
            try:
                scene = match._scene(shown[2])
            finally:  # if the game's view fails, its moves are still there to play
                scene.targets = [] if busy else scene.targets
                self.selection = Selection(scene)
                self._paint()
                self._offer_moves({str(target.move): target.cost for target in scene.targets})
        else:
            self._paint()

    def _offer_moves(self, costs: dict[str, str]) -> None:
        texts = [] if self._transport.replying else [str(move) for move in self.model.match.moves]
        options = [(f"{text} ({costs[text]})" if costs.get(text) else text, text) for text in texts]
        offer(self._moves, options, texts[0] if texts else None)
        self._play.disabled = self._hint.disabled = not texts

    def _prompt(self) -> str:
        match, selection = self.model.match, self.selection
        if match.is_over:
            return f"Game over: {match._status()}."
        if self._transport.replying:
            return f"Seat {match.player} is playing…"
        if selection.clicks:
            return "Click a lit target" if selection.onward() else "Choose:"
        return f"Seat {match.player}: {selection.scene.caption or 'choose a move'}"

    def _paint(self) -> None:
        selection, pointed = self.selection, self._pointed
        scene = selection.scene
        tips: Sequence[Shape] = pointed.shows if pointed else ()
        if isinstance(pointed, Spot):
            tips = overlay.tip(selection, pointed)
        layers = [
            [Rect(0, 0, scene.width, scene.height, PAPER), *scene.backdrop],
            scene.shapes,
            [*overlay.lights(selection), *overlay.bar(selection, self._page, self._prompt())],
            tips,
        ]
        self._surface.paint(scene.width, scene.height + overlay.BAR, layers)

    def close(self) -> None:
        self._surface.close()
