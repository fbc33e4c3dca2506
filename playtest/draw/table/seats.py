"""The seats: what each is doing, and what lies in front of it."""

from __future__ import annotations

from ...core.language import tr, trn, word
from ...core.pieces.turns import skipped_seats
from ...core.play.playout import Playout
from ...core.result import Unfinished
from . import tokens
from .announcing import announcement, move_label
from .areas import Areas
from .blocks import GAP, Block, column, flow
from .cards import MOST_WHOLE, WIDE, Fronts, as_cards, shown
from .faces import label
from .panels import PAD, Heading, gauge, panel, pool
from .things import Things

NARROWEST, NARROWEST_WITH_A_BOARD, TALLEST_BOARD = 160, 270, 300
BESIDE_THE_HAND = 190


def headings(
    table: Playout, things: Things, scores: list[str], viewer: int | None, fronts: Fronts
) -> list[Heading]:
    turns, result, found = things.turns, table.result, []
    for seat, score in enumerate(scores):
        out = turns is not None and seat not in turns.playing
        notes = [tr("you")] if seat == viewer else []
        lit = result is None and seat == table.seat
        if result is not None and not isinstance(result, Unfinished) and result[seat] > 0:
            lit, out = True, False
            notes.append(tr("wins"))
        elif lit:
            notes.append(_to_do(things, fronts))
        elif out:
            notes.append(tr("out"))
        elif turns is not None and result is None and seat in turns.passed:
            notes.append(tr("has passed"))
        if turns is not None and result is None and seat in skipped_seats(turns):
            notes.append(tr("misses a turn"))
        found.append(Heading(seat, score, " · ".join(notes), lit, out))
    return found


def _to_do(things: Things, fronts: Fronts) -> str:
    turns = things.turns
    if turns is None or turns.question is None:
        return (
            trn("{n} action", "{n} actions", turns.actions)
            if turns and turns.actions
            else tr("to play")
        )
    kind = word(label(turns.asked), "move")
    details = move_label(turns.question, fronts).removeprefix(kind).strip()
    is_said = not details or announcement(turns, fronts)
    return tr("to decide: {question}", question=kind if is_said else f"{kind} ({details})")


def panels(headed: list[Heading], things: Things, areas: Areas, room: float, large: bool) -> Block:
    if not headed:
        return Block(0, 0)
    have_boards = any(board.owner is not None for board in things.boards)
    fit = max(1, int(room // (NARROWEST_WITH_A_BOARD if have_boards else NARROWEST)))
    across = min(len(headed) if len(headed) <= 4 else 3, fit)
    width = (room - GAP * (across - 1)) / across
    insides = [_in_front_of(each.seat, things, areas, width - 2 * PAD, large) for each in headed]
    for first in range(0, len(insides), across):
        tallest = max(inside.height for inside in insides[first : first + across])
        for inside in insides[first : first + across]:
            inside.height = tallest
    least = 44 if across > 1 and any(heap.owner is not None for heap in things.heaps) else 0
    return flow([panel(*each, width, least) for each in zip(headed, insides, strict=True)], room)


def _in_front_of(seat: int, things: Things, areas: Areas, width: float, large: bool) -> Block:
    """In the large panel the seat's hand is whole cards, with the rest beside or under it."""
    heaps = [heap for heap in things.heaps if heap.owner == seat]
    in_front = [
        heap
        for heap in heaps
        if heap.private or not (heap.face_down or len(shown(heap)) > MOST_WHOLE)
    ]
    hand = max(in_front, key=lambda heap: heap.private) if large and in_front else None
    if hand is not None and not hand.size and (things.purses or things.boards):
        hand = None
    room, cards = width, Block(0, 0)
    if hand is not None:
        cards = areas.own(hand.area) or as_cards(hand, areas.fronts, room)
        cards.width = max(cards.width, min(room, 3 * WIDE + 2 * GAP))
        if room - cards.width >= BESIDE_THE_HAND:
            room -= cards.width + 2 * GAP
    small = [
        tokens.held(each, room, 13 if large else 11) for each in things.purses if each.owner == seat
    ]
    small += [gauge(each, room) for each in things.gauges if each.owner == seat]
    small += [pool(each, things, room) for each in things.pools if each.owner == seat]
    whole = [heap for heap in heaps if large and heap.private and heap.size and heap is not hand]
    small += [areas.small(heap, room) for heap in heaps if heap is not hand and heap not in whole]
    rest = flow(small, room, 10, 4)
    rest = rest if hand is None else flow([cards, rest], width, 2 * GAP)
    boards = [
        areas.own(each.area) or areas.board(each, width, TALLEST_BOARD)
        for each in things.boards
        if each.owner == seat
    ]
    others = [areas.own(heap.area) or as_cards(heap, areas.fronts, width) for heap in whole]
    return column([rest, flow(others, width, 2 * GAP), flow(boards, width, centred=True)], 4)
