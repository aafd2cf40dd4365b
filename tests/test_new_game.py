"""docs/new-game.md followed to the letter. In its game the lowest score wins."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from netgame import games, testing
from netgame.client.window import boards
from netgame.client.window.match.playback import Playback
from netgame.commands import main
from netgame.commands.bots import print_scores
from netgame.protocol import requests
from netgame.store.database import Reader
from tests.client.window.conftest import servers_found  # noqa: F401
from tests.client.window.desk import Desk
from tests.client.window.looks import layout_faults
from tests.server.telnet.terminals import Lan

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs" / "new-game.md").read_text(encoding="utf-8")


def write_files(root):
    for name, code in re.findall(r"^`(\S+\.py)`\n\n```python\n(.*?)```", GUIDE, re.S | re.M):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(code, encoding="utf-8")


@pytest.fixture
def game(tmp_path, monkeypatch):
    write_files(tmp_path)
    for package, names in ((games, "NAMES"), (boards, "_BOARDS")):
        monkeypatch.setattr(
            package, "__path__", [*package.__path__, str(tmp_path / package.__name__.replace(".", "/"))]
        )
        monkeypatch.setattr(package, names, (*getattr(package, names), "shutbox"))
    return games.load("shutbox")


def test_it_is_in_the_picker_under_its_whole_name(game):
    with testing.Server() as server:
        desk = Desk(server)
        desk.app.go.title()
        desk.press("enter", *["down"] * games.NAMES.index(game.name))
        assert desk.texts.count(game.title) == 2 and layout_faults(desk.app.ui) == []


def test_it_is_played_over_telnet(game):
    lan = Lan()
    ann, bo = lan.log_in("Ann", "Bo")
    ann.type("#new shutbox pace=0")
    bo.type("#join shutbox")
    assert "[1 2 3 4 5 6 7 8 9]" in ann.type("#start").text()
    assert "Name open tiles that add up to" in ann.type("9 8 7").text()
    while ann.view["to_move"]:
        mover = ann if ann.view["legal"] else bo
        mover.type(mover.view["legal"][0])
    assert "Won by" in bo.text()


def test_the_lowest_score_comes_first_in_the_result_the_ranking_and_the_replay(game, tmp_path, capsys):
    with testing.Server(data_dir=tmp_path) as server:
        players = [server.client(name) for name in ("Ann", "Bo", "Cy")]
        players[0].create("shutbox", {"pace": 0})
        for other in players[1:]:
            other.join("shutbox")
        desk = Desk(server, "Di").join(opening=[requests.Join("shutbox", watch=True)])
        players[0].start()
        for player in players:
            player.wait(lambda player=player: player.my_turn)
            while player.my_turn:
                player.play(game.bot().choose(player.view))
        scores = players[-1].scores
        best_first = sorted(scores, key=scores.get)
        assert len(set(scores.values())) == 3
        desk.wait(lambda: f"{best_first[0]} wins!" in desk.texts, 20, 1)
        assert re.search(
            r" ".join(rf"{n} {scores[name]} .*?{name}" for n, name in enumerate(best_first, 1)), desk.texts
        )
        assert [row.name for row in desk.guest.standings] == best_first

    playback = Playback(Reader(tmp_path).replay(1))
    assert [row.name for row in playback.state(playback.length).scoreboard.rows] == best_first
    assert main(["replay", "1", "--data-dir", str(tmp_path), "--screenshot", str(tmp_path / "last.png")]) == 0
    capsys.readouterr()
    print_scores(game, True, scores)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:]] == best_first


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_a_checkout_with_it_passes_mypy_and_the_tests_that_go_through_all_games(tmp_path):
    pytest.importorskip("mypy")
    for folder in ("netgame", "tests", "assets", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    write_files(tmp_path)
    for line, names, name in re.findall(r"Add `(.*?)` to `(\w+)` in `(.*?)`", GUIDE):
        text = (tmp_path / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(re.sub(rf"(?s)(\n{names} = \(.*?)\)", rf"\1    {line}\n)", text), encoding="utf-8")
    picked = "shutbox or screens_before_a_server or test_picker or test_site or (party and test_monkey)"
    for command in (["mypy"], ["pytest", "-v", "-k", picked]):
        done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-5000:]
    assert done.stdout.count("shutbox") > 40
