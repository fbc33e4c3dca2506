"""Bazaar's table, and its cards on paper. It draws an observation, so it can show no secret."""

from typing import Any

import playtest as pt
from playtest.scene import (
    FAINT,
    INK,
    PANEL,
    Face,
    Pile,
    Printout,
    Rect,
    Scene,
    Spot,
    Target,
    Text,
    card,
    die_face,
    seat_colour,
    tr,
)

from .effects import effects

COLOURS = {"spice": "#a8431c", "silk": "#6a3d9a", "brass": "#7a6200", "tea": "#1f6f50"}


def face(rules: Any, id: str) -> Face:
    row = rules.cards[id]
    lines = (
        tr("{goods}, costs {n}", goods=tr(row["goods"]), n=row["cost"]),
        tr("needs {n}+", n=row["needs"]),
        effects.describe(row["effect"]),
    )
    fame, colour = tr("{n} fame", n=row["fame"]), COLOURS[row["goods"]]
    pictures = row.get("image", ""), row.get("back", "")  # if the table declares these columns
    return Face(rules.name_of(id), lines, fame, colour, *pictures)


def view(rules: Any, state: Any) -> Scene:
    captions = {
        "bid": tr("seal a bid for the lot"),
        "roll": tr("click a die to reroll it"),
        "trade": tr("buy, play or end"),
    }
    scene = Scene(780, 480, captions.get(state.step, ""))
    title = tr(
        "Game over" if state.step == "over" else "Round {n} of {last}",
        n=state.round,
        last=rules.params.rounds,
    )
    scene.add(
        Text(12, 18, title, 16, INK, "left", True), Text(12, 44, tr("The lot"), 11, FAINT, "left")
    )
    scene.add(Text(768, 18, tr("{n} in the deck", n=len(state.deck)), 11, FAINT, "right"))
    scene.add(Text(150, 44, tr("The market"), 11, FAINT, "left"))
    for x, id in [(12, state.lot), *((150 + 124 * at, id) for at, id in enumerate(state.market))]:
        if id is not None:
            card(scene, f"card {id}", face(rules, id), x, 54, 118, 132)
    for at, total in enumerate(state.dice):
        scene.add(*die_face(total, 520 + 46 * at - 46 * len(state.dice) / 2, 22, 36))
        scene.spots.append(
            Spot(f"die {at + 1}", Rect(502 + 46 * at - 23 * len(state.dice), 4, 36, 36, corner=7))
        )
    seats(scene, rules, state)
    hands = state.deck.hands
    open_seats = [seat for seat, hand in enumerate(hands) if "?" not in hand]
    if not open_seats:  # for a watcher
        return scene
    shown = (
        state.to_play
        if state.to_play in open_seats
        else max(open_seats, key=lambda s: len(hands[s]))
    )
    scene.add(Text(12, 328, tr("Seat {seat}'s hand", seat=shown), 11, FAINT, "left"))
    for at, id in enumerate(hands[shown]):
        left = 12 + at * min(124, 638 / max(1, len(hands[shown]) - 1))
        card(scene, f"card {id}", face(rules, id), left, 338, 118, 132)
    if state.step != "over" and shown == state.to_play:
        scene.targets = [target(rules, move) for move in rules.moves(state)]
    return scene


def seats(scene: Scene, rules: Any, state: Any) -> None:
    width = 762 / len(state.coins)
    for seat, coins in enumerate(state.coins):
        x, colour, active = (
            12 + seat * width,
            seat_colour(seat),
            seat == state.to_play and state.step != "over",
        )
        box, hand, bid = (
            Rect(x, 198, width - 6, 116, PANEL, colour, 3 if active else 1, 6),
            state.deck.hands[seat],
            state.bids.choices[seat],
        )
        goods = [rules.cards[id]["goods"] for id in state.stalls[seat]]
        stall = [f"{goods.count(kind)} {tr(kind)}" for kind in COLOURS if kind in goods]
        lines = [
            tr("{coins} coins, {n} in hand", coins=coins, n=len(hand)),
            tr("Stall: {cards}", cards=", ".join(stall[:2]) or tr("empty")),
            ", ".join(stall[2:]),
        ]
        lines.append("" if bid is None else tr("Bid sealed" if bid == "?" else "Bid: {n}", n=bid))
        scene.add(box, Text(x + 8, 214, tr("Seat {seat}", seat=seat), 13, colour, "left", True))
        scene.add(
            Text(x + width - 14, 214, tr("{n} fame", n=state.fame[seat]), 15, colour, "right", True)
        )
        scene.add(
            *(Text(x + 8, 240 + 19 * row, line, 12, INK, "left") for row, line in enumerate(lines))
        )
        names = [
            ", ".join(rules.name_of(id) if id != "?" else id for id in ids)
            for ids in (hand, state.stalls[seat])
        ]
        tips = [tr("Seat {seat}", seat=seat), tr("Hand: {cards}", cards=names[0])]
        tips.append(tr("Stall: {cards}", cards=names[1]))
        scene.spots.append(Spot(f"seat {seat}", box, "\n".join(tips)))


def target(rules: Any, move: pt.Move) -> Target:
    verb = tr(move.kind.capitalize())
    if move.kind in ("buy", "play", "reroll"):
        spot = f"{'die' if move.kind == 'reroll' else 'card'} {move.args[0]}"
        what = move.args[0] if move.kind == "reroll" else rules.name_of(move.args[0])
        return Target(move, (spot,), verb, words=f"{verb} {what}")
    return Target(move, (), " ".join([verb, *move.words()[1:]]))


def printout(rules: Any) -> Printout:
    playable = [id for id, row in rules.cards.items() if effects.is_written(row["effect"])]
    ids = playable if rules.params.leave_out_unwritten else list(rules.cards)
    ones, fives = Face("1", colour=COLOURS["brass"]), Face("5", colour=COLOURS["spice"])
    coins = [ones] * 10 * rules.params.players + [fives] * 4 * rules.params.players
    cards = [face(rules, id) for id in ids]
    return Printout(piles={tr("Cards"): Pile(cards), tr("coins"): Pile(coins, 18, 18)})
