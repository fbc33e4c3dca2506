"""Plant rule faults one at a time, and see whether the regression notebooks alone catch each.

`python tools/plant_faults.py` works on a copy of the source, and fails if any fault gets through.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Fault(NamedTuple):
    what: str
    file: str  # under playtest/
    right: str
    wrong: str
    game: str = ""  # if the file is no game's own


GAMES = ("uchropolis", "missions")
U, M = "games/uchropolis/", "games/missions/"
# fmt: off
FAULTS = [
    Fault("a station costs 3", U + "params.py",
          "control_cost: int = param(2", "control_cost: int = param(3"),
    Fault("an upgrade is charged as a new shuttle", U + "turn.py",
          '"upgrade", self.params.upgrade_cost', '"upgrade", self.params.buy_cost'),
    Fault("a tile vanishes a row late", U + "rules.py",
          "traveller.row >= self.vanishing_row", "traveller.row > self.vanishing_row"),
    Fault("a toll is paid to the wrong seat", U + "turn.py",
          'self.score(state, owner, "toll"', 'self.score(state, state.player, "toll"'),
    Fault("a shuttle goes a step too far", U + "routes.py", "steps > level:", "steps > level + 1:"),
    Fault("boarding never halts", U + "turn.py",
          "if shuttle.arrival or self.params.boarding_first_halts:", "if False:"),
    Fault("the Chef de Station favours the leader", U + "turn.py",
          "min(state.scores)", "max(state.scores)"),
    Fault("a reservation lasts a round too long", U + "turn.py",
          "reserve_rounds - 1", "reserve_rounds"),
    Fault("a character serves twice in a round", U + "moves.py",
          "if character in state.used_characters and", "if False and"),
    Fault("red pays the orange bonus", U + "rules.py",
          "[params.red_bonus,", "[params.orange_bonus,"),
    Fault("an upgrade is allowed anywhere", U + "moves.py",
          "if state.owner[shuttle.at] != shuttle.seat:", "if False:"),
    Fault("a mover pays no toll under that ruling", U + "turn.py",
          '"toll", -toll, log', '"toll", 0, log'),
    Fault("shuttles are not drawn", U + "view/scene.py", "self.shuttles(station)", "pass"),
    Fault("the canvas stays blank", "widgets/panels/table.py",
          "else overlay.BAR), layers)", "else overlay.BAR), [])", "uchropolis"),
    Fault("a road has diagonals", M + "terrain.py",
          'if domain == "land" and not self.road_diagonals:', "if False:"),
    Fault("a boat sails over land", M + "terrain.py", '"sea": "~+"', '"sea": "~+."'),
    Fault("a roll equal to the threshold fails", M + "turn.py",
          "        if rolled >= needed:", "        if rolled > needed:"),
    Fault("abandoning costs 1", M + "params.py",
          "abandon_penalty: int = param(2", "abandon_penalty: int = param(1"),
    Fault("experience falls below 0", M + "turn.py",
          "if self.params.score_floor else", "if False else"),
    Fault("a unit is released away from its base", M + "turn.py",
          "state.at[unit] == home.base and ", ""),
    Fault("an abandoned call still pays", M + "turn.py", "if not mission.abandoned:", "if True:"),
    Fault("the movement bonus is ignored", M + "turn.py", " + self.params.move_bonus", ""),
    Fault("a timed game runs a round over", M + "rules.py",
          "state.round >= self.params.round_limit", "state.round > self.params.round_limit"),
    Fault("a call is not drawn on the chart", M + "view/scene.py",
          "        self.calls()\n", ""),
]
# fmt: on


def failure(copy: Path, game: str) -> str:
    """What the game's notebook says is wrong, or nothing."""
    command = [sys.executable, "-m", "pytest", "-xq", "--color=no", "-p", "no:cacheprovider"]
    env = {**os.environ, "PYTHONPATH": str(copy), "PYTHONDONTWRITEBYTECODE": "1"}
    notebook = f"notebooks/regression/regression-{game}.ipynb"
    run = subprocess.run([*command, notebook], cwd=copy, env=env, capture_output=True, text=True)
    said = re.sub(r"\x1b\[[0-9;]*m", "", run.stdout)
    if run.returncode not in (0, 1):
        sys.exit(said + run.stderr)
    errors = re.findall(r"^AssertionError: (.*)", said, re.MULTILINE)
    differs = re.search(r"mismatch '(.*?)'", said)
    if run.returncode and not (errors or differs):
        sys.exit(f"The notebook broke, and not on one of its checks:\n{said}")
    return errors[-1] if errors else f"an output differs ({differs[1]})" if differs else ""


def copy_source(copy: Path) -> Path:
    for name in ("playtest", "boards", "notebooks"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    return copy


def failure_with(fault: Fault, copy: Path) -> str:
    path = copy / "playtest" / fault.file
    source = path.read_text(encoding="utf-8")
    if source.count(fault.right) != 1:
        sys.exit(f'"{fault.what}" no longer fits {fault.file}.')
    path.write_text(source.replace(fault.right, fault.wrong), encoding="utf-8")
    try:
        return failure(copy, fault.game or Path(fault.file).parts[1])
    finally:
        path.write_text(source, encoding="utf-8")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        copy, missed = copy_source(Path(folder)), 0
        for game in GAMES:
            if said := failure(copy, game):
                sys.exit(f"The {game} notebook fails with no fault planted: {said}")
        for fault in FAULTS:
            said = failure_with(fault, copy)
            missed += not said
            print(f"{'caught' if said else 'MISSED'}: {fault.what}. {said[:150]}", flush=True)
    print(f"{len(FAULTS) - missed} of {len(FAULTS)} caught")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
