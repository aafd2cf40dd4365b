"""Keyboard, mouse and gamepad events, as the inputs that screens take and the presses that steer."""

from collections.abc import Container

import pygame

from netgame.client.window import sdl
from netgame.client.window.input.acts import Act
from netgame.client.window.input.keyboard import Keyboard
from netgame.client.window.input.pads import Pads
from netgame.client.window.ui import Input


class Devices:
    def __init__(self) -> None:
        self.keyboard = Keyboard()
        self.pads = Pads()

    def events(self) -> list[pygame.event.Event]:
        # The pump stands still while a window is dragged on Windows or resized on macOS. pygame's own pump would
        # stop the network's thread for that long too.
        sdl.pump_events()
        self.keyboard.pumped()
        return pygame.event.get(pump=False)

    def read(self, event: pygame.event.Event, steering: Container[int]) -> list[Act]:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return [Act(input=Input("click"))]
        if event.type == pygame.MOUSEWHEEL and event.y:
            return [Act(input=Input("wheel", "up" if event.y > 0 else "down"))]
        return self.keyboard.read(event, steering) or self.pads.read(event)
