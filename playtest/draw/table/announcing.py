"""What is going on, where the pieces do not show it: an auction, an offer, a half-made choice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ...core.language import tr, word
from ...core.move import Move
from ...core.pieces import Turns
from ...core.pieces.drafts import MORE, is_an_offer, sides_of
from ...core.pieces.stock.resources import InWords
from ...core.pieces.turns import is_an_auction
from ...core.play.spoken import Spoken
from ...core.scene import INK, Rect
from ...core.scene.text import wrap
from .blocks import Block, column, words
from .faces import Front, label, thing


def move_label(move: Move, fronts: Mapping[str, Front]) -> str:
    def name(text: str) -> str:
        return fronts[text].title if text in fronts else thing(text)

    flat = [part for each in move.args for part in (each if isinstance(each, tuple) else [each])]
    is_open = flat[-1:] == [MORE]
    arguments = Spoken(Move(move.kind, *flat[: len(flat) - is_open]), name).arguments()
    are_cards = sum(each in fronts for each in map(str, flat)) > 1
    said = (", " if are_cards and any(" " in each for each in arguments) else " ").join(arguments)
    return f"{word(label(move.kind), 'move')} {said}".rstrip() + "…" * is_open


def announcement(turns: Turns | None, fronts: Mapping[str, Front]) -> str:
    if turns is None:
        return ""
    question, draft, said = turns.question, turns.draft, []
    if question is not None and is_an_auction(turns):
        lot = move_label(Move("", *question.args), fronts).strip()
        said.append(tr("For sale: {lot}.", lot=lot))
        if turns.highest_bid:
            seat, price = turns.highest_bid
            said.append(tr("Seat {seat} has bid {price}.", seat=seat, price=price))
    elif question is not None and is_an_offer(question):
        gives, wants = map(_counted, sides_of(question.args))
        fields = {"seat": question.args[1], "other": turns.decider, "gives": gives, "wants": wants}
        said.append(tr("Seat {seat} offers {gives} to seat {other}, for {wants}.", **fields))
    if draft is not None:
        said.append(
            tr("So far: {move}", move=move_label(Move(draft.kind, *draft.args, MORE), fronts))
        )
    return " ".join(said)


def _counted(tokens: Sequence[Any]) -> InWords:
    return InWords(list(Counter(tokens).items()))


def banner(text: str, width: float) -> Block:
    if not text:
        return Block(0, 0)
    lines = column([words(line, 18, INK, True) for line in wrap(text, 13, width - 24)[:4]], 0)
    block = Block(lines.width + 20, lines.height + 8)
    block.shapes.append(Rect(0, 0, block.width, block.height, "#fff3c4", "#e0b93c", 1, 8))
    block.put(lines, 10, 4)
    return block
