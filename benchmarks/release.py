"""The first release's code, to measure beside today's. It needs git."""

import io
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.promises.conftest import RELEASES, ROOT


@contextmanager
def then_and_now() -> Iterator[tuple[Path, Path]]:
    """The folders of release 1.0.0 and of this checkout."""
    command = ["git", "archive", "--format=zip", RELEASES["1.0.0"], "netgame", "assets"]
    with tempfile.TemporaryDirectory() as release:
        zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(release)
        yield Path(release), ROOT
