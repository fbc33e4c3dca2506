"""What a screen calls the players, the settings and the bots. Records keep numbers and code."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from ..api.game import Game
from ..api.settings import is_cell
from ..core.language import SeatNames, figures, seats_called, tr, translatable
from ..core.params import plain

# Those of `SEAT_COLOURS`. In French they follow "joueur", as the number did.
COLOURS = (
    *(translatable("Blue"), translatable("Green"), translatable("Pink")),
    *(translatable("Black"), translatable("Brown"), translatable("Violet")),
)
BOTS = {
    "random": translatable("random"),
    "greedy": translatable("greedy"),
    "expert": translatable("expert"),
    "best": translatable("best"),
    "pace": translatable("pace"),
    "perfect": translatable("perfect"),
    "hold": translatable("hold"),
    "mcts": translatable("look-ahead (mcts)"),
    "learned": translatable("learned"),
}
_IN_A_CAPTION = re.compile(r"\b([Ss]eat|[Jj]oueur) (\d)\b(?![.,]\d)")
_SETTING = re.compile(r"\b(\w+)=([^\s,]+(?:,[^\s,]+)*)")


@dataclass(frozen=True)
class Names:
    """Rules write `Seat {seat}`, and a screen says "Green". `you` is the only person's seat."""

    seats: int
    you: int | None = None

    def of(self, seat: int) -> str:
        with self.in_use():
            return tr("Seat {seat}", seat=seat)

    def heading(self, seat: int) -> str:
        """With the number, which is also on the seat's pieces, for those who confuse colours."""
        if self.seats > len(COLOURS) and seat != self.you:
            return tr("Seat {seat}").format(seat=seat)
        return f"{seat} · {tr('You' if seat == self.you else COLOURS[seat])}"

    def in_a_caption(self, caption: str) -> str:
        """A teacher writes "Seat 0" in a cue for that player."""
        with self.in_use():
            return _IN_A_CAPTION.sub(lambda seat: tr(seat[1] + " {n}", n=int(seat[2])), caption)

    def in_use(self, on_the_board: bool = False) -> AbstractContextManager[None]:
        """For the messages that are made meanwhile. On the board, a name alone is a heading."""
        colours = COLOURS[: self.seats] if self.seats <= len(COLOURS) else ()
        headings = [self.heading(seat) for seat in range(self.seats * on_the_board)]
        return seats_called(SeatNames([tr(colour) for colour in colours], headings))


def setting_label(game: Game, name: str) -> str:
    is_a_setting = is_cell(name) or name in game.params.declared()
    return game.declared(name).words if is_a_setting else tr(name)


def value_label(value: object) -> str:
    if isinstance(value, bool):
        return tr("yes" if value else "no")
    if isinstance(value, int | float):
        return figures(f"{value:g}")
    return tr(str(plain(value)).replace("_", " "))


def settings_told(game: Game, text: str) -> str:
    """With a label in place of each `name=value`."""
    declared = game.params.declared()

    def labelled(found: re.Match[str]) -> str:
        name, value = found.groups()
        if name not in declared:
            return found[0]
        flags: Mapping[str, bool] = {"True": True, "False": False}
        return f"{declared[name].words} {value_label(flags.get(value, value))}"

    return _SETTING.sub(labelled, text)


def bot_label(name: str) -> str:
    kind, _, options = name.partition(":")
    if kind not in BOTS and not options:
        return tr(name) if name.startswith("learned (") else name
    said = [tr(BOTS.get(kind, kind))]
    for option, _, value in (each.partition("=") for each in options.split(",") if each):
        said.append(tr(value) if option in ("style", "level") else f"{tr(option)} {value}")
    return ", ".join(said)
