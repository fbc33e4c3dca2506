"""What `player.strategy()` gives back."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import Any

import pandas as pd

from ...core.language import either, listed, tr
from .. import answer
from ..charts import learning_charts
from ..charts.spec import Spec
from . import habits
from .observing import Notes, Words
from .phrases import Phrase
from .style import Style

MOST_MOVES = 80  # of one kind, each with a row. A kind with more has one row for them all.
STAGES, ROWS_DRAWN, NAMED = 6, 28, 3
ENOUGH = 20  # offers, for a share to be shown
LIKED, SURE = 1.5, 4  # times what chance gives, and standard errors above it
COMMON = 0.25  # times a game, for a move to be named as a favourite
NEVER, ENOUGH_FOR_NEVER = 0.005, 100

Stage = tuple[int, int]  # its first round and its last
ByRow = dict[Words, Counter[int]]  # and by round


class Strategy(answer.Answer):
    """`table` has a row for each move: how often it was `offered` and `taken`, that `share`, how
    many times a player takes it `a_game`, and then the share in each stage of the game.

    `kinds` has the times a game for each kind of move, and `preferences` what it looks for within
    one, both beside the bot or the people. `plans` has each way to win, if there are several."""

    def __init__(
        self,
        notes: Notes,
        others: dict[str, Notes],
        numbers: list[str],
        phrases: list[Phrase],
        title: str,
    ) -> None:
        self._notes, self._numbers, self.title = notes, numbers, title
        self._players = len(notes.seats)
        self._offered, self._taken, self._by_lot = _by_row(notes)
        rounds = [round for each in self._offered.values() for round in each] or [1]
        self._span = min(rounds), max(min(rounds), round(median(notes.lengths))), max(rounds)
        self._stages = self._cut(STAGES)
        rows = [self._row(words) for words in self._in_order()]
        columns = ["move", "offered", "taken", "share", "a_game", *map(self._label, self._stages)]
        self.table = pd.DataFrame(rows, columns=columns).set_index("move")
        self._style = style = Style(notes, others, phrases)
        self.kinds, self.preferences, self.plans = style.tables()

    def _cut(self, parts: int) -> list[Stage]:
        """Of equal length in a usual game. The last one takes all later rounds too."""
        first, usual, last = self._span
        starts = sorted({first + (usual + 1 - first) * part // parts for part in range(parts)})
        return [(start, end - 1) for start, end in pairwise([*starts, max(last, usual) + 1])]

    def _label(self, stage: Stage) -> str:
        if stage[1] > self._span[1]:
            return f"{stage[0]}+"
        return str(stage[0]) if stage[0] == stage[1] else f"{stage[0]}–{stage[1]}"

    def _counts(self, words: Words, stage: Stage | None = None) -> tuple[int, int]:
        """Times offered, and times taken."""
        first, last = stage or self._span[::2]
        offered, taken = (
            sum(times for round, times in each[words].items() if first <= round <= last)
            for each in (self._offered, self._taken)
        )
        return offered, taken

    def _in_order(self) -> list[Words]:
        """Kind by kind, and within a kind as they come in a game. Last come those never taken."""
        kinds = self._kinds()

        def place(words: Words) -> tuple[Any, ...]:
            offered, taken = self._counts(words)
            when = sum(round * times for round, times in self._taken[words].items()) / max(1, taken)
            if words[1:] and words[1].isdecimal():
                return kinds.index(words[0]), False, int(words[1]), words
            return kinds.index(words[0]), taken <= NEVER * offered, when, words

        return sorted(self._offered, key=place)

    def _kinds(self) -> list[str]:
        """First those that name something, such as a card, and of those the most often offered."""
        offers, named = Counter[str](), set[str]()
        for words in sorted(self._offered):
            offers[words[0]] += self._counts(words)[0]
            if words[1:] and not words[1].isdecimal():
                named.add(words[0])
        return sorted(offers, key=lambda kind: (kind not in named, -offers[kind]))

    def _row(self, words: Words) -> list[Any]:
        offered, taken = self._counts(words)
        stages = [self._counts(words, stage) for stage in self._stages]
        shares = [took / met if met >= ENOUGH else float("nan") for met, took in stages]
        return [" ".join(words), offered, taken, taken / offered, taken / self._players, *shares]

    def sentences(self) -> list[str]:
        if not self._offered:
            return [tr("No seat ever has a choice.")]
        notes, kinds = self._notes, self._kinds()
        rows = {kind: [words for words in self._offered if words[0] == kind] for kind in kinds}
        with_rows = [kind for kind in kinds if len(rows[kind]) > 1]
        said = self._style.of_kinds()
        said += self._by_stage(rows[with_rows[0]]) if with_rows else []
        others = [self._favourites(rows[kind]) for kind in with_rows[1:3]]
        said += [tr("It chooses {each}.", each=each) for each in others if each]
        said += habits.rules_of_thumb(notes.choices, self._numbers)
        said.append(habits.turn_to_points(notes.gained, notes.lengths, self._players))
        said += [self._never(), self._style.of_plans()]
        if notes.unfinished:
            said.append(
                tr("{unfinished:,} of these games did not finish.", unfinished=notes.unfinished)
            )
        return [each for each in said if each]

    def _by_stage(self, rows: list[Words]) -> list[str]:
        """Stages in which it plays alike are told as one."""
        told: list[tuple[Stage, str]] = []
        for stage in self._cut(3):
            favourites = self._favourites(rows, stage)
            if told and told[-1][1] == favourites:
                stage = told.pop()[0][0], stage[1]
            told.append((stage, favourites))
        return [
            tr("{when} it chooses {what}.", when=self._when(stage), what=what)
            for stage, what in told
            if what
        ]

    def _when(self, stage: Stage) -> str:
        first, last = stage
        if last >= self._span[1]:
            return (
                tr("All through the game")
                if first == self._span[0]
                else tr("From round {first}", first=first)
            )
        return (
            tr("In round {first}", first=first)
            if first == last
            else tr("In rounds {first} to {last}", first=first, last=last)
        )

    def _favourites(self, rows: Iterable[Words], stage: Stage | None = None) -> str:
        """Those that it makes most of: often taken, and seldom passed over."""
        counts = {words: self._counts(words, stage) for words in sorted(rows)}
        liked = [
            w for w, (met, taken) in counts.items() if met >= ENOUGH and self._is_liked(w, stage)
        ]
        weight = {w: counts[w][1] ** 2 / counts[w][0] for w in liked}
        best = sorted(weight, key=lambda words: -weight[words])[:NAMED]
        best = [words for words in best if counts[words][1] >= 0.05 * counts[words][0]]
        best.sort(key=lambda words: -counts[words][1] / counts[words][0])
        parts = [f'"{" ".join(w)}" {_in_ten(*counts[w], at > 0)}' for at, w in enumerate(best)]
        return listed(parts) if parts else ""

    def _is_liked(self, words: Words, stage: Stage | None) -> bool:
        """Whether it is taken far more than a lot among the moves of its kind would take it."""
        first, last = stage or self._span[::2]
        by_lot = sum(
            times for round, times in self._by_lot[words].items() if first <= round <= last
        )
        taken = self._counts(words, stage)[1]
        is_common = taken >= COMMON * self._players
        return is_common and taken > LIKED * by_lot and taken - by_lot > SURE * by_lot**0.5

    def _never(self) -> str:
        table = self.table
        kinds = {words[0] for words, taken in self._taken.items() if taken.total()}
        by_luck = [
            " ".join(words)
            for words, by_lot in self._by_lot.items()
            if words[0] in kinds and by_lot.total() < SURE**2
        ]
        rare = table[(table.offered >= ENOUGH_FOR_NEVER) & (table.share <= NEVER)]
        rare = rare[~rare.index.isin(by_luck)]
        names = [f'"{name}"' for name in rare.index]
        if not names:
            return ""
        shown = names if len(names) <= 8 else [*names[:7], tr("{n} others", n=len(names) - 7)]
        choice = either(filter(None, [", ".join(shown[:-1]), shown[-1]]))
        return tr(
            "It all but never chooses {what}." if rare.taken.any() else "It never chooses {what}.",
            what=choice,
        )

    def _spec(self) -> Spec:
        stages, table = list(map(self._label, self._stages)), self.table
        weight = (table.taken * table.share).where(table.share > NEVER, table.offered * NEVER)
        shown = table[table.index.isin(weight.nlargest(ROWS_DRAWN).index)]
        rows = [
            {"move": move, "stage": stage, "value": share, "text": f"{share:.0%}"}
            for move, row in shown.iterrows()
            for stage in stages
            if (share := float(row[stage])) == share
        ]
        spec = learning_charts.choices(rows, list(shown.index), stages)
        if len(shown) < len(table):
            spec["title"]["subtitle"] += tr(
                ". {n} of {all} moves: the table has all", n=len(shown), all=len(table)
            )
        return spec

    def _repr_html_(self) -> str:
        return answer.list_html(self) + self.plot()._repr_html_()


def _by_row(notes: Notes) -> tuple[ByRow, ByRow, ByRow]:
    """The times that each row of the table was offered and taken, and would be taken by lot."""
    moves = Counter(words[0] for words in {words for words, _ in notes.offered})
    offered, taken, by_lot = (defaultdict[Words, Counter[int]](Counter) for _ in range(3))
    for (words, round), times in notes.offered.items():
        row = words if moves[words[0]] <= MOST_MOVES else words[:1]
        offered[row][round] = times if row is words else notes.kinds_offered[words[0], round]
        taken[row][round] += notes.taken[words, round]
        by_lot[row][round] += notes.by_lot[words, round]
    return dict(offered), dict(taken), dict(by_lot)


def _in_ten(offered: int, taken: int, short: bool) -> str:
    tenths = max(1, round(10 * taken / offered))
    if tenths == 10:
        return tr("whenever it can") if taken == offered else tr("nearly whenever it can")
    if short:
        return tr("{tenths} in 10", tenths=tenths)
    return (
        tr("once in 10 times that it can")
        if tenths == 1
        else tr("{tenths} times in 10 that it can", tenths=tenths)
    )
