"""Gamepads. Those in SDL's list are read through its mapping, and the others by their raw numbers."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import pygame
from pygame._sdl2 import controller

from netgame.client.window import sdl
from netgame.client.window.input.acts import Act, Press
from netgame.client.window.ui import Input

_RAW_BUTTONS = {0: "enter", 1: "escape", 2: "tab", 3: "f1"}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "enter",
    pygame.CONTROLLER_BUTTON_B: "escape",
    pygame.CONTROLLER_BUTTON_START: "escape",
    pygame.CONTROLLER_BUTTON_X: "tab",
    pygame.CONTROLLER_BUTTON_Y: "f1",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_RAW = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)
_MAPPED = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
_AXES = (("left", "right"), ("up", "down"))
_TILT, _UNTILT = 0.55, 0.35
_FULL_TILT = 1 << 15

Identity = tuple[str, bytes]
"""A pad's model, and its serial number if it tells one."""


@dataclass
class _Pad:
    identity: Identity
    number: int
    joystick: pygame.joystick.JoystickType
    mapped: controller.Controller | None
    parts: dict[str, set[str]] = field(default_factory=dict)
    """What each stick, hat and button holds. Two of them may mean the same."""

    def hold(self, parts: dict[str, set[str]]) -> list[Act]:
        before, after = (set[str]().union(*each.values()) for each in (self.parts, parts))
        self.parts = parts
        pad = self.number
        released = [Act(Press(False, pad=pad, direction=name)) for name in before - after]
        return released + [Act(Press(True, pad=pad, direction=name), Input("key", name)) for name in after - before]

    def read(self, event: pygame.event.Event) -> list[Act]:
        if event.type == pygame.JOYHATMOTION:
            tilts = zip(_AXES, (event.value[0], -event.value[1]), strict=True)
            part, held = f"hat {event.hat}", {names[value > 0] for names, value in tilts if value}
        elif event.type in (pygame.JOYAXISMOTION, pygame.CONTROLLERAXISMOTION):
            if event.axis >= len(_AXES):
                return []
            tilt = event.value / _FULL_TILT if self.mapped else event.value
            part, name = f"axis {event.axis}", _AXES[event.axis][tilt > 0]
            needed = _UNTILT if name in self.parts.get(part, ()) else _TILT
            held = {name} if abs(tilt) > needed else set()
        else:
            part, name = f"button {event.button}", (_BUTTONS if self.mapped else _RAW_BUTTONS).get(event.button, "")
            held = {name} if name and event.type in (pygame.JOYBUTTONDOWN, pygame.CONTROLLERBUTTONDOWN) else set()
        return self.hold(self.parts | {part: held})


class Pads:
    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}
        self._owners: dict[int, Identity] = {}
        """The first pad to have had each number. Another may borrow it while that one is unplugged."""

    def __len__(self) -> int:
        return len(self._pads)

    def start(self) -> None:
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def read(self, event: pygame.event.Event) -> list[Act]:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(RuntimeError):  # It may be gone again.
                return self._plug_in(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED and event.instance_id in self._pads:
            return self._pads.pop(event.instance_id).hold({})
        elif event.type in _RAW + _MAPPED:
            pad = self._pads.get(event.instance_id)
            if pad and event.type in (_MAPPED if pad.mapped else _RAW):
                return pad.read(event)
        return []

    def _plug_in(self, index: int) -> list[Act]:
        joystick = pygame.joystick.Joystick(index)
        id = joystick.get_instance_id()
        if id in self._pads:
            return []
        mapped = controller.Controller(index) if controller.is_controller(index) else None
        identity = (joystick.get_guid(), sdl.joystick_serial(id))
        users = {pad.number: pad for pad in self._pads.values()}
        free = next(number for number in count() if number not in users)
        own = (n for n, owner in self._owners.items() if owner == identity)
        number = next((n for n in own if n not in users or users[n].identity != identity), free)
        self._pads[id] = _Pad(identity, number, joystick, mapped)
        self._owners.setdefault(number, identity)
        if borrower := users.get(number):
            released, borrower.number = borrower.hold({}), free
            self._owners.setdefault(free, borrower.identity)
            return released
        return []
