"""The `playtest` command. It imports nothing heavy until a subcommand needs it."""

from __future__ import annotations

import argparse
import io
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from .. import __version__
from ..core.errors import Notice, PlaytestError
from ..core.shipped import build

LAB_OPTIONS = ("port", "ip", "browser")
DEFAULT = "default: %(default)s"
ROWS = "ids, or COLUMN=VALUE"
GAME = "an installed game's name, its workbook, or FILE.py[:CLASS]"


def _settings(command: Any, flag: str, help: str) -> None:
    command.add_argument(flag, action="append", default=[], metavar="NAME=VALUE", help=help)


def _with_game(commands: Any, name: str, help: str, /, **game: Any) -> Any:
    command = commands.add_parser(name, help=help, description=help.capitalize() + ".")
    command.add_argument("game", **{"help": GAME, **game})
    what = "a parameter, TABLE.ROW.COLUMN, a content file, or workbook=FILE; may be repeated"
    _settings(command, "--set", what)
    return command


def _with_run(commands: Any, name: str, help: str, games: int = 1000) -> Any:
    command = _with_game(commands, name, help)
    command.add_argument("--games", default=games, help=DEFAULT)
    command.add_argument("--seed", default=0, help=DEFAULT)
    bots = "one for all seats or one a seat, such as learned or greedy:style=fleet; default: best"
    command.add_argument("--bots", nargs="+", metavar="BOT", help=bots)
    return _with_workers(command)


def _with_workers(command: Any) -> Any:
    command.add_argument("--minutes", help="give the best answer that can be had in so long")
    command.add_argument("--workers", help="default: one a core")
    command.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    return command


def _with_analysis(commands: Any, name: str, help: str) -> Any:
    command = _with_run(commands, name, help)
    command.add_argument("--players", nargs="+", metavar="N", help="player counts to try")
    command.add_argument("--check-with", metavar="BOT", help="a second kind of bot")
    command.add_argument("--json", action="store_true", help="print for programs")
    return command


def _with_table(commands: Any, name: str, help: str, games: int) -> Any:
    command = _with_run(commands, name, help, games)
    command.add_argument("table", nargs="?", default="cards", help=DEFAULT)
    price = "one or several, or none; default: cost, or the resources' columns"
    command.add_argument("--price", nargs="+", metavar="COLUMN", help=price)
    command.add_argument("--taken-by", nargs="+", metavar="KIND", help="the moves that take a row")
    command.add_argument("--check-with", metavar="BOT", help="a second kind of bot")
    command.add_argument("--json", action="store_true", help="print for programs")
    command.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    return command


def _add_apps(commands: Any) -> None:
    lab = commands.add_parser(
        "lab",
        help="open the tour in JupyterLab",
        description="Copy the notebooks and boards to a folder, keeping any that are already "
        "there, and open the tour. Other options go to JupyterLab, written as --name=value.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", default="playtest-notebooks", help=DEFAULT)
    for option in LAB_OPTIONS:  # or their values would be taken for the folder
        lab.add_argument(f"--{option}", help="as for JupyterLab")

    what = "a game, a notebook, or a lesson such as lesson-2; " + DEFAULT
    help = "run a game or a notebook as an app, with a match for each visitor"
    serve = _with_game(commands, "serve", help, nargs="?", default="uchropolis", help=what)
    serve.add_argument("--ip", default="127.0.0.1", help="0.0.0.0 lets a class in; " + DEFAULT)
    serve.add_argument("--port", default=8866, help=DEFAULT)
    serve.add_argument("--token", help="beyond loopback, one is made if none is given")
    serve.add_argument("--language", help="en or fr")
    serve.add_argument("--workers", help="for the whole host; default: one a core")
    serve.add_argument("--visitors", default=40, help="the most at once; " + DEFAULT)


def _add_analyses(commands: Any) -> None:
    simulate = _with_run(commands, "simulate", "let bots play many games")
    simulate.add_argument("--csv", metavar="FILE", help="write a row for each game and seat")
    simulate.add_argument("--out", metavar="FOLDER", help="write Parquet; run again to resume")

    compare = _with_analysis(commands, "compare", "judge a variant against a game")
    compare.add_argument("other", nargs="?", help="the variant, if it is another file or game")
    _settings(compare, "--vs", "what the variant changes; may be repeated")
    compare.add_argument("--metrics", nargs="+", metavar="METRIC")
    small = "a difference too small to matter"
    compare.add_argument("--tolerance", nargs="+", default=[], metavar="[METRIC=]SIZE", help=small)

    report = _with_analysis(commands, "report", "look for faults of balance")
    report.add_argument("-o", "--output", metavar="FILE", help="also write it as one HTML file")
    report.add_argument("--overwrite", action="store_true", help="even if FILE is not a report")

    worth = _with_table(commands, "appraise", "find what each card is worth, and should cost", 1000)
    worth.add_argument("--among", nargs="+", metavar="ROW", help=f"{ROWS}; default: all")
    worth.add_argument("-o", "--output", metavar="FILE", help="also write a new .xlsx or .csv file")

    balance = _with_table(commands, "balance", "propose changes that balance a sheet of cards", 600)
    balance.add_argument("--keep", nargs="+", metavar="ROW", help=f"{ROWS}, that must not change")
    span = "METRIC=LOW:HIGH"
    balance.add_argument("--target", nargs="+", default=[], metavar=span, help="as rounds=14:16")
    over = "a setting that may change to meet a target"
    balance.add_argument("--over", nargs="+", default=[], metavar="NAME=LOW:HIGH", help=over)
    balance.add_argument("-o", "--output", metavar="FILE", help="also write a new .xlsx file")

    train = _with_workers(_with_game(commands, "train", "let a player learn the game by itself"))
    train.add_argument(
        "--decisions", help="the length of the training; default: what suits the game"
    )
    train.add_argument("--seed", default=0, help=DEFAULT)
    train.add_argument(
        "--teacher", default="best", metavar="BOT", help="whom it copies first, or none; " + DEFAULT
    )
    train.add_argument("--start", metavar="FILE", help="go on from this .player file")
    train.add_argument("-o", "--output", metavar="FILE", help="also write it as a .player file")
    train.add_argument("--overwrite", action="store_true", help="replace the file if it exists")


def _add_authoring(commands: Any) -> None:
    check = _with_game(commands, "check", "look for faults in a game's code")
    check.add_argument("--games", default=20, help="as it stands and at random, from 5; " + DEFAULT)
    check.add_argument("--seed", default=0, help=DEFAULT)
    no_fault = "some words of one finding, and why it is no fault; may be repeated"
    check.add_argument(
        "--waive", action="append", nargs=2, default=[], metavar=("WORDS", "REASON"), help=no_fault
    )

    paper = _with_game(commands, "print", "write a print-and-play file")
    paper.add_argument("--paper", default="a4", help="a4 or letter; " + DEFAULT)
    sizes = "poker, bridge, euro, mini, square, tarot, or millimetres such as 63x88"
    sizes = f"of the cards: {sizes}; may be repeated, once for each deck"
    paper.add_argument("--size", action="append", default=[], metavar="[DECK=]SIZE", help=sizes)
    paper.add_argument("--bleed", default=0, metavar="MM", help="round each card; " + DEFAULT)
    paper.add_argument("--backs", action="store_true", help="for printing on both sides")
    shift = "millimetres by which to move the backs"
    paper.add_argument(
        "--back-shift", nargs=2, default=(0, 0), metavar=("RIGHT", "DOWN"), help=shift
    )
    paper.add_argument(
        "--pictures", action="store_true", help="a folder with a picture of each card"
    )
    paper.add_argument("--changed-since", metavar="FILE", help="only cards that differ from it")
    paper.add_argument("--tabletop", action="store_true", help="a folder for Tabletop Simulator")
    paper.add_argument("--language", help="en or fr")
    paper.add_argument("-o", "--output", metavar="PATH", help="default: named after the game")
    paper.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    share = _with_game(commands, "share", "write a static site on which anyone can play")
    share.add_argument("-o", "--output", metavar="FOLDER", help="default: GAME-site")
    share.add_argument("--controls", nargs="+", default=[], metavar="NAME", help="give it a slider")
    opponents = "the opponents, such as greedy, learned or a .player file; default: the best first"
    share.add_argument("--bots", nargs="+", metavar="BOT", help=opponents)
    share.add_argument("--runtime", metavar="PATH", help="the npm package pyodide, for no network")
    share.add_argument("--hidden", action="store_true", help="publish what a sheet hides, too")
    share.add_argument("--preview", action="store_true", help="then serve it on this machine")
    share.add_argument("--overwrite", action="store_true", help="even if the files are not a site")

    new = commands.add_parser("new", help="start a project for a game of your own")
    new.add_argument("name", help="the game's name, and the folder to make")
    start = new.add_mutually_exclusive_group()
    start.add_argument(
        "--like",
        choices=["foundry", "envoy", "bazaar", "caravan", "wildfire", "meadow", "whist"],
        help="the game to start from: a deck-builder (the default), deduction, cards and dice, "
        "an engine builder, a co-operative map, tiles, or tricks",
    )
    start.add_argument("--minimal", action="store_true", help="one short file, not a full example")

    accept = commands.add_parser("accept", help="take an intended change into the regression tests")
    accept.add_argument("paths", nargs="+", metavar="PATH", help="notebooks, test files or folders")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="playtest", description="Playtest board games.")
    top.add_argument("--version", action="version", version=f"playtest {__version__} ({build()})")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for add in (_add_apps, _add_analyses, _add_authoring):
        add(commands)
    return top


@contextmanager
def _plain_notices() -> Iterator[None]:
    """A notice is for the user, who has no use for the line of code that gave it."""
    with warnings.catch_warnings():
        show = warnings.showwarning

        def show_plainly(message: Any, category: type[Warning], *more: Any, **named: Any) -> None:
            if issubclass(category, Notice):
                print(f"playtest: note: {message}", file=sys.stderr)
            else:
                show(message, category, *more, **named)

        warnings.showwarning = show_plainly
        yield


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    top = parser()
    args, others = top.parse_known_args(argv)
    if others and args.command != "lab":
        top.error(f"unrecognized arguments: {' '.join(others)}")
    args.others = others
    try:
        from . import commands

        with _plain_notices():
            name = {"print": "print_and_play"}.get(args.command, args.command)
            return getattr(commands, name)(args)
    except PlaytestError as error:
        print(f"playtest: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interrupt:
        print(f"playtest: {str(interrupt) or 'Stopped.'}", file=sys.stderr)
        return 130
