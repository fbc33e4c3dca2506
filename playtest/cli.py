"""The `playtest` command. It imports nothing heavy until a subcommand needs it."""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from . import __version__
from .core.errors import Notice, ParameterError, PlaytestError, brief
from .core.shipped import build

if TYPE_CHECKING:
    from .api.game import Game


LAB_OPTIONS = ("port", "ip", "browser")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="playtest", description="Playtest board games.")
    top.add_argument("--version", action="version", version=f"playtest {__version__} ({build()})")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="open the tour in JupyterLab",
        description="Copy the notebooks and boards to a folder, keeping any that are already "
        "there, and open the tour. Other options go to JupyterLab, written as --name=value.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", default="playtest-notebooks", help="default: %(default)s")

    for option in LAB_OPTIONS:  # declared, so that their values are not taken for the folder
        lab.add_argument(f"--{option}", help="as for JupyterLab")

    game = argparse.ArgumentParser(add_help=False)
    game.add_argument("game", help="an installed game's name, its workbook, or FILE.py[:CLASS]")
    game.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a parameter, a content file, or workbook=FILE; may be repeated",
    )

    simulate = commands.add_parser("simulate", parents=[game], help="let bots play many games")
    simulate.add_argument("--games", default=1000, help="default: %(default)s")
    simulate.add_argument("--seed", default=0, help="default: %(default)s")
    simulate.add_argument(
        "--bots",
        nargs="+",
        default=["greedy"],
        metavar="BOT",
        help="one for all seats or one a seat, such as greedy:style=fleet; default: greedy",
    )
    simulate.add_argument("--workers", help="default: one a core")
    simulate.add_argument("--csv", metavar="FILE", help="write a row for each game and seat")

    check = commands.add_parser("check", parents=[game], help="look for faults in a game's code")
    check.add_argument("--games", default=20, help="as it stands, and at random; default: 20")
    check.add_argument("--seed", default=0, help="default: %(default)s")

    paper = commands.add_parser("print", parents=[game], help="write a print-and-play PDF")
    paper.add_argument("--paper", default="a4", help="a4 or letter; default: a4")
    paper.add_argument("-o", "--output", metavar="FILE", help="default: GAME.pdf")
    paper.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    new = commands.add_parser("new", help="start a project for a game of your own")
    new.add_argument("name", help="the game's name, and the folder to make")
    new.add_argument("--minimal", action="store_true", help="one short file, not the full example")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    top = parser()
    args, others = top.parse_known_args(argv)
    if others and args.command != "lab":
        top.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if args.command == "lab":
            from .lab import launch

            given = [f"--{name}={vars(args)[name]}" for name in LAB_OPTIONS if vars(args)[name]]
            return launch(Path(args.folder), [*given, *others])
        return {"simulate": _simulate, "check": _check, "print": _print, "new": _new}[args.command](
            args
        )
    except PlaytestError as error:
        print(f"playtest: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interrupt:
        print(f"playtest: {str(interrupt) or 'Stopped.'}", file=sys.stderr)
        return 130


def _game(args: argparse.Namespace) -> Game:
    from .api.game import load
    from .api.registry import rules_in_file

    settings = {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise ParameterError(f"--set takes NAME=VALUE, such as toll=2; not {brief(setting)}.")
        settings[name.strip()] = value.strip()
    from_code = args.game.endswith(".py") or ".py:" in args.game
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Notice)
        game = load(rules_in_file(args.game) if from_code else args.game, **settings)
    for notice in game.notices:
        print(f"playtest: note: {notice}", file=sys.stderr)
    return game


def _check(args: argparse.Namespace) -> int:
    from .checking.check import check

    report = check(_game(args), games=args.games, seed=args.seed)
    print(report)
    return 0 if report.ok else 1


def _print(args: argparse.Namespace) -> int:
    from .printing.pdf import print_and_play

    game = _game(args)
    path = args.output or f"{game.name}.pdf"
    pages = print_and_play(game, path, paper=args.paper, overwrite=args.overwrite)
    print(f"Wrote {path}: {pages} pages. Print at actual size.")
    return 0


def _new(args: argparse.Namespace) -> int:
    from .scaffold import new_project

    print(*new_project(Path(args.name), args.minimal), sep="\n")
    print(f"Next: read {Path(args.name) / 'README.md'}")
    return 0


def _simulate(args: argparse.Namespace) -> int:
    from .analysis.export import write_csv
    from .analysis.simulate import simulate
    from .content.files import split_path

    game = _game(args)
    out = Path(args.csv) if args.csv else None
    if out and (out.is_dir() or not out.parent.is_dir() or not os.access(out.parent, os.W_OK)):
        raise ParameterError(f"Cannot write {out}: name a file in a folder that you can write to.")
    if (
        out
        and out.exists()
        and any(out.samefile(split_path(path)[0]) for path in game._paths.values())
    ):
        raise ParameterError(
            f"{out} is one of the game's own files. Choose another name for --csv."
        )
    bots = args.bots[0] if len(args.bots) == 1 else args.bots
    results = simulate(game, args.games, bots=bots, seed=args.seed, workers=args.workers)
    if out:
        write_csv(results.games, out)
    print(results._headline())
    print(results.summary().to_string(float_format="%.3f"))
    return 0
