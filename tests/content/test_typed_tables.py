import csv
import io

import pytest
from declaring import CARDS, cards, rules_with, written
from hypothesis import given, settings
from hypothesis import strategies as st

import playtest as pt
from playtest.cli.games import game_of

TEXT = {"name": str, "text": str}


@pytest.fixture
def typed(tmp_path):
    return lambda text: written(tmp_path / "t.csv", text)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("later", ["x", '"x y"'], ids=["never closed", "closed by another cell"])
def test_an_open_quote_is_refused_by_its_row(typed, separator, later):
    lines = ["id,name,points,notes", *(f"c{n},Old Card,{n},a note" for n in range(52))]
    lines[2], lines[40] = 'b,B,2,"big one', f"z,Z,3,{later}"
    with pytest.raises(pt.ContentError, match=r"t\.csv, row 3: a quote is left open"):
        cards(typed("\n".join(lines).replace(",", separator)))


def test_two_stray_quotes_that_pair_up_get_a_notice(typed):
    _, notices = cards(typed('id,name,points,notes\na,A,1,"big\nb,B,2,x\nc,C,3,6"\n'))
    assert "row 2: quotes make the next 2 lines part of one cell" in notices


def test_quotes_that_lose_no_row_are_let_be(typed):
    text = 'name,text\nRod,6" long\nFerry,"Pay 1, then\n2 ""steps""" \nHut,"last'
    read, notices = cards(typed(text), TEXT)
    assert read == [("Rod", '6" long'), ("Ferry", 'Pay 1, then\n2 "steps"'), ("Hut", "last")]
    assert notices == "t.csv, row 4: a quote is never closed, so the rest of the row is one cell."


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("mac-roman", "Épée"), ("mac-roman", "Flèche"), ("cp1251", "Меч"), ("shift-jis", "井戸")],
)
def test_another_encoding_is_never_guessed_in_silence_and_can_be_named(typed, encoding, name):
    path = typed(f"id;name;points\ra;{name};1\r".encode(encoding))
    try:
        said = cards(path)[1]
    except pt.ContentError as error:
        said = str(error)
    assert 'line 2 reads "a;' in said
    assert "t.csv#encoding=" in said
    assert cards(f"{path}#encoding={encoding}") == ([("a", name, 1)], "")


def test_a_file_of_two_encodings_is_not_read_in_silence(typed):
    notices = cards(typed("id;name;points\na;Épée;1\n".encode() + b"b;caf\xe9;2\n"))[1]
    assert 't.csv is not UTF-8. As Windows-1252, line 2 reads "a;Ã‰pÃ©e;1"' in notices


@pytest.mark.parametrize(
    "name", ["Épée", "井戸", "Меч", "🎲🎲", "±×÷§¶", "→", "°", "Ł", "ÀÉÎÕÜ", "é€"]
)
def test_utf_8_is_always_read_as_that(typed, name):
    assert cards(typed(f"id;name;points\na;{name};1\n")) == ([("a", name, 1)], "")


def test_a_wrong_encoding_is_named(typed):
    path = typed("id,name,points\na,Épée,1\n")
    for option, reason in (("ascii", "is not in"), ("klingon", "no encoding"), ("hex", "no enc")):
        with pytest.raises(pt.ContentError, match=reason):
            cards(f"{path}#encoding={option}")


def test_a_named_encoding_works_from_a_setting_and_while_watched(typed, open_bench):
    path = typed("name,xp\nÉlève,0\nChef,9\n".encode("mac-roman"))
    game = game_of("missions", [f"grades={path}#encoding=mac-roman"])
    assert game.content.grades.name.tolist() == ["Élève", "Chef"]
    bench = open_bench(game)
    typed("name,xp\nÉlève,0\nMaître,12\n".encode("mac-roman"))
    bench.wait()
    assert bench.game.content.grades.name.tolist() == ["Élève", "Maître"]


@pytest.mark.parametrize(
    "text",
    ['id,p\na,"1,250"\n', "id\tp\na\t1,250\n", "id;p\na;1,250\nb;0.5", "id;p\na;1.250\nb;0,5"],
)
def test_thousands_or_a_decimal_is_refused(typed, text):
    with pytest.raises(pt.ContentError, match=r'row 2, column "p": "1.250" could be thousands'):
        cards(typed(text), {"p": float})


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("id,p\na,1.250", 1.25),
        ("id\tp\na\t1,250\nb\t0,5", 1.25),
        ("id;p\na;1,250", 1.25),
        ("id,p\na,25%", 0.25),
        ("id;p\na;0,7 %", 0.007),
    ],
)
def test_decimals_and_percentages(typed, text, first):
    assert cards(typed(text), {"p": float})[0][0] == (first,)


def test_comments_and_repeated_headings_are_not_cards(typed):
    text = (
        "name,text\n# early game\nWell,Draw one\nName,Text\n// late\n#1,Keep two\n# of huts,Score"
    )
    read, notices = cards(typed(text), TEXT, text="")
    assert read == [("Well", "Draw one"), ("#1", "Keep two"), ("# of huts", "Score")]
    assert "rows 2, 5: passed over as a comment" in notices
    assert "row 4: passed over as the headings again" in notices
    assert "row 7: read as a row of the table" in notices


def test_rows_from_python_are_never_asides():
    rows = [{"name": "# one"}, {"name": "name", "text": "text"}]
    assert cards(rows, TEXT, text="") == ([("# one", ""), ("name", "text")], "")


def test_a_second_row_of_headings(typed):
    path = typed("name,points,timing,\n,,setup,play\nWell,2,5,30\nBarn,3,4,25\n")
    columns = {"name": str, "points": int}
    assert cards(path, columns)[0] == [("Well", 2), ("Barn", 3)]
    assert cards(path, columns, name="", points=0)[0] == [("Well", 2), ("Barn", 3)]
    assert cards(path, {**columns, "play": int})[0] == [("Well", 2, 30), ("Barn", 3, 25)]


def test_a_card_with_every_default_is_still_a_card(typed):
    assert cards(typed("name,wear\nRope,\nAxe,2\n"), {"wear": int}, wear=7)[0] == [(7,), (2,)]


def test_signs_tell_headings_apart(typed):
    columns = {"+ (cost)": int, "- (cost)": int}
    assert cards(typed("name,+ (cost),- (Cost)\nHut,2,1\n"), columns)[0] == [(2, 1)]
    with pytest.raises(pt.ContentError, match=r'no column "\+ \(cost\)"'):
        cards(typed("name,- (cost)\nHut,1\n"), {"+ (cost)": int})
    for text in ("#,name\n7,Hut\n", ",name\n7,Hut\n"):
        assert cards(typed(text), {"name": str, "%": int}, **{"%": 0})[0] == [("Hut", 0)]


def test_a_dash_is_an_empty_cell_unless_it_could_be_the_value(typed):
    columns = {"wear": int, "suit": ["red"], "sign": ["+", "-"], "text": str}
    path = typed("wear,suit,sign,text\n3,red,+,x\n-,–,-,-\n")
    read, _ = cards(path, columns, wear=9, suit="any", sign="+", text="")
    assert read == [(3, "red", "+", "x"), (9, "any", "-", "-")]


@pytest.mark.parametrize("tick", ["X", "x", "✓", "✔️", "Y"])
def test_a_tick_is_yes(typed, tick):
    path = typed(f"name,flies\nKite,{tick}\nCart,\n")
    read, _ = cards(path, {"name": str, "flies": bool}, flies=False)
    assert read == [("Kite", True), ("Cart", False)]


@pytest.mark.parametrize("word", ["Duplication", "Amount", "Copies", "Qty", "Nombre"])
def test_other_words_for_a_count(typed, word):
    read, _ = cards(typed(f"{word},name\n3,Well\n2,Barn\n"), {"name": str})
    assert read == [("Well",)] * 3 + [("Barn",)] * 2


def test_an_amount_of_something_else_makes_no_copies(typed):
    assert cards(typed("name,amount\nTax,-2\n"), {"name": str})[0] == [("Tax",)]
    assert cards(typed("name,amount\nTax,500\n"), {"name": str})[0] == [("Tax",)]
    assert cards(typed("name,amount,qty\nTax,5,1\n"), {"name": str})[0] == [("Tax",)]
    assert cards(typed("name,amount\nTax,5\n"), {"name": str, "amount": int})[0] == [("Tax", 5)]


def test_the_fingerprint_of_a_declaration_is_as_released():
    assert repr(pt.table([], CARDS)).endswith("optional={})")
    assert pt.load(rules_with(g=pt.grid([".#"], {".": "a", "#": "b"}))).content.g == [".#"]


@st.composite
def tables_with_a_slip(draw):
    """The declared columns, the rows that were meant, the clean text, and the text with a slip."""
    columns = draw(st.permutations(["id", "name", "text"]) | st.permutations(["name", "text"]))
    headings = columns + draw(st.sampled_from([[], ["notes"]]))
    words = st.sampled_from(["", "Draw one", "Pay 1, keep 2; go", 'A 6" rod', "Two\nlines"])
    rows = [
        {"id": f"c{n}", "name": f"Old Card {n}", "text": draw(words), "notes": draw(words)}
        for n in range(draw(st.integers(2, 8)))
    ]
    separator, clean = draw(st.sampled_from(",;\t")), io.StringIO()
    writer = csv.writer(clean, delimiter=separator, lineterminator="\n")
    writer.writerows([headings, *([row[h] for h in headings] for row in rows)])
    lines = clean.getvalue().splitlines(keepends=True)
    at = draw(st.integers(0, len(lines) - 1))
    slip = draw(st.sampled_from(['"', '"', separator, "blank line", "repeated line"]))
    if slip.endswith("line"):
        lines.insert(at, "\n" if slip == "blank line" else lines[at])
    else:
        starts = [0, *(n + 1 for n, letter in enumerate(lines[at]) if letter == separator)]
        within = draw(st.sampled_from(starts) | st.integers(0, len(lines[at]) - 1))
        lines[at] = lines[at][:within] + slip + lines[at][within:]
    return columns, rows, clean.getvalue(), "".join(lines)


@settings(max_examples=500)
@given(tables_with_a_slip())
def test_one_slip_never_loses_a_row_in_silence(tmp_path_factory, case):
    names, rows, clean, slipped = case
    path, columns = tmp_path_factory.getbasetemp() / "slip.csv", dict.fromkeys(names, str)
    meant = [tuple(row[name] for name in names) for row in rows]

    def letters(rows):
        """A slip inside a cell stays in that cell, where it can be seen."""
        return [[{c for c in cell if c.isalnum()} for cell in row] for row in rows]

    read, usual = cards(written(path, clean), columns, text="")
    assert letters(read) == letters(meant)
    try:
        read, notices = cards(written(path, slipped), columns, text="")
    except pt.ContentError:
        return
    assert letters(read) == letters(meant) or set(notices.splitlines()) - set(usual.splitlines())
