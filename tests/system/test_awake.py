import sys
import threading
from contextlib import contextmanager

import pytest
from wakepy import keep

from netgame.system.awake import staying_awake


@pytest.mark.parametrize(("platform", "mode"), [("win32", "presenting"), ("linux", "running")])
def test_a_windows_server_keeps_its_screen_on_since_modern_standby_would_sleep(monkeypatch, platform, mode):
    asked = threading.Event()

    @contextmanager
    def note(**_):
        asked.set()
        yield

    for other in ("presenting", "running"):
        monkeypatch.setattr(keep, other, note if other == mode else None)
    monkeypatch.setattr(sys, "platform", platform)
    with staying_awake():
        assert asked.wait(10)
