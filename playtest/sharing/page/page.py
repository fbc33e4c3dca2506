"""The page's requests, and the answer to each: all that it should now show."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from ...api.aid import aid_of
from ...api.game import Game
from ...api.match import returned
from ...core.errors import PlaytestError
from ...core.language import set_language, tr
from ...core.params import from_a_control, plain
from ...core.scene import Scene
from ...session.naming import bot_label, value_label
from ...session.pan_zoom import PanZoom
from ...session.seating import PERSON
from ...session.selection import Selection
from . import showing
from .curve import Curves
from .loading import Site, game_in, players_in
from .visit import Visit

Request = Mapping[str, Any]


class SharedPage:
    """A request names one of the methods that begin `do_`."""

    def __init__(self, site: Site, game: Game | None = None) -> None:
        self.game, self._controls = game or game_in(site), list(site["controls"])
        self._site = site
        self.players = players_in(site, self.game)
        self._curves = Curves(self.game, next(iter(self.players.values())))
        self._pan_zoom, self._selection = PanZoom(), Selection(Scene(780, 420))
        self._shown: object = None
        self._error = ""
        self.is_strict = False  # whether to raise faults, as in a trial
        self.visit: Visit

    def answer(self, text: str) -> str:
        """After a refusal, or a fault in the rules, it is the table as it stands and the error."""
        request = json.loads(text)
        set_language(request["language"])
        self._error = ""
        with self._telling_errors():
            if own := getattr(self, f"do_{request['do']}")(request):
                return json.dumps(own)
        self.visit.session.screen.width = request.get("width")
        return json.dumps({**self._table(), "error": self._error})

    @contextmanager
    def _telling_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            is_a_refusal = isinstance(error, PlaytestError)
            if (self.is_strict and not is_a_refusal) or not hasattr(self, "visit"):
                raise
            fault = tr(
                "The game has a fault. You can undo, or send this match to its designer: {error}",
                error=f"{type(error).__name__}: {error}",
            )
            self._error = str(error) if is_a_refusal else fault

    def do_start(self, request: Request) -> None:
        seats = [next(iter(self.players))] * self.game.seats
        seats[request["seed"] % len(seats)] = PERSON  # so that plays come from every seat
        with suppress(Exception):  # nothing was kept, or it does not play under these rules
            saved = request["saved"]
            seats = [str(name) for name in saved["seats"]]
            self._sit(saved["seed"], seats, saved["settings"])
            self.visit.take_up(saved)
            return self.visit.session.begin()
        self._sit(request["seed"], seats, {})
        return self.visit.session.begin()

    def do_new(self, request: Request) -> None:
        seats = request.get("seats") or [*self.visit.seats[-1:], *self.visit.seats[:-1]]
        self._sit(request["seed"], seats, self._settings())
        self.visit.session.begin()

    def _sit(self, seed: int, seats: list[str], settings: Mapping[str, Any]) -> None:
        self.visit = Visit(self.game, self._site, self.players, seed, seats, settings)

    def _settings(self) -> dict[str, Any]:
        game = self.visit.session.game
        changed = [name for name in self._controls if game.value(name) != self.game.value(name)]
        return {name: plain(game.value(name)) for name in changed}

    def do_set(self, request: Request) -> None:
        visit = self.visit
        with from_a_control():
            visit.change({request["name"]: request["value"]})
        if not visit.has_begun:  # then the whole match can be under one set of rules
            self.do_new({"seed": visit.session.match.seed, "seats": visit.seats})

    def do_click(self, request: Request) -> None:
        choose = self._selection.tap if request.get("touch") else self._selection.click
        if request["step"] == self.visit.session.step and (target := choose(request["spot"])):
            self.visit.play(target.move, request["seconds"])

    def do_play(self, request: Request) -> None:
        if request["step"] == self.visit.session.step:
            self.visit.play(request["move"], request["seconds"])

    def do_think(self, request: Request) -> None:
        self.visit.bots.go_on()

    def do_undo(self, request: Request) -> None:
        self.visit.undo()

    def do_cover(self, request: Request) -> None:
        self.visit.session.screen.cover()

    def do_uncover(self, request: Request) -> None:
        session = self.visit.session
        if request["step"] == session.step and session.screen.frame().is_covered:
            session.screen.take()

    def do_show(self, request: Request) -> None:
        """After a change of language or of width."""

    def do_look(self, request: Request) -> None:
        self._pan_zoom.zoom(request["zoom"])
        scene = self._pan_zoom.pan((request["right"], request["down"]), (0, 0))
        self._selection = Selection(scene, self._selection.clicks)

    def do_rules(self, request: Request) -> dict[str, Any]:
        game = self.visit.session.game
        printout, declared = game.rules.printout(), game.params.declared()
        aid = aid_of(game, printout)
        if declared and not (printout and printout.aid):
            lines = [
                tr("{who}: {what}", who=each.words, what=value_label(game.value(name)))
                + f" ({tr(each.help)})" * bool(each.help)
                for name, each in declared.items()
            ]
            aid[tr("Parameters")] = "\n".join(lines)
        return {"rules": list(aid.items())}

    def do_curve(self, request: Request) -> dict[str, Any]:
        try:
            return self._curves.more(request["settings"])
        except Exception as error:
            return {"svg": "", "words": str(error), "done": True}

    def do_file(self, request: Request) -> dict[str, Any]:
        return {"file": self.visit.file()}

    def do_sign(self, request: Request) -> dict[str, Any]:
        """The file of this match, or of an earlier one, with the playtester's answers."""
        answers = returned.Answers.of(request["answers"])
        return {"file": returned.with_answers(request.get("file") or self.visit.file(), answers)}

    def _table(self) -> dict[str, Any]:
        visit, session = self.visit, self.visit.session
        frame = session.screen.frame()
        if frame.key != self._shown:
            self._selection = Selection(Scene(780, 420))  # if the view fails, the moves are listed
            with self._telling_errors():
                self._selection = Selection(self._pan_zoom.show(frame.scene()))
                self._shown = frame.key
        prompt = frame.prompt(self._selection)
        choices = [[PERSON, tr(PERSON)], *([name, bot_label(name)] for name in self.players)]
        return {
            **showing.board(frame, self._selection, prompt),
            "step": frame.view.step,
            "prompt": prompt,
            "isMine": frame.takes_a_move,
            "isToBeCovered": frame.is_to_be_covered,
            "uncover": frame.uncover,
            "pause": None if visit.bots.thought is None else visit.bots.pause,
            "hasBegun": visit.has_begun,
            "isLarge": self._pan_zoom.viewport is not None,
            "log": showing.log(frame),
            "result": frame.result if frame.outcome else "",
            "scores": showing.scores(frame) or None,
            "seats": [[session.names.of(seat), name] for seat, name in enumerate(visit.seats)],
            "choices": choices,
            "controls": showing.controls(session.game, self.game, self._controls),
            "settings": self._settings(),
            "saved": visit.saved(),
        }
