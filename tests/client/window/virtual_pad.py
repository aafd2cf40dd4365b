"""A joystick that SDL makes up. Its events take the same way as those of a real one."""

from ctypes import c_char_p, c_int, c_void_p

import pygame

from netgame.client.window import sdl

_GAME_CONTROLLER, _WHEEL = 1, 2


class VirtualPad:
    """With a `mapping`, in the words of SDL's list, it is a known model. Without, it is one that SDL has never seen."""

    def __init__(self, desk, mapping=""):
        self._desk, self._mapping, self._id = desk, mapping, None
        self.plug_in()

    def plug_in(self):
        attach = sdl.function("JoystickAttachVirtual", c_int, c_int, c_int, c_int, c_int)
        joystick = pygame.joystick.Joystick(attach(_GAME_CONTROLLER if self._mapping else _WHEEL, 6, 16, 1))
        self._id = joystick.get_instance_id()
        if self._mapping:
            line = f"{joystick.get_guid()},Pad,{self._mapping}".encode()
            assert sdl.function("GameControllerAddMapping", c_int, c_char_p)(line) >= 0
        self._joystick = joystick
        self._desk.run()

    def unplug(self):
        id_at = sdl.function("JoystickGetDeviceInstanceID", c_int, c_int)
        for index in range(pygame.joystick.get_count()):
            if id_at(index) == self._id:
                sdl.function("JoystickDetachVirtual", c_int, c_int)(index)
                self._desk.app.frame()

    def set(self, part, number, value, pump=True):
        """`part` is "Button", "Axis" or "Hat"."""
        joystick = sdl.function("JoystickFromInstanceID", c_void_p, c_int)(self._id)
        assert sdl.function(f"JoystickSetVirtual{part}", c_int, c_void_p, c_int, c_int)(joystick, number, value) == 0
        if pump:
            self._desk.look()
            self._desk.app.frame()

    def tap(self, part, number, value=1):
        self.set(part, number, value)
        self.set(part, number, 0)
        self._desk.run()
