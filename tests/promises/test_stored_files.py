"""What a release has stored opens whole today. `store_samples.py` made the files in stored/; never edit them."""

import hashlib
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

STORED = Path(__file__).with_name("stored")


def has_all_of(new, old):
    """Later releases may add keys, at any depth."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and has_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(new) == len(old) and all(map(has_all_of, new, old))
    return new == old


@pytest.fixture(params=sorted(path.name for path in STORED.iterdir()))
def release(request, tmp_path):
    """A copy of all that one release has stored."""
    return shutil.copytree(STORED / request.param, tmp_path / request.param)


def expected(release, key):
    return json.loads((release / "expected.json").read_bytes())[key]


def replays(folder):
    with closing(Reader(folder)) as reader:
        return {str(result.id): hashlib.sha256(reader.replay(result.id)).hexdigest() for result in reader.results()}


def test_results_cups_and_replays_are_the_same_before_and_after_a_server_has_opened_them(release, capsys):
    folder, history = release / "evening", expected(release, "history")
    assert {match["game"] for match in history["matches"]} == set(games.NAMES[:6]) and history["standings"]
    assert release.name == "1.0.0" or history["cups"][0]["champion"]
    for _ in range(2):
        assert main(["history", "--json", "--data-dir", str(folder)]) == 0
        assert has_all_of(json.loads(capsys.readouterr().out), history)
        assert replays(folder) == expected(release, "replays")
        Server(data_dir=folder).close()


def test_a_replay_of_every_game_is_drawn(release):
    ids = {match["game"]: str(match["id"]) for match in expected(release, "history")["matches"]}.values()
    for id in ids:
        assert main(["replay", id, f"--data-dir={release / 'evening'}", f"--screenshot={release / id}.png"]) == 0
    assert len({(release / f"{id}.png").read_bytes() for id in ids}) == 6


def test_running_matches_go_on_from_where_they_were(release):
    players = expected(release, "running")
    assert len(players) == 11
    with Server(data_dir=release / "evening") as server:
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


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
def test_names_that_only_now_count_as_one_each_keep_their_seat(release):
    before = expected(release, "namesakes")
    with Server(data_dir=release / "namesakes") as server:
        clients = [server.client("", code=code) for code, _ in before]
        assert [client.view["hand"] for client in clients] == [hand for _, hand in before]
        assert [client.name for client in clients] == ["abc", "abc\ufe0f3", "abc2", "Pop", "\u0430bc4"]


def test_settings_keep_every_value(release):
    path = release / "settings.json"
    written = json.loads(path.read_text(encoding="utf-8"))
    for _ in range(2):
        settings = Settings.load(path)
        assert not settings.problem and settings.kept == [("10.1.0.1:3000", "jörg", "abcdefghjkmn")]
        for key in ("name", "colour", "volume", "muted", "fullscreen", "address", "game", "keys"):
            assert getattr(settings, key) == written[key]
        assert not settings.save()
