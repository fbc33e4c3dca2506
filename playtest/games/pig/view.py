from typing import Any

from playtest.scene import (
    FAINT,
    PANEL,
    RULE,
    Rect,
    Scene,
    Target,
    Text,
    screen_width,
    seat_colour,
    tr,
)

LEFT, RIGHT = 150, 60  # of the bars


def view(rules: Any, state: Any) -> Scene:
    """A bar for each seat: solid for what is banked, hollow for what is at stake."""
    goal, over = rules.params.goal, rules.result(state) is not None
    width = screen_width(760)
    bar = width - LEFT - RIGHT
    scene = Scene(width, 150 + 54 * len(state.scores), tr("roll again, or hold"))
    scene.add(Text(20, 28, tr("Round {n}", n=state.round), 20, align="left", bold=True))
    scene.add(Text(LEFT + bar, 104, tr("goal {n}", n=goal), 15, FAINT, "right"))
    if not over:
        scene.add(Text(LEFT + bar / 2, 30, tr("At stake this turn"), 17, FAINT))
        scene.add(
            Text(LEFT + bar / 2, 72, str(state.total), 52, seat_colour(state.to_play), bold=True)
        )
    for seat, score in enumerate(state.scores):
        y, colour, active = 120 + 54 * seat, seat_colour(seat), seat == state.to_play and not over
        banked, hoped = (bar * max(0, min(1, n / goal)) for n in (score, score + state.total))
        name = "▶ " * active + tr("Seat {seat}", seat=seat)
        scene.add(
            Text(LEFT - 12, y + 20, name, 20, colour, "right", bold=True),
            Rect(LEFT, y, bar, 40, PANEL, RULE),
            *[Rect(LEFT, y, hoped, 40, f"{colour}33", colour, 2)] * active,
            Rect(LEFT, y, banked, 40, colour),
            Text(LEFT + bar + 12, y + 20, str(score), 26, colour, "left", bold=True),
        )
    labels = {"roll": tr("Roll {die}", die=rules.params.die), "hold": tr("Hold")}
    scene.targets = [
        Target(move, (), labels.get(move.kind, str(move))) for move in rules.moves(state)
    ]
    return scene
