"""Bring the catalogues up to date with the source: `python tools/messages.py`.

New messages are added untranslated, and those that nothing uses any more are dropped.
`pybabel extract` would join the two messages of `tr("one" if x else "other")` into one.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

import playtest as pt
from playtest.api.aid import paragraphs_of
from playtest.api.players import bot_names
from playtest.core import language, params
from playtest.games.missions.terrain import SYMBOLS
from playtest.games.uchropolis.content import COLOURS

SOURCE = Path(__file__).resolve().parent.parent / "playtest"
SPEAKERS = {"tr", "translatable", "say", "Event", "announce"}  # their first argument is a message
NAMES = {"sentence", "why"}  # and so is text given to these variables, in a game
DRAWN = ("uchropolis", "missions", "pig", "snakes", "tictactoe", "bazaar")  # by views of their own
ON_THE_TABLE = ("envoy", "foundry", "caravan", "wildfire", "meadow", "whist")  # that draws itself
GAMES = (*DRAWN, *ON_THE_TABLE)
# What the kit's own table and charts take from a state, a question or an answer's table.
THINGS = """actions any aside board cards buys choose coins deck dice discards faction fame for hand
melted play played seals supply survey market to trash bag burnt Calm charter_deck city_deck
East–West fire firebreak firebreaks flare_ups gold Gust land last_trick North–South offer
past_weather plans role sparks stall taken team tiles town_deck trick tricks trumps
village_deck weather warden engineer scout courier"""
MOVES = """accept accuse bid censor dig discard douse duel fly gain give keep melt name offer pay
peek react recast refuse reveal swap trade wait work"""
ANSWERS = "fair id interval note points price strong suggested taken useful verdict weak"
ENDINGS = ("firebreaks dug", "too many flare-ups", "out of plans")
PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}
CHARTS = ("score", "standing", "lead")


def _texts(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*_texts(node.body), *_texts(node.orelse))


def _nodes() -> Iterator[tuple[ast.AST, str, bool]]:
    """Each, with the name of what it calls, and whether it is in a game."""
    for path in sorted(SOURCE.rglob("*.py")):
        game = path.relative_to(SOURCE).parts[0] == "games"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            func = getattr(node, "func", None)
            yield node, getattr(func, "id", None) or getattr(func, "attr", ""), game


def in_code() -> Iterator[str]:
    for node, called, game in _nodes():
        if isinstance(node, ast.Call) and node.args:
            if called in SPEAKERS:
                yield from _texts(node.args[0])
            elif called == "Reason" and len(node.args) > 2:
                yield from _texts(node.args[2])
        elif game and isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in NAMES:
            yield from _texts(node.value)


def plurals() -> dict[str, str]:
    """The plural of each singular."""
    calls = [node for node, called, _ in _nodes() if called == "trn" and isinstance(node, ast.Call)]
    return {ast.literal_eval(call.args[0]): ast.literal_eval(call.args[1]) for call in calls}


def _in_sense(sense: str, words: Iterable[str]) -> Iterator[str]:
    return (f"{sense}{language.CONTEXT}{word}" for word in words)


def in_data() -> Iterator[str]:
    """What the games declare, and the words of their shipped content."""
    yield from (
        *params.ORIGINS,
        *params.ORIGINS.values(),
        *COLOURS,
        *CHARTS,
        "finished",
        "unfinished",
    )
    for name in GAMES:
        game = pt.load(name)
        for param in game.params.declared().values():
            yield from (param.group, param.help, param.words)
            yield from (choice.replace("_", " ") for choice in param.choices)
        yield from (*game.rules_class.own_metrics.values(), *game.materials.items)
        for bot in bot_names(game):
            yield from re.findall(r"style=(\w+)", bot)
        results = pt.simulate(game, games=20, bots="greedy", workers=1)
        yield from results.curves.columns[5:]
        yield from (
            c[7:].replace("_", " ") for c in results.games.columns if c.startswith("points_")
        )
    yield from (f"stand-in {name}" for name in pt.load("uchropolis").materials.items)
    yield from (*pt.load("uchropolis").rules.city.names, "at", "easy", "medium")  # type: ignore[attr-defined]
    missions = pt.load("missions")
    coast = missions.rules.coast  # type: ignore[attr-defined]
    yield from (*SYMBOLS.values(), *(unit.domain for unit in coast.units))
    yield from (
        *coast.types,
        *(u.service for u in coast.units),
        *(name for name, _ in coast.grades),
    )
    for card in coast.cards:
        yield from (card.title, card.weather, card.urgency)
        yield from _in_sense("action", (each.name for each in card.actions))


def _effects(effects: pt.Effects) -> list[str]:
    docs = [each.__doc__ or "" for each in effects._functions.values()]  # noqa: SLF001
    return [*docs, *effects._events.values()]  # noqa: SLF001


def own_words() -> Iterator[str]:
    """Those of the example games, each with its sense, as `language.word` looks them up."""
    yield from ANSWERS.split()
    yield from ENDINGS
    yield from _in_sense("thing", (name.replace("_", " ") for name in THINGS.split()))
    yield from _in_sense("move", MOVES.split())
    for name in GAMES:
        game = pt.load(name)
        yield game.title
        if not getattr(game.rules.printout(), "aid", None):
            yield from paragraphs_of(game.rules_class)
        used = pt.simulate(game, games=5, workers=1, bots="random").games.columns
        kinds = [*game.rules_class.move_kinds, *(c[5:] for c in used if c.startswith("used_"))]
        yield from _in_sense("move", kinds)
        for table in game.materials.items.values():
            yield from _in_sense("thing", getattr(table, "columns", ()))
    # Bazaar is copied into new projects, so it has only the public `tr`, which takes no sense.
    bazaar = pt.load("bazaar").rules
    yield from (row[column] for row in bazaar.content["cards"] for column in ("name", "goods"))
    yield from ("Bid", "Buy", "End", "Keep", "Play", "Reroll")
    yield from _effects(type(bazaar).Content["cards"].columns["effect"])
    for name in ON_THE_TABLE:
        rules = pt.load(name).rules
        for key, declared in type(rules).Content.items():
            yield from _of_a_table(getattr(declared, "columns", {}), rules.content[key])


def _of_a_table(columns: Mapping[str, Any], table: Any) -> Iterator[str]:
    for column, kind in columns.items():
        yield from _in_sense("thing", [column])
        if isinstance(kind, tuple):
            yield from _in_sense("thing", kind)
        elif isinstance(kind, pt.Effects):
            yield from _effects(kind)
    for row in table if columns else ():
        texts = filter(None, (row.get("name", row["id"]), row.get("text")))
        yield from _in_sense(
            "card", (text for text in texts if not re.search(r"\d|^.[♠♥♣♦]", text[:3]))
        )


def messages() -> list[str]:
    counted = [text for pair in plurals().items() for text in pair]
    found = {*in_code(), *in_data(), *own_words(), *counted} - {""}
    return sorted(found, key=lambda text: (text.casefold(), text))


def catalog_for(code: str) -> Catalog:
    known, several = language.catalogue(code), plurals()
    catalog = Catalog(project="playtest", fuzzy=False)
    for key in messages():
        sense, _, text = key.rpartition(language.CONTEXT)
        if key in several:
            forms = key, several[key]
            catalog.add(forms, tuple(known.get(form, "") for form in forms)).flags.clear()
        elif key not in several.values():
            catalog.add(text, known.get(key, ""), context=sense or None).flags.clear()
    return catalog


if __name__ == "__main__":
    language.FOLDER = SOURCE / "locale"  # and not an installed copy, which may be older
    for code in language.LANGUAGES.keys() - {"en"}:
        catalog = catalog_for(code)
        with (SOURCE / "locale" / code / "LC_MESSAGES" / "playtest.po").open("wb") as file:
            header = f'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n'
            header += f'"Plural-Forms: {PLURAL_FORMS[code]}\\n"\n'
            file.write(f'{header}"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
            write_po(file, catalog, width=0, omit_header=True)
