import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from netgame.client.window.settings import MOST_CODES, Settings, default_keys

SAMPLE = Path(__file__).with_name("settings-v1.json").read_text("utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def sample(**changes):
    return json.dumps(json.loads(SAMPLE) | changes).encode()


def test_a_first_run_has_the_defaults_and_saves_privately(tmp_path):
    path = tmp_path / "new" / "settings.json"
    settings = Settings.load(path)
    assert (settings, settings.problem, path.parent.exists()) == (Settings(), "", False)
    settings.keys[0]["left"], settings.colour = 100, 31
    assert settings.save() == ""
    assert Settings.load(path) == settings != Settings()
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_sample_of_version_1_loads_however_notepad_saves_it(path, encoding):
    path.write_bytes(SAMPLE.replace("\n", "\r\n").encode(encoding))
    settings = Settings.load(path)
    keys = default_keys()
    keys[2] = {"left": 30, "right": 31}
    assert settings == Settings("Åsa", 5, 35, True, True, "192.168.1.20:3000", "tron", keys, settings.codes)
    assert settings.kept == [("192.168.1.20:3000", "åsa", "sample-code")]
    assert settings.problem == ""


def test_values_typed_by_hand_are_understood(path):
    path.write_bytes(sample(volume="20", muted="false", game=" Kurve ", name=" Bo ", address="den\0\ud800"))
    settings = Settings.load(path)
    assert (settings.volume, settings.muted, settings.game, settings.name) == (20, False, "kurve", "Bo")
    assert settings.address == "den"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b'{\n"volume": 5\n"muted": true}', "line 3, column 1"),
        (b"[]", "not a JSON object"),
        (b"[" * 100_000, "too deep"),
        (b" " * 2_000_000, "larger than"),
        ('{"name": "Åsa"}'.encode("cp1252"), "not saved as UTF-8"),
        (b'{"volume": 1, "volume": 2}', "'volume' is given twice"),
        (b'{"version": "one"}', "'version'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_set_aside_with_its_cause(path, data, cause):
    for name in ("settings.broken-1.json", "settings.broken-2.json"):
        path.write_bytes(data)
        settings = Settings.load(path)
        assert cause in settings.problem and name in settings.problem
        assert (settings, path.with_name(name).read_bytes()) == (Settings(), data)
    assert Settings.load(path).problem == ""


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("volume", 101),
        ("colour", 32),
        ("name", "two words"),
        ("game", "chess"),
        ("address", ["den"]),
        ("keys", default_keys()[:5]),
        ("keys", [*default_keys()[:5], default_keys()[0]]),
        ("keys", [*default_keys()[:5], {"left": 100, "right": 101, "up": 102}]),
    ],
)
def test_one_bad_value_does_not_cost_the_others(path, key, value):
    path.write_bytes(sample(**{key: value}))
    first, second = Settings.load(path), Settings.load(path)
    assert f"'{key}' must be" in first.problem and not second.problem
    assert getattr(first, key) == getattr(Settings(), key)
    assert first == second and first.muted and first.codes
    assert path.with_name("settings.broken-1.json").read_bytes() == sample(**{key: value})


def test_unknown_keys_survive_and_a_bad_value_is_not_saved(path):
    path.write_bytes(sample(theme={"dark": [1]}))
    settings = Settings.load(path)
    settings.volume, settings.colour = 10, 99
    assert "'colour' must be" in settings.save()
    assert json.loads(path.read_bytes()).items() >= json.loads(sample(theme={"dark": [1]}, volume=10)).items()


def test_a_newer_file_is_never_overwritten(path):
    opened_earlier = Settings.load(path)
    path.write_bytes(data := sample(version=2, volume="loud"))
    settings = Settings.load(path)
    assert all("newer netgame" in message for message in (settings.problem, settings.save(), opened_earlier.save()))
    assert path.read_bytes() == data


def test_two_windows_keep_each_others_changes(path):
    path.write_bytes(sample())
    one, two = Settings.load(path), Settings.load(path)
    one.volume, two.muted = 5, False
    one.remember("192.168.1.20:3000", "Åsa", "renewed")
    two.remember("den", "Bo", "b")
    assert one.save() == two.save() == one.save() == ""
    both = Settings.load(path)
    assert (both.volume, both.muted, list(both.codes.values())) == (5, False, ["renewed", "b"])


def test_windows_that_save_at_the_same_moment_lose_no_code(path):
    def window(name):
        settings = Settings.load(path)
        for server in range(10):
            settings.remember(str(server), name, "code")
            assert settings.save() == ""

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(window, "abc"))
    assert len(Settings.load(path).codes) == 30


def test_the_codes_longest_unused_go_first(path):
    settings = Settings.load(path)
    for servers in (range(MOST_CODES), (0, "new")):
        for server in servers:
            settings.remember(str(server), "Bo", "code")
        settings.save()
    loaded = Settings.load(path)
    servers = [one.server for one in loaded.kept]
    assert (len(servers), "0" in servers, "1" in servers) == (MOST_CODES, True, False)


def test_a_failed_save_keeps_the_old_file_and_the_change(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path.write_bytes(sample())
    settings = Settings.load(path)
    settings.volume = 1
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in settings.save()
    assert path.read_bytes() == sample() and not list(path.parent.glob("*.tmp"))
    assert (settings.save(), Settings.load(path).volume) == ("", 1)


def test_an_unreadable_file_is_a_message(path):
    path.mkdir()
    settings = Settings.load(path)
    assert "cannot be read" in settings.problem and "Cannot save" in settings.save()
