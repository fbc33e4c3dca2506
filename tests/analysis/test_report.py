import json
import re

import pytest
from toys import Forage

import playtest as pt
from playtest.cli import main


def kinds(game, games=300, **options):
    report = pt.report(game, games, **{"bots": "greedy", **options})
    return {finding.kind: finding for finding in report.findings}


@pytest.mark.parametrize("seed", range(3))
def test_a_fair_game_has_no_finding(seed):
    report = pt.report(Forage, 300, players=[2, 3], seed=seed)
    assert (report.findings, len(report.table)) == ([], 0)
    assert "No fault stands out" in str(report)
    assert "barely beats random" in str(report)  # no choice in it matters


def test_a_favoured_seat():
    found = kinds(pt.load(Forage, turns=1, head_start=2), games=600)
    finding = found.pop("unfair seat")
    assert (found, finding.confirmed) == ({}, True)
    assert finding.low < (26 + 4 / 2) / 36 < finding.high  # d6 + 2 against d6
    assert finding.sentence.startswith("The first player wins more than their share")
    assert finding.example.winners == (0,)


def test_a_useless_move():
    found = kinds(pt.load(Forage, nap=True))
    assert list(found) == ["dead option"]
    assert (found["dead option"].sentence[:5], found["dead option"].confirmed) == ('"nap"', True)


def test_a_dominant_move_ranks_first():
    finding = pt.report(pt.load(Forage, feast=True), 300, check_with="learned").findings[0]
    assert (finding.kind, finding.sentence[:7]) == ("dominant option", '"feast"')


def test_a_runaway_leader():
    assert list(kinds(pt.load(Forage, interest=1.0))) == ["runaway leader"]


def test_games_that_drag():
    # A round fails with chance 0.8, so the median is 4 rounds. A game drags after 8 failures.
    finding = kinds(pt.load("pig", players=1, goal=2, die="[1,1,1,1,2]"), 3000)["games drag"]
    assert "last over 8 rounds, where 4 is usual" in finding.sentence
    assert 0.8**9 < finding.low < 0.8**8 < finding.high < 0.8**7
    assert "round limit" in kinds(pt.load("uchropolis", max_rounds=2), 8)["games drag"].sentence


def test_a_finding_that_a_second_bot_does_not_share_says_so():
    def lefty(rules, observation, moves, luck):
        return moves[0]

    game = pt.load(Forage, feast=True)
    findings = pt.report(game, 200, bots=lefty, check_with="greedy").findings
    feast = next(each for each in findings if each.sentence.startswith('"feast"'))
    assert (feast.kind, feast.confirmed, findings[-1]) == ("overlooked option", False, feast)
    assert "do not confirm" in feast.check


def test_the_page_needs_no_network_and_replaces_only_a_report(tmp_path):
    class Odd(Forage):
        title = "</script><b>Odd"

    report, path = pt.report(pt.load(Odd, head_start=9), 100), tmp_path / "report.html"
    report.save(path)
    report.save(path)
    page = path.read_text()
    assert not re.search(r'(src|href)="(?!data:)', page)
    assert ("<b>Odd" in page, page.count('class="film"')) == (False, len(report.findings))
    assert "Bots do not read faces" in page
    path.write_text("my page")
    with pytest.raises(pt.ParameterError, match="left as it is"):
        report.save(path)
    assert path.read_text() == "my page"


def test_compare_and_report_from_a_shell(capsys, tmp_path):
    command = ["compare", "pig", "--set", "goal=20", "--vs", "goal=60", "--games", "60"]
    assert main([*command, "--json", "--players", "2", "3", "--tolerance", "rounds=0.1"]) == 0
    rows = json.loads(capsys.readouterr().out)["table"]
    assert [row["verdict"] for row in rows if row["metric"] == "rounds"] == ["higher", "higher"]
    assert main(command) == 0
    assert "makes rounds higher" in capsys.readouterr().out
    assert main(["compare", "pig"]) == 2

    page = tmp_path / "pig.html"
    command = ["report", "pig", "--set", "goal=5", "--games", "200", "--json", "-o", str(page)]
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["table"][0]["kind"] == "unfair seat"
    assert "Unfair seat" in page.read_text()
