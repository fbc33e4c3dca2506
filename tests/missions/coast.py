"""A small coast for scenarios.

  A B C D E F G H
1 # # # # # # # #
2 . . . . . . . +
3 ~ ~ ~ . ~ ~ ~ ~
4 ~ ~ . ~ ~ ~ ~ ~
"""

import pandas as pd

import playtest as pt

BOARD = ["########", ".......+", "~~~.~~~~", "~~.~~~~~"]
UNITS = [
    ("P1", "pump", "SDIS", "land", "A1"),
    ("P2", "pump", "SDIS", "land", "H1"),
    ("V1", "van", "SDIS", "land", "A1"),
    ("S1", "boat", "SNSM", "sea", "H2"),
    ("S2", "boat", "SNSM", "sea", "A3"),
    ("X1", "helicopter", "Marine Nationale", "air", "H2"),
]
CARDS = [
    ("FIRE", "Fire", "C1", "calm", "routine", "pump", "douse 10", 3),
    ("BLAZE", "Blaze", "D1", "calm", "urgent", "pump + pump", "contain 5 > douse 15 (pump)", 5),
    ("CRASH", "Crash", "D1", "storm", "urgent", "van + helicopter", "treat 5", 4),
    ("FALL", "Fall", "D1", "storm", "routine", "van + helicopter", "treat 5", 6),
    ("WRECK", "Wreck", "E4", "calm", "routine", "boat", "tow 5", 2),
    ("HOME", "At the base", "A1", "calm", "routine", "van", "treat 5", 1),
    (
        *("TRIO", "Three units", "B1", "calm", "routine", "pump + van + helicopter"),
        *("cut 5 (pump + van) > lift 5 (van + helicopter)", 9),
    ),
]
COLUMNS = {
    "units": "id type service domain base",
    "cards": "id title cell weather urgency units actions xp",
    "dice": "type weather urgency die",
    "grades": "name xp",
}
DICE = [(type, "", "", "d8") for type in ("pump", "van", "boat", "helicopter")]


def frame(name, rows):
    return pd.DataFrame(rows, columns=COLUMNS[name].split())


def game(board=BOARD, units=UNITS, cards=CARDS, dice=DICE, grades=(("Chief", 10),), **params):
    tables = {"units": units, "cards": cards, "dice": dice, "grades": grades}
    frames = {name: frame(name, rows) for name, rows in tables.items()}
    return pt.load("missions", board=board, **frames, **{"players": 2, **params})


def table(*cards, out=None, rules=None, **position):
    """Seat 0 to play. `out` gives each unit's cell and seat. The deck is empty."""
    missions = [{"card": card} if isinstance(card, str) else card for card in cards]
    rules = {"players": max(2, len(cards)), **(rules or {})}
    position = {
        "missions": missions + [None] * (rules["players"] - len(cards)),
        "units": [{"id": id, "at": at, "player": seat} for id, (at, seat) in (out or {}).items()],
        "deck": [],
        **position,
    }
    return pt.Match(game(**rules), position=position)


def play(match, *moves):
    """`"roll P1 = 3"` forces the outcome."""
    for move in moves:
        text, _, outcome = move.partition(" = ")
        match.play(text, outcomes=outcome.split())
    return match


def listed(match, prefix=""):
    return sorted(str(move) for move in match.moves if str(move).startswith(prefix))


def cells(match):
    return {move.removeprefix("go ") for move in listed(match, "go")}


def out(match):
    return {unit["id"]: unit["at"] for unit in match.position()["units"]}
