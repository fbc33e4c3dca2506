"""From a fresh checkout with only Python: `python run.py lab`, or `python run.py test`.

Both install the kit into `.venv` here, and install it again whenever its source has changed.
`python run.py test --all` adds the slow tests. Further arguments go to `playtest lab` or to pytest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BY_PRODUCTS = ("__pycache__", ".ipynb_checkpoints", "-journal.jsonl")
# By file, since a notebook's cells share a kernel.
PARALLEL = ["-n", "auto", "--maxprocesses=4", "--dist=loadscope", "--no-loadscope-reorder"]
COMMANDS = {"lab": ("", ["playtest", "lab"]), "test": ("[test]", ["pytest", *PARALLEL])}


def source_digest() -> str:
    files = [ROOT / "pyproject.toml", ROOT / "setup.py"]
    for folder in ("playtest", "boards", "notebooks"):
        files += sorted((ROOT / folder).rglob("*"))
    digest = hashlib.sha256(os.environ.get("PLAYTEST_BUILD", "").encode())
    for path in files:
        name = path.relative_to(ROOT).as_posix()
        if path.is_file() and not any(part in name for part in BY_PRODUCTS):
            digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()


def install(extras: str) -> None:
    stamp, digest = HOME / "playtest-installed", source_digest()
    if stamp.exists() and stamp.read_text() in (digest + extras, digest + "[test]"):
        return
    print(f"Installing playtest into {HOME}. This takes a few minutes.", flush=True)
    if not stamp.exists():
        try:
            venv.create(HOME, with_pip=True)
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python could not make an environment. On Debian, install python3-venv.")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", f".{extras}"], cwd=ROOT):
        sys.exit("The install failed; pip's reason is above.")
    stamp.write_text(digest + extras)


def wait_for(child: "subprocess.Popen[bytes]") -> int:
    """Ctrl-C reaches the child too, which then needs time to stop cleanly."""
    while True:
        with suppress(KeyboardInterrupt):
            return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python runs
        sys.exit(f"playtest needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    extras, module = COMMANDS[arguments[0]]
    install(extras)
    # -P: use the installed build, not the source beside this file.
    command = [str(PYTHON), "-P", "-m", *module]
    if arguments[0] == "test" and "--all" not in arguments:
        command += ["-m", "not slow"]
    command += [each for each in arguments[1:] if each != "--all"]
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if arguments[0] == "test":
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    return wait_for(subprocess.Popen(command))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
