"""`playtest serve` on loopback."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

from lab import free_port


@contextmanager
def served(home, *arguments):
    """Yields the address that it prints, and its process."""
    command = [sys.executable, "-P", "-m", "playtest", "serve", *arguments, f"--port={free_port()}"]
    env = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "runtime")}
    log = home / "serve.log"
    with log.open("w") as file:
        process = subprocess.Popen(
            command, cwd=home, env={**os.environ, **env}, stdout=file, stderr=file
        )
    try:
        while "is running at" not in log.read_text():
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        line = next(line for line in log.read_text().splitlines() if line.startswith("Open "))
        yield line.removeprefix("Open "), process
    finally:
        process.terminate()
        try:
            process.wait(60)
        finally:
            process.kill()
