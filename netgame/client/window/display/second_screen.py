"""Keeps the projector view on the projector, which may be plugged in or pulled out at any time."""

import pygame

from netgame.client.window.display.plain import Display

SECOND = 1
"""SDL lists the main screen first."""


def is_there() -> bool:
    return pygame.display.get_num_displays() > SECOND


class SecondScreen:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._was_there = False

    def follow(self) -> None:
        if is_there() == self._was_there:
            return
        self._was_there = not self._was_there
        # Left in full screen when its own screen has gone, it would hide the host's window.
        self._display.move_to(SECOND if self._was_there else 0)
        self._display.set_fullscreen(self._was_there)
