"""What lies around the chart: the grade track, the die, and each player's call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.language import tr, trn, word
from ....core.scene import FAINT, INK, PANEL, RULE, Line, Rect, Spot, Text, seat_colour, shorten
from ....core.scene.parts import die_face, track
from ..coast import Action, Card
from ..state import NO_UNIT, PLAY, Mission

if TYPE_CHECKING:
    from .scene import Painter

SIDE, SIDE_WIDTH, CARDS_TOP, CARDS_HEIGHT = 556, 218, 66, 410
TRACK = 22, 31, 516
GOOD, BAD = "#1b6e3c", "#b3261e"


def paint(painter: Painter) -> None:
    grades(painter)
    heading(painter)
    height = min(128, CARDS_HEIGHT / len(painter.state.scores))
    for seat in range(len(painter.state.scores)):
        player(painter, seat, CARDS_TOP + seat * height, height - 4)


def grades(painter: Painter) -> None:
    rules, (x, y, width) = painter.rules, TRACK
    classic, finish = rules.params.mode == "classic", tr("Finish")
    marks = [(xp, tr(name)) for name, xp in painter.coast.grades] + [
        (rules.goal(), finish)
    ] * classic
    end: float = max(5, round(marks[-1][0] * 1.1))
    end = track(painter.scene, painter.state.scores, x, y, width, max(end, *painter.state.scores))
    for (xp, name), (until, _) in zip(marks, [*marks[1:], (end * 1.04, "")], strict=True):
        at, room = x + width * xp / end, width * (until - xp) / end - 4
        if room > 10:
            painter.scene.backdrop += [
                Line(((at, y - 22), (at, y)), INK if name == finish else FAINT),
                Text(at + 3, y - 16, shorten(name, 11, room), 11, INK, "left", name == finish),
            ]
    tip = tr("The grade track") + "\n" + ", ".join(f"{name} {xp}" for xp, name in marks) + "."
    painter.scene.spots.append(Spot("track", Rect(x, 4, width, 44), tip))


def heading(painter: Painter) -> None:
    state, params, scene = painter.state, painter.rules.params, painter.scene
    title = tr(
        "Round {n} of {last}" if params.mode == "timed" else "Round {n}",
        n=state.round,
        last=params.round_limit,
    )
    scene.add(
        Text(SIDE, 16, title if state.phase == PLAY else tr("Game over"), 16, INK, "left", True)
    )
    scene.add(
        Text(
            SIDE,
            34,
            trn(
                "{n} call in the deck",
                "{n} calls in the deck",
                len(painter.rules.in_play(state.deck)),
            ),
            11,
            FAINT,
            "left",
        )
    )
    if state.rolling != NO_UNIT:
        seat, total = state.player, state.roll
        said = tr("{unit} may move {n}", unit=painter.coast.units[state.rolling].id, n=total)
        colour = INK
    elif state.last_try:
        seat, total, needed = state.last_try
        passed = total >= needed
        said = tr(
            "Seat {seat} passed, needing {n}" if passed else "Seat {seat} failed, needing {n}",
            seat=seat,
            n=needed,
        )
        colour = GOOD if passed else BAD
    else:
        return
    scene.add(Text(SIDE, 51, shorten(said, 11, 165), 11, colour, "left", bold=True))
    scene.add(*die_face(total, SIDE + SIDE_WIDTH - 25, 32, 44, seat_colour(seat)))


def needs(painter: Painter, card: Card, counts: list[int]) -> str:
    return " + ".join(tr(painter.coast.types[t]) for t in card.types for _ in range(counts[t]))


def card_tip(painter: Painter, seat: int, mission: Mission) -> str:
    rules, card = painter.rules, painter.rules.card(mission)

    def line(action: Action) -> str:
        chance = float(rules.params.action_die.at_least(rules.threshold(action)))
        tries = tr("{n:.1f} tries", n=1 / chance) if chance else tr("impossible")
        name, units = word(action.name, "action"), needs(painter, card, action.needs)
        return f"{name} {rules.threshold(action)}+ ({chance:.0%}, {tries}): {units}"

    whose = tr(
        "Seat {seat}'s call at {cell}, for {xp}.",
        seat=seat,
        cell=painter.cells[card.cell],
        xp=card.xp,
    )
    return "\n".join([f"{card.id} {tr(card.title)}", whose, *map(line, card.actions)])


def player(painter: Painter, seat: int, top: float, height: float) -> None:
    state, rules, scene = painter.state, painter.rules, painter.scene
    colour, mission, score = seat_colour(seat), state.missions[seat], state.scores[seat]
    active = seat == state.player and state.phase == PLAY
    frame = Rect(
        SIDE, top, SIDE_WIDTH, height, PANEL, colour if active else RULE, 2.5 if active else 1, 6
    )
    grade = next((tr(name) for name, xp in reversed(painter.coast.grades) if score >= xp), "")
    name = "▶ " * active + tr("Seat {seat}", seat=seat)
    left, right = SIDE + 7, SIDE + SIDE_WIDTH - 7
    scene.add(
        frame,
        Rect(SIDE, top, SIDE_WIDTH, 19, colour, corner=6),
        Text(left, top + 10, name, 11.5, "#fff", "left", bold=True),
        Text(right, top + 10, f"{shorten(grade, 11.5, 90)}  {score}", 11.5, "#fff", "right", True),
    )
    if mission is None:
        scene.add(Text(left, top + 34, tr("Draws a call next turn"), 11, FAINT, "left"))
        return
    card, room = rules.card(mission), SIDE_WIDTH - 14
    facts = [painter.cells[card.cell], tr(card.weather), tr(card.urgency), f"{card.xp} xp"]
    rows = [
        (tr(card.title), INK, True),
        (" · ".join(filter(None, facts)), INK, False),
        (needs(painter, card, card.still_needs[0]), FAINT, False),
    ]
    for number, (text, ink, bold) in enumerate(rows):
        size = 11.5 if bold else 11
        scene.add(
            Text(left, top + 29 + 13.5 * number, shorten(text, size, room), size, ink, "left", bold)
        )
    actions(painter, mission, left, top + 64, room)
    status, ink = "", BAD
    if any(seat in ring for ring in state.deadlocked):
        status = tr("Deadlock: someone must give way")
    elif mission.abandoned:
        status = tr("Abandoned: driving home")
    elif not rules.under_way(state, seat):
        status, ink = tr("Done: driving home"), GOOD
    scene.add(Text(left, top + 89, status, 11, ink, "left", bold=True))
    ring = painter.area(card.cell)._replace(stroke=INK, line=3)
    scene.spots.append(Spot(f"card {seat}", frame, card_tip(painter, seat, mission), (ring,)))


def actions(painter: Painter, mission: Mission, left: float, top: float, room: float) -> None:
    """A box for each action: ticked once passed, and outlined while it is next."""
    card = painter.rules.card(mission)
    first = max(0, min(mission.done - 1, len(card.actions) - 3))
    shown = card.actions[first : first + 3]
    width = min(100, room / len(shown))
    for place, action in enumerate(shown):
        passed, due = first + place < mission.done, first + place == mission.done
        x, mark = left + place * width, "✓" if passed else f"{painter.rules.threshold(action)}+"
        box = Rect(
            x, top, width - 3, 17, "#d7efdc" if passed else "#fff", INK if due else RULE, 1.2, 4
        )
        label = f"{shorten(word(action.name, 'action'), 11, width - 25)} {mark}"
        painter.scene.add(
            box, Text(x + width / 2 - 1.5, top + 8.5, label, 11, GOOD if passed else INK)
        )
