"""A game as a value: rules, parameters and content."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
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
    load_declared,
)
from ..content.readers.files import File, as_file
from ..content.values import DEFAULT, Content
from ..core.chance import Chance
from ..core.errors import Notice, ParameterError, RulesError, brief, suggest
from ..core.overrides import REQUIRED, check_unpatched
from ..core.params import Params, plain, plain_values
from ..core.rules import Rules
from ..core.saving import write_new
from .fingerprint import code_of, digest
from .registry import rules_named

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
            raise AttributeError(f"The game has no content {brief(name)}.{suggest(name, items)}")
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


class Game:
    """Rules with their parameters and content. Immutable; `pt.load` makes one."""

    params: Any
    _kind: type[Rules[Any]]
    _content: Mapping[str, Content]
    _paths: Mapping[str, str]  # the files that content came from, and any workbook
    _noted: Sequence[str]  # what reading the content had to say

    def __init__(
        self,
        kind: type[Rules[Any]],
        params: Params,
        content: Mapping[str, Content],
        paths: Mapping[str, str],
        noted: Sequence[str] = (),
    ) -> None:
        self.__dict__.update(
            _kind=kind, params=params, _content=content, _paths=paths, _noted=noted
        )

    @property
    def name(self) -> str:
        return vars(self._kind).get("name") or self._kind.__name__

    @property
    def title(self) -> str:
        return vars(self._kind).get("title") or self.name

    @property
    def content(self) -> Contents:
        return Contents(self._content)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the parameters, the content, the rules' version, or a user's rule code."""
        content = {name: item.to_json() for name, item in self._content.items()}
        values = plain_values(self.params)
        return digest([self.name, self._kind.version, values, content, code_of(self._kind)])

    def replace(self, /, **changes: object) -> Game:
        """A new game with these parameters or this content."""
        game = self._replace(changes)
        for notice in game.notices:
            if notice not in self.notices:
                warnings.warn(notice, Notice, stacklevel=2)
        return game

    def _replace(self, changes: Mapping[str, object]) -> Game:
        return make(self._kind, changes, self)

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

    def _new_rules(self) -> Rules[Any]:
        check_unpatched(self._kind)
        return self._kind(self.params, self._content)

    @cached_property
    def _rules(self) -> Rules[Any]:
        return self._new_rules()

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """Everything that loading supplied, merged or left out."""
        return (*self._noted, *self._rules.check())

    @cached_property
    def _seats(self) -> int:
        return len(self._rules.scores(self._rules.setup(Chance())))

    def _differences(self, other: Game) -> dict[str, Any]:
        """What `other.replace` needs in order to give this game."""
        mine = {**vars(self.params), **self._content}
        theirs = {**vars(other.params), **other._content}
        return {name: value for name, value in mine.items() if value != theirs.get(name)}

    def _is_live(self, name: str) -> bool:
        declared = self.params.declared()
        return declared[name].live if name in declared else name in self._kind.dice_tables

    def _is_network(self, name: str) -> bool:
        return isinstance(self._kind.Content.get(name), NetworkContent)

    def _changed(self) -> dict[str, Any]:
        """The parameters that are not at their default."""
        declared, values = self.params.declared(), vars(self.params)
        return {n: plain(value) for n, value in values.items() if value != declared[n].default}

    def _own_content(self) -> dict[str, Content]:
        """The content that the user gave, as against shipped or generated content."""
        return {name: item for name, item in self._content.items() if not item.note}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A game cannot be changed. Use game.replace(…).")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._kind, self.params, dict(self._content), dict(self._paths), self._noted)

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in self._changed().items()]
        parts += [f"own {name}" for name in self._own_content()]
        return f"<Game {self.name}: {', '.join(parts) or 'default rules'}>"

    def _repr_html_(self) -> str:
        table = self.describe().to_html(escape=True, border=0)
        return f"<p><b>{escape(repr(self)[1:-1])}</b><br>{escape(repr(self.content)[1:-1])}{table}"


def load(game: str | os.PathLike[str] | type[Rules[Any]], /, **settings: object) -> Game:
    """A game by name, from a subclass of `pt.Rules`, or from a workbook that names its game.

    Keywords set parameters and content. `workbook=` gives many at once; other keywords beat it.
    """
    if isinstance(game, str | os.PathLike) and os.fspath(game).lower().endswith((".xlsx", ".ods")):
        from .workbook import game_named_in

        settings = {"workbook": game, **settings}
        game = game_named_in(as_file(game))
    loaded = make(rules_class(game), settings, game if isinstance(game, Game) else None)
    for notice in loaded.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return loaded


def rules_class(game: object) -> type[Rules[Any]]:
    if isinstance(game, Game):
        return game._kind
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
    return game if isinstance(game, Game) else make(rules_class(game), {}, None)


def make(kind: type[Rules[Any]], settings: Mapping[str, Any], base: Game | None) -> Game:
    declared = kind.Params.declared()
    known = [*declared, *content_names(kind), WORKBOOK]
    for name in settings:
        if name not in known:
            raise ParameterError(f"There is no parameter {brief(name)}.{suggest(name, known)}")
    with notices.gather() as noted:
        if settings.get(WORKBOOK) is not None:
            from .workbook import settings_in

            settings = {**settings_in(settings[WORKBOOK], kind), **settings}
        values = {name: value for name, value in settings.items() if name in declared}
        given = {name: value for name, value in settings.items() if name not in declared}
        params = kind.Params(**({**vars(base.params), **values} if base else values))
        if base and not given:
            content, noted = base._content, list(base._noted)
        else:
            wanted = {**(base._own_content() if base else {}), **given, WORKBOOK: None}
            wanted = {name: item for name, item in wanted.items() if item is not None}
            own = kind.load_content(wanted)
            content = {**own, **load_declared(kind, wanted, skip=own)}
    game = Game(kind, params, content, _paths(kind, base, given), tuple(noted))
    _ = game.notices  # checks the parameters against the content
    return game


def _paths(kind: type[Rules[Any]], base: Game | None, given: Mapping[str, Any]) -> dict[str, str]:
    replaced = set(given)
    if any(isinstance(kind.Content.get(name), NetworkContent) for name in given):
        replaced.add("positions")
    paths = {
        name: path for name, path in (base._paths if base else {}).items() if name not in replaced
    }
    for name, source in given.items():
        if isinstance(source, File) and source.path:
            paths[name] = source.path + f"#{source.part}" * bool(source.part)
        elif isinstance(source, str | os.PathLike) and "\n" not in os.fspath(source):
            paths[name] = os.fspath(source)
    return paths
