"""`pt.Workbench`."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..analysis.compare import Comparison
from ..analysis.plays.plays import Plays
from ..analysis.results import Results
from ..analysis.simulate import simulate
from ..analysis.stats import metrics as catalogue
from ..analysis.stats.metric import Metric
from ..api.arguments import seed_of, whole
from ..api.fingerprint import code_of
from ..api.game import Game
from ..api.match import Match
from ..api.match.secrets import scores_in_words
from ..api.players import BEST, BotLike, own_bots
from ..api.settings import is_cell
from ..casting.casting import Casting
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.language import language, tr
from ..draw.pictures import Picture
from ..learning.player import Learned
from ..running.limits import Limits, limits_here
from ..running.runner import Means
from ..session.naming import settings_told
from ..session.seating import PERSON
from ..session.selection import Selection
from ..session.services import Run
from . import automation
from .board.editing import Editing
from .layout import PANELS, Layout, Subjects, chosen
from .model.appraiser import Appraiser
from .model.commands import Message
from .model.journal import Journal
from .model.model import Model, new_seed
from .model.questions import SAMPLED, Questions
from .model.recovery import Recovery
from .model.script import Cue, Script
from .model.watching import Watching
from .panels.curves import is_simulated
from .parts.common import mark, styled
from .scheduler import Scheduler
from .snapshot import Snapshot

if TYPE_CHECKING:
    import pandas as pd

WATCH_SECONDS = 0.02

_BY_CELL: dict[str, tuple[int, list[Workbench]]] = {}  # those that a cell made in its last run


class Workbench(w.VBox):
    """A table to play on, the rules as controls, and curves that follow them.

    Give it a game, or a match to carry on with. `seats` has `"person"` or a bot for each seat; by
    default a person has seat 0. `games`, `bots`, `workers` and `executor` are for the curves.
    `controls` and `panels` name the only parameters, cells and parts to show, and `large` suits a
    projector. `script` is a list of `pt.Cue`. `journal` is a file, or `False` to save none.
    `metrics` names those to give verdicts on, in place of the usual ones and the game's own.
    `plays`, from `pt.read_plays`, are drawn over the curves of the rules that they were played by.
    """

    def __init__(
        self,
        game: Game | Match,
        *,
        seed: int | None = None,
        seats: Sequence[BotLike] | None = None,
        games: int = 500,
        bots: BotLike | Iterable[BotLike] = "best",
        workers: int | None = None,
        executor: Any = None,
        controls: Iterable[str] | None = None,
        panels: Iterable[str] | None = None,
        large: bool = False,
        script: Iterable[Cue | str] | None = None,
        journal: str | os.PathLike[str] | bool = True,
        metrics: Iterable[str] | None = None,
        plays: Plays | None = None,
    ) -> None:
        limits = limits_here()
        if plays is not None and not isinstance(plays, Plays):
            raise ParameterError(f"plays must come from pt.read_plays, not {brief(plays)}.")
        games = whole("games", games, 1, Limits.games)
        has_own_luck = seed is None and script is None and limits.own_luck
        seed = seed_of(0 if seed is None else seed)
        match = (
            game if isinstance(game, Match) else Match(game, new_seed() if has_own_luck else seed)
        )
        bots = bots if isinstance(bots, str) or not isinstance(bots, Iterable) else tuple(bots)
        cast = Casting([match.game], Means(workers, executor))
        lineup = [] if bots == BEST else cast.players(match.game, bots)
        shown = chosen("panel", panels, PANELS)
        if controls is not None:
            controls = _controls(controls, match.game)
        kept = _journal(journal if "journal" in shown and limits.files else False, match.game)
        if seats is None and script is not None:
            seats = [PERSON] * match.game.seats
        self._model = model = Model(match, seats, workers, executor, limits)
        model.metrics = None if metrics is None else _metrics(metrics, match.game)
        model.plays = plays
        model.session.screen.has_a_cover = script is None
        simulation = model.simulation
        simulation.games, simulation.bots, simulation.seed = games, bots, seed
        model.tutor.take_up(lineup)
        simulation.on_complete = partial(self._record, kept)
        cues = None if script is None else Script(model, script)
        self._watching, self._editing = Watching(model), Editing(model)
        shell, self._snapshot = get_ipython(), Snapshot(model)
        cell = _cell_in(shell)
        recovery = Recovery(model, cell if limits.files and cues is None else None)
        self._subjects = Subjects(
            model,
            Questions(model),
            Appraiser(model),
            self._watching,
            self._editing,
            kept,
            recovery,
            self._snapshot,
            cues,
            shown,
            controls,
        )
        self._layout = Layout(self._subjects)
        super().__init__(self._layout.children)
        mark(styled(self, "bench"), "large", bool(large))
        self._code = code_of(model.game.rules_class)
        self._shell = shell
        if shell:
            shell.events.register("post_run_cell", self._after_cell)
        if shell and cell:
            self._replace_earlier_run(cell, shell.execution_count)
        if not isinstance(game, Match) and cues is None:
            with model.command():
                model.session.begin()
            model.wait_for_bots()
        with model.command(quiet=True):
            self._listen()

    def _record(self, journal: Journal, run: Run, results: Results) -> None:
        if not self._model.tutor.is_a_stand_in(run):
            journal.record(results)

    def _listen(self) -> None:
        model, layout = self._model, self._layout
        followers = [model.look, self._follow_language, self._editing.follow]
        followers += [self._watching.follow, self._subjects.questions.follow]
        if is_simulated(self._subjects.panels):
            followers.append(model.simulation.follow)
        followers += [model.tutor.follow, self._subjects.recovery.follow]
        refreshers = [panel.refresh for panel in layout.panels]
        last = [layout.refresh, self._snapshot.refresh, layout.message.refresh]
        model.listeners[:] = [*followers, *refreshers, *last]

    def _follow_language(self) -> None:
        """An early listener, so that those of the new layout are the ones called after it."""
        if self._layout.language != language():
            self._subjects.questions.close()
            old, self._layout = self._layout, Layout(self._subjects)
            self.children = self._layout.children
            self._listen()
            old.close()

    def _replace_earlier_run(self, cell: str, run: int) -> None:
        """A cell that is run again has lost its Workbenches, which would go on using memory."""
        last_run, benches = _BY_CELL.get(cell, (run, []))
        if last_run != run:
            while benches:
                benches.pop().close()
        _BY_CELL[cell] = run, [*benches, self]

    def _after_cell(self, _: object) -> None:
        """A cell may have played on `bench.match`, or edited the rules' code."""
        kind, shell = self._model.game.rules_class, get_ipython()
        names = shell.user_ns if shell else {}
        edited = [each for each in kind.__mro__ if _is_outdated(each, names.get(each.__name__))]
        with self._model.command(quiet=True):
            if (code := code_of(kind)) != self._code:  # a function that the rules call
                self._code = code
                self._model.edits += 1
                self._model.simulation.forget()
                self._model.tutor.forget()
            if edited:
                said = tr(
                    "{name} has been edited. Run the Workbench's cell again."
                    if edited[-1] is kind
                    else "{name} has been edited. Run the cell of {kind} again, "
                    "and then the Workbench's.",
                    name=edited[-1].__name__,
                    kind=kind.__name__,
                )
                self._model.message = Message(said)

    @property
    def _table(self) -> Any:
        return self._layout.table

    # What it shows

    @property
    def game(self) -> Game:
        """The rules that the controls show."""
        with self._model.lock:
            return self._model.game

    @property
    def match(self) -> Match:
        """The match on the table."""
        return self._model.session.match

    @property
    def results(self) -> Results:
        """The simulation of `game`. Waits for it to finish."""
        return self._simulated()

    @property
    def comparison(self) -> Comparison:
        """`game` against the pinned baseline, as `pt.compare` gives it. Waits for both."""
        now = self._simulated()
        arms = self._simulated(baseline=True).frames, now.frames
        return Comparison({None: arms}, self._model.metrics)

    @property
    def journal(self) -> pd.DataFrame:
        """A row for each variant that has been simulated, with its note."""
        with self._model.lock:
            return self._subjects.journal.frame(self._model.game)

    @property
    def player(self) -> Learned | None:
        """The learned player, if there is one yet. It has not adapted to any change of rules."""
        return self._model.tutor.player

    def picture(self) -> Picture:
        """The canvas as it is painted now, which a notebook shows as SVG and nbval compares."""
        with self._model.lock:
            return Picture(self._table.painted(), self._table.prompt())

    def _simulated(self, baseline: bool = False) -> Results:
        """The current games or the baseline's, once the player that is wanted has played them."""
        model, simulation = self._model, self._model.simulation
        with model.lock:
            if model.tutor.has_a_stand_in and not (model.closed or model.tutor.is_working):
                model.tutor.shown()
                model.notify()
        while True:
            with model.lock:
                now, pinned = simulation.wanted()
                run, behind = pinned if baseline else now, self._watching.is_behind
                behind = behind or (model.tutor.is_a_stand_in(run) and model.tutor.is_working)
                results = simulation.complete(run)
                if results is not None and not behind:
                    return results
                if model.closed:
                    raise PlaytestError("The Workbench was closed in mid-simulation.")
                if simulation.failure and simulation.was_asked(run) and not behind:
                    raise simulation.failure
                coming = behind or (simulation.was_asked(run) and model.runs.scheduler.busy)
            if not coming:
                return model.runs.unseen(run)
            time.sleep(WATCH_SECONDS)

    # Driving it from code. Each raises the error that a person would be shown.

    def set(self, /, **changes: object) -> None:
        """Change parameters, cells or content, as the controls would."""
        with self._model.command(raising=True):
            self._model.change(changes)
        self._model.raise_errors()

    @property
    def targets(self) -> list[str]:
        """What can be clicked on the board now: pieces by name, and buttons by label."""
        with self._model.lock:
            session, frame = self._model.session, self._model.frame
            if frame.is_covered or frame.is_to_be_covered:
                return automation.targets(Selection(session.view(session.match.player).scene()))
            return automation.targets(self._table.selection)

    def click(self, *targets: str) -> None:
        """Click each of these on the canvas, and let any bots reply."""
        for target in targets:
            with self._model.lock:
                self._uncover()
                point = automation.point_of(self._table, target)
                self._table.press(*point)
                self._table.release(*point)
                self._model.raise_errors()
                with self._model.command(quiet=True):
                    self._model.session.transport.hurry()
            self._model.wait_for_bots()
            self._model.raise_errors()

    def press(self, *labels: str) -> None:
        """Press each of these buttons, by its label or its tooltip."""
        for label in labels:
            self._model.wait_for_bots()
            with self._model.lock:
                self._model.notify()
                if label not in (self._table.cover.description, self._table.uncover.description):
                    self._uncover()
                button = automation.button(self, label)
            button.click()
            self._model.wait_for_bots()
            self._model.raise_errors()

    def choose(self, label: str, value: object) -> None:
        """Set the slider, list, box or field of that label."""
        with self._model.lock:
            self._model.message = None
            self._uncover()
            automation.choose(self, label, value, partial(settings_told, self._model.game))
            self._model.raise_errors()

    def _uncover(self) -> None:
        """Code plays for whoever is to play, with no screen to pass and no tab to open."""
        if self._layout.tabs:
            self._layout.tabs.build_all()
        self._model.session.screen.take()
        self._model.notify()

    def wait(self, timeout: float = 600) -> None:
        """Wait until bots, curves and charts have caught up."""
        with self._model.lock:
            self._watching.look()
            if is_simulated(self._subjects.panels):
                self._model.tutor.shown()
            self._model.notify()
        deadline = time.monotonic() + timeout
        while any(each.busy for each in self._schedulers()):
            if not all(each.wait(deadline - time.monotonic()) for each in self._schedulers()):
                raise TimeoutError(f"The Workbench is still busy after {timeout:g} seconds.")
        self._model.raise_errors()

    def _schedulers(self) -> list[Scheduler]:
        model = self._model
        own = [*(each.scheduler for each in model.thinkers.values()), model.runs.scheduler]
        asked = [self._subjects.questions.worker, self._subjects.appraiser.scheduler]
        asked += [*self._layout.schedulers, self._subjects.recovery.saver]
        learning = [model.tutor.scheduler] if model.tutor.is_awaited else []
        return [*own, *asked, *learning, self._snapshot.taker]

    def close(self) -> None:
        """Stop all background work and remove the widgets."""
        if "_code" in vars(self) and not self._model.closed:
            with self._model.lock:
                self._model.closed = True
                self._model.session.close()
                self._subjects.journal.try_again()
                self._subjects.recovery.save()
                for each in (
                    *self._schedulers(),
                    self._watching.poller,
                    self._model.tutor.scheduler,
                ):
                    each.cancel()
                if self._shell:
                    self._shell.events.unregister("post_run_cell", self._after_cell)
                self._layout.close()
                self.layout.close()
        if "_trait_values" in vars(self):
            super().close()

    def __repr__(self) -> str:
        with self._model.lock:
            rules, view = repr(self.game).removeprefix("<Game ")[:-1], self._model.still_view
            return f"<Workbench {rules}; {view.status}, scores {scores_in_words(view.scores)}>"

    def _ipython_display_(self) -> None:
        # ipywidgets cuts a long text short, and the text is all that nbval compares.
        display({**self._repr_mimebundle_(), "text/plain": repr(self)}, raw=True)
        if self._model.limits.notebook:
            self._snapshot.display()


def _cell_in(shell: Any) -> str | None:
    """The id of the cell that is running, if a notebook gave one."""
    request = getattr(shell, "parent_header", None) or {}
    cell: str | None = request.get("metadata", {}).get("cellId")
    return cell


def _is_outdated(kind: type, newest: object) -> bool:
    is_another = isinstance(newest, type) and newest is not kind
    return is_another and newest.__module__ == kind.__module__ and code_of(newest) != code_of(kind)


def _metrics(given: Any, game: Game) -> list[Any]:
    names = [n if isinstance(n, Metric) else str(n) for n in catalogue.listed(given)]
    declared = [*catalogue.STANDARD, *game.rules_class.own_metrics, *game.rules_class.counts]
    if not set(names) <= set(declared):  # only its games can show whether it has the others
        catalogue.resolve(
            names, simulate(game, SAMPLED, bots=own_bots(game)[0], workers=1, progress=False).frames
        )
    return names


def _controls(given: Any, game: Game) -> list[str]:
    names = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    names = [game.declared(name).name if is_cell(name) else name for name in names]
    known = [*game.params.declared(), *game.rules_class.dice_tables, *filter(is_cell, names)]
    return chosen("parameter", names, known)


def _journal(given: object, game: Game) -> Journal:
    if given is False:
        return Journal(None, game)
    if given is True:
        name = "".join(c if c.isalnum() or c in "-_" else "_" for c in game.name)
        given = f"{name}-journal.jsonl"
    if not isinstance(given, str | os.PathLike):
        raise ParameterError(f"journal is a file's path, True or False, not {brief(given)}.")
    return Journal(Path(given).expanduser().absolute(), game)
