import pytest

from netgame import testing
from netgame.client.window.screens import title
from tests.client.window.desk import Desk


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
