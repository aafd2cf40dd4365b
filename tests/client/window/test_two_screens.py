"""Real windows on a laptop with a projector. SDL_RENDER_DRIVER picks the plain or the accelerated path."""

import re

import pygame
import pytest

from netgame.client.window.draw import theme
from tests.client.window.two_screens import TwoScreens, eventually
from tests.lan import NETGAME

pytestmark = pytest.mark.slow

PAIRS = [((1920, 1080), (1280, 800)), ((1366, 768), (1920, 1080)), ((1920, 1200), (1920, 1080))]
BOTH_PATHS = pytest.mark.parametrize("renderer", ["software", "opengl"])


@pytest.fixture
def desktop(tmp_path):
    with TwoScreens(tmp_path) as desktop:
        yield desktop


def serve(desktop):
    server = desktop.start(*NETGAME, "server", "--bind", "127.0.0.1", "--port", 0, "--no-telnet", "--no-discovery")
    return re.search(r"127\S+", server.stdout.readline())[0]


def is_filled(desktop, area):
    """Whether a screen has been laid out to this very size: its panels end one margin from the right edge."""
    picture = desktop.picture(area)
    panels = pygame.mask.from_threshold(picture, theme.PANEL, (1, 1, 1)).get_bounding_rects()
    right = max((panel.right for panel in panels if panel.w > 100), default=0)
    return 0.98 < right / area.w < 0.995 and picture.get_at((area.w - 1, area.h - 1))[:3] == theme.GROUND


@BOTH_PATHS
@pytest.mark.parametrize(("laptop", "projector"), PAIRS)
def test_full_screen_fills_the_projector_stays_and_comes_back(desktop, laptop, projector, renderer):
    desktop.switch_on(laptop)
    desktop.plug_in(projector)
    address = serve(desktop)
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
        eventually(lambda: is_filled(desktop, desktop.projector), True)
        assert desktop.place(window) == desktop.projector
        desktop.press(window, key)
        eventually(lambda: desktop.place(window), before)
        eventually(lambda: is_filled(desktop, before), True)


@BOTH_PATHS
def test_the_projector_view_goes_to_the_second_screen_and_leaves_the_settings_alone(desktop, tmp_path, renderer):
    desktop.switch_on((1366, 768))
    desktop.plug_in((1920, 1080))
    desktop.env["SDL_RENDER_DRIVER"] = renderer
    window = desktop.open("join", serve(desktop), "--watch")
    eventually(lambda: desktop.place(window), desktop.projector)
    eventually(lambda: is_filled(desktop, desktop.projector), True)
    desktop.press(window, "F11")
    eventually(lambda: desktop.place(window).size, (1280, 720))
    desktop.press(window, "F11")
    eventually(lambda: desktop.place(window), desktop.projector)
    assert '"fullscreen": true' not in (tmp_path / "netgame" / "settings.json").read_text()


def test_the_projector_view_finds_a_projector_that_is_plugged_in_later(desktop):
    desktop.switch_on((1920, 1080))
    window = desktop.open("join", serve(desktop), "--watch")
    eventually(lambda: is_filled(desktop, desktop.place(window)), True)
    desktop.plug_in((1280, 800))
    eventually(lambda: desktop.place(window), desktop.projector)
    eventually(lambda: is_filled(desktop, desktop.projector), True)
