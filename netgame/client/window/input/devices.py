"""Keyboard, mouse and gamepad events, as the inputs that screens take and the presses that steer."""

from contextlib import suppress
from typing import NamedTuple

import pygame

from netgame.client.window.ui import Input

_NAMED = {
    **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), "enter"),
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_END: "end",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_F1: "f1",
    pygame.K_F11: "f11",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
}
# Digits go by place, since AZERTY needs Shift for them. Letters do where the layout has no Latin ones.
_DIGITS = {first + n: "1234567890"[n] for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1) for n in range(10)}
_LETTERS = {pygame.KSCAN_A + n: chr(ord("a") + n) for n in range(26)}
_REPEATING = {"left", "right", "up", "down", "backspace", "pageup", "pagedown"}
_PAD_BUTTONS = {0: "enter", 1: "escape", 2: "tab", 3: "f1", 11: "up", 12: "down", 13: "left", 14: "right"}
"""Pads that have no hat give their cross as buttons 11 to 14."""
_AXES = (("left", "right"), ("up", "down"))
_TILT, _UNTILT = 0.55, 0.35


class Press(NamedTuple):
    """A key by its scancode, or a gamepad's direction, going down or up."""

    down: bool
    scancode: int = 0
    pad: int = 0
    """Which of the plugged-in pads, from 0."""
    direction: str = ""


Happening = tuple[Press | None, Input | None]
"""Both are the same act: the input counts only if the press does not steer."""


def key_input(event: pygame.event.Event) -> Input | None:
    name = _NAMED.get(event.key) or _DIGITS.get(event.scancode)
    if name is None and 32 < event.key < 127:
        name = chr(event.key)
    name = name or _LETTERS.get(event.scancode)
    if name == "tab" and event.mod & pygame.KMOD_SHIFT:
        name = "backtab"
    return Input("key", name) if name else None


class Devices:
    def __init__(self) -> None:
        self.pads: dict[int, pygame.joystick.JoystickType | None] = {}
        self._down: set[int] = set()
        self._tilted: dict[tuple[int, str], frozenset[str]] = {}

    def read(self, event: pygame.event.Event) -> list[Happening]:
        if event.type == pygame.KEYDOWN:
            given, repeated = key_input(event), event.scancode in self._down
            self._down.add(event.scancode)
            if repeated and not (given and given.name in _REPEATING):
                given = None
            return [(Press(True, event.scancode), given)]
        if event.type == pygame.KEYUP:
            self._down.discard(event.scancode)
            return [(Press(False, event.scancode), None)]
        if event.type == pygame.TEXTINPUT:
            return [(None, Input("text", event.text))]
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return [(None, Input("click"))]
        if event.type == pygame.MOUSEWHEEL and event.y:
            return [(None, Input("wheel", "up" if event.y > 0 else "down"))]
        return self._read_pad(event)

    def _read_pad(self, event: pygame.event.Event) -> list[Happening]:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):
                pad = pygame.joystick.Joystick(event.device_index)
                self.pads[pad.get_instance_id()] = pad
        elif event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self.pads:
            parts = [part for id, part in self._tilted if id == event.instance_id]
            released = [change for part in parts for change in self._tilt(event.instance_id, part, set())]
            del self.pads[event.instance_id]
            return released
        elif event.type == pygame.JOYHATMOTION:
            tilts = zip(_AXES, (event.value[0], -event.value[1]), strict=True)
            return self._tilt(event.instance_id, "hat", {names[value > 0] for names, value in tilts if value})
        elif event.type == pygame.JOYAXISMOTION and event.axis < len(_AXES):
            name, part = _AXES[event.axis][event.value > 0], f"axis {event.axis}"
            needed = _UNTILT if name in self._tilted.get((event.instance_id, part), ()) else _TILT
            return self._tilt(event.instance_id, part, {name} if abs(event.value) > needed else set())
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in _PAD_BUTTONS:
            held = {_PAD_BUTTONS[event.button]} if event.type == pygame.JOYBUTTONDOWN else set()
            return self._tilt(event.instance_id, f"button {event.button}", held)
        return []

    def _tilt(self, id: int, part: str, held: set[str]) -> list[Happening]:
        self.pads.setdefault(id, None)
        before, pad = self._tilted.get((id, part), frozenset()), list(self.pads).index(id)
        self._tilted[id, part] = frozenset(held)
        released: list[Happening] = [(Press(False, pad=pad, direction=name), None) for name in before - held]
        return released + [(Press(True, pad=pad, direction=name), Input("key", name)) for name in held - before]
