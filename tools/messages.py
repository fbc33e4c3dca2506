"""Bring the catalogues up to date with the source: `python tools/messages.py`.

New messages are added untranslated, and those that nothing uses any more are dropped.
`pybabel extract` would join the two messages of `tr("one" if x else "other")` into one.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

import playtest as pt
from playtest.api.aid import paragraphs_of
from playtest.api.players import bot_names
from playtest.core import language, params
from playtest.games.uchropolis.content import COLOURS

SOURCE = Path(__file__).resolve().parent.parent / "playtest"
SPEAKERS = {"tr", "translatable", "say", "Event", "announce"}  # their first argument is a message
NAMES = {"sentence", "why"}  # and so is text given to these variables, in a game
GAMES = ("uchropolis", "missions", "pig", "snakes", "tictactoe", "bazaar", "envoy", "foundry")
CARD_GAMES = GAMES[-2:]  # on the table that draws itself
# What the kit's own table and charts take from a state, a question or an answer's table.
THINGS = """actions aside cards buys choose coins deck discards faction fame hand melted play
played seals seat supply survey market trash"""
MOVES = "accuse censor discard duel gain keep melt name peek recast reveal swap work"
ANSWERS = "fair id interval note points price strong suggested taken useful verdict weak"
CHARTS = ("score", "standing", "lead")


def _texts(node: ast.expr) -> Iterator[str]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*_texts(node.body), *_texts(node.orelse))


def in_code() -> Iterator[str]:
    for path in sorted(SOURCE.rglob("*.py")):
        game = path.relative_to(SOURCE).parts[0] == "games"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args:
                called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if called in SPEAKERS:
                    yield from _texts(node.args[0])
                elif called == "Reason" and len(node.args) > 2:
                    yield from _texts(node.args[2])
            elif game and isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in NAMES:
                yield from _texts(node.value)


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
    yield from (
        *coast.types,
        *(u.service for u in coast.units),
        *(name for name, _ in coast.grades),
    )
    for card in coast.cards:
        yield from (card.title, card.weather, card.urgency, *(each.name for each in card.actions))


def _effects(effects: pt.Effects) -> list[str]:
    return [each.__doc__ or "" for each in effects._functions.values()]  # noqa: SLF001


def own_words() -> Iterator[str]:
    """Those of the example games, each with its sense, as `language.word` looks them up."""
    yield from ANSWERS.split()
    yield from (f"{each} [thing]" for each in THINGS.split())
    yield from (f"{each} [move]" for each in MOVES.split())
    for name in GAMES:
        game = pt.load(name)
        yield game.title
        if not getattr(game.rules.printout(), "aid", None):
            yield from paragraphs_of(game.rules_class)
        used = pt.simulate(game, games=5, workers=1, bots="random").games.columns
        kinds = [*game.rules_class.move_kinds, *(c[5:] for c in used if c.startswith("used_"))]
        yield from (f"{kind} [move]" for kind in kinds)
    # Bazaar is copied into new projects, so it has only the public `tr`, which takes no sense.
    bazaar = pt.load("bazaar").rules
    yield from (row[column] for row in bazaar.content["cards"] for column in ("name", "goods"))
    yield from ("Bid", "Buy", "End", "Keep", "Play", "Reroll")
    yield from _effects(type(bazaar).Content["cards"].columns["effect"])
    for name in CARD_GAMES:
        rules = pt.load(name).rules
        for column, kind in type(rules).Content["cards"].columns.items():
            yield f"{column} [thing]"
            if isinstance(kind, tuple):
                yield from (f"{each} [thing]" for each in kind)
            elif isinstance(kind, pt.Effects):
                yield from _effects(kind)
        for row in rules.content["cards"]:
            texts = row.get("name", row["id"]), row.get("text")
            yield from (f"{text} [card]" for text in texts if text)


def messages() -> list[str]:
    return sorted(
        {*in_code(), *in_data(), *own_words()} - {""}, key=lambda text: (text.casefold(), text)
    )


if __name__ == "__main__":
    language.FOLDER = SOURCE / "locale"  # and not an installed copy, which may be older
    for code in language.LANGUAGES.keys() - {"en"}:
        known = language.catalogue(code)
        catalog = Catalog(locale=code, project="playtest", fuzzy=False)
        for message in messages():
            catalog.add(message, known.get(message, "")).flags.clear()
        with (SOURCE / "locale" / code / "LC_MESSAGES" / "playtest.po").open("wb") as file:
            header = f'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n'
            file.write(f'{header}"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
            write_po(file, catalog, width=0, omit_header=True)
