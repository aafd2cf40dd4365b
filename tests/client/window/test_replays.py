from pathlib import Path

import pygame
import pytest

from netgame import games, testing
from netgame.client.bots.autopilot import Autopilot
from netgame.client.window.match import make_presenter
from netgame.client.window.match.playback import Playback
from netgame.client.window.match.presenter import split
from netgame.client.window.ui import Ui, chrome
from netgame.commands import main
from netgame.protocol import ProtocolError, requests
from netgame.store.database import Reader
from tests.client.window.desk import Desk
from tests.client.window.looks import pixels

SAMPLES = Path(__file__).parent / "samples"
FINAL_SCORES = {
    "kurve": {"Ann": 4, "Comet-bot": 1, "Pixel-bot": 1},
    "tron": {"Ann": 5, "Pixel-bot": 3, "Comet-bot": 1},
    "plump": {"Ann": 21, "Pixel-bot": 16, "Comet-bot": 11},
    "millebornes": {"Ann": 1700, "Pixel-bot": 200, "Comet-bot": 0},
    "tictactoe": {"Ann": 1, "Comet-bot": 0},
    "guess": {"Ann": 8},
}


def frame(state):
    ui, presenter = Ui(pygame.Surface((960, 540), 0, 32)), make_presenter(state.room.game)
    side, box = split(chrome.body(ui))
    presenter.draw_side(ui, side, state)
    presenter.draw(ui, box, state)
    return pixels(ui.surface)


def record(name, folder):
    """Play a match under a projector. Returns its last state, and the stored replay."""
    with testing.Server(data_dir=folder) as server:
        wall, ann = Desk(server).join(projector=True, name="Wall"), server.client("Ann")
        wall.resize((320, 180))
        game = games.load(name)
        ann.create(name, {**game.demo_options, **({"powerups": True} if name == "kurve" else {})})
        for _ in range(min(game.max_players, 3) - 1):
            ann.add_bot("easy")
        if game.max_players > 1:
            ann.start()
        wall.wait(lambda: wall.app.screen.live)
        pilot = Autopilot(ann._guest, "normal", 1)
        while not ann.finished:
            pilot.step()
            ann.poll(0.01)
        wall.run(0.1)
        state = wall.app.screen.live.refresh(server._clock() + 60)
    return state, Reader(folder).replay(1)


@pytest.mark.parametrize("name", games.NAMES)
def test_a_replays_last_frame_equals_the_live_spectators(name, tmp_path, capsys):
    live, data = record(name, tmp_path)
    playback = Playback(data)
    assert live.scoreboard.final
    assert frame(playback.state(playback.length)) == frame(live) != frame(playback.state(0))
    assert main(["replay", "1", "--data-dir", str(tmp_path), "--screenshot", str(tmp_path / "last.png")]) == 0
    assert pygame.image.load(tmp_path / "last.png").get_size() == (1280, 720)
    assert main(["replay", "2", "--data-dir", str(tmp_path)]) == 1
    assert "no replay of match 2" in capsys.readouterr().err


@pytest.mark.parametrize("name", FINAL_SCORES)
def test_a_replay_of_format_1_opens_and_shows_every_part(name):
    playback = Playback((SAMPLES / f"{name}-1.replay").read_bytes())
    frames = {frame(playback.state(playback.length * part / 4)) for part in range(5)}
    last = playback.state(playback.length)
    assert len(frames) > 2 and last.room.game == name
    assert {row.name: row.points for row in last.scoreboard.rows} == FINAL_SCORES[name]


def test_the_lines_of_format_1_are_rebuilt_as_they_were():
    playback = Playback((SAMPLES / "kurve-1.replay").read_bytes())
    arena = playback.state(playback.length).arena
    assert arena.status.crashes
    for crash in arena.status.crashes:
        if line := arena.lines.get(crash.seat):
            assert (round(line.x / 4096), round(line.y / 4096)) == (crash.x, crash.y)


def test_seeking_back_shows_what_playing_forward_did():
    data = (SAMPLES / "kurve-1.replay").read_bytes()
    playback = Playback(data)
    playback.state(playback.length)
    playback.state(400)
    assert frame(playback.state(300)) == frame(Playback(data).state(300))


def test_a_damaged_replay_is_named():
    with pytest.raises(ProtocolError, match="damaged"):
        Playback((SAMPLES / "tron-1.replay").read_bytes()[:-9])


def test_a_replay_from_the_lobby_pauses_steps_seeks_and_changes_speed(desk):
    desk.join()
    desk.app.visit.send(requests.Create("tron", {"speed": 60}), requests.Start())
    desk.wait(lambda: desk.guest.finished, step=0.5)
    desk.press("escape", "escape")
    desk.click("Replays")
    desk.press("enter")
    player = desk.app.screen._watching
    desk.press("right", "space")
    at = player.at
    desk.run(0.5)
    assert 300 <= at == player.at
    desk.press("right")
    assert player.at == int(at) + 1
    desk.press("0", "up", "space")
    desk.run(1)
    assert player.at == pytest.approx(126, abs=8)
    desk.press("escape", "escape")
    assert desk.screen == "Lobby"
