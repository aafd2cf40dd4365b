import threading
from contextlib import contextmanager

import pytest
import wakepy

from netgame.awake import staying_awake


@pytest.mark.parametrize(("screen_too", "mode"), [(False, "running"), (True, "presenting")])
def test_the_machine_is_kept_awake_for_just_that_long(monkeypatch, screen_too, mode):
    held, released = threading.Event(), threading.Event()

    @contextmanager
    def keep(on_fail):
        held.set()
        yield
        released.set()

    monkeypatch.setattr(wakepy.keep, mode, keep)
    with staying_awake(screen_too):
        assert held.wait(60) and not released.is_set()
    assert released.wait(60)
