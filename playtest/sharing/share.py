"""`pt.share`."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from ..api.aid import aid_of
from ..api.fingerprint import digest
from ..api.game import Game, as_game, make
from ..api.players import BEST, LEARNED, BotLike, needs_training, own_bots_of, player
from ..api.set_order import dependence_of
from ..bots.trained import Trained
from ..content import layout
from ..content.declared import default_paths
from ..content.notices import OfHidden
from ..content.values import Table
from ..core import language
from ..core.errors import ContentError, Notice, ParameterError, PlaytestError, RulesError, brief
from ..core.params import plain_values
from ..core.saving import check_new, make_folder, write_together, writing_to
from . import bundle
from . import runtime as pyodide
from .page.loading import ten_tenths
from .page.page import SharedPage
from .page.trial import trial
from .preview import Preview
from .sources import Sources, is_a_private_path, sources_of
from .words import words_by_language

KIND = "playtest site"
ASSETS = ("site.css", "site.js", "kept.js", "sending.js", "python.js", "worker.js")
SECOND_TAPS = "second_taps.js"


def share(
    game: Game,
    folder: str | os.PathLike[str],
    *,
    controls: str | Iterable[str] = (),
    bots: BotLike | Iterable[BotLike] | None = None,
    runtime: str | os.PathLike[str] | None = None,
    hidden: bool = False,
    overwrite: bool = False,
) -> Site:
    """Write a static site on which anyone can play the game, and send back a file.

    `controls` are the parameters and cells that get a slider. `bots` are the opponents on offer,
    the usual one first: names, and at most one learned player. `runtime` is a copy of the npm
    package `pyodide`, which makes the site work with no network. An earlier site is replaced.
    `hidden` says that rows and columns which a sheet hides may be published.
    """
    game, target = as_game(game), Path(folder).expanduser()
    names = [controls] if isinstance(controls, str) else list(controls)
    sliders = list(dict.fromkeys(game.declared(name).name for name in names))
    copy = pyodide.copy_of(runtime) if runtime is not None else {}
    overwrite = overwrite or _is_a_site(target)
    for name in ("index.html", "site.json", "code.zip", SECOND_TAPS, *ASSETS):
        check_new(target / name, overwrite)
    if not hidden:
        _refuse_hidden(game)
    sources = sources_of(game.rules_class)
    if (dependence := dependence_of(game)) and dependence.alters_play:
        raise RulesError(f"Plays from a shared page could not be read back. {dependence.message}")
    site = _data(game, sources, sliders) | _opponents(game, bots)
    with layout.recorded() as layouts:
        expected = trial(SharedPage(site, game), language.language())
    code, site["layouts"] = bundle.archive(sources), layouts
    bundle.check(code, site, sources, expected)
    if not aid_of(game, game.rules.printout()):
        said = f"The page has no rules in words. Give {game.rules_class.__name__} a docstring."
        warnings.warn(said, Notice, stacklevel=2)
    written = _pages(game, site, bool(copy)) | {"code.zip": code}
    written |= {f"runtime/{name}": data for name, data in copy.items()}
    for name in written:
        make_folder((target / name).parent)
        check_new(target / name, overwrite)
    with writing_to(target):
        write_together({target / name: data for name, data in written.items()})
    return Site(target, written, game, sources, site)


def _is_a_site(folder: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):
        return bool(json.loads((folder / "site.json").read_bytes()).get("kind") == KIND)
    return False


def _refuse_hidden(game: Game) -> None:
    """The files are read again, since a game keeps only the notices of its last reading."""
    kind, materials, said = game.rules_class, game.materials, list(game.notices)
    paths = {**default_paths(kind, materials.as_loaded().items), **materials.paths}
    with suppress(PlaytestError):
        said += make(kind, {**vars(game.params), **paths}, None).notices
    if hidden := next((each for each in said if isinstance(each, OfHidden)), None):
        raise ContentError(
            f"{hidden} A site would publish it. Take it out of the sheet, or allow that with "
            "hidden=True, or --hidden."
        )


def _data(game: Game, sources: Sources, controls: list[str]) -> dict[str, Any]:
    items = game.materials.items
    for name, table in items.items():
        for row in table if isinstance(table, Table) else ():
            for column in (column for column in row if is_a_private_path(row[column])):
                raise ContentError(
                    f"{name}, column {brief(column)}: {brief(row[column])} would publish a path of "
                    "this machine. Write it from the content's folder."
                )
    content = {name: item.to_json() for name, item in items.items()}
    settings = {**plain_values(game.params), **content}
    others = language.LANGUAGES.keys() - {"en"}
    return {
        "kind": KIND,
        "rules": sources.rules,
        "settings": settings,
        "digest": digest(settings),
        "controls": controls,
        "catalogues": {code: language.catalogue(code) for code in others},
        "layouts": [],
        "ten_tenths": ten_tenths(),
    }


def _usual_bots(game: Game) -> list[str]:
    """The best, and then the game's own, each under one of its names."""
    own, names = own_bots_of(game), dict[int, str]()
    for name in sorted(own, key=lambda name: name != "greedy"):
        names.setdefault(id(own[name]), name)
    return [BEST, *(names.values() or ["greedy"]), "random"]


def _opponents(game: Game, given: Any) -> dict[str, Any]:
    given = _usual_bots(game) if given is None else given
    names, saved = [], None
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if isinstance(each, str) and not needs_training(game, each):
            names.append(player(game, each).name)
            continue
        found = player(game, each)
        bot: Any = found.bot
        if each == BEST and not isinstance(bot, Trained):
            names.append(found.name)
            continue
        if not (isinstance(bot, Trained) and hasattr(bot, "as_data")) or saved is not None:
            raise ParameterError(
                f"A shared page takes bots by name, and one learned player; not {brief(each)}. "
                "A bot of your own gets its name from the rules' bots()."
            )
        names, saved = [*names, LEARNED], bot.as_data()
    if not names:
        raise ParameterError("Name at least one bot.")
    return {"bots": list(dict.fromkeys(names)), "player": saved}


def _pages(game: Game, site: Mapping[str, Any], has_runtime: bool) -> dict[str, bytes]:
    assets = files(__package__) / "site"
    titles = {code: each.get(game.title, game.title) for code, each in site["catalogues"].items()}
    settings = {
        "file": "".join(c if c.isalnum() else "-" for c in game.name),
        "runtime": "runtime/" if has_runtime else pyodide.ADDRESS,
        "languages": language.LANGUAGES,
        "titles": {"en": game.title, **titles},
        "words": words_by_language(),
    }
    page = Template((assets / "index.html").read_text(encoding="utf-8")).substitute(
        title=escape(game.title),
        unstarted=escape("\n".join(words["unstarted"] for words in words_by_language().values())),
        settings=escape(json.dumps(settings, ensure_ascii=False)),
        elsewhere="" if has_runtime else pyodide.ADDRESS,
    )
    written = {"index.html": page.encode(), "site.json": json.dumps(site).encode()}
    written[SECOND_TAPS] = (files("playtest.session") / SECOND_TAPS).read_bytes()
    return written | {name: (assets / name).read_bytes() for name in ASSETS}


class Site:
    """What `pt.share` wrote. `files` has the size of each, and `code` the designer's own source."""

    def __init__(
        self,
        folder: Path,
        written: Mapping[str, bytes],
        game: Game,
        sources: Sources,
        site: Mapping[str, Any],
    ) -> None:
        self.folder, self.code = folder, dict(sources.files)
        self.files = {name: len(data) for name, data in written.items()}
        libraries = ", ".join(sorted({"playtest", *bundle.ALWAYS, *sources.libraries}))
        is_whole = any(name.startswith("runtime/") for name in written)
        self._lines = [
            f"The site of {game.title} is in {folder}. Anyone with its address can read:",
            f"  the rules' code: {', '.join(sources.names) or 'that of the shipped game'}",
            *["    what they use of it, as whole classes and functions, with their docstrings"]
            * bool(sources.names),
            f"  the content, hidden or not: {', '.join(game.materials.items) or 'there is none'}",
            f"  the parameters, with sliders for: {', '.join(site['controls']) or 'none'}",
            f"  the bots: {', '.join(site['bots'])}",
            f"  these libraries: {libraries}",
            "It has its own Python, and needs no network."
            if is_whole
            else f"Browsers fetch Python from {pyodide.ADDRESS}",
            "To try it: site.preview(), or playtest share with --preview.",
        ]

    def preview(self) -> Preview:
        """Serve it to this machine alone, until `close()`. What it returns has the `address`."""
        return Preview(self.folder)

    def __repr__(self) -> str:
        return "\n".join(self._lines)
