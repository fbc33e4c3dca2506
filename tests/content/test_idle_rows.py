import pytest
from declaring import rules_with, written

import playtest as pt

UNITS = pt.table([("u1", "archer"), ("u2", "knight"), ("u3", "scout")], {"id": str, "type": str})


def missions_notices(tmp_path, *row):
    dice = pt.load("missions").content.dice
    dice.loc[len(dice)] = row
    dice.to_csv(tmp_path / "dice.csv", index=False)
    return pt.load("missions", dice=tmp_path / "dice.csv").notices, len(dice) + 1


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (("helicoptre", "", ""), 'no unit has the type "helicoptre". Did you mean "helicopter"?'),
        (("rib", "tempête", ""), 'no card has the weather "tempête".'),
        (("rib", "", "vital"), 'no card has the urgency "vital".'),
    ],
)
def test_a_die_that_matches_nothing_gets_a_notice(tmp_path, row, reason):
    (notice,), number = missions_notices(tmp_path, *row, "d6")
    assert notice.startswith(f"dice.csv, row {number} can never apply: {reason}")


def test_a_unit_that_no_card_needs_gets_a_notice():
    units = pt.load("missions").content.units
    units.loc[len(units)] = ["Z1", "zeppelin", "", "air", "A1"]
    (notice,) = pt.load("missions", units=units).notices
    assert notice == 'units: "Z1" can never be sent, since no card needs "zeppelin".'


def test_a_column_may_refer_to_a_table_a_network_or_a_grid(tmp_path):
    text = "unit,who,at,on\narcher,u1,Ash,.\ndragon,u9,Oak,#\n,u2,Elm,.\n"
    columns = dict.fromkeys(("unit", "who", "at", "on"), str)
    refers = {"unit": "units.type", "who": "units", "at": "map", "on": "field"}
    path = written(tmp_path / "b.csv", text)
    kind = rules_with(
        bonuses=pt.table(path, columns, optional={"unit": "any"}, refers=refers),
        units=UNITS,
        map=pt.network([("Ash", "Elm")]),
        field=pt.grid([".."], {".": "grass", "#": "wall"}),
    )
    game = pt.load(kind)
    assert len(game.content.bonuses) == 3
    assert [notice.split(" is not in")[0] for notice in game.notices] == [
        f"b.csv, row 3 can never apply: the {what}"
        for what in ('unit "dragon"', 'who "u9"', 'at "Oak"', 'on "#"')
    ]
    assert '"archer" is not in units.type' in game.replace(units=[("u1", "page")]).notices[0]


@pytest.mark.parametrize(
    ("refers", "reason"),
    [
        ({"unit": "unit.type"}, 'Did you mean "units"'),
        ({"unit": "units.typ"}, 'Did you mean "type"'),
        ({"nit": "units"}, "not among the columns"),
    ],
)
def test_a_reference_to_nothing_is_the_authors_error(refers, reason):
    with pytest.raises(pt.RulesError, match=reason):
        pt.load(rules_with(units=UNITS, bonuses=pt.table([], {"unit": str}, refers=refers)))


def test_a_near_miss_gets_a_notice_with_nothing_declared():
    def notices(*types):
        bonuses = pt.table([{"type": each} for each in types], {"type": str})
        return pt.load(rules_with(units=UNITS, bonuses=bonuses)).notices

    (notice,) = notices("archer", "knight", "scout", "knigth")
    assert notice.startswith('bonuses, row 4 may never apply: the type "knigth"')
    assert notices("archer", "knight", "everyone") == notices("night", "day") == ()
