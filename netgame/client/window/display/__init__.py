"""Opening the window."""

import os
import sys
import warnings
from contextlib import suppress
from typing import Literal

import pygame
from pygame._sdl2.video import Window

from netgame.client.window.display import accelerated, second_screen
from netgame.client.window.display.plain import Display
from netgame.client.window.draw import stamps, theme

__all__ = ["Display", "Need", "NoDisplay", "is_blind", "make_window", "start"]

Need = Literal["seen", "any", "hidden"]
_TITLE = "netgame"
_BLIND_DRIVERS = ("dummy", "offscreen")


class NoDisplay(Exception):
    pass


def start(need: Need = "seen") -> None:
    """Raises NoDisplay if the window must be "seen" and cannot be. Otherwise it may be drawn in memory."""
    blind = need != "seen"
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # Or Windows stretches and blurs the window.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")  # A Space of its own can blank the other screen.
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # Gamepads work whichever window has the focus.
    asked = os.environ.get("SDL_VIDEODRIVER")
    on_linux_console = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    if need != "hidden" and (asked or not on_linux_console):
        with suppress(pygame.error):
            pygame.display.init()
    # SDL falls back to a driver that shows nothing, and a window that nobody can see or close is no use.
    if pygame.display.get_init() and (blind or asked or not is_blind()):
        return
    _do_without(need)


def _do_without(need: Need, cause: str = "") -> None:
    if need == "seen":
        raise NoDisplay(
            f"There is no display for the window{cause}. "
            "Without one, 'netgame demo' plays a match and 'netgame server' hosts a party."
        )
    pygame.display.quit()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()


def make_window(need: Need, projector: bool = False) -> Display:
    """Open the window, after `start`. On Windows the driver starts even without a desktop, and only this fails."""
    try:
        return _open(second_screen.SECOND if projector and second_screen.is_there() else 0)
    except RuntimeError as error:
        _do_without(need, f" ({str(error).rstrip('.')})")
        return _open(0)


def is_blind() -> bool:
    return pygame.display.get_driver() in _BLIND_DRIVERS


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), 0, 32)
    icon.fill(theme.GROUND)
    turns = (pygame.Vector2(32, 32) + pygame.Vector2(24 - step / 12, 0).rotate(step * 3) for step in range(190))
    stamps.stamp_path(icon, 6, theme.ACCENT, ((point.x, point.y) for point in turns))
    return icon


def _open(screen: int) -> Display:
    if is_blind():
        pygame.display.set_mode(theme.POINTS)
        return Display()
    desktop = pygame.display.get_desktop_sizes()[screen]
    room = min(have / want for have, want in zip(desktop, theme.POINTS, strict=True))
    scale = max(room * 2 / 3, min(room, 1.0))
    size = round(theme.POINTS[0] * scale), round(theme.POINTS[1] * scale)
    return accelerated.open_window(_TITLE, size, screen, _icon()) or _open_plain(size, screen)


def _open_plain(size: tuple[int, int], screen: int) -> Display:
    if pygame.display.get_driver() == "x11":
        # Through OpenGL, SDL sends the whole window for every small change.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_caption(_TITLE)
    pygame.display.set_icon(_icon())
    pygame.display.set_mode(size, pygame.RESIZABLE, display=screen)
    # pygame-ce would have us use its own Window.get_surface, which pygame lacks.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return Display(Window.from_display_module())
