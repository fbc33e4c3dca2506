"""A pytest plugin for nbval, `-p playtest.testing.notebooks`: compare all text and every board.

HTML only repeats those. A chart depends on the machine's fonts, so notebooks print its numbers.
"""

from collections.abc import Generator
from typing import Any

import pytest

from .accepting import is_progress

CHART = r'(?s)<svg [^>]*class="marks".*'


def pytest_collectstart(collector: Any) -> None:
    if hasattr(collector, "sanitize_patterns"):
        collector.skip_compare += ("text/html",)
        collector.sanitize_patterns[CHART] = "a chart"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, object, object]:
    if hasattr(item, "compare_outputs"):
        compare = item.compare_outputs

        def without_progress(test: Any, reference: Any, **options: Any) -> Any:
            return compare([out for out in test if not is_progress(out)], reference, **options)

        item.compare_outputs = without_progress
    return (yield)
