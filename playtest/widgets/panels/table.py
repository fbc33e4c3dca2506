"""The board, and the ordinary controls that reach the same moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...api.match.explanation import Explanation
from ...core.language import tr
from ...core.move import Move
from ...core.scene import PAPER, Point, Rect, Scene, Shape, Spot, Target
from ...draw.canvas import Surface
from ...session import overlay
from ...session.pan_zoom import ZOOM, PanZoom
from ...session.selection import Selection
from ..board.editing import Editing
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import close_all, mark, offer, row, styled
from .panel import Panel

SLIP = 6  # how far the pointer may move in what is still a click


class TablePanel(Panel):
    def __init__(self, model: Model, editing: Editing) -> None:
        super().__init__(model)
        self._editing = editing
        self.selection = Selection(Scene(780, 420))
        self._pan_zoom = PanZoom()
        self._shown: object = None
        self.page = 0  # of the buttons in the bar
        self._pointed: Spot | Target | None = None
        self._pressed: Point | None = None
        self._hinted: Target | None = None
        self.is_touched = False  # by a finger; the page says so before the press
        self._surface = surface = Surface(layers=3)
        surface.on("mouse_down", self.press)
        surface.on("mouse_up", self.release)
        surface.on("mouse_move", self.point)
        surface.on("mouse_out", self._leave)
        surface.widget.on_client_ready(self._repaint)
        self._zoom = styled(row(), "zoom", "hidden")
        # Two buttons, in two places, so that nothing done twice can both cover and uncover.
        cover = self.button(tr("Cover the screen"), "", self.session.screen.cover)
        self.cover = styled(cover, "cover")
        self.uncover = styled(self.button("", "", self._take_the_screen), "uncover")
        self._frame = styled(w.Box([styled(surface.widget, "board"), self.uncover]), "frame")
        self.widget = w.VBox([self.cover, self._frame, self._zoom])
        self._moves = styled(
            w.Dropdown(description=tr("Move"), tooltip=tr("Every legal move")), "moves"
        )
        self._play = self.button(tr("Play"), tr("Play the move chosen here"), self._play_chosen)
        styled(self._play, "plays")
        self._hint = self.button(
            tr("Hint"), tr("Choose the move that a bot would play"), self._choose_hint
        )
        why = self.button(tr("Why?"), tr("The reasons for the last bot's move"), model.explain_last)
        self.keyboard = styled(row(self._moves, self._play, self._hint, why), "keyboard")

    def _take_the_screen(self) -> None:
        if self.model.frame.is_covered:
            self.session.screen.take()

    # The keyboard

    def offer_moves_to_the_keyboard_only(self) -> None:
        """The list then shows while it has the focus, and no bot gives advice."""
        advice = self.keyboard.children[2:]
        styled(self.keyboard, "for-keys").children = self.keyboard.children[:2]
        close_all(row(*advice))

    def _play_chosen(self) -> None:
        if self._moves.value is not None:
            self.play(self._moves.value)

    def play(self, move: Move | str) -> None:
        view = self.model.view
        if view.player is not None and self.model.frame.takes_a_move:
            self.session.submit(view.player, view.step, move)

    def _choose_hint(self) -> None:
        self.session.advice.hint(self.model.view.seat, self._show_hint)

    def _show_hint(self, advice: Explanation) -> None:
        move = advice.move
        self.model.show_reasons(tr("Hint"), advice)
        if self._editing.editor or not self.model.frame.takes_a_move:
            return
        self._moves.value = str(move)
        self.selection.clicks = ()
        self._hinted = next((t for t in self.selection.scene.targets if t.move == move), None)

    def _zoom_controls(self) -> list[Any]:
        return [
            self.button(tr("Zoom in"), "", partial(self._zoom_by, ZOOM)),
            self.button(tr("Zoom out"), "", partial(self._zoom_by, 1 / ZOOM)),
            self.button(tr("Whole board"), "", partial(self._zoom_by, 0)),
            w.Label(tr("Drag to pan. From afar, click to close in.")),
        ]

    def _zoom_by(self, factor: float) -> None:
        self._reframe(self._pan_zoom.zoom(factor))

    def _reframe(self, scene: Scene) -> None:
        self.selection, self._pointed = Selection(scene, self.selection.clicks), None

    # The pointer. A click counts on the press, unless it might be the start of a drag.

    def press(self, x: float, y: float) -> None:
        with self.model.lock:
            editor = self._editing.editor
            if editor:
                editor.trail = [self._pan_zoom.to_board(x, y)]
            if editor or self._pan_zoom.viewport:
                self._pressed = x, y
            else:
                self.click(x, y)

    def release(self, x: float, y: float) -> None:
        with self.model.lock:
            start, self._pressed = self._pressed, None
            if start is None:
                return
            editor, viewport = self._editing.editor, self._pan_zoom.viewport
            dragged = abs(complex(x - start[0], y - start[1])) > SLIP
            with self.model.command():
                if viewport and dragged and not (editor and editor.drags):
                    self._reframe(self._pan_zoom.pan(start, (x, y)))
                elif viewport and not dragged and self._pan_zoom.is_far and viewport.frames(x, y):
                    self._reframe(self._pan_zoom.close_in(x, y))
                elif editor:
                    editor.trail = (
                        [*editor.trail, self._pan_zoom.to_board(x, y)]
                        if dragged
                        else editor.trail[:1]
                    )
                    self._editing.release()
                else:
                    self._choose(x, y)

    def _leave(self, x: float, y: float) -> None:
        self.release(x, y)
        self.point(-1, -1)

    def _button_at(self, x: float, y: float) -> tuple[str, Target | None] | None:
        for area, label, target in overlay.lay_buttons(self.selection, self.page):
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
            self.page += 1
        else:
            spot = self.selection.spot_at(x, y)
            choose = self.selection.tap if self.is_touched else self.selection.click
            target, self.page = choose(spot.name if spot else None), 0
            self._pointed = spot if self.is_touched else None
        if target:
            self.play(target.move)

    def point(self, x: float, y: float) -> None:
        with self.model.lock:
            if self._pressed and (editor := self._editing.editor):
                editor.trail.append(self._pan_zoom.to_board(x, y))
                self._paint()
                return
            button = self._button_at(x, y)
            pointed = button[1] if button else self.selection.spot_at(x, y)
            if pointed is not self._pointed:
                self._pointed = pointed
                self._paint()

    # Showing

    def _repaint(self) -> None:
        """For a page that has just been opened, by anyone."""
        with self.model.command(quiet=True):
            self.session.screen.cover()
            self._surface.forget()

    def refresh(self) -> None:
        frame, editor = self.model.frame, self._editing.editor
        self.uncover.description = "" if editor else frame.uncover
        mark(self.uncover, "hidden", not self.uncover.description)
        mark(self.cover, "hidden", bool(editor) or not frame.is_to_be_covered)
        shown = (editor, editor.draft, editor.tool, editor.chosen) if editor else frame.key
        if shown == self._shown:
            self._paint()
            return
        self._shown, self.page, self._pointed, self._hinted = shown, 0, None, None
        scene = Scene(self.selection.scene.width, self.selection.scene.height)
        try:
            scene = replace(editor.scene(), targets=[]) if editor else frame.scene()
        finally:  # if the game's view fails, its moves are still there to play
            self.selection = Selection(self._pan_zoom.show(scene))
            if self._pan_zoom.viewport and not self._zoom.children:
                self._zoom.children = self._zoom_controls()
            mark(self._zoom, "hidden", self._pan_zoom.viewport is None)
            mark(self._frame, "drags", bool(editor or self._pan_zoom.viewport))
            self._paint()
            self._offer_moves({} if editor else frame.moves(scene))

    def _offer_moves(self, words: dict[str, str]) -> None:
        offer(self._moves, [(said, text) for text, said in words.items()], next(iter(words), None))
        self._play.disabled = self._hint.disabled = not words

    def prompt(self) -> str:
        if self._editing.editor:
            return tr("Editing the board: {how}", how=self.selection.scene.caption)
        return self.model.frame.prompt(self.selection)

    def _paint(self) -> None:
        selection, pointed, editor = self.selection, self._pointed, self._editing.editor
        scene = selection.scene
        tips: Sequence[Shape] = pointed.shows if pointed else ()
        if editor and self._pressed and editor.drags:
            tips = self._pan_zoom.seen(editor.ghost())
        elif isinstance(pointed, Spot):
            tips = overlay.tip(selection, pointed, self.is_touched)
        marks = overlay.lights(selection)
        mark(
            self._surface.widget, "turning", selection.is_turning
        )  # for which taps may come quickly
        is_narrow = self.session.screen.width is not None  # and then the bar is below, for thumbs
        marks += [] if is_narrow else overlay.bar(selection, self.page, self.prompt())
        marks += overlay.hint(selection, self.page, self._hinted) if self._hinted else []
        ground = Rect(0, 0, scene.width, scene.height, PAPER)
        layers = [[ground, *scene.backdrop], scene.shapes, [*marks, *tips]]
        self._surface.paint(scene.width, scene.height + (0 if is_narrow else overlay.BAR), layers)
        is_at_full_size = is_narrow and self.model.board_is_large
        self._surface.widget.layout.min_width = f"{scene.width:g}px" if is_at_full_size else None

    def painted(self) -> Scene:
        return self._surface.painted()

    def close(self) -> None:
        self._surface.close()
