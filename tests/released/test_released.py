"""What each release promised still holds. `tools/surface.py` wrote the JSON files beside this one.

They are never written again. A failure here is a broken promise, not a file to bring up to date.
"""

import json
import shutil
from pathlib import Path

import pytest
import surface
from pandas.testing import assert_frame_equal
from toys import Forage

import playtest as pt
from playtest.api.fingerprint import code_of
from playtest.api.players import bots_of

HERE = Path(__file__).resolve().parent
SAVED = HERE.parent / "saved" / "b92fdff"
RELEASED = json.loads((HERE / "b92fdff.json").read_text(encoding="utf-8"))
BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def broken_calls(then, now):
    """Why a call that fitted the arguments `then` might not mean the same `now`."""
    if then is None or now is None:
        return []
    # A compiled method takes `self` by place only, as everybody passes it.
    then, now = ([each for each in some if each[0] != "self"] for some in (then, now))
    # Who plays by default has changed on purpose: a weak bot gave wrong answers.
    then, now = ([[*e[:2], "best"] if e[0] == "bots" else e for e in some] for some in (then, now))
    by_place = [each for each in then if each[1] in BY_PLACE]
    broken = [] if now[: len(by_place)] == by_place else ["the order or a default changed"]
    broken += [f"{each[0]} changed or is gone" for each in then if each not in now]
    needed = [n for n, kind, default in now if not default and not kind.startswith("VAR")]
    return broken + [f"{n} is new and required" for n in needed if n not in [a[0] for a in then]]


def test_a_change_to_the_arguments_would_be_noticed():
    then = surface.arguments(lambda game, games=1, *, seed=0: None)
    assert not broken_calls(then, surface.arguments(lambda game, games=1, *, seed=0, out=0: None))
    for now in (
        lambda game, games=2, *, seed=0: None,
        lambda game, out=0, games=1, *, seed=0: None,
        lambda game, games=1: None,
        lambda game, games=1, *, seed=0, out: None,
    ):
        assert broken_calls(then, surface.arguments(now))


@pytest.mark.parametrize("path", RELEASED["names"])
def test_a_name_keeps_its_path_members_and_arguments(path):
    then, value = RELEASED["names"][path], surface.find(path)
    assert not broken_calls(then["arguments"], then["arguments"] and surface.arguments(value))
    members = surface.members(value) if then["members"] else {}
    for name, arguments in then["members"].items():
        assert not broken_calls(arguments, members[name]), name


def test_what_is_returned_keeps_its_attributes():
    game, quick = pt.load(Forage), {"games": 4, "workers": 1}
    match = pt.Match(game)
    returned = [
        (game, "params"),
        (pt.simulate(game, **quick), "game seed"),
        (pt.compare(game, game, **quick), "table check"),
        (pt.sweep(game, {"bonus": [0]}, **quick), "table"),
        (pt.sensitivity(game, over="bonus", **quick), "table"),
        (pt.tune(game, {"bonus": [0]}, {"score": (0, 99)}, **quick), "table best met trials"),
        (pt.ladder(game, ["random", "greedy"], **quick), "table skill"),
        (pt.restrict(game, forbid="left", **quick), "table"),
        (pt.forecast(match, **quick), "table"),
        (pt.tournament("pig", ["greedy", "random"], **quick), "table results"),
        (pt.report(game, **quick), "table findings metrics"),
        (pt.check(game, games=5), "ok faults game games"),
        (match.replay(), "match diverged_at reason differs_at"),
        (match.explain(), "bot move reasons forced table"),
        (match.lines[0], "number forks_at moves current"),
        (pt.load("uchropolis").rules, "params content city"),
        (pt.load("missions").rules, "params content coast"),
    ]
    for value, names in returned:
        assert [name for name in names.split() if not hasattr(value, name)] == [], value


def test_every_command_keeps_its_flags():
    now = surface.flags()
    for command, flags in RELEASED["flags"].items():
        flags = {flag: each for flag, each in flags.items() if flag != "--bots"}
        assert {flag: now[command].get(flag) for flag in flags} == flags, command
        assert ("--bots" in RELEASED["flags"][command]) <= ("--bots" in now[command])


def test_a_workbench_keeps_its_panels_and_labels(open_bench):
    panels = "table transport moves rules dice log match files curves details charts verdicts"
    bench = open_bench("pig", panels=[*panels.split(), "explore", "journal"])
    bench.choose("Next roll", "6")
    bench.choose("Hints by", "random")
    bench.choose("Games", 100)
    bench.press("Move ›", "Turn ›", "Round ›", "‹ Move", "‹ Turn", "‹ Round", "Hint", "Why?")
    bench.choose("goal", 50)
    bench.press("Pin as baseline", "Replay with these rules", "Reset all", "New match", "Save")
    assert bench.game == pt.load("pig")
    assert pt.Match.load("pig-match.json") == bench.match


@pytest.mark.parametrize("name", RELEASED["games"])
def test_a_seed_gives_the_same_games(name):
    then, now = RELEASED["games"][name], json.loads(json.dumps(surface.game(name)))
    for key in ("fingerprint", "simulated", "matches"):
        assert now[key] == then[key], key
    assert then["parameters"].items() <= now["parameters"].items()
    for key in ("content", "metrics"):
        assert set(then[key]) <= set(now[key])
    for old, new in zip(then["columns"], now["columns"], strict=True):
        assert set(old) <= set(new)


def test_a_fingerprint_knows_the_kits_names_wherever_they_have_moved():
    then = RELEASED["fingerprinted_as"]
    assert {path: code_of(surface.find(path)) for path in then} == then


@pytest.mark.parametrize("name", RELEASED["bots"])
def test_a_bot_keeps_its_name_its_options_and_its_fingerprint(name):
    bots = bots_of(pt.load(name))
    for bot, then in RELEASED["bots"][name].items():
        assert then["options"].items() <= surface.declared(bots[bot].Options).items()
        assert code_of(bots[bot]) == then["fingerprinted_as"]


@pytest.mark.parametrize(
    ("folder", "game", "bots", "games"),
    [
        ("uchropolis-run", "uchropolis", "greedy", 5),
        ("missions-run", "missions", "greedy", 5),
        ("bazaar-run", "bazaar", "greedy", 5),
        (
            "mixed-run",
            "uchropolis",
            ["mcts:iterations=2", "greedy:style=fleet", "random", "greedy"],
            2,
        ),
    ],
)
def test_a_run_resumes_and_keeps_its_games(tmp_path, folder, game, bots, games):
    run = shutil.copytree(SAVED / folder, tmp_path / "run")
    first = run / "games" / "part-00000000.parquet"
    written = first.stat().st_mtime_ns
    resumed = pt.simulate(game, games, bots=bots, out=run, workers=1)
    afresh = pt.simulate(game, games, bots=bots, workers=1)
    assert_frame_equal(resumed.games, afresh.games)
    assert_frame_equal(resumed.curves, afresh.curves)
    assert first.stat().st_mtime_ns == written


def test_a_baseline_opens_and_nothing_has_moved():
    path = SAVED / "uchropolis-baseline.json"
    table = pt.testing.baseline(path, pt.load("uchropolis"), 20, workers=1).table
    assert table["now"].tolist() == table["baseline"].tolist()


def test_a_journal_opens_and_its_entries_are_of_the_same_rules(open_bench, tmp_path):
    journal = shutil.copy(SAVED / "uchropolis.jsonl", tmp_path)
    bench = open_bench("uchropolis", journal=journal, bots="greedy")
    bench.wait()
    shown = bench.journal[["variant", "note", "older_code"]].to_numpy().tolist()
    assert shown == [["", "", False], ["toll=2", "dearer", False]]
    bench.press("Restore")
    assert bench.game == pt.load("uchropolis", toll=2)
