"""Run netgame from this folder with nothing but Python installed.

    python run.py [ARGUMENTS]         the same as `netgame [ARGUMENTS]`
    python run.py test [ARGUMENTS]    the tests; the arguments go to pytest

The first run makes a virtual environment in .venv (or in $NETGAME_VENV) and installs what netgame depends on.
netgame itself runs from this folder, so the folder can be moved. A set-up that fails is undone.
"""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
from contextlib import closing
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("NETGAME_VENV") or ROOT / ".venv").resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = VENV / "netgame.json"
"""Which Python the environment was last set up with, and what was installed."""
LOCK, BEFORE, SCRATCH = (VENV / f"netgame.{name}" for name in ("lock", "before", "scratch"))
BASE = getattr(sys, "_base_executable", sys.executable)
THIS_PYTHON = {"path": os.path.realpath(BASE), "version": sys.version, "binaries": EXTENSION_SUFFIXES[0]}
VERSION = f"{sys.version_info[0]}.{sys.version_info[1]}"
MOST_TEST_PROCESSES = 8
OTHER_PYTHON = (
    "Try an older Python, from 3.11 on." if sys.maxsize > 2**32 else "This is a 32-bit Python. Install a 64-bit one."
)

# The first that matches counts. pip also reports a missing network as a missing package, so that comes last.
CAUSES = {
    r"No space left|not enough space|quota exceeded": "The disk is full. Free about 500 MB.",
    r"Permission denied|Access is denied|Read-only|WinError (5|32)\b|unable to open database|readonly database": (
        f"{VENV} cannot be written. Close other netgame windows, or set NETGAME_VENV to a folder of your own."
    ),
    r"Long Path|WinError 206|name too long": "The folder's path is too long. Move it nearer to the top of the drive.",
    r"No module named '?(venv|ensurepip)|ensurepip is (not|disabled)": "Python lacks a part. Install python3-venv.",
    r"subprocess-exited-with-error|Failed (building|to build)": (
        f"A package has no ready-made build for Python {VERSION} on {sysconfig.get_platform()}, "
        f"and compiling it failed. {OTHER_PYTHON}"
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The package index's certificate was not accepted. Check the date, and sign in if the Wi-Fi has a login page."
    ),
    r"ProxyError": "The proxy does not answer. Check HTTPS_PROXY and pip's settings.",
    r"connection broken|ConnectionError|timed out": "The package index cannot be reached. This needs the internet.",
    r"No matching distribution|ResolutionImpossible": (
        f"The package index has no fitting version of the package named above, for Python {VERSION} on "
        f"{sysconfig.get_platform()}. {OTHER_PYTHON}"
    ),
}


class Failed(Exception):
    """Holds what the failing step printed."""


def step(*command: "str | Path") -> None:
    env = os.environ | {"PYTHONUTF8": "1"}  # The code page may lack a letter of the folder's name.
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise Failed(done.stdout.decode(errors="replace"))


def explain(output: str) -> str:
    cause = next((cause for sign, cause in CAUSES.items() if re.search(sign, output)), "The cause is given above.")
    return f"{output.rstrip()}\nnetgame: The set-up failed. {cause}"


def requirements(testing: bool) -> "list[str]":
    import tomllib  # Not at the top, so that an old Python gets as far as being told so.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8-sig"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"]["test"] if testing else [])]


def recorded() -> "tuple[dict[str, str], set[str]]":
    try:
        record = json.loads(RECORD.read_bytes())
        return record["python"], set(record["installed"])
    except (OSError, ValueError):
        return {}, set()


def parts() -> "list[Path]":
    return [path for path in VENV.iterdir() if path not in (LOCK, BEFORE, SCRATCH)]


def packages_fit_this_python() -> bool:
    """They do after an update by a patch."""
    config = VENV / "pyvenv.cfg"
    text = config.read_text(encoding="utf-8", errors="replace") if config.exists() else ""
    same_version = re.search(rf"^version(_info)? = {re.escape(VERSION)}\b", text, re.MULTILINE)
    return bool(same_version) and (recorded()[0] or THIS_PYTHON)["binaries"] == THIS_PYTHON["binaries"]


def installed_files(pattern: str) -> "list[Path]":
    packages = sysconfig.get_path("purelib", "venv", {"base": str(VENV)})
    return list(Path(packages).glob(pattern))


def empty_scratch() -> None:
    shutil.rmtree(SCRATCH, ignore_errors=True)


def back_up() -> None:
    """The copy gets its name only once it is whole."""
    shutil.copytree(VENV, SCRATCH, symlinks=True, ignore=shutil.ignore_patterns(LOCK.name, SCRATCH.name))
    SCRATCH.rename(BEFORE)


def restore() -> None:
    """Go back to the copy, if there is one. This too may be interrupted and done again."""
    empty_scratch()
    if BEFORE.exists():
        SCRATCH.mkdir()
        for part in list(BEFORE.iterdir()):
            if os.path.lexists(VENV / part.name):
                (VENV / part.name).rename(SCRATCH / part.name)
            part.rename(VENV / part.name)
        BEFORE.rmdir()
        empty_scratch()


def install(needs: "set[str]", afresh: bool) -> None:
    """Needs no network when the packages are already there."""
    if afresh:
        SCRATCH.mkdir()
        for part in parts():
            part.rename(SCRATCH / part.name)
        empty_scratch()
    if afresh or Path(sys.prefix).resolve() != VENV:
        for link in VENV.glob("bin/python*"):
            link.unlink()  # venv would leave it pointing at a Python that is gone.
        step(BASE, "-m", "venv", "--without-pip", VENV)
    if not installed_files("pip"):
        step(PYTHON, "-m", "ensurepip", "--default-pip")
    quick = ("--disable-pip-version-check", "--no-input", "--prefer-binary", "--retries", "2")
    step(PYTHON, "-m", "pip", "install", *quick, *sorted(needs))
    if not afresh and installed_files("pygame-*") and installed_files("pygame_ce-*"):
        install(needs, afresh=True)  # pygame and pygame-ce overwrite each other's files.
    RECORD.write_text(json.dumps({"python": THIS_PYTHON, "installed": sorted(needs)}))


def is_ready(needs: "set[str]") -> bool:
    python, installed = recorded()
    return python == THIS_PYTHON and needs <= installed and PYTHON.exists() and not BEFORE.exists()


def set_up(needs: "set[str]") -> None:
    VENV.mkdir(parents=True, exist_ok=True)
    if parts() and not (LOCK.exists() or (VENV / "pyvenv.cfg").exists()):
        sys.exit(f"netgame: {VENV} holds other files. Set NETGAME_VENV to a new folder.")
    # SQLite's is the one lock in the standard library that works on every system and ends with its process.
    with closing(sqlite3.connect(LOCK, timeout=3600)) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        restore()
        if is_ready(needs):
            return
        print(f"Setting up in {VENV}. This can take a minute.", file=sys.stderr)
        try:
            back_up()
            install(needs, afresh=not packages_fit_this_python())
            BEFORE.rename(SCRATCH)
        finally:
            restore()


def still_works(needs: "set[str]") -> bool:
    """Whether the environment can be used as it is, with the Python that it was made with."""
    python, installed = recorded()
    check = f"import sys, importlib.machinery as m; sys.exit(m.EXTENSION_SUFFIXES[0] != {python.get('binaries')!r})"
    try:
        step(PYTHON, "-c", check)
    except (Failed, OSError):
        return False
    return needs <= installed


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("netgame: This needs Python 3.11 or later. Run it with a newer Python.")
    if os.pathsep in str(ROOT):
        sys.exit(f"netgame: Python cannot run from a path with '{os.pathsep}' in it. Rename the folder {ROOT}.")
    testing = arguments[:1] == ["test"]
    needs = set(requirements(testing))
    try:
        if not is_ready(needs):
            set_up(needs)
    except KeyboardInterrupt:
        return 130
    except (Failed, OSError, sqlite3.Error) as error:
        print(explain(str(error)), file=sys.stderr)
        if not still_works(needs):
            return 1
        print("netgame: Going on with the Python that worked before.", file=sys.stderr)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if testing:
        os.chdir(ROOT)
        arguments = ["pytest", "-n", "auto", f"--maxprocesses={MOST_TEST_PROCESSES}", *arguments[1:]]
    else:
        arguments = ["netgame", *arguments]
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the child.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
