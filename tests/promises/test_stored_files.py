"""What a release has stored opens whole today."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from netgame import games
from netgame.client.window.settings import Settings
from netgame.commands import main
from netgame.store.database import Reader
from netgame.testing import Server

READ_REPLAYS = """
import hashlib, pathlib, sys
from netgame.store.database import Reader
reader = Reader(pathlib.Path(sys.argv[1]))
print([(result.id, hashlib.sha256(reader.replay(result.id)).hexdigest()) for result in reader.results()])
"""
SEAT_NAMESAKES = """
import json, os, sys
from netgame.testing import Server
server = Server(data_dir=sys.argv[1])
tables = [[server.client(name) for name in names] for names in json.loads(sys.argv[2])]
for host, *others in tables:
    host.create("plump", {"cards": 3})
    for other in others:
        other.join(host.room.name)
    host.start()
server.advance(1)
print(json.dumps([(c.poll(0) and None, c.code, c.view["hand"])[1:] for table in tables for c in table]), flush=True)
os._exit(0)
"""
WRITE_SETTINGS = """
import pathlib, sys
from netgame.client.window.settings import Settings
settings = Settings.load(pathlib.Path(sys.argv[1]))
settings.name, settings.colour, settings.volume, settings.muted, settings.fullscreen = "Jörg", 7, 35, True, True
settings.address, settings.game, settings.keys[2] = "10.1.0.1:3000", "plump", {"left": 30, "right": 31}
settings.remember("10.1.0.1:3000", "Jörg", "abcdefghjkmn")
assert not settings.save()
"""


def has_all_of(new, old):
    """Later releases may add keys, at any depth."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and has_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


@pytest.fixture(scope="module")
def evening(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    return folder, json.loads(release.run(Path(__file__).with_name("an_evening.py"), folder))


@pytest.fixture
def folder(evening, tmp_path):
    return shutil.copytree(evening[0], tmp_path / "data")


def test_results_and_replays_are_the_same_before_and_after_a_server_has_opened_them(release, today, folder, capsys):
    history = json.loads(release.run("-m", "netgame", "history", "--json", "--data-dir", folder))
    replays = release.run("-c", READ_REPLAYS, folder)
    assert {match["game"] for match in history["matches"]} == set(games.NAMES[:6]) and history["standings"]
    for _ in range(2):
        assert main(["history", "--json", "--data-dir", str(folder)]) == 0
        assert has_all_of(json.loads(capsys.readouterr().out), history)
        assert today.run("-c", READ_REPLAYS, folder) == replays
        Server(data_dir=folder).close()


def test_every_replay_is_drawn(today, folder, tmp_path):
    with closing(Reader(folder)) as reader:
        ids = [result.id for result in reader.results()]
    for id in ids:
        today.run("-m", "netgame", "replay", id, "--data-dir", folder, "--screenshot", tmp_path / f"{id}.png")
    assert len({(tmp_path / f"{id}.png").read_bytes() for id in ids}) == 6


def test_running_matches_go_on_from_where_they_were(evening, folder):
    _, players = evening
    assert len(players) == 11
    with Server(data_dir=folder) as server:
        clients = []
        for before in players:
            clients.append(client := server.client(before["name"], code=before["code"]))
            assert client.code == before["code"] and client.seats and not client.finished
            assert client.scores == before["scores"] and has_all_of(client.view, before["view"])
        movers = [client for client in clients if client.poll(0) is not None and client.my_turn]
        assert len(movers) == 4
        for client in movers:
            view = client.view
            client.play(view["legal"][0])
            assert client.view != view


def test_names_that_only_now_count_as_one_each_keep_their_seat(release, tmp_path):
    tables = [["abc", "abc\ufe0f", "abc2"], ["Pop", "\u0430bc"]]
    before = json.loads(release.run("-c", SEAT_NAMESAKES, tmp_path, json.dumps(tables)))
    with Server(data_dir=tmp_path) as server:
        clients = [server.client("", code=code) for code, _ in before]
        assert [client.view["hand"] for client in clients] == [hand for _, hand in before]
        assert [client.name for client in clients] == ["abc", "abc\ufe0f3", "abc2", "Pop", "\u0430bc4"]


def test_settings_keep_every_value(release, tmp_path):
    path = tmp_path / "settings.json"
    release.run("-c", WRITE_SETTINGS, path)
    written = json.loads(path.read_text(encoding="utf-8"))
    for _ in range(2):
        settings = Settings.load(path)
        assert not settings.problem and settings.kept == [("10.1.0.1:3000", "jörg", "abcdefghjkmn")]
        for key in ("name", "colour", "volume", "muted", "fullscreen", "address", "game", "keys"):
            assert getattr(settings, key) == written[key]
        assert not settings.save()
