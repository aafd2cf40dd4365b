import pygame
import pytest
from pygame._sdl2.video import Renderer, Window

from netgame.client.window import display
from netgame.client.window.display import accelerated, second_screen
from tests.client.window.looks import pixels


class RetinaWindow:
    """A real window that claims half its size, as one on a Retina screen does."""

    def __init__(self, window):
        self.id, self.size = window.id, (window.size[0] // 2, window.size[1] // 2)


@pytest.fixture
def renderer(desk):
    window = Window("test", (1920, 1080))
    renderer = Renderer(window, accelerated=0)
    desk.app.display = accelerated.Accelerated(RetinaWindow(window), renderer)
    yield renderer
    desk.app.display.forget()
    pygame.event.clear()


def test_a_drawable_of_twice_the_windows_size_has_sharp_text_and_true_clicks(desk, renderer):
    desk.join().run()
    shown = pixels(renderer.to_surface())
    x, y = next(one.rect.center for one in desk.app.ui.written if one.text == "Standings")
    retina, desk.app.display = desk.app.display, display.Display()
    desk.resize((1920, 1080))
    desk.app.draw()
    assert shown == pixels(desk.app.display.surface)
    desk.app.display = retina
    desk.click_at((x // 2, y // 2))
    assert "Ranking" in desk.screen


def test_presenting_only_what_has_changed_shows_the_whole_frame(desk, renderer):
    desk.app.go.title()
    desk.run()
    before = pixels(renderer.to_surface())
    desk.run(0.5)
    assert before != pixels(renderer.to_surface()) == pixels(desk.app.display.surface)


@pytest.mark.parametrize("rate", [50, 60, 144])
@pytest.mark.parametrize("waits", [False, True], ids=["plain", "in step"])
def test_a_moving_picture_gets_one_frame_for_each_refresh(desk, monkeypatch, rate, waits):
    now, frames, waited = 0.0, 0, 0.0

    def present():
        nonlocal now, frames, waited
        wait = -now % (1 / rate) if waits else 0
        now, frames, waited = now + wait, frames + 1, wait
        return wait

    desk.resize((64, 36))
    app = desk.app
    app.clock, app.display.present, app.screen.draw = lambda: now, present, lambda ui: ui.again()
    monkeypatch.setattr(display.Display, "refresh_rate", rate)
    if waits:
        monkeypatch.setattr(display.Display, "frame_seconds", accelerated.Accelerated.frame_seconds)
    while now < 1:
        now += 0.0011
        app.news.set()
        app.frame()
    assert frames == pytest.approx(rate, abs=2) and waited < 0.006


def test_without_an_accelerated_renderer_there_is_a_plain_window(monkeypatch):
    display.start()
    monkeypatch.setattr(accelerated, "_may_have_a_card", lambda: True)
    assert accelerated.open_window("test", (64, 36), 0, pygame.Surface((8, 8))) is None
    pygame.event.clear()


def test_the_projector_view_leaves_full_screen_when_its_screen_is_pulled_out(monkeypatch):
    window = display.Display()
    follower = second_screen.SecondScreen(window)
    for screens in (1, 2, 1, 2):
        monkeypatch.setattr(pygame.display, "get_num_displays", lambda screens=screens: screens)
        follower.follow()
        assert window.fullscreen == (screens == 2)
