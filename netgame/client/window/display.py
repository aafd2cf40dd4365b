"""Opening the window."""

import os
import sys
from contextlib import suppress
from typing import Literal

import pygame

from netgame.client.window.draw import stamps, theme

Need = Literal["seen", "any", "hidden"]
_BLIND_DRIVERS = ("dummy", "offscreen")


class NoDisplay(Exception):
    pass


def start(need: Need = "seen") -> None:
    """Raises NoDisplay if the window must be "seen" and cannot be. Otherwise it may be drawn in memory."""
    blind = need != "seen"
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # Or Windows stretches and blurs the window.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    asked = os.environ.get("SDL_VIDEODRIVER")
    on_linux_console = sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    if need != "hidden" and (asked or not on_linux_console):
        with suppress(pygame.error):
            pygame.display.init()
    if pygame.display.get_init() and pygame.display.get_driver() == "x11":
        # Through OpenGL, SDL sends the whole window for every small change.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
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


def make_window(need: Need, fullscreen: bool) -> None:
    """After `start`. On Windows the driver starts even without a desktop, and only this fails."""
    try:
        set_mode(fullscreen)
    except pygame.error as error:
        _do_without(need, f" ({str(error).rstrip('.')})")
        set_mode(fullscreen)


def is_blind() -> bool:
    return pygame.display.get_driver() in _BLIND_DRIVERS


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), 0, 32)
    icon.fill(theme.GROUND)
    turns = (pygame.Vector2(32, 32) + pygame.Vector2(24 - step / 12, 0).rotate(step * 3) for step in range(190))
    stamps.stamp_path(icon, 6, theme.ACCENT, ((point.x, point.y) for point in turns))
    return icon


def set_mode(fullscreen: bool, size: tuple[int, int] | None = None) -> None:
    pygame.display.set_caption("netgame")
    pygame.display.set_icon(_icon())
    desktop = pygame.display.get_desktop_sizes()[0]
    if fullscreen and not is_blind():
        pygame.display.set_mode(desktop, pygame.FULLSCREEN)
        return
    room = min(have / want for have, want in zip(desktop, theme.POINTS, strict=True))
    scale = 1.0 if is_blind() else max(room * 2 / 3, min(room, 1.0))
    old = pygame.display.get_surface()
    # The call that leaves full screen loses the size, and the window hangs over the screen's edge.
    for _ in range(2 if old and old.get_flags() & pygame.FULLSCREEN else 1):
        pygame.display.set_mode(size or [round(side * scale) for side in theme.POINTS], pygame.RESIZABLE)
