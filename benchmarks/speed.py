"""The kit beside its peers, and against each of its targets: `python benchmarks/speed.py`.

It needs the `benchmark` extra and the compiled build. Name some of PARTS to run only those.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import players
from long_run import Meter

import playtest as pt

ROUNDS, SECONDS = 5, 1.5  # each contender plays once in each round, and medians are compared
HERE = Path(__file__).resolve().parent


def show(what: str, figure: float, unit: str, target: str) -> None:
    print(f"{what:74} {figure:9,.2f} {unit:2}  target {target}", flush=True)


def _python(code: str, *path: Path) -> str:
    """In a new process, where `path` comes before the installed kit."""
    paths = [*map(str, path), str(HERE), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    return subprocess.check_output([sys.executable, "-P", "-c", code], env=env, text=True)


def _plain() -> players.Rate:
    code = f"import players, json; print(json.dumps(players.ours('uchropolis', {SECONDS})))"
    return players.Rate(*json.loads(_python(code, HERE.parent)))


def _simulated(name: str, games: int, workers: int) -> players.Rate:
    began = time.perf_counter()
    results = pt.simulate(pt.load(name), games, bots="greedy", workers=workers, progress=False)
    taken = time.perf_counter() - began
    return players.Rate(float(results.games["decisions"].sum()) / taken, games / taken)


def peers() -> None:
    contenders: dict[str, Callable[[], players.Rate]] = {
        **{n: partial(players.ours, n, SECONDS) for n in ("uchropolis", "missions", "cell", "pig")},
        "plain": _plain,
        "catanatron": partial(players.catanatron, SECONDS),
        "backgammon": partial(players.open_spiel, "backgammon", SECONDS),
        "python_tic_tac_toe": partial(players.open_spiel, "python_tic_tac_toe", SECONDS),
        "their pig": partial(players.open_spiel, "pig", SECONDS),
        "greedy": partial(_simulated, "uchropolis", 600, 1),
        "two workers": partial(_simulated, "uchropolis", 1200, 2),
        "missions greedy": partial(_simulated, "missions", 200, 1),
    }
    _simulated("uchropolis", 20, 2)  # starts the workers
    rounds = [{name: play() for name, play in contenders.items()} for _ in range(ROUNDS)]
    decisions = {name: median(each[name].decisions for each in rounds) for name in contenders}
    games = {name: median(each[name].games for each in rounds) for name in contenders}
    for name in contenders:
        print(f"{name:20} {decisions[name]:10,.0f} decisions/s {games[name]:9,.1f} games/s")
    print("The games differ, except in the two rows marked like for like.")
    for what, ours, theirs, target in (
        ("UchroPolis, random decisions, over Catanatron's", "uchropolis", "catanatron", "5"),
        ("  over OpenSpiel's C++ backgammon", "uchropolis", "backgammon", "2.5"),
        ("  without a compiler, over Catanatron's", "plain", "catanatron", "1.2"),
        ("Missions, random decisions, over Catanatron's", "missions", "catanatron", "3"),
        ("Tic-tac-toe in a cell, over OpenSpiel's Python (like for like)", "cell",
         "python_tic_tac_toe", "2"),
        ("Pig in Python, over OpenSpiel's C++ (like for like)", "pig", "their pig", "none"),
    ):  # fmt: skip
        show(what, decisions[ours] / decisions[theirs], "x", target)
    what = "UchroPolis, greedy games with their frames, over Catanatron's random games"
    show(what, games["greedy"] / games["catanatron"], "x", "16")
    show("Two workers over one", games["two workers"] / games["greedy"], "x", "1.7")


def held(games: int) -> None:
    with Meter() as meter:
        results = pt.simulate(pt.load("uchropolis"), games, bots="greedy", progress=False)
    with Meter() as whole:
        rows = len(results.curves)  # they are packed until first used
    print(json.dumps([meter.seconds, meter.own_peak, max(meter.peaks), whole.own_peak, rows]))


def scale() -> None:
    few, many = (json.loads(_python(f"import speed; speed.held({n})")) for n in (10_000, 100_000))
    show(f"100,000 games ({many[0]:.0f} s) over 10,000", many[0] / few[0], "x", "at most 11")
    show("  peak memory, with the curves still packed", many[1], "MB", "under 350")
    show("  and with the workers' too", many[2], "MB", "under 500")
    show("  the parent's, once the curves are a DataFrame", many[3], "MB", "under 350")


def start_up() -> None:
    commands = {
        "import playtest": ["-c", "import playtest"],
        "playtest --help": ["-m", "playtest", "--help"],
        "import pandas": ["-c", "import pandas"],
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, arguments in commands.items():
            began = time.perf_counter()
            subprocess.check_output([sys.executable, "-P", *arguments])
            seconds[name].append(time.perf_counter() - began)
    limit = f"under {median(seconds.pop('import pandas')) * 1000:.0f}, which is import pandas"
    for name, taken in seconds.items():
        show(name, median(taken) * 1000, "ms", limit)


def browser() -> None:
    import latency

    for what, figure, target in latency.measure():
        show(what, figure, "ms", target)


PARTS = {"peers": peers, "start-up": start_up, "browser": browser, "scale": scale}

if __name__ == "__main__":
    print(f"playtest {pt.__version__}, {pt.build()} build, {os.cpu_count()} cores")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
