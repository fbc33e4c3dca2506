"""What nbval compares: all text, and every board as SVG.

HTML repeats those. A chart's SVG depends on the machine's fonts, so notebooks print its numbers.
"""

import pytest

CHART = r'(?s)<svg [^>]*class="marks".*'


def pytest_collectstart(collector):
    if hasattr(collector, "sanitize_patterns"):
        collector.skip_compare += ("text/html",)
        collector.sanitize_patterns[CHART] = "a chart"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A progress bar appears only if the machine is slow enough, so it is no output to compare."""
    if hasattr(item, "compare_outputs"):
        compare = item.compare_outputs

        def without_progress(test, reference, **options):
            kept = [
                out for out in test if "game/s" not in out.get("data", {}).get("text/plain", "")
            ]
            return compare(kept, reference, **options)

        item.compare_outputs = without_progress
    return (yield)
