"""The `playtest` command. It imports nothing heavy until a subcommand needs it."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__
from .core.errors import ParameterError, PlaytestError, brief
from .core.shipped import build


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="playtest", description="Playtest board games.")
    top.add_argument("--version", action="version", version=f"playtest {__version__} ({build()})")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="open the tour in JupyterLab",
        description="Copy the notebooks and boards to a folder, keeping any that are already "
        "there, and open the tour. Other options go to JupyterLab, written as --port=8890.",
        allow_abbrev=False,
    )
    lab.add_argument("folder", nargs="?", default="playtest-notebooks", help="default: %(default)s")

    simulate = commands.add_parser("simulate", help="let bots play many games, and summarise them")
    simulate.add_argument("game", help="the name of an installed game")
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
    simulate.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a parameter, or a content file; may be repeated",
    )
    simulate.add_argument("--csv", metavar="FILE", help="write a row for each game and seat")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    top = parser()
    args, others = top.parse_known_args(argv)
    if others and args.command != "lab":
        top.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if args.command == "lab":
            from .lab import launch

            return launch(Path(args.folder), others)
        return _simulate(args)
    except PlaytestError as error:
        print(f"playtest: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt as interrupt:
        print(f"playtest: {str(interrupt) or 'Stopped.'}", file=sys.stderr)
        return 130


def _simulate(args: argparse.Namespace) -> int:
    from .analysis.export import write_csv
    from .analysis.simulate import simulate
    from .api.game import load

    settings = {}
    for setting in args.set:
        name, equals, value = setting.partition("=")
        if not equals:
            raise ParameterError(f"--set takes NAME=VALUE, such as toll=2; not {brief(setting)}.")
        settings[name.strip()] = value.strip()
    game = load(args.game, **settings)
    out = Path(args.csv) if args.csv else None
    if out and (out.is_dir() or not out.parent.is_dir() or not os.access(out.parent, os.W_OK)):
        raise ParameterError(f"Cannot write {out}: name a file in a folder that you can write to.")
    if out and out.exists() and any(out.samefile(path) for path in game._paths.values()):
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
