"""The window on the desktop, with frames copied to it by the processor."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2.video import Window

from netgame.client.window import sdl

USUAL_RATE = 60
_CENTRED = 0x2FFF0000
"""As a coordinate, with a screen's number added: the middle of that screen."""


class Display:
    """pygame's own display surface. With no `window` it is only in memory."""

    def __init__(self, window: Window | None = None) -> None:
        self._window = window
        self._fullscreen = False
        self._stretched_from: tuple[Any, Any] | None = None

    @property
    def surface(self) -> pygame.Surface:
        """What a frame is drawn on. It has the screen's own pixels, and keeps them until its size changes."""
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def to_pixels(self, position: tuple[int, int]) -> tuple[float, float]:
        """Return where the mouse is on the surface."""
        return position

    def present(self, areas: Sequence[pygame.Rect] | None = None) -> float:
        """Show the surface, of which only `areas` may have changed. Returns how long that waited for the screen."""
        if areas is None:
            pygame.display.flip()
        else:
            pygame.display.update(areas)
        return 0.0

    def forget(self) -> None:
        """Forget what was presented, since the system may have lost it."""

    @property
    def refresh_rate(self) -> int:
        return (self._window and sdl.refresh_rate(self._window.id)) or USUAL_RATE

    @property
    def frame_seconds(self) -> float:
        return 1 / self.refresh_rate

    @property
    def fullscreen(self) -> bool:
        return sdl.is_fullscreen(self._window.id) if self._window else self._fullscreen

    def set_fullscreen(self, fullscreen: bool) -> None:
        """Borderless, on the screen that the window is on. No screen changes its mode."""
        self._fullscreen = fullscreen
        if self._window:
            with suppress(RuntimeError):  # The window then stays as it is.
                if fullscreen:
                    self._stretch(self._window)
                    self._window.set_fullscreen(desktop=True)
                else:
                    self._window.set_windowed()
                    if self._stretched_from:
                        (self._window.position, self._window.size), self._stretched_from = self._stretched_from, None

    def _stretch(self, window: Window) -> None:
        """SDL leaves the size to X's window manager, and a bare X server has none."""
        if pygame.display.get_driver() == "x11" and not (sdl.has_frame(window.id) or sdl.is_fullscreen(window.id)):
            bounds = sdl.screen_bounds(window.id)
            self._stretched_from = (window.position, window.size)
            window.position, window.size = bounds.topleft, bounds.size

    def take_focus(self) -> None:
        if self._window:
            self._window.focus()

    def move_to(self, screen: int) -> None:
        self.set_fullscreen(False)
        if self._window:
            self._window.position = centre_of(screen)


def centre_of(screen: int) -> tuple[int, int]:
    return _CENTRED + screen, _CENTRED + screen
