"""Real windows on a laptop with a projector. SDL_RENDER_DRIVER picks the plain or the accelerated path."""

import pytest

from tests.browser.phones import inside
from tests.client.window.two_screens import TwoScreens, eventually
from tests.lan import Lan

pytestmark = [pytest.mark.slow, pytest.mark.racing]

PAIRS = [((1920, 1080), (1280, 800)), ((1366, 768), (1920, 1080))]
BOTH_PATHS = pytest.mark.parametrize("renderer", ["software", "opengl"])


@pytest.fixture
def desktop(tmp_path):
    with TwoScreens(tmp_path) as desktop:
        yield desktop


@BOTH_PATHS
@pytest.mark.parametrize(("laptop", "projector"), PAIRS)
def test_full_screen_fills_the_projector_stays_and_comes_back(desktop, laptop, projector, renderer):
    desktop.switch_on(laptop)
    desktop.plug_in(projector)
    address = desktop.serve()[0]
    own = desktop.open("join", address, "--name", "Ann")
    desktop.env["SDL_RENDER_DRIVER"] = renderer
    window = desktop.open("join", address, "--name", "Bo")
    desktop.xdotool("windowsize", "--sync", window, 1000, 600, "windowmove", "--sync", window, laptop[0] + 70, 60)
    before = desktop.place(window)
    assert desktop.projector.contains(before) and before.size == (1000, 600)
    for key in ("F11", "alt+Return"):
        desktop.press(window, key)
        eventually(lambda: desktop.place(window), desktop.projector)
        desktop.xdotool("windowactivate", "--sync", own, "sleep", 0.4)
        eventually(lambda: desktop.is_filled(desktop.projector), True)
        assert desktop.place(window) == desktop.projector
        desktop.press(window, key)
        eventually(lambda: desktop.place(window), before)
        eventually(lambda: desktop.is_filled(before), True)
    desktop.press(window, "alt+F4")
    assert desktop.newest.wait(30) == 0


@BOTH_PATHS
def test_the_projector_view_goes_to_the_second_screen_and_leaves_the_settings_alone(desktop, tmp_path, renderer):
    desktop.switch_on((1366, 768))
    desktop.plug_in((1920, 1080))
    desktop.env["SDL_RENDER_DRIVER"] = renderer
    window = desktop.open("join", desktop.serve()[0], "--watch")
    eventually(lambda: desktop.place(window), desktop.projector)
    eventually(lambda: desktop.is_filled(desktop.projector), True)
    desktop.press(window, "F11")
    eventually(lambda: desktop.place(window).size, (1280, 720))
    desktop.press(window, "F11")
    eventually(lambda: desktop.place(window), desktop.projector)
    assert '"fullscreen": true' not in (tmp_path / "netgame" / "settings.json").read_text()


def test_the_projector_view_finds_a_projector_that_is_plugged_in_later(desktop):
    desktop.switch_on((1920, 1080))
    window = desktop.open("join", desktop.serve()[0], "--watch")
    eventually(lambda: desktop.is_filled(desktop.place(window)), True)
    desktop.plug_in((1280, 800))
    eventually(lambda: desktop.place(window), desktop.projector)
    eventually(lambda: desktop.is_filled(desktop.projector), True)


def test_the_owner_keeps_the_keyboard_when_they_open_the_projector(tmp_path):
    with Lan() as lan, inside(lan.host("10.9.0.1/24").namespace), TwoScreens(tmp_path) as desktop:
        desktop.switch_on((1366, 768))
        desktop.plug_in((1280, 800))
        own = desktop.open()
        desktop.press(own, "h")
        eventually(lambda: desktop.is_filled(desktop.place(own)), True, 30)
        desktop.xdotool("sleep", 1, "key", "--delay", 300, "F2", "p")
        eventually(lambda: desktop.is_filled(desktop.projector), True, 30)
        eventually(lambda: desktop.xdotool("sleep", 0.5, "getactivewindow").strip(), own)
