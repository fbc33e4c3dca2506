"""A game as a value: rules, parameters and content."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..content import notices
from ..content.declared import (
    GridContent,
    NetworkContent,
    TableContent,
    content_names,
    is_network,
    load_declared,
)
from ..content.readers.files import File, as_file
from ..content.values import DEFAULT, Content, Table
from ..core.chance.chance import Chance
from ..core.errors import ContentError, Notice, ParameterError, RulesError, brief, suggest
from ..core.language import tr
from ..core.overrides import REQUIRED, check_unpatched
from ..core.params import Param, Params, plain, plain_values
from ..core.rules import Rules, with_schema_of
from ..core.saving import write_new
from ..core.state.read_only import ReadOnlyDict
from .fingerprint import fingerprint_of
from .registry import rules_named
from .settings import Cell, cells_set_in, is_cell, table_named, told, with_cells
from .sides import Sides, sides_of

if TYPE_CHECKING:
    import pandas as pd


WORKBOOK = "workbook"


class Contents:
    """`game.content`: each item as a fresh graph, frame or list, which is yours to change."""

    def __init__(self, items: Mapping[str, Content]) -> None:
        self.__dict__["_items"] = items

    def __getattr__(self, name: str) -> Any:
        items = self.__dict__.get("_items", {})
        if name not in items:
            raise AttributeError(
                tr(
                    "The game has no content {name}.{hint}",
                    name=brief(name),
                    hint=suggest(name, items),
                )
            )
        return items[name].hand_out()

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"Content cannot be changed. Use game.replace({name}=…).")

    def __dir__(self) -> list[str]:
        return list(self._items)

    def __repr__(self) -> str:
        notes = [
            f"{n} ({item.note})" if item.note not in ("", DEFAULT) else n
            for n, item in self._items.items()
        ]
        return f"<Content: {', '.join(notes) or 'none'}>"


@dataclass(frozen=True)
class Materials:
    """A game's content as its rules hold it, and where that came from."""

    items: Mapping[str, Content]
    paths: Mapping[str, str]  # the files that content came from, and any workbook
    notices: tuple[str, ...] = ()  # what reading them had to say

    def __post_init__(self) -> None:
        vars(self)["items"] = ReadOnlyDict(self.items)

    def own(self) -> dict[str, Content]:
        """The content that the user gave, as against shipped or generated content."""
        return {name: item for name, item in self.items.items() if not item.note}

    def as_loaded(self) -> Materials:
        """Before any setting changed a cell."""
        items = {n: getattr(item, "source", None) or item for n, item in self.items.items()}
        return replace(self, items=items)


class Game:
    """Rules with their parameters and content. Immutable; `pt.load` makes one."""

    params: Any
    rules_class: type[Rules[Any]]
    materials: Materials

    def __init__(self, rules_class: type[Rules[Any]], params: Params, materials: Materials) -> None:
        self.__dict__.update(rules_class=rules_class, params=params, materials=materials)

    @property
    def name(self) -> str:
        return vars(self.rules_class).get("name") or self.rules_class.__name__

    @property
    def title(self) -> str:
        return vars(self.rules_class).get("title") or self.name

    @property
    def content(self) -> Contents:
        return Contents(self.materials.items)

    @cached_property
    def seats(self) -> int:
        """How many play."""
        return len(self.rules.scores(self.rules.setup(Chance())))

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """Everything that loading supplied, merged or left out."""
        return (*self.materials.notices, *self.rules.check())

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the parameters, the content, the rules' version, or a user's rule code."""
        return fingerprint_of(self)

    def replace(self, /, **changes: object) -> Game:
        """A new game with these parameters, cells such as `"cards.Furnace.cost"`, or content."""
        game = self.variant(changes)
        for notice in game.notices:
            if notice not in self.notices:
                warnings.warn(notice, Notice, stacklevel=2)
        return game

    def differences(self, other: Game) -> dict[str, Any]:
        """What `other.replace` needs in order to give this game."""
        mine = {**vars(self.params), **self.materials.items}
        theirs = {**vars(other.params), **other.materials.items}
        return {name: value for name, value in mine.items() if value != theirs.get(name)}

    def describe(self) -> pd.DataFrame:
        """A row for each parameter: value, default, origin, group, help."""
        import pandas as pd

        values = plain_values(self.params)
        rows = [
            (values[name], plain(each.default), each.origin, each.group, each.help)
            for name, each in self.params.declared().items()
        ]
        columns = ["value", "default", "origin", "group", "help"]
        return pd.DataFrame(rows, pd.Index(list(values), name="name"), columns, dtype=object)

    def export(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the parameters and all content as one .xlsx, which `workbook=` loads again."""
        from .workbook import to_workbook

        if Path(path).suffix.lower() != ".xlsx":
            raise ParameterError(
                f"A game exports to an .xlsx file, not to {brief(os.fspath(path))}."
            )
        write_new(Path(path), to_workbook(self), overwrite)

    # The kit's own doors. They are not part of the public API.

    def variant(self, changes: Mapping[str, object]) -> Game:
        """As `replace`, but it warns of nothing."""
        return make(self.rules_class, changes, self)

    def with_paths(self, paths: Mapping[str, str]) -> Game:
        """The same game, known to come from these files."""
        return Game(self.rules_class, self.params, replace(self.materials, paths=paths))

    def new_rules(self) -> Rules[Any]:
        """Rules keep notes as they play, so each match, and each thread, needs its own."""
        check_unpatched(self.rules_class)
        return with_schema_of(self.rules, self.rules_class(self.params, self.materials.items))

    @cached_property
    def rules(self) -> Rules[Any]:
        """One set of the rules, for asking what they declare and not for play."""
        check_unpatched(self.rules_class)
        return self.rules_class(self.params, self.materials.items)

    @cached_property
    def sides(self) -> Sides:
        return sides_of(self)

    def declared(self, name: object) -> Param:
        """The declaration of a setting, which is a parameter or a cell."""
        known = self.params.declared()
        if is_cell(name):
            return self._cell(str(name)).param
        if not isinstance(name, str) or name not in known:
            raise ParameterError(
                tr(
                    "There is no parameter {name}.{hint}",
                    name=brief(name),
                    hint=suggest(name, known),
                )
            )
        return known[name]

    def value(self, name: str) -> Any:
        """The value of a setting."""
        if not is_cell(name):
            return getattr(self.params, self.declared(name).name)
        cell = self._cell(name)
        return cell.value_in(table_named(self.materials.items, cell.table))

    def _cell(self, name: str) -> Cell:
        return Cell.named(self.rules_class, self.materials.items, name)

    def is_live(self, name: str) -> bool:
        """Whether this setting or content may change in mid-match."""
        if is_cell(name) or name in self.params.declared():
            return self.declared(name).live
        return name in self.rules_class.dice_tables

    def changes_from(self, other: Game) -> list[str]:
        """How it differs from another game, in words."""
        return [
            told(self.rules_class, name, value, other.materials.items.get(name))
            if isinstance(value, Content)
            else f"{name}={plain(value)}"
            for name, value in self.differences(other).items()
        ]

    def changed(self) -> list[str]:
        """Its parameters that are not at their default, and its cells that are set, in words."""
        said = [f"{name}={value}" for name, value in self.changed_params().items()]
        for name, item in self.materials.items.items():
            if isinstance(item, Table) and item.source not in (None, item):
                said.append(told(self.rules_class, name, item, item.source))
        return said

    def changed_cells(self) -> dict[str, Any]:
        return cells_set_in(self.materials.items)

    def chosen(self) -> dict[str, Any]:
        """What is not at its default: each parameter and cell with its value, and content."""
        own, items = self.materials.as_loaded().own(), self.materials.items
        cells = cells_set_in({name: item for name, item in items.items() if name not in own})
        return {**self.changed_params(), **cells, **dict.fromkeys(own)}

    def changed_params(self) -> dict[str, Any]:
        """The parameters that are not at their default."""
        declared, values = self.params.declared(), vars(self.params)
        return {n: plain(value) for n, value in values.items() if value != declared[n].default}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A game cannot be changed. Use game.replace(…).")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.rules_class, self.params, self.materials)

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in self.changed_params().items()]
        parts += [f"own {name}" for name in self.materials.as_loaded().own()]
        parts += self.changed()[len(self.changed_params()) :]
        return f"<Game {self.name}: {', '.join(parts) or 'default rules'}>"

    def _repr_html_(self) -> str:
        table = self.describe().to_html(escape=True, border=0)
        return f"<p><b>{escape(repr(self)[1:-1])}</b><br>{escape(repr(self.content)[1:-1])}{table}"


def load(game: str | os.PathLike[str] | type[Rules[Any]], /, **settings: object) -> Game:
    """A game by name, from a subclass of `pt.Rules`, or from a workbook that names its game.

    Keywords set parameters, content, and cells such as `"cards.Furnace.cost"`. `workbook=` gives
    many at once; other keywords beat it.
    """
    if isinstance(game, str | os.PathLike) and os.fspath(game).lower().endswith((".xlsx", ".ods")):
        from .workbook import game_named_in

        settings = {"workbook": game, **settings}
        game = game_named_in(as_file(game))
    loaded = make(checked_class(game), settings, game if isinstance(game, Game) else None)
    for notice in loaded.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return loaded


def checked_class(game: object) -> type[Rules[Any]]:
    if isinstance(game, Game):
        return game.rules_class
    if isinstance(game, str):
        return rules_named(game)
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise ParameterError(
            f"Expected a game's name or a subclass of pt.Rules, not {brief(game)}."
        )
    own = [base for base in game.__mro__ if base not in Rules.__mro__]
    missing = [name for name in REQUIRED if not any(name in vars(base) for base in own)]
    if missing:
        raise RulesError(f"{game.__name__} needs these methods too: {', '.join(missing)}.")
    if not (isinstance(game.Params, type) and issubclass(game.Params, Params)):
        raise RulesError(f"{game.__name__}.Params must be a subclass of pt.Params.")
    reserved = {WORKBOOK, *content_names(game)} & game.Params.declared().keys()
    for name in reserved:
        raise RulesError(f'A parameter cannot be called "{name}", which names content.')
    for name, each in game.Content.items():
        if not isinstance(each, TableContent | NetworkContent | GridContent):
            raise RulesError(f'Content["{name}"] must come from pt.table, pt.network or pt.grid.')
    return game


def as_game(game: object) -> Game:
    """Wherever a game is asked for, its name or its class stands for its default rules."""
    return game if isinstance(game, Game) else make(checked_class(game), {}, None)


def make(kind: type[Rules[Any]], settings: Mapping[str, Any], base: Game | None) -> Game:
    cells = {name: value for name, value in settings.items() if is_cell(name)}
    game = _made(kind, {n: v for n, v in settings.items() if n not in cells}, base)
    if cells:
        game = _with_cells(game, cells)
    _ = game.notices  # checks the parameters against the content
    return game


def _with_cells(game: Game, cells: Mapping[str, Any]) -> Game:
    """The table is read again as a whole, so a cell meets every check that its file would."""
    kind, had = game.rules_class, game.materials
    tables = with_cells(kind, had.items, cells)
    try:
        made = _made(kind, tables, game).materials
    except ContentError as error:
        settings = ", ".join(f"{name}={brief(value)}" for name, value in cells.items())
        raise ParameterError(
            tr("{settings} cannot be set. {error}", settings=settings, error=error)
        ) from None
    items = {**made.items, **{n: table for n, table in tables.items() if table.source is None}}
    known = made.notices and _made(kind, {n: had.items[n] for n in tables}, game).materials.notices
    news = [notice for notice in made.notices if notice not in known]
    return Game(kind, game.params, Materials(items, had.paths, (*had.notices, *news)))


def _made(kind: type[Rules[Any]], settings: Mapping[str, Any], base: Game | None) -> Game:
    declared = kind.Params.declared()
    known = [*declared, *content_names(kind), WORKBOOK]
    for name in settings:
        if name not in known:
            raise ParameterError(
                tr(
                    "There is no parameter {name}.{hint}",
                    name=brief(name),
                    hint=suggest(name, known),
                )
            )
    with notices.gather() as noted:
        if settings.get(WORKBOOK) is not None:
            from .workbook import settings_in

            settings = {**settings_in(settings[WORKBOOK], kind), **settings}
        values = {name: value for name, value in settings.items() if name in declared}
        given = {name: value for name, value in settings.items() if name not in declared}
        params = kind.Params(**({**vars(base.params), **values} if base else values))
        if base and not given:
            content, noted = base.materials.items, list(base.materials.notices)
        else:
            wanted = {**(base.materials.own() if base else {}), **given, WORKBOOK: None}
            wanted = {name: item for name, item in wanted.items() if item is not None}
            own = kind.load_content(wanted)
            kept = _defaults_kept(base, given)
            content = {**own, **load_declared(kind, {**kept, **wanted}, skip=own)}
            content.update({name: item for name, item in kept.items() if content[name] == item})
            content.update(_with_their_edits(content, wanted))
    return Game(kind, params, Materials(content, _paths(kind, base, given), tuple(noted)))


def _with_their_edits(read: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Table]:
    """A table that is read again still knows which of its cells are settings."""
    return {
        name: replace(read[name], note="", source=table.source, edits=table.edits)
        for name, table in given.items()
        if isinstance(table, Table) and table.source is not None
    }


def _defaults_kept(base: Game | None, given: Mapping[str, Any]) -> dict[str, Content]:
    """Default content stays as it was read, whatever has happened to its file since."""
    items = base.materials.items if base else {}
    return {n: item for n, item in items.items() if item.note == DEFAULT and given.get(n) is None}


def _paths(kind: type[Rules[Any]], base: Game | None, given: Mapping[str, Any]) -> dict[str, str]:
    replaced = set(given)
    if any(is_network(kind, name) for name in given):
        replaced.add("positions")
    paths = {
        name: path
        for name, path in (base.materials.paths if base else {}).items()
        if name not in replaced
    }
    for name, source in given.items():
        if isinstance(source, File) and source.path:
            paths[name] = source.path + f"#{source.part}" * bool(source.part)
        elif isinstance(source, str | os.PathLike) and "\n" not in os.fspath(source):
            paths[name] = os.fspath(source)
    return paths
