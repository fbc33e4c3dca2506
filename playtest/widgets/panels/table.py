"""The board, and the ordinary controls that reach the same moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import ipywidgets as w

from ...api.match.secrets import may_see_moves
from ...core.language import tr
from ...core.scene import PAPER, Point, Rect, Scene, Shape, Spot, Target
from ...draw.canvas import Surface
from ..board import overlay
from ..board.editing import Editing
from ..board.pan_zoom import ZOOM, Lens
from ..board.selection import Selection
from ..model.model import Model
from ..scheduler import LOCK
from ..transport import Transport
from .panel import Panel, mark, offer, row, styled

SLIP = 6  # how far the pointer may move in what is still a click


class TablePanel(Panel):
    def __init__(self, model: Model, transport: Transport, editing: Editing) -> None:
        super().__init__(model)
        self._transport, self._editing = transport, editing
        self.selection = Selection(Scene(780, 420))
        self._lens = Lens()
        self._shown: object = None
        self._page = 0
        self._pointed: Spot | Target | None = None
        self._pressed: Point | None = None
        self._surface = surface = Surface(layers=4)
        surface.on("mouse_down", self.press)
        surface.on("mouse_up", self.release)
        surface.on("mouse_move", self.point)
        surface.on("mouse_out", self._leave)
        surface.widget.on_client_ready(self._repaint)
        self._zoom = row(
            self.button(tr("Zoom in"), "", partial(self._zoom_by, ZOOM)),
            self.button(tr("Zoom out"), "", partial(self._zoom_by, 1 / ZOOM)),
            self.button(tr("Whole board"), "", partial(self._zoom_by, 0)),
            w.Label(tr("Drag to pan. From afar, click to close in.")),
        )
        self.widget = w.VBox([styled(surface.widget, "board"), styled(self._zoom, "zoom")])
        self._moves = styled(
            w.Dropdown(description=tr("Move"), tooltip=tr("Every legal move")), "moves"
        )
        self._play = self.button(tr("Play"), tr("Play the move chosen here"), self._play_chosen)
        self._hint = self.button(
            tr("Hint"), tr("Choose the move that a bot would play"), self._choose_hint
        )
        why = self.button(
            tr("Why?"), tr("The reasons for the last bot's move"), transport.explain_last
        )
        self.keyboard = row(self._moves, self._play, self._hint, why)

    # The keyboard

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

    def _zoom_by(self, factor: float) -> None:
        self._reframe(self._lens.zoom(factor))

    def _reframe(self, scene: Scene) -> None:
        self.selection, self._pointed = Selection(scene, self.selection.clicks), None

    # The pointer. A click counts on the press, unless it might be the start of a drag.

    def press(self, x: float, y: float) -> None:
        with LOCK:
            editor = self._editing.editor
            if editor:
                editor.trail = [self._lens.to_board(x, y)]
            if editor or self._lens.view:
                self._pressed = x, y
            else:
                self.click(x, y)

    def release(self, x: float, y: float) -> None:
        with LOCK:
            start, self._pressed = self._pressed, None
            if start is None:
                return
            editor, view = self._editing.editor, self._lens.view
            dragged = abs(complex(x - start[0], y - start[1])) > SLIP
            with self.model.command():
                if view and dragged and not (editor and editor.drags):
                    self._reframe(self._lens.pan(start, (x, y)))
                elif view and not dragged and self._lens.is_far and view.frames(x, y):
                    self._reframe(self._lens.close_in(x, y))
                elif editor:
                    editor.trail = (
                        [*editor.trail, self._lens.to_board(x, y)] if dragged else editor.trail[:1]
                    )
                    self._editing.release()
                else:
                    self._choose(x, y)

    def _leave(self, x: float, y: float) -> None:
        self.release(x, y)
        self.point(-1, -1)

    def _button_at(self, x: float, y: float) -> tuple[str, Target | None] | None:
        for area, label, target in overlay.lay_buttons(self.selection, self._page):
            if Spot(label, area).covers(x, y):
                return label, target
        return None

    def click(self, x: float, y: float) -> None:
        with self.model.command():
            self._choose(x, y)

    def _choose(self, x: float, y: float) -> None:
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
            if self._pressed and (editor := self._editing.editor):
                editor.trail.append(self._lens.to_board(x, y))
                self._paint()
                return
            button = self._button_at(x, y)
            pointed = button[1] if button else self.selection.spot_at(x, y)
            if pointed is not self._pointed:
                self._pointed = pointed
                self._paint()

    # Showing

    def _repaint(self) -> None:
        with self.model.command(quiet=True):
            self._surface.forget()

    def _offers_moves(self) -> bool:
        transport, table = self._transport, self.model.match._now.table
        busy = transport.replying or self._editing.editor
        return not busy and table.result is None and may_see_moves(table, transport.viewer())

    def refresh(self) -> None:
        match, editor, viewer = self.model.match, self._editing.editor, self._transport.viewer()
        shown: object = match._now, self._transport.replying, viewer
        if editor:
            shown = editor, editor.draft, editor.tool, editor.chosen
        if shown == self._shown:
            self._paint()
            return
        self._shown, self._page, self._pointed = shown, 0, None
        scene = Scene(self.selection.scene.width, self.selection.scene.height)
        try:
            scene = editor.scene() if editor else match._scene(viewer)
        finally:  # if the game's view fails, its moves are still there to play
            offered = self._offers_moves()
            scene.targets = scene.targets if offered else []
            self.selection = Selection(self._lens.show(scene))
            mark(self._zoom, "hidden", self._lens.view is None)
            self._paint()
            self._offer_moves([str(move) for move in match.moves] if offered else [])

    def _offer_moves(self, texts: list[str]) -> None:
        costs = {str(target.move): target.cost for target in self.selection.scene.targets}
        options = [(f"{text} ({costs[text]})" if costs.get(text) else text, text) for text in texts]
        offer(self._moves, options, texts[0] if texts else None)
        self._play.disabled = self._hint.disabled = not texts

    def prompt(self) -> str:
        match, selection = self.model.match, self.selection
        if self._editing.editor:
            return tr("Editing the board: {how}", how=selection.scene.caption)
        if match.is_over:
            return tr("Game over: {result}.", result=match._status())
        if self._transport.replying:
            return tr("Seat {seat} is playing…", seat=match.player)
        if not selection.scene.targets:
            return tr(
                "Seat {seat}'s moves are secret. Step on, or reveal all under Match.",
                seat=match.player,
            )
        if selection.clicks:
            return tr("Click a lit target" if selection.onward() else "Choose:")
        caption = selection.scene.caption or tr("choose a move")
        return tr("Seat {seat}: {what}", seat=match.player, what=caption)

    def _paint(self) -> None:
        selection, pointed, editor = self.selection, self._pointed, self._editing.editor
        scene = selection.scene
        tips: Sequence[Shape] = pointed.shows if pointed else ()
        if editor and self._pressed and editor.drags:
            tips = self._lens.seen(editor.ghost())
        elif isinstance(pointed, Spot):
            tips = overlay.tip(selection, pointed)
        layers = [
            [Rect(0, 0, scene.width, scene.height, PAPER), *scene.backdrop],
            scene.shapes,
            [*overlay.lights(selection), *overlay.bar(selection, self._page, self.prompt())],
            tips,
        ]
        self._surface.paint(scene.width, scene.height + overlay.BAR, layers)

    def painted(self) -> Scene:
        return self._surface.painted()

    def close(self) -> None:
        self._surface.close()
