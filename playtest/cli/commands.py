"""What each subcommand does. Each imports only what it needs."""

from __future__ import annotations

import json
import os
import re
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..api.arguments import whole
from ..core.errors import ParameterError
from ..core.language import set_language
from ..core.saving import check_writable
from . import LAB_OPTIONS
from .games import game_of


def lab(args: Namespace) -> int:
    from .lab import launch

    given = [f"--{name}={vars(args)[name]}" for name in LAB_OPTIONS if vars(args)[name]]
    return launch(Path(args.folder), [*given, *args.others])


def serve(args: Namespace) -> int:
    from ..api.players import BEST, player
    from ..casting.casting import Casting
    from ..running.executors import workers_of
    from ..running.runner import Means
    from . import serve as app

    if args.language:
        set_language(args.language)
    options = {
        "port": whole("--port", args.port, 1, 65535),
        "visitors": whole("--visitors", args.visitors, 1, 1000),
        "workers": workers_of(args.workers),
    }
    if path := app.notebook_named(args.game):
        if args.set:
            raise ParameterError("--set is for a game. A notebook has its settings in its code.")
        notebook, home = app.app_for_notebook(path), path.parent
        title = app.heading_of(notebook) or path.stem
        if not args.language:
            set_language(app.language_of(notebook))
    else:
        game = game_of(args.game, args.set)
        title = game.title
        player(game, BEST, Casting([game], Means(options["workers"])))  # no visitor can train it
        notebook, home = app.app_for_game(args.game, args.set), Path.cwd()
    return app.serve(notebook, title, home, ip=args.ip, token=args.token, **options)


def check(args: Namespace) -> int:
    from ..checking.check import check

    game = game_of(args.game, args.set)
    report = check(game, games=args.games, seed=args.seed, waive=dict(args.waive))
    print(report)
    return 0 if report.ok else 1


def print_and_play(args: Namespace) -> int:
    from ..printing.pdf import print_and_play

    if args.language:
        set_language(args.language)
    game = game_of(args.game, args.set)
    ending = "-tabletop" if args.tabletop else "-pictures" if args.pictures else ".pdf"
    path, sizes = args.output or game.name + ending, _by_name("--size", "DECK=SIZE", args.size)
    names = "paper", "bleed", "backs", "back_shift", "changed_since", "tabletop", "pictures"
    options = {name: vars(args)[name] for name in (*names, "overwrite")}
    pages = print_and_play(game, path, size=sizes, **options)
    if pages and args.tabletop:
        print(f"Wrote {path}: {pages} pictures. Copy its .json to the simulator's Saved Objects.")
    elif pages and args.pictures:
        print(f"Wrote {path}: {pages} pictures. Each card's name ends with its number of copies.")
    elif pages:
        how = ", on both sides, turning on the long edge" * args.backs
        print(f"Wrote {path}: {pages} pages. Print at actual size{how}.")
    return 0


def _by_name(option: str, form: str, given: list[str]) -> Any:
    """One value for all, or a dict with a value for each name."""
    values = dict(each.rpartition("=")[::2] for each in given)
    if "" in values and len(values) > 1:
        raise ParameterError(f"{option} is one value for all, or {form} for each.")
    return values.get("", values)


def share(args: Namespace) -> int:
    from ..sharing.share import share

    game = game_of(args.game, args.set)
    names = ("controls", "bots", "runtime", "hidden", "overwrite")
    site = share(game, args.output or f"{game.name}-site", **{n: vars(args)[n] for n in names})
    print(site, f"It takes {sum(site.files.values()) / 1e6:.1f} MB.", sep="\n")
    if args.preview:
        with closing(site.preview()) as preview, suppress(KeyboardInterrupt):
            print(preview, "Ctrl-C stops it.", sep="\n", flush=True)
            while True:
                time.sleep(1)
    return 0


def new(args: Namespace) -> int:
    from .scaffold import new_project

    print(*new_project(Path(args.name), args.minimal, args.like or "foundry"), sep="\n")
    print(f"Next: read {Path(args.name) / 'README.md'}")
    return 0


def accept(args: Namespace) -> int:
    from ..testing.accepting import accept

    return accept([Path(path) for path in args.paths])


@contextmanager
def _running(args: Namespace) -> Iterator[dict[str, Any]]:
    """The arguments that every run takes."""
    from ..running.executors import connect

    client = connect(args.scheduler) if args.scheduler else None
    options = {"seed": args.seed, "workers": args.workers, "executor": client}
    options["minutes"] = args.minutes
    if bots := vars(args).get("bots"):
        options["bots"] = bots[0] if len(bots) == 1 else bots
    try:
        yield options
    finally:
        if client is not None:
            client.close()


def simulate(args: Namespace) -> int:
    from ..analysis.export import write_csv
    from ..analysis.simulate import simulate
    from ..content.readers.files import split_path

    game, csv = game_of(args.game, args.set), Path(args.csv) if args.csv else None
    if csv and (csv.is_dir() or not csv.parent.is_dir() or not os.access(csv.parent, os.W_OK)):
        raise ParameterError(f"Cannot write {csv}: name a file in a folder that you can write to.")
    own = [split_path(path)[0] for path in game.materials.paths.values()]
    if csv and csv.exists() and any(map(csv.samefile, own)):
        raise ParameterError(
            f"{csv} is one of the game's own files. Choose another name for --csv."
        )
    if csv:
        check_writable(csv)
    with _running(args) as options:
        results = simulate(game, args.games, out=args.out, **options)
    if csv:
        write_csv(results.games, csv)
    print(results.frames.headline)
    if args.out:  # a summary would read it all into memory
        print(f"They are in {Path(args.out) / 'games'} and {Path(args.out) / 'curves'}.")
    else:
        print(results.summary().to_string(float_format="%.3f"))
    return 0


def train(args: Namespace) -> int:
    from ..analysis.train import train
    from ..learning.saved import checked_path

    game, path = game_of(args.game, args.set), args.output and checked_path(args.output)
    if path:
        if os.path.lexists(path) and not args.overwrite:
            raise ParameterError(f"{path} exists. Choose another name, or give --overwrite.")
        check_writable(path)
    with _running(args) as options:
        teacher = None if args.teacher.lower() == "none" else args.teacher
        player = train(game, args.decisions, start=args.start, teacher=teacher, **options)
        if path and player.history.interrupted and os.path.lexists(path):
            print(f"{path} is left as it is, since this training did not finish.")
            path = unused_beside(path)
        if path:
            player.save(path, overwrite=args.overwrite)
        print(player, *([f"Wrote {path}."] if path else []), sep="\n")
        if player.history.interrupted:
            return 130
        del options["minutes"]
        print("", *player.strategy(**options).sentences(), sep="\n")
    return 0


def unused_beside(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-unfinished{f'-{n}' * (n > 1)}") for n in count(1))
    return next(other for other in others if not os.path.lexists(other))


def compare(args: Namespace) -> int:
    from ..analysis.answer import number
    from ..analysis.compare import compare

    if not args.vs and not args.other:
        raise ParameterError("Say what to compare with: --vs NAME=VALUE, or a second game.")
    a = game_of(args.game, args.set)
    b = game_of(args.other or args.game, [*args.set, *args.vs])
    tolerance = _by_name("--tolerance", "METRIC=NUMBER", args.tolerance)
    more = {"metrics": args.metrics, "check_with": args.check_with, "players": args.players}
    with _running(args) as options:
        comparison = compare(a, b, args.games, tolerance=tolerance, **more, **options)
    if args.json:
        print(json.dumps(comparison.to_dict(), indent=1))
        return 0
    table = comparison.table.drop(columns=["tolerance", "pairing_gain"]).dropna(axis=1, how="all")
    table = table.drop(columns=["a_unfinished", "b_unfinished"])
    print(comparison.title, table.to_string(float_format=number, na_rep=""), sep="\n")
    print(*comparison.sentences(), sep="\n")
    return 0


def appraise(args: Namespace) -> int:
    from ..analysis.appraisal.appraise import appraise
    from ..analysis.appraisal.export import checked_target
    from ..analysis.appraisal.question import Question
    from ..analysis.appraisal.words import rows_of, text_of

    game, among = game_of(args.game, args.set), _among(args.among)
    price = _price(args.price)
    question = Question.of(game, args.table, among, price, args.taken_by)
    if args.output:
        check_writable(checked_target(question, args.output, args.overwrite))
    with _running(args) as options:
        options |= {"games": args.games, "check_with": args.check_with, "taken_by": args.taken_by}
        found = appraise(game, args.table, among=among, price=price, **options)
    if args.output:
        found.export(args.output, overwrite=args.overwrite)
    if args.json:
        print(json.dumps(found.to_dict(), indent=1))
    else:
        print(found.title, found, "", text_of(rows_of(found.table)), sep="\n")
    return 0 if found.finished else 130


def balance(args: Namespace) -> int:
    from ..analysis.appraisal.export import checked_target
    from ..analysis.appraisal.question import Question
    from ..analysis.balancing.balance import balance

    game, price = game_of(args.game, args.set), _price(args.price)
    if args.output:
        question = Question.of(game, args.table, None, price)
        check_writable(checked_target(question, args.output, args.overwrite, [".xlsx"]))
    aims = {"targets": _spans("--target", args.target), "over": _spans("--over", args.over)}
    with _running(args) as options:
        options |= {"games": args.games, "check_with": args.check_with, "taken_by": args.taken_by}
        found = balance(game, args.table, price=price, keep=_among(args.keep), **aims, **options)
    if args.output:
        found.export(args.output, overwrite=args.overwrite)
    if args.json:
        print(json.dumps(found.to_dict(), indent=1))
    else:
        print(found.title, found, *[f"Wrote {args.output}."] * bool(args.output), sep="\n")
    return 0


def _price(columns: list[str] | None) -> Any:
    from ..analysis.appraisal.tariff import COST

    return COST if columns is None else None if columns == ["none"] else columns


def _spans(option: str, given: list[str]) -> Any:
    """An end that is left out is open."""
    found = [re.fullmatch(r"(.+)=([^:]*):([^:]*)", each) for each in given]
    if not all(found):
        raise ParameterError(f"{option} is written NAME=LOW:HIGH, such as rounds=14:16.")
    return {each[1]: (each[2] or None, each[3] or None) for each in found if each} or None


def _among(words: list[str] | None) -> Any:
    if not words or not all("=" in each for each in words):
        return words[0] if words and len(words) == 1 else words
    wanted: dict[str, list[str]] = {}
    for column, _, value in (each.partition("=") for each in words):
        wanted.setdefault(column, []).append(value)
    return wanted


def report(args: Namespace) -> int:
    from ..analysis.report import check_target, report

    game = game_of(args.game, args.set)
    if args.output:
        check_target(Path(args.output), args.overwrite)
        check_writable(Path(args.output))
    with _running(args) as options:
        found = report(
            game, args.games, check_with=args.check_with, players=args.players, **options
        )
    if args.output:
        found.save(args.output, overwrite=args.overwrite)
    print(json.dumps(found.to_dict(), indent=1) if args.json else f"{found.title}\n{found}")
    return 0
