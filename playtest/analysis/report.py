"""`pt.report`: what is wrong with a game, in plain words."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.match import Match, html_replay
from ..api.players import BotLike, Player
from ..api.sides import is_contest
from ..core.errors import ParameterError, brief
from ..core.language import Term, listed, tr, translatable, trn, word
from ..core.saving import write_new
from ..core.statistics.intervals import ALPHA
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, games_of
from ..session.naming import settings_told
from . import answer
from .chart import Chart
from .charts import run_charts
from .charts.spec import Spec
from .denials import Restrictions
from .findings import Evidence, Probe, probes, tests_in
from .hurry import keeps_to_minutes
from .outliers import Outlier, Search
from .simulate import playing
from .stats import caveats
from .stats.changes import always_wins, never_wins
from .stats.metrics import STANDARD
from .stats.tables import in_words, of_metrics
from .strongest import Jury
from .team.answer import TeamReport
from .tournament import weak_warning
from .unused import played_alike

EXAMPLE_FRAMES = 400
CAVEAT = translatable(
    "Bots do not read faces, bargain, gang up or tire, and a move that they pass over "
    "may be one that they do not understand. Nothing here shows what is fun, or what "
    "people will find."
)
COLUMNS = ["kind", "players", "size", "low", "high", "confirmed", "sentence", "check"]


@keeps_to_minutes
def report(
    game: Game,
    games: int = 1000,
    *,
    bots: BotLike | None = "best",
    check_with: BotLike | None = None,
    players: int | Iterable[int] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Report:
    """Look for an unfair seat, a runaway leader, a dead or dominant option, and games that drag.

    It also takes a quick look at the rows of each table, and at factions.
    A co-operative or solo game opens with its wins, and with how and when it is lost.
    Each finding is checked with `check_with`: by default, another player about as strong.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    variants, means = answer.at_each_count(game, players), Means(workers, executor, progress)
    with playing(games * len(variants), workers, executor, progress) as runner:
        juries = {
            count: Jury(each, bots, check_with, seed, runner, means)
            for count, each in variants.items()
        }

        def played(variant: Game, bot: Player) -> Evidence:
            job = Job(variant, [[bot] * variant.seats], seed, offers=True)
            frames = runner.play(job, games + -games % variant.seats)
            return Evidence(Restrictions(frames, runner, means))

        runs = {count: played(each, juries[count].first) for count, each in variants.items()}
        groups = {count: list(probes(each)) for count, each in runs.items()}
        # The report as a whole may hold a false finding one time in twenty.
        alpha = ALPHA / sum(tests_in(group) for each in groups.values() for group in each)
        weighed, checkers = [], []
        for count, each in runs.items():
            found = [
                [probe for probe in group if probe.found(each, alpha)] for group in groups[count]
            ]
            chosen = [
                max(group, key=lambda p: round(p.weight(each), 9)) for group in found if group
            ]
            if chosen:
                checks = played(variants[count], juries[count].second)
                if check_with is None and _is_a_copy(checks, each):  # one player, two names
                    checks = played(variants[count], juries[count].noisy)
                checkers.append(checks.frames.bots[0])
                weighed += [(Finding.of(p, count, each, checks), p.weight(each)) for p in chosen]
        # Rows and factions are looked at with the first number of players only.
        count, jury = next(iter(juries.items()))
        variant, search = jury.game, Search(jury, games).run()
        weighed += [(Finding.of_outlier(o, count, variant), o.weight) for o in search.found]
        checkers += [each.checker for each in search.found]
        team = None
        if not is_contest(variant):
            team = TeamReport(runs[count].frames, jury, [n for n in variants if n is not None])
        warning = weak_warning(variant, jury.first, games, seed, runner)
        openings = {n: each.opening(translatable("this report")) for n, each in juries.items()}
    weighed.sort(key=lambda pair: (not pair[0].confirmed, -pair[1]))
    findings = [finding for finding, _ in weighed]
    frames = {count: each.frames for count, each in runs.items()}
    second_names = listed(dict.fromkeys(map(tr, checkers or [""])))
    return Report(game, findings, frames, second_names, warning, juries, openings, search, team)


def _is_a_copy(checks: Evidence, games: Evidence) -> bool:
    """Where no seat ever has a choice, all players are alike, and any of them will do."""
    return bool(games.counts("choices").any()) and played_alike(checks.frames, games.frames)


@dataclass(frozen=True, repr=False)
class Finding:
    """`size` is the share that `sentence` is about, and `low` to `high` its 95% interval."""

    kind: str
    players: int
    sentence: str
    size: float
    low: float
    high: float
    confirmed: bool
    check: str
    chart: Chart
    example: Match

    @classmethod
    def of(cls, probe: Probe, count: int | None, games: Evidence, checks: Evidence) -> Finding:
        size, who, copied = probe.estimate(games), checks.frames.bots[0], _is_a_copy(checks, games)
        confirmed = not copied and probe.confirmed(checks)
        if copied:
            check = tr("{who} played the very same games, so it checks nothing.", who=Term(who))
        elif confirmed and (doubt := probe.doubt(games, checks)):
            confirmed, check = False, doubt
        elif confirmed:
            check = tr(
                "Games by {who} agree{seconded}.", who=Term(who), seconded=probe.seconded(checks)
            )
        else:
            check = tr(
                "Games by {who} do not confirm it{seconded}.",
                who=Term(who),
                seconded=probe.seconded(checks),
            )
            check += tr(" It may depend on who plays.")
        sentence = answer.with_count(count, probe.sentence(games))
        chart, example = Chart(probe.chart(games), tr(probe.kind)), probe.example(games)
        seats = games.frames.game.seats
        return cls(probe.kind, seats, sentence, *size[:3], confirmed, check, chart, example)

    @classmethod
    def of_outlier(cls, found: Outlier, count: int | None, game: Game) -> Finding:
        sentence = found.sentence + (
            trn(" That is with {n} player.", " That is with {n} players.", count) if count else ""
        )
        check, chart = (
            tr("Games by {checker} agree.", checker=Term(found.checker)),
            Chart(found.chart, tr(found.kind)),
        )
        return cls(found.kind, game.seats, sentence, *found.size, True, check, chart, found.example)

    def __repr__(self) -> str:
        return f"<Finding: {self.sentence} {self.check}>"

    def _repr_html_(self) -> str:
        words = f"<p><b>{escape(self.sentence)}</b><br>{escape(self.check)}</p>"
        return words + self.chart._repr_html_()


class Report(answer.Answer):
    """`findings` is ranked, those that a second bot confirms first. `metrics` has the figures.
    For a co-operative or solo game, `team` has its wins, endings, roles and numbers of players."""

    def __init__(
        self,
        game: Game,
        findings: list[Finding],
        frames: dict[int | None, Frames],
        second: str,
        warning: str,
        juries: Mapping[int | None, Jury],
        openings: Mapping[int | None, str],
        search: Search,
        team: TeamReport | None,
    ) -> None:
        self.findings, self._frames, self.team = findings, frames, team
        said = [(answer.with_count(n, s), juries[n].is_best) for n, s in openings.items() if s]
        self._opening = " ".join(sentence for sentence, is_best in said if is_best)
        warnings = [sentence for sentence, is_best in said if not is_best]
        self._warning = " ".join(filter(None, [*warnings, warning]))
        self._nothing = tr(_NOTHING if is_contest(game) else _NOTHING_FOR_ONE_TEAM)
        if any(map(never_wins, frames.values())):
            self._nothing = tr(_UNTESTED)
        elif any(map(always_wins, frames.values())):
            self._nothing = tr(_TOO_EASY)
        elif any(each.is_crushed for each in juries.values()):
            self._nothing = tr(_NOT_CLEARED)
        self._searched, skipped = search.notes, search.not_examined
        self._not_examined = _not_examined(list(frames.values()), juries.values(), skipped, team)
        rows = [[getattr(finding, name) for name in COLUMNS] for finding in findings]
        self.table = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="rank"), COLUMNS)
        first = next(iter(frames.values()))
        changed = settings_told(game, ", ".join(game.changed()))
        self.title = tr("Report on {title}", title=game.title) + f" ({changed})" * bool(changed)
        counts = listed(str(each.game.seats) for each in frames.values())
        who = listed(dict.fromkeys(tr(each.bots[0]) for each in frames.values()))
        self._played = tr(
            "{who} played {count:,} games at {counts} players, seed {seed}",
            who=Term(who),
            count=first.count,
            counts=counts,
            seed=first.seed,
        ) + (tr("; {second} checked each finding.", second=second) if findings else ".")

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """`Results.metrics()` of the games played, for each number of players asked for."""
        tables = {count: of_metrics(frames) for count, frames in self._frames.items()}
        return tables[None] if None in tables else pd.concat(tables, names=["players"])

    def _metrics_in_words(self) -> pd.DataFrame:
        tables = {count: in_words(frames) for count, frames in self._frames.items()}
        return tables[None] if None in tables else pd.concat(tables, names=[tr("players"), None])

    def _notes(self) -> list[str]:
        runs = list(self._frames.values())
        leads = caveats.notes([STANDARD["comebacks"]], runs) if is_contest(runs[0].game) else []
        doubts = [*leads, *caveats.of([], runs), *self._searched]
        return [self._played, *doubts, self._not_examined, tr(CAVEAT)]

    def sentences(self) -> list[str]:
        found = [f"{n}. {f.sentence} {f.check}" for n, f in enumerate(self.findings, 1)]
        opening = filter(None, [self._opening, self._warning])
        team = self.team.sentences() if self.team else []
        return [*team, *opening, *(found or [self._nothing]), *self._notes()]

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def __repr__(self) -> str:
        return f"<{self.title}\n{self}>"

    def _spec(self) -> Spec:
        return run_charts.details(next(iter(self._frames.values())), None, "order")

    def to_dict(self) -> dict[str, Any]:
        """The findings, the metrics and the notes as JSON data."""
        more = {"metrics": answer.records(self.metrics), "warning": self._warning or None}
        return {**super().to_dict(), **more, "team": self.team and self.team.to_dict()}

    def _html(self, whole_page: bool) -> str:
        parts = [f"<h{2 - whole_page}>{escape(self.title)}</h{2 - whole_page}>"]
        parts += [self.team._repr_html_()] if self.team else []
        parts += [f"<p>{escape(self._opening)}</p>"] * bool(self._opening)
        parts += [f'<p class="warning">{escape(self._warning)}</p>'] * bool(self._warning)
        parts += [f"<p>{self._nothing}</p>"] * (not self.findings)
        for rank, finding in enumerate(self.findings, 1):
            heading = f"{rank}. {tr(finding.kind).capitalize()}" + tr(" (not confirmed)") * (
                not finding.confirmed
            )
            example = escape(
                tr(
                    "An example: game {index}, {status}",
                    index=finding.example.index,
                    status=finding.example.status,
                )
            )
            where = tr("It is {move}.", move=f"<code>findings[{rank - 1}].example</code>")
            shown = (
                f"<details><summary>{example}</summary>"
                f"{html_replay.figure(finding.example.timeline, None, EXAMPLE_FRAMES)}</details>"
                if whole_page
                else f"<p>{example}. {where}</p>"
            )
            tag = f"h{3 - whole_page}"
            parts.append(
                f"<section><{tag}>{heading}</{tag}>{finding._repr_html_()}{shown}</section>"
            )
        if whole_page:
            figures = self.plot()._repr_html_() + answer.table_html(self._metrics_in_words())
            parts.append(f"<section><h2>{tr('The figures')}</h2>{figures}</section>")
        notes = escape(" ".join(self._notes()))
        return "".join([*parts, f'<section><p class="quiet">{notes}</p></section>'])

    def _repr_html_(self) -> str:
        return self._html(whole_page=False)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write one HTML file that opens offline, with each example game to step through.

        It replaces an earlier report, and any other file only with `overwrite`.
        """
        target = Path(path).expanduser()
        check_target(target, overwrite)
        page = html_replay.document(self.title, self._html(whole_page=True)) + _MARK
        write_new(target, page.encode(), overwrite=True)


_MARK = "<!-- playtest report -->\n"
_NOTHING = translatable(
    "No fault stands out: no unfair seat, runaway leader, dead or dominant option, or "
    "drag. More games, or a better player, may show more."
)
_NOTHING_FOR_ONE_TEAM = translatable(
    "No fault stands out: no dead or dominant option, or drag. More games, or a better player, "
    "may show more."
)
_TOO_EASY = translatable("The game is untested: this player wins it nearly every time.")
_UNTESTED = translatable("The game is untested: this player hardly ever wins it.")
_NOT_CLEARED = translatable(
    "These games show no fault, but so weak a player's games do not clear the game."
)


def _not_examined(
    runs: list[Frames], juries: Iterable[Jury], skipped: list[str], team: TeamReport | None
) -> str:
    game = runs[0].game
    declared = game.params.declared()
    left = [tr("openings, and single cards or spaces that are in no table"), *skipped]
    if "players" in declared and (team is None or team.players.empty):
        left.append(tr("other numbers of players"))
    if declared.keys() - {"players"}:
        left.append(tr("other values of the parameters"))
    for kind in game.rules_class.move_kinds:
        counts = [run.games.get(f"{what}_{kind}") for run in runs for what in ("offered", "used")]
        if not any(each is not None and each.any() for each in counts):
            left.append(tr('"{kind}", which was never on offer', kind=word(kind, "move")))
    left += dict.fromkeys(what for each in juries for what in each.untried)
    return tr("Not examined: {left}.", left=tr("; ").join(left))


def check_target(target: Path, overwrite: bool) -> None:
    if target.suffix.lower() not in (".html", ".htm") or not target.parent.is_dir():
        raise ParameterError(
            f"Name an .html file in a folder that exists, not {brief(str(target))}."
        )
    ours = target.is_file() and target.read_bytes().endswith(_MARK.encode())
    if os.path.lexists(target) and not (ours or overwrite):
        raise ParameterError(f"{target} exists and is not a report. It is left as it is.")
