"""`netgame tv`, with gamepads that SDL makes up.

Each line of its input is a pad, "Button" or "Axis", a number and a value. It prints each table that it is sent
which has a hand in it.
"""

import queue
import sys
import threading
from ctypes import c_int, c_void_p

import pygame

from netgame.client.guest import Guest
from netgame.client.window import sdl
from netgame.client.window.input.devices import Devices
from netgame.commands import main
from netgame.protocol.updates import Table

orders, pads = queue.SimpleQueue(), {}
events, apply = Devices.events, Guest.apply


def with_pads(devices):
    if not orders.empty() and pygame.joystick.get_init():
        pad, part, number, value = orders.get().split()
        if pad not in pads:
            attach = sdl.function("JoystickAttachVirtual", c_int, c_int, c_int, c_int, c_int)
            pads[pad] = pygame.joystick.Joystick(attach(2, 6, 16, 1))
        joystick = sdl.function("JoystickFromInstanceID", c_void_p, c_int)(pads[pad].get_instance_id())
        sdl.function(f"JoystickSetVirtual{part}", c_int, c_void_p, c_int, c_int)(joystick, int(number), int(value))
    return events(devices)


def telling(guest, update, now):
    if isinstance(update, Table) and (update.view["seat"] is not None or update.view.get("hand")):
        print(update, flush=True)
    apply(guest, update, now)


if __name__ == "__main__":
    Devices.events, Guest.apply = with_pads, telling
    threading.Thread(target=lambda: [orders.put(line) for line in sys.stdin], daemon=True).start()
    sys.exit(main(["tv"]))
