import pytest

from netgame import testing
from netgame.client.window.screens import title
from tests.client.window.desk import Desk
from tests.client.window.virtual_pad import VirtualPad


@pytest.fixture(autouse=True)
def silent_speakers(monkeypatch):
    """Importing PettingZoo, as other tests do, names another driver."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture(autouse=True)
def servers_found(monkeypatch):
    """What the title screen lists. It must not broadcast from a test."""
    found = []

    class Finder:
        problem = ""

        def poll(self):
            return list(found)

        def close(self):
            pass

    monkeypatch.setattr(title, "Finder", Finder)
    return found


@pytest.fixture
def server():
    with testing.Server() as server:
        yield server


@pytest.fixture
def desk(server):
    desk = Desk(server)
    yield desk
    desk.app.close()


@pytest.fixture
def plug_in(desk):
    """Gives a new gamepad each time it is called."""
    pads = []

    def plug_in(mapping=""):
        pads.append(VirtualPad(desk, mapping))
        return pads[-1]

    desk.app.devices.pads.start()
    yield plug_in
    for pad in pads:
        pad.unplug()
