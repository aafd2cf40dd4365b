"""Frames that go through the graphics card: at a Retina screen's full resolution, and in step with its refresh."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import pygame
from pygame._sdl2.video import Renderer, Texture, Window

from netgame.client.window import sdl
from netgame.client.window.display.plain import Display, centre_of

_ALLOW_HIGH_DPI = 0x2000
_IMITATIONS = ("llvmpipe", "softpipe", "swrast")
"""These call themselves accelerated, but cost the processor ten times what the plain path does."""


class Accelerated(Display):
    def __init__(self, window: Window, renderer: Renderer) -> None:
        super().__init__(window)
        self._window: Window = window
        self._renderer = renderer
        self._surface = pygame.Surface((0, 0))
        self._texture: Texture | None = None

    @property
    def surface(self) -> pygame.Surface:
        drawable = self._renderer.get_viewport()
        size = max(drawable.w, 1), max(drawable.h, 1)
        if self._surface.get_size() != size:
            self._surface, self._texture = pygame.Surface(size, 0, 32), None
        return self._surface

    def to_pixels(self, position: tuple[int, int]) -> tuple[float, float]:
        (w, h), (window_w, window_h) = self.surface.get_size(), self._window.size
        return position[0] * w / max(window_w, 1), position[1] * h / max(window_h, 1)

    def present(self, areas: Sequence[pygame.Rect] | None = None) -> float:
        try:
            self._renderer.clear()
            self._upload(areas).draw()
        except RuntimeError:  # Windows takes the card away while the screen is locked.
            self.forget()
        began = time.perf_counter()
        sdl.present(self._window.id)
        return time.perf_counter() - began

    def _upload(self, areas: Sequence[pygame.Rect] | None) -> Texture:
        surface = self._surface
        if self._texture is None:
            self._texture = Texture.from_surface(self._renderer, surface)
        else:
            for area in filter(None, [surface.get_rect()] if areas is None else areas):
                # pygame-ce ignores where a Rect is, and heeds a tuple.
                self._texture.update(surface.subsurface(area), (area.x, area.y, area.w, area.h))
        return self._texture

    def forget(self) -> None:
        self._texture = None

    def close(self) -> None:
        """Freed after their window, or after SDL has quit, the texture and the renderer would crash the program."""
        self._texture = None
        del self._renderer
        self._window.destroy()

    @property
    def frame_seconds(self) -> float:
        """A little short, since SDL gives 59 for 59.94. The wait for the refresh makes up for it."""
        return 1 / (self.refresh_rate + 1)


def _may_have_a_card() -> bool:
    """Say whether there may be a graphics card. On Linux a no saves a tenth of a second spent loading an imitation."""
    return sys.platform != "linux" or any(Path("/dev").glob("dri/renderD*")) or Path("/dev/nvidiactl").exists()


def open_window(title: str, size: tuple[int, int], screen: int, icon: pygame.Surface) -> Accelerated | None:
    """Open an accelerated window, or return None where there is no renderer. SDL_RENDER_DRIVER, if set, decides."""
    asked = os.environ.get("SDL_RENDER_DRIVER", "").lower()
    if asked == "software" or not (asked or _may_have_a_card()):
        return None
    # pygame 2.6 has a keyword for this, but its table turns that into no flag at all. pygame-ce needs no table.
    getattr(Window, "_kwarg_to_flag", {})["allow_high_dpi"] = _ALLOW_HIGH_DPI
    window = Window(title, size, centre_of(screen), resizable=True, hidden=True, allow_high_dpi=True)
    try:
        display = Accelerated(window, Renderer(window, accelerated=1, vsync=True))
    except RuntimeError:
        window.destroy()
        return None
    if sys.platform == "linux" and not asked and any(name in sdl.gl_renderer() for name in _IMITATIONS):
        display.close()
        return None
    window.set_icon(icon)
    window.show()
    pygame.register_quit(display.close)
    return display
