"""A MkDocs hook. It writes the parts of the manual that come from the code."""

from importlib.resources import files
from typing import Any

import playtest as pt
from playtest.api.players import bots_of
from playtest.cli import parser
from playtest.core.params import Params

# The members that are the kit's own, and no part of the API.
DOORS = {
    "Game": "rules_class rules new_rules materials with_paths variant is_live changed_params sides",
    "Match": "timeline",
    "Results": "frames",
}


def _table(params: type[Params]) -> str:
    rows = ["| name | default | takes | origin | |", "|---|---|---|---|---|"]
    for name, each in params.declared().items():
        help = each.help + ("" if each.live else " (set-up only)")
        rows.append(f"| `{name}` | {each.default} | {each.allowed} | {each.origin} | {help} |")
    return "\n".join(rows) + "\n" if params.declared() else "None.\n"


def parameters() -> str:
    parts, shown = [], set()
    for game in map(pt.load, pt.available()):
        parts += [f"## {game.title}\n", _table(game.rules_class.Params)]
        for name, bot in bots_of(game).items():
            if bot not in shown and bot.Options.declared():
                shown.add(bot)
                whose = "any game's" if bot.__module__.startswith("playtest.bots") else "its"
                parts += [f"The options of {whose} `{name}`:\n", _table(bot.Options)]
    return "\n".join(parts)


def _entry(path: str) -> str:
    hidden = "|".join(["_.*", *DOORS.get(path.removeprefix("playtest."), "").split()])
    return f'::: {path}\n    options:\n      filters: ["!^({hidden})$"]\n'


def names() -> str:
    modules = {"scene": pt.scene, "testing": pt.testing}
    own = [f"playtest.{name}" for name in sorted(pt.__all__, key=str.lower) if name not in modules]
    parts = ["## playtest\n", *map(_entry, own)]
    for name, module in modules.items():
        parts += [f"## playtest.{name}\n", *(f"::: playtest.{name}.{n}\n" for n in module.__all__)]
    return "\n".join(parts)


def commands() -> str:
    subparsers: Any = vars(parser())["_actions"][-1]
    return "\n".join(f"```\n{each.format_help()}```\n" for each in subparsers.choices.values())


def pieces() -> str:
    return files("playtest").joinpath("templates", "PIECES.md").read_text(encoding="utf-8")


def on_page_markdown(markdown: str, **_: Any) -> str:
    for part in (parameters, names, commands, pieces):
        if (mark := f"<!-- {part.__name__} -->") in markdown:
            markdown = markdown.replace(mark, part())
    return markdown
