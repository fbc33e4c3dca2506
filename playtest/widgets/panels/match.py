"""Seats, lines and other matches."""

from __future__ import annotations

from functools import partial

from ...api.players import BEST, bot_names
from ...core.language import LANGUAGES, language, set_language, tr, translatable, trn
from ...session.naming import bot_label
from ...session.seating import PERSON
from ...session.transport import PACES
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import close_all, known_as, offer, row, styled
from .panel import Panel

LEVELS = {
    "learned:level=easy": translatable("learned: easy"),
    "learned:level=medium": translatable("learned: medium"),
    "learned": translatable("learned: hard"),
    "learned:level=expert": translatable("learned: expert"),
}


def _label(name: str) -> str:
    return tr(LEVELS.get(name, name)) if name in (*LEVELS, PERSON) else bot_label(name)


class MatchPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        session, transport = self.session, self.session.transport
        self._bots = bot_names(model.game)
        self._seats = w.VBox()
        paces = [(tr(pace), pace) for pace in PACES]
        pace = w.Dropdown(description=tr("Bots' pace"), options=paces, value=transport.pace)
        adviser = w.Dropdown(description=tr("Hints by"), options=[session.advice.adviser])
        self._adviser = adviser
        reveal = w.Checkbox(session.reveal_all, description=tr("Reveal all secrets"), indent=False)
        tip = tr("Playing from the past adds a line")
        self._lines = self.watch(
            w.Dropdown(description=tr("Line"), tooltip=tip),
            lambda line: model.travel(partial(transport.follow, line)),
        )
        self._matches = w.Dropdown(
            description=tr("Match"), tooltip=tr("Earlier matches are kept here")
        )
        self.watch(
            self._matches, lambda at: model.put_on_table(model.matches[at], with_its_seats=True)
        )
        self._seed = w.IntText((self.session.match.seed + 1) % 2**31, description=tr("Seed"))
        spoken = [(name, code) for code, name in LANGUAGES.items()]
        tongue = w.Dropdown(description=tr("Language"), options=spoken, value=language())
        controls = [
            styled(w.Label(tr("Seats")), "heading"),
            self._seats,
            self.watch(pace, partial(setattr, transport, "pace")),
            self.watch(adviser, partial(setattr, session.advice, "adviser")),
            self.watch(reveal, partial(setattr, session, "reveal_all")),
            self.watch(tongue, set_language),
            styled(w.Label(tr("On the table")), "heading"),
            self._matches,
            self._lines,
            row(self._seed, self.button(tr("New match"), tr("This one is kept"), self._new_match)),
        ]
        self.widget = styled(w.VBox([styled(w.VBox(controls), "scroll", "form")]), "page")

    def _new_match(self) -> None:
        self.model.new_match(self._seed.value)
        self._seed.value += 1

    def refresh(self) -> None:
        model = self.model
        seats, rows = self.session.match.game.seats, list(self._seats.children)
        for extra in rows[seats:]:
            close_all(extra)
        for seat in range(len(rows), seats):
            select = known_as(w.Dropdown(), tr("Seat {seat}").format(seat=seat))
            rows.append(self.watch(select, partial(self.session.sit, seat)))
        self._seats.children, learned = rows[:seats], list(self.session.seating.at_hand)
        for seat, select in enumerate(self._seats.children):
            name = bot.name if (bot := self.session.seating.bot(seat)) else PERSON
            select.description = self.session.names.heading(seat)
            names = dict.fromkeys([PERSON, *learned, *self._bots, name])
            offer(select, [(_label(each), each) for each in names], name)
        adviser = self.session.advice.adviser
        offer(
            self._adviser,
            [(bot_label(each), each) for each in dict.fromkeys((BEST, *self._bots, *learned[-1:]))],
            adviser,
        )
        lines = self.session.match.lines
        options = [(_line_label(n, fork, moves), n) for n, fork, moves, _ in lines]
        offer(self._lines, options, next(line.number for line in lines if line.current))
        options = [
            (tr("{n}: seed {seed}, {status}", n=at + 1, seed=m.seed, status=m.status), at)
            for at, m in enumerate(model.matches)
        ]
        offer(
            self._matches,
            options,
            next(at for at, m in enumerate(model.matches) if m is self.session.match),
        )


def _line_label(number: int, fork: int, moves: int) -> str:
    length = trn("{n} move", "{n} moves", moves)
    if number:
        return tr("{n}: forks after {fork}, {length}", n=number + 1, fork=fork, length=length)
    return tr("{n}: the first, {length}", n=1, length=length)
