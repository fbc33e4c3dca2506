"""What the Workbench answers on request: a sweep, who wins from here, and a strategy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...analysis.answer import who_played
from ...analysis.charts.answer_charts import stacked
from ...analysis.charts.spec import Spec
from ...analysis.forecast import Forecast, chances_chart, job_from
from ...analysis.results import Results
from ...analysis.sensitivity import neighbours
from ...analysis.strategy.strategy import strategy_of
from ...analysis.sweep import plan_sweep
from ...api.match import Match
from ...api.players import BEST, LEARNED, needs_training
from ...core.chance.dice import Die
from ...core.errors import ParameterError, PlaytestError
from ...core.language import tr
from ...core.params import Param, plain
from ...running.outcomes import Cancelled
from ...running.runner import Runner
from ...session.naming import setting_label
from ..scheduler import Scheduler
from .effects import groups_of
from .model import Model

POINTS = 7  # of a sweep
SAMPLED = 8  # games, which show what metrics the game has

Example = tuple[str, Callable[[], Match]]  # a game in words, and how to play it again


def sweep_values(param: Param, value: Any) -> list[Any]:
    """Every choice, or a few values around the present one."""
    if isinstance(value, bool):
        return [False, True]
    if isinstance(value, str):
        return list(param.choices)
    if isinstance(value, Die):
        others = neighbours(param, value)
        return [*others[:1], plain(value), *others[1:]] if others else []
    low, high = param.range or (0 if value >= 0 else 2 * value - 1, 2 * abs(value) + POINTS)
    step = abs(value) / 6 or (high - low) / 20
    step = max(1, round(abs(value) / 6)) if isinstance(value, int) else step
    ladder = [round(value + n * step, 10) for n in sorted(range(-POINTS, POINTS + 1), key=abs)]
    return sorted([each for each in ladder if low <= each <= high][:POINTS])


@dataclass(frozen=True, eq=False)
class Reply:
    """`spec` is `None` while the games are being played, and if it has no chart."""

    words: str
    subject: Callable[[], bool]  # whether it is still about what the Workbench shows
    spec: Spec | None = None
    examples: Sequence[Example] = ()


class Questions:
    """One at a time: a new question cancels the one before."""

    def __init__(self, model: Model) -> None:
        self._model, self._simulation = model, model.simulation
        self.reply: Reply | None = None
        self.worker = Scheduler("question", self._failed)
        self._only_for: tuple[int | None, ...] = ()  # the viewer whose secrets the reply rests on

    def follow(self) -> None:
        if self._only_for and self._model.view.seat not in self._only_for:
            self.close()

    def _failed(self, error: Exception) -> None:
        self.reply = None
        self._model.fail(error)

    def close(self) -> None:
        self.worker.cancel()
        self.reply, self._only_for = None, ()

    def _ask(self, waiting: Reply, work: Callable[[Runner, int], Reply]) -> None:
        simulation, self.reply, self._only_for = self._simulation, waiting, ()
        games = max(2, min(simulation.games, self._model.limits.question_games))

        def task(stopped: Callable[[], bool]) -> None:
            with suppress(Cancelled):
                reply = work(self._model.runs.runner(stopped), games)
                with self._model.command(quiet=True):
                    self.reply = self.reply if stopped() else reply

        self._model.bring_into_view("reply")
        self.worker.ask(task)

    def sweep(self, name: str) -> None:
        model, game, simulation = self._model, self._model.game, self._simulation
        bots, seed, tutor = simulation.bots, simulation.seed, model.tutor
        if bots in (BEST, LEARNED) and needs_training(game, bots) and not tutor.may_train:
            raise ParameterError(
                tr("A shared host trains no player. For verdicts, choose other bots.")
            )
        values = sweep_values(game.declared(name), game.value(name))
        if len(values) < 2:
            raise ParameterError(
                tr("{name} has no other values to sweep. Use pt.sweep.", name=name)
            )

        label = setting_label(game, name)

        def subject() -> bool:
            if model.game.differences(game).keys() - {name.split(".")[0]}:
                return False
            others = [{**each.changed_cells(), name: None} for each in (model.game, game)]
            return others[0] == others[1] and simulation.bots == bots

        def work(runner: Runner, games: int) -> Reply:
            means = runner.means
            casting = partial(tutor.casting, means=means)
            plan = plan_sweep(game, {name: values}, bots, seed, casting, is_checked=False)
            sample = runner.play(next(iter(plan.jobs.values())), min(games, SAMPLED))
            metrics: Any = [each for group in groups_of(model.metrics, sample) for each in group]
            found = plan.run(games, metrics, runner)
            examples = [
                (f"{name}={value}: {words}", partial(found.results(value).example, metric, which))
                for (value,) in plan.jobs
                for words, metric, which in (
                    (tr("a typical game"), "score", "typical"),
                    (tr("the longest game"), "rounds", "highest"),
                )
            ]
            words = tr("{games:,} games for each value of {name}.", games=games, name=label)
            words += " " + who_played([sample])
            stopped = int(found.table["unfinished"].sum())
            spec = found.plot().to_dict()
            spec["title"]["text"] = tr("Sweep of {names}", names=label)
            return Reply(words + _unfinished(stopped), subject, spec, examples)

        self._ask(Reply(tr("Sweeping {name}…", name=label), subject), work)

    def who_wins(self) -> None:
        session, simulation, view = self._model.session, self._simulation, self._model.view
        if self._model.tutor.has_a_stand_in:
            raise ParameterError(tr("That waits for the best player. Or choose other bots."))
        ask = partial(
            job_from,
            session.match,
            view.seat,
            bots=simulation.wanted()[0].bots,
            seed=simulation.seed,
        )
        jobs, note = {tr("Under the table's rules"): ask(None)}, ""
        if simulation.pinned != session.match.game:
            try:
                jobs[tr("Under the baseline's rules")] = ask(simulation.pinned)
            except PlaytestError:
                note = " " + tr("The baseline's rules cannot be taken up in mid-match.")

        def subject() -> bool:
            return session.step == view.step

        def work(runner: Runner, games: int) -> Reply:
            runs = {title: runner.play(job, games) for title, job in jobs.items()}
            charts = [
                {**chances_chart(Forecast(runs[title]).table), "title": title} for title in runs
            ]
            spec = stacked(charts, tr("Who wins from here?"), tr("95% intervals"))
            spec["resolve"] = {"scale": {"x": "shared"}}
            words = tr("{games:,} endings from move {n}.", games=games, n=view.move_number)
            words += " " + who_played(runs.values())
            words += _unfinished(sum(each.unfinished for each in runs.values())) + note
            first = Results(next(iter(runs.values())))
            examples = [(tr("a typical game"), partial(first.example, "score"))]
            return Reply(words, subject, spec, examples)

        self._ask(Reply(tr("Playing the match out…"), subject), work)
        self._only_for = (view.seat,) if len(session.people) > 1 else ()

    def strategy(self) -> None:
        player, game = self._model.tutor.player, self._model.game
        assert player is not None

        def subject() -> bool:
            return self._model.game == game

        def work(runner: Runner, games: int) -> Reply:
            found = strategy_of(player, game, games, self._simulation.seed, runner)
            return Reply(" ".join(found.sentences()), subject, found.plot().to_dict())

        self._ask(Reply(tr("Watching the learned player…"), subject), work)


def _unfinished(count: int) -> str:
    return " " + tr("{n:,} unfinished.", n=count) if count else ""
