"""What is too much for the machine is refused, and takes nothing down with it."""

import subprocess
import sys

import pytest
from toys import Race

import playtest as pt


def offering(count):
    class Auction(Race):
        def moves(self, state):
            return [pt.Move("bid", coins) for coins in range(count)]

        def apply(self, state, move, chance, log):
            state["scores"][0] = self.params.goal

    return pt.load(Auction)


def test_too_many_moves_on_offer_are_refused_at_the_first_decision():
    played = pt.simulate(offering(20_000), 2, bots="random", workers=1)
    assert played.games["options"].sum() == 2 * 20_000
    with pytest.raises(pt.RulesError, match="100,000 legal moves, and the limit is 25,000"):
        pt.simulate(offering(100_000), 2, bots="random", workers=1)


UNDER_A_LIMIT = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (16 << 30, 16 << 30))
import playtest as pt
from playtest.analysis.chart import Chart
chart = Chart({"mark": "point", "data": {"values": [{}]}}, "A point")
print(chart._repr_svg_())
try:
    chart.save("chart.svg")
except pt.PlaytestError as error:
    print("Refused:", error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_a_chart_under_a_limit_on_virtual_memory_says_why_it_is_not_drawn(tmp_path):
    command = [sys.executable, "-c", UNDER_A_LIMIT]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    shown, refusal = ran.stdout.splitlines()
    assert (shown[:4], "ulimit -v" in shown) == ("<svg", True)
    assert refusal.startswith("Refused: The chart cannot be drawn")
    assert list(tmp_path.iterdir()) == []
