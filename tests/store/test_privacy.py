"""Only its owner can read a data folder, whose decks show every hand."""

import os
import shutil
import stat
import sys
from contextlib import closing

import pytest

from netgame.store import desk_file, files
from netgame.store.database import Store
from tests.store.samples import restore

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "default_folder", lambda: tmp_path / "share" / "netgame")
    before = os.umask(0o022)
    yield files.default_folder()
    os.umask(before)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_a_folder_inside_the_default_one_makes_both_private_and_nothing_above(home):
    with closing(Store(home / "duels")) as store:
        store.set_break(True)
        assert (home / "duels" / f"{files.DATABASE}-wal").exists()
        assert open_to_others(home.parent) == ["share"]


@pytest.mark.parametrize("is_default", [True, False])
def test_what_an_earlier_release_left_open_is_closed(home, tmp_path, is_default):
    folder = home if is_default else tmp_path / "party"
    folder.mkdir(parents=True)
    restore(folder, 2)
    assert open_to_others(folder) == [folder.name, files.DATABASE]
    with closing(Store(folder)):
        assert not open_to_others(folder)


def test_a_folder_that_holds_other_things_keeps_its_permissions(tmp_path):
    (folder := tmp_path / "documents").mkdir()
    (folder / "letter.txt").touch()
    with closing(Store(folder)):
        assert open_to_others(folder) == ["documents", "letter.txt"]


def test_files_that_are_written_again_after_their_deletion_are_private(home):
    with closing(Store(home)) as store:
        store.leave_card(card := desk_file.Card("key", [], "", ""))
        shutil.rmtree(home)
        assert store.catch_up() and not open_to_others(home) and desk_file.read(home) == card
    assert not (home / files.DESK).exists()
