"""The path that Windows takes, where a command waits for JupyterLab and cannot become it."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

SLOW_TO_STOP = """
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("up", flush=True)
    time.sleep(600)
except KeyboardInterrupt:
    time.sleep(2)  # far longer than `subprocess.call` waits before it kills
    sys.exit(7)
"""
AS_ON_WINDOWS = """
import os, pathlib, signal, sys, types
signal.signal(signal.SIGINT, signal.default_int_handler)
windows = types.SimpleNamespace(**{**vars(os), "name": "nt"})
"""
COMMANDS = {
    "lab": "from playtest.cli import lab, main; lab.os = windows; sys.exit(main(['lab', 'own']))",
    "run.py": "import run; run.os, run.PYTHON = windows, pathlib.Path(sys.executable);"
    "run.install = len; run.COMMANDS['lab'] = '', ['jupyterlab']; sys.exit(run.main(['lab']))",
}


@pytest.mark.skipif(os.name == "nt", reason="signals a process group, as a console would")
@pytest.mark.parametrize("command", COMMANDS)
def test_jupyterlab_is_given_time_to_stop(tmp_path, command):
    (tmp_path / "jupyterlab.py").write_text(SLOW_TO_STOP)
    (tmp_path / "run.py").write_bytes((Path(__file__).parents[1] / "run.py").read_bytes())
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-P", "-c", AS_ON_WINDOWS + COMMANDS[command]],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": paths},
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as started:
        assert b"up\n" in started.stdout
        os.killpg(started.pid, signal.SIGINT)
        assert started.wait() == 7
