"""The odds and the charts that Missions declares, as data."""

from __future__ import annotations

from functools import partial
from math import sqrt
from statistics import NormalDist
from typing import Any

from ....core.chance.dice import Odds
from ....core.charts import Bars, GameChart, HeatMap, Tallies
from ....core.language import Term, tr, trn, word
from ..state import State
from ..terrain import COLOURS
from ..turn import Turn

FEWEST_FOR_AN_INTERVAL = 30  # plays of a card

Rows = list[dict[str, Any]]


def odds(rules: Turn, state: State) -> list[Odds]:
    """The rolls of the call in hand, then every action of the deck, easiest first."""
    params, coast, rolls = rules.params, rules.coast, []
    if mission := state.missions[state.player]:
        card = rules.card(mission)
        group = tr("Seat {seat}: {what}", seat=state.player, what=Term(card.title))
        for type in card.types:
            die = rules.movement_die(card, coast.of_type[type][0])
            rolls.append(Odds(group, tr(coast.types[type]), die, bonus=params.move_bonus, least=1))
        rolls += [
            Odds(group, tr(a.name), params.action_die, rules.threshold(a)) for a in card.actions
        ]
    names: dict[int, dict[str, None]] = {}
    for card in coast.cards:
        for action in card.actions:
            names.setdefault(rules.threshold(action), {})[word(action.name, "action")] = None
    return rolls + [
        Odds(tr("Every action in the deck"), ", ".join(names[needed]), params.action_die, needed)
        for needed in sorted(names)
    ]


def charts(rules: Turn) -> list[GameChart]:
    ground = rules.content["board"].rows
    return [
        Bars(
            "cards",
            tr("Experience per turn, by card"),
            tr("experience a turn"),
            partial(_cards, rules),
        ),
        HeatMap(
            "response",
            tr("Response time"),
            tr("turns to arrive"),
            partial(_response, rules),
            ground,
            COLOURS,
        ),
        Bars(
            "fleet",
            tr("Fleet use"),
            tr("share of rounds out"),
            partial(_fleet, rules),
            percent=True,
        ),
    ]


def _response(rules: Turn, tallies: Tallies, games: int) -> Rows:
    terrain, rows = rules.coast.terrain, []
    for name, cell in tallies.get("cells", {}).items():
        row, column = divmod(terrain.index[name], terrain.width)
        note = trn(
            "{cell}, reached {n:,} time", "{cell}, reached {n:,} times", cell["reached"], cell=name
        )
        rows.append(
            {"column": column, "row": row, "value": cell["turns"] / cell["reached"], "note": note}
        )
    return rows


def _fleet(rules: Turn, tallies: Tallies, games: int) -> Rows:
    return [
        {
            "label": unit.id,
            "value": use.get("rounds_out", 0) / max(1, use["rounds"]),
            "group": tr(unit.service),
            "note": tr(
                "{type}, {n:.1f} calls/game",
                type=Term(rules.coast.types[unit.type]),
                n=use.get("sent", 0) / games,
            ),
        }
        for unit in rules.coast.units
        for use in [tallies["units"][unit.id]]
    ]


def _cards(rules: Turn, tallies: Tallies, games: int) -> Rows:
    """Net experience over turns spent, for missions that ended. The interval is a ratio's."""
    rows, z = [], NormalDist().inv_cdf(0.975)
    for id, card in tallies.get("cards", {}).items():
        played, turns = card["played"], max(1, card["turns"])
        rate, abandoned = card["xp"] / turns, card["abandoned"] / played
        row = {
            "label": f"{id} {tr(rules.coast.cards[rules.coast.card_index[id]].title)}",
            "value": rate,
            "group": tr("mostly abandoned" if abandoned > 0.5 else "mostly completed"),
            "note": trn(
                "{n:,} play of {turns:.1f} turns, {share:.0%} abandoned",
                "{n:,} plays of {turns:.1f} turns, {share:.0%} abandoned",
                played,
                turns=turns / played,
                share=abandoned,
            ),
        }
        if played >= FEWEST_FOR_AN_INTERVAL:
            squares = card["_xp_xp"] - 2 * rate * card["_xp_turns"] + rate**2 * card["_turns_turns"]
            half = z * sqrt(max(0.0, squares) * played / (played - 1)) / turns
            row |= {"low": rate - half, "high": rate + half}
        rows.append(row)
    return sorted(rows, key=lambda row: -row["value"])
