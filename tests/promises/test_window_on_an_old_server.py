"""A release's server takes no tick with a key, so today's window must not run ahead of it."""

import time
from types import SimpleNamespace

import pytest

from netgame.games.arena.line import QUARTER
from tests.client.window.desk import Desk


class Elsewhere:
    """What a desk needs of a server, for one that is another process."""

    _clock = staticmethod(time.perf_counter)

    def __init__(self, port):
        self._server, self._links = SimpleNamespace(port=port), []

    def advance(self, seconds):
        time.sleep(seconds)
        for link in self._links:
            link.pump()


@pytest.mark.slow
def test_todays_window_steers_on_a_releases_server(release, programs, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    server = programs.server("--game", "tron", "--players", "1", "-o", "speed=60", **release.popen)
    desk = Desk(Elsewhere(int(server.address.rpartition(":")[2]))).join()
    try:
        desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 0, 30, step=0.01)
        facing = (desk.guest.arena.lines[0].heading // QUARTER + 1) % 4
        desk.down(("right", "down", "left", "up")[facing])
        desk.wait(lambda: desk.guest.arena.lines[0].heading == facing * QUARTER, 5, step=0.01)
        state = desk.app.screen._live.refresh(time.perf_counter())
        assert state.moment and not state.sent and not desk.guest.prediction.possible
    finally:
        desk.app.close()
