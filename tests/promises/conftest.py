"""Each release, checked out from git. Its code runs in processes of its own, beside today's."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.commands.programs import Programs

RELEASES = {"1.0.0": "3a2601e9d1bb3c3869ac06807f362f397623a354"}
ROOT = Path(__file__).parents[2]


class Checkout(NamedTuple):
    folder: Path

    @property
    def popen(self):
        """What makes a child process import this netgame."""
        return {"cwd": self.folder, "env": os.environ | {"PYTHONPATH": str(self.folder)}}

    def run(self, *arguments):
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **self.popen)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def today():
    return Checkout(ROOT)


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    command = ["git", "archive", "--format=zip", RELEASES[request.param], "netgame", "assets", "docs"]
    try:
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"netgame {request.param} needs git and a clone with its history")
    checkout = Checkout(tmp_path_factory.mktemp("release"))
    zipfile.ZipFile(io.BytesIO(archive)).extractall(checkout.folder)
    assert Path(checkout.run("-c", "import netgame; print(netgame.__file__)").strip()).is_relative_to(checkout.folder)
    return checkout


@pytest.fixture
def programs(tmp_path):
    with Programs(tmp_path) as programs:
        yield programs
