"""What the console can show."""

import ctypes
import sys
from typing import TextIO

_ESCAPE_SEQUENCES = 4
"""ENABLE_VIRTUAL_TERMINAL_PROCESSING, which the classic Windows console has off until a program asks."""
_STANDARD_OUTPUT = -11


def can_draw(stdout: TextIO) -> bool:
    """Say whether the standard output is a terminal that shows block characters and colours, and turn those on."""
    if not (stdout.isatty() and stdout.encoding.lower() == "utf-8"):
        return False
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return bool(kernel.SetConsoleMode(handle, mode.value | _ESCAPE_SEQUENCES))
    return True
