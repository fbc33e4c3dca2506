"""Every tab, page and report, walked for English in French and for names that belong to code."""

import html
import json
import re

import pytest
from controls import press, walk
from test_french import english_in

import playtest as pt
from playtest.api.settings import Cell
from playtest.sharing.page.page import SharedPage

CODE_NAME = re.compile(r"\b([a-z]+_[a-z_]+|[BT]\d\d|\w+\.\w+\.\w+)\b")
GAMES = dict.fromkeys(pt.available(), "greedy") | {"foundry": "list"}


def texts_of(markup):
    """What a person reads or hears of it. Code that is there to be copied is left out."""
    markup = re.sub(r"<(style|script|code)\b.*?</\1>", "", markup, flags=re.DOTALL)
    names = re.findall(r' (?:title|alt|aria-label)="([^"]*)"', markup)
    return [html.unescape(each) for each in (*re.split(r"<[^>]+>", markup), *names) if each.strip()]


def texts_in_chart(spec, is_shown=False):
    if isinstance(spec, dict):
        tips = spec.get("tooltip")
        for tip in tips if isinstance(tips, list) else ():
            yield tip.get("title", tip["field"])
        for key, value in spec.items():
            yield from texts_in_chart(
                value, key in ("title", "subtitle") or (is_shown and key == "text")
            )
    elif isinstance(spec, list):
        for each in spec:
            yield from texts_in_chart(each, is_shown)
    elif is_shown and isinstance(spec, str):
        yield spec


def texts_on(bench):
    for each in walk(bench):
        kind = type(each).__name__
        for name in ("description", "tooltip"):
            yield getattr(each, name, None) or ""
        yield from (*getattr(each, "titles", ()), *getattr(each, "_options_labels", ()))
        if kind in ("HTML", "Label"):
            yield from texts_of(each.value)
        elif kind == "SheetView":
            yield from (*each.words.values(), *(c["label"] for c in each.content["columns"]))
            for row in each.content["rows"]:
                # A cell of a map is called B18, and a row with no name has only its sheet's id.
                yield from (str(cell) for name, cell in row["cells"].items() if name != "cell")
                yield row["label"] if bench.game.name != "uchropolis" else ""
        yield from texts_in_chart(getattr(each, "spec", None))


def assert_plain(texts, language):
    texts = sorted(set(texts))
    assert len(texts) > 25
    assert [each for each in texts if CODE_NAME.search(each)] == []
    assert language == "en" or english_in(*texts) == []


def a_change(game):
    if game.name == "foundry":
        return {"cards.Tower.count": 3}
    declared = game.params.declared().items()
    if not (numbers := [(n, p) for n, p in declared if p.range and n != "players"]):
        return {}
    name, param = next(((n, p) for n, p in numbers if "_" in n), numbers[0])
    return {name: next(each for each in param.range if each != param.default)}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", GAMES)
def test_a_workbench_after_some_play_a_hint_a_change_and_an_error(open_bench, name, language):
    pt.set_language(language)
    bench = open_bench(name, bots=GAMES[name], games=4, seats=["person"] * pt.load(name).seats)
    play, hint, load = {"en": ("Play", "Hint", "Open"), "fr": ("Jouer", "Conseil", "Ouvrir")}[
        language
    ]
    bench.press(play, play, hint)
    bench.set(**a_change(bench.game))
    bench.wait()
    texts = list(texts_on(bench))
    with open(f"{name}-match.json", "w") as file:
        file.write("[]")
    press(bench, load)
    assert_plain([*texts, *texts_on(bench)], language)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", GAMES)
def test_a_shared_site(tmp_path, name, language):
    change = a_change(game := pt.load(name))
    pt.share(game, tmp_path, bots="random", controls=list(change))
    page = SharedPage(json.loads((tmp_path / "site.json").read_text()), game)

    def ask(what, **more):
        return json.loads(page.answer(json.dumps({"do": what, "language": language, **more})))

    table = ask("start", saved=None, seed=0)
    for _ in range(30):
        move = {"move": table["moves"][0][0], "seconds": 1} if table["moves"] else {}
        table = ask("play" if move else "think", step=table["step"], **move)
    refusal = ask("set", name=next(iter(change), "?"), value="?")["error"]
    for setting, value in change.items():
        table = ask("set", name=setting, value=value)
    settings = re.search(r'data-settings="([^"]*)"', (tmp_path / "index.html").read_text("utf-8"))
    texts = [
        *json.loads(html.unescape(settings[1]))["words"][language].values(),
        *(refusal, table["prompt"], *texts_of(table["svg"])),
        *(words for _, words in (*table["moves"], *table["buttons"], *table["choices"])),
        *(line for line, _ in table["log"]),
        *(spot["tip"] for spot in table["spots"]),
        *(each[part] for each in table["controls"] for part in ("label", "help")),
        *(text for section in ask("rules")["rules"] for text in section),
    ]
    assert_plain(texts, language)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_saved_report(tmp_path, language):
    pt.set_language(language)
    report = pt.report(pt.load("pig", goal=10), bots="greedy", games=200, workers=1)
    report.save(tmp_path / "report.html")
    assert_plain(texts_of((tmp_path / "report.html").read_text(encoding="utf-8")), language)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "id,cost\n",
        "id,kind,cost,count\nIron,metal,two,1\n",
        'id,kind,cost\n"Iron,metal,2\nTin,metal,3\n',
        "id,title,cell,weather,urgency,units,actions,xp\nM1,X,Z99,,,canoe,pagaie,2\n",
    ],
)
@pytest.mark.parametrize("name", ["foundry", "missions"])
def test_what_is_wrong_with_a_sheet_is_said_in_french(tmp_path, name, text):
    pt.set_language("fr")
    (tmp_path / "cartes.csv").write_text(text)
    with pytest.raises(pt.ContentError) as refusal:
        pt.load(name, cards=tmp_path / "cartes.csv")
    assert english_in(re.sub('«.*?»|".*?"', "", str(refusal.value))) == []  # but for its headings
    assert re.search("ligne|colonne|vide", str(refusal.value))


def test_a_designers_card_keeps_its_name_though_one_of_ours_has_it():
    class Forge(pt.Rules):
        Content = {"cards": pt.table([{"id": "Iron", "cost": 1}], {"id": str, "cost": int})}

    pt.set_language("fr")
    cell = Cell.named(Forge, pt.load("foundry").materials.items, "cards.Iron.cost")
    assert cell.param.label == "Iron\u00a0: coût"
    assert pt.load("foundry").declared("cards.Iron.cost").label == "Fer\u00a0: coût"


def test_the_reason_for_skipping_a_play_is_a_french_sentence(tmp_path):
    game = pt.load("pig", goal=10)
    pt.Match(game, seed=1).finish("random").save(tmp_path / "un.json")
    saved = json.loads((tmp_path / "un.json").read_text())
    del saved["seed"]
    (tmp_path / "un.json").write_text(json.dumps(saved))
    pt.set_language("fr")
    with pytest.warns(pt.Notice):
        [reason] = pt.read_plays(tmp_path, game).skipped.values()
    assert reason.startswith("le fichier est abîmé")
