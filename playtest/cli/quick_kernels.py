"""Kernels that start as copies of one process, which has already imported the kit.

Importing is most of what a visitor costs. Only on Linux is it safe to copy such a process.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any


def use_quick_kernels() -> None:
    """For this process's kernels from here on. Set their environment first."""
    if sys.platform == "linux":
        multiprocessing.set_forkserver_preload(["playtest.cli.preloaded"])
        import_module("multiprocessing.forkserver").ensure_running()
        provisioner: Any = import_module("jupyter_client.provisioning.local_provisioner")
        provisioner.launch_kernel = QuickKernel


class QuickKernel:
    """As much of a `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, command: list[str], env: Mapping[str, str], **options: Any) -> None:
        context = multiprocessing.get_context("forkserver")
        ours, theirs = context.Pipe(duplex=False)
        arguments = command[command.index("-f") :], dict(env), options.get("cwd"), theirs
        self._process = context.Process(target=_run, args=arguments)
        self._process.start()
        theirs.close()
        with ours:
            ours.recv()  # Jupyter will signal its whole group, which until now has been ours
        self.pid = self._process.pid or 0

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


def _run(arguments: list[str], env: dict[str, str], folder: str | None, to_host: Any) -> None:
    import numpy as np
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()
    with to_host:
        to_host.send(None)
    os.environ.update(env)
    os.chdir(folder or ".")
    np.random.seed()
    threading.Thread(target=_end_with_the_host, daemon=True).start()
    IPKernelApp.launch_instance([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])


def _end_with_the_host() -> None:
    if host := multiprocessing.parent_process():
        host.join()
        os._exit(1)
