import ctypes
import sys
from types import SimpleNamespace

import pytest

from netgame.system.console import can_draw

TERMINAL = SimpleNamespace(isatty=lambda: True, encoding="utf-8")


@pytest.mark.parametrize("has_escapes", [True, False])
def test_a_windows_console_is_asked_for_escapes_and_gets_none_if_it_refuses(monkeypatch, has_escapes):
    asked = []

    def get_mode(handle, mode):
        mode._obj.value = 3
        return 1

    kernel = SimpleNamespace(
        GetStdHandle=lambda which: 7,
        GetConsoleMode=get_mode,
        SetConsoleMode=lambda handle, mode: asked.append(mode) or has_escapes,
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert can_draw(TERMINAL) == has_escapes and asked == [7]
