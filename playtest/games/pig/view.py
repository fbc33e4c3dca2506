from typing import Any

from playtest.scene import FAINT, PANEL, RULE, Rect, Scene, Target, Text, seat_colour, tr

WIDTH, LEFT, BAR = 760, 150, 520


def view(rules: Any, state: Any) -> Scene:
    """A bar for each seat: solid for what is banked, hollow for what is at stake."""
    goal, over = rules.params.goal, rules.result(state) is not None
    scene = Scene(WIDTH, 150 + 54 * len(state.scores), tr("roll again, or hold"))
    scene.add(Text(20, 28, tr("Round {n}", n=state.round), 20, align="left", bold=True))
    scene.add(Text(LEFT + BAR, 104, tr("goal {n}", n=goal), 15, FAINT, "right"))
    if not over:
        scene.add(Text(WIDTH / 2, 30, tr("At stake this turn"), 17, FAINT))
        scene.add(Text(WIDTH / 2, 72, str(state.total), 52, seat_colour(state.to_play), bold=True))
    for seat, score in enumerate(state.scores):
        y, colour, active = 120 + 54 * seat, seat_colour(seat), seat == state.to_play and not over
        banked, hoped = (BAR * max(0, min(1, n / goal)) for n in (score, score + state.total))
        name = "▶ " * active + tr("Seat {seat}", seat=seat)
        scene.add(
            Text(LEFT - 12, y + 20, name, 20, colour, "right", bold=True),
            Rect(LEFT, y, BAR, 40, PANEL, RULE),
            *[Rect(LEFT, y, hoped, 40, f"{colour}33", colour, 2)] * active,
            Rect(LEFT, y, banked, 40, colour),
            Text(LEFT + BAR + 12, y + 20, str(score), 26, colour, "left", bold=True),
        )
    labels = {"roll": tr("Roll {die}", die=rules.params.die), "hold": tr("Hold")}
    scene.targets = [
        Target(move, (), labels.get(move.kind, str(move))) for move in rules.moves(state)
    ]
    return scene
