"""The calls of SDL that pygame lacks, or makes without letting the network's thread run. ctypes always lets it."""

import ctypes
import sys
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import pygame
import pygame.base

# Except on Windows, a library's handle also finds what the library is linked to.
_MODULE = Path(pygame.base.__file__)
_LIBRARY = ctypes.CDLL(str(_MODULE.with_name("SDL2.dll") if sys.platform == "win32" else _MODULE))
_FULLSCREEN = 1
_GL_RENDERER = 0x1F01


class _Mode(Structure):
    _fields_ = (("format", c_uint32), ("w", c_int), ("h", c_int), ("refresh_rate", c_int), ("driver", c_void_p))


def function(name: str, result: Any = None, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *arguments)((f"SDL_{name}", _LIBRARY))


pump_events = function("PumpEvents")
_window = function("GetWindowFromID", c_void_p, c_uint32)
_window_flags = function("GetWindowFlags", c_uint32, c_void_p)
_window_screen = function("GetWindowDisplayIndex", c_int, c_void_p)
_screen_mode = function("GetCurrentDisplayMode", c_int, c_int, POINTER(_Mode))
_screen_bounds = function("GetDisplayBounds", c_int, c_int, c_void_p)
_borders = function("GetWindowBordersSize", c_int, c_void_p, c_void_p, c_void_p, c_void_p, c_void_p)
_renderer = function("GetRenderer", c_void_p, c_void_p)
_present = function("RenderPresent", None, c_void_p)
_gl_function = function("GL_GetProcAddress", c_void_p, c_char_p)
_clipboard = function("GetClipboardText", c_void_p)
_free = function("free", None, c_void_p)
_joystick = function("JoystickFromInstanceID", c_void_p, c_int)
_serial = function("JoystickGetSerial", c_char_p, c_void_p)


def is_fullscreen(window_id: int) -> bool:
    return bool(_window_flags(_window(window_id)) & _FULLSCREEN)


def has_frame(window_id: int) -> bool:
    top = c_int()
    _borders(_window(window_id), byref(top), None, None, None)
    return top.value > 0


def screen_bounds(window_id: int) -> pygame.Rect:
    """Return the bounds of the screen that the window is on."""
    bounds = (c_int * 4)()
    _screen_bounds(_window_screen(_window(window_id)), bounds)
    return pygame.Rect(*bounds)


def refresh_rate(window_id: int) -> int:
    """Return the refresh rate of the window's screen, or 0 if that is not known."""
    mode = _Mode()
    _screen_mode(_window_screen(_window(window_id)), byref(mode))
    return int(mode.refresh_rate)


def present(window_id: int) -> None:
    _present(_renderer(_window(window_id)))


def gl_renderer() -> str:
    """What draws for OpenGL, if that is in use."""
    address = _gl_function(b"glGetString")
    name = ctypes.CFUNCTYPE(c_char_p, c_uint32)(address)(_GL_RENDERER) if address else None
    return (name or b"").decode(errors="replace")


def clipboard() -> str:
    address = _clipboard()
    text = ctypes.string_at(address) if address else b""
    _free(address)
    return text.decode(errors="replace")


def joystick_serial(instance_id: int) -> bytes:
    return _serial(_joystick(instance_id)) or b""
