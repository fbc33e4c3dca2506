"""A long run to Parquet: `python benchmarks/long_run.py FOLDER [GAMES]`. A million by default.

Memory is the resident size of this process and its workers together, sampled twice a second.
"""

import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

import playtest as pt

SAMPLE_SECONDS = 0.5


class Meter:
    """Peak memory and processor time of this process and its children, while it is entered."""

    def __init__(self) -> None:
        self.peaks: list[float] = []  # MB, at each sample
        self.own_peak = 0.0
        self.processor: dict[int, float] = {}
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> "Meter":
        self.began = time.perf_counter()
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.seconds = time.perf_counter() - self.began
        self._done.set()
        self._thread.join()
        self._sample()

    def _watch(self) -> None:
        while not self._done.wait(SAMPLE_SECONDS):
            self._sample()

    def _sample(self) -> None:
        me, total = psutil.Process(), 0.0
        for process in (me, *me.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_info().rss / 1e6
                self.processor[process.pid] = sum(process.cpu_times()[:2])
        self.peaks.append(total)
        self.own_peak = max(self.own_peak, me.memory_info().rss / 1e6)


if __name__ == "__main__":
    folder, games = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    with Meter() as meter:
        results = pt.simulate(pt.load("uchropolis"), games, bots="greedy", out=folder)
    own, everyone = meter.processor[psutil.Process().pid], sum(meter.processor.values())
    tenth = max(1, len(meter.peaks) // 10)
    size = sum(path.stat().st_size for path in folder.rglob("*.parquet")) / 1e6
    print(f"{results}, {pt.build()} build")
    print(f"{meter.seconds / 60:.1f} minutes; processor: {everyone - own:.0f} s in the workers")
    print(f"and {own:.0f} s in the parent; {size:.0f} MB on disk")
    early = max(meter.peaks[:tenth], default=0)
    print(f"peak memory {max(meter.peaks):.0f} MB; {early:.0f} MB in the first tenth")
