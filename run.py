"""Run netgame from this folder with nothing but Python installed.

    python run.py [ARGUMENTS]         the same as `netgame [ARGUMENTS]`
    python run.py test [ARGUMENTS]    the tests; the arguments go to pytest

The first run makes a virtual environment in .venv (or in $NETGAME_VENV) and installs what is needed.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("NETGAME_VENV") or ROOT / ".venv")
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def step(command: "list[str]", cure: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}netgame: {cure}")


def set_up(extras: str) -> None:
    """Install again only when the project's needs, its place or the Python have changed."""
    needs = (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version}".encode()
    stamp = VENV / f"netgame-{hashlib.sha256(needs).hexdigest()[:16]}{extras}"
    if any(stamp.parent.glob(f"{stamp.name}*")):
        return
    print(f"Setting up in {VENV}. This happens once, and takes a minute.", file=sys.stderr)
    if not any(stamp.parent.glob(f"{stamp.name.removesuffix(extras)}*")):
        # Starting afresh keeps pygame and pygame-ce apart after a change of Python.
        afresh = ["--clear"] * any(VENV.glob("netgame-*"))
        step([sys.executable, "-m", "venv", *afresh, str(VENV)], "Python cannot make a venv. Install python3-venv.")
    target = f"{ROOT}[{extras}]" if extras else str(ROOT)
    step([PYTHON, "-m", "pip", "install", "-e", target], "The packages could not be installed. Check your network.")
    stamp.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("netgame: This needs Python 3.11 or later. Run it with a newer Python.")
    testing = arguments[:1] == ["test"]
    set_up("test" if testing else "")
    if testing:
        os.chdir(ROOT)
    command = [PYTHON, "-m", "pytest", *arguments[1:]] if testing else [PYTHON, "-m", "netgame", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
