"""An X server whose pixels can be read as they change, and whose keys can be pressed at a known time."""

import ctypes
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIZE = (1280, 720)
_COLOUR_BYTES = 12


class Screen:
    def __init__(self, display: str, memory: Path) -> None:
        self.display = display
        with memory.open("rb") as file:  # An XWD picture, with a header and a table of colours before its pixels.
            header = struct.unpack(">20I", file.read(80))
        self._pixels = np.asarray(np.memmap(memory, np.uint32, "r", header[0] + header[19] * _COLOUR_BYTES, SIZE[::-1]))
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._x.XOpenDisplay(display.encode()))

    def key(self, name: str, down: bool) -> None:
        code = self._x.XKeysymToKeycode(self._connection, self._x.XStringToKeysym(name.encode())) & 255
        self._test.XTestFakeKeyEvent(self._connection, code, down, 0)
        self._x.XFlush(self._connection)

    def having(self, colour: tuple[int, int, int], rows: slice, columns: slice) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = self._pixels[rows, columns] & 0xFFFFFF == int.from_bytes(bytes(colour))
        return found

    def find(self, colour: tuple[int, int, int], near: complex, reach: int) -> complex | None:
        """The middle of the pixels of that colour."""
        left, top = max(round(near.real) - reach, 0), max(round(near.imag) - reach, 0)
        ys, xs = self.having(colour, slice(top, top + 2 * reach), slice(left, left + 2 * reach)).nonzero()
        return complex(left + xs.mean() + 0.5, top + ys.mean() + 0.5) if len(xs) else None

    def close(self) -> None:
        self._x.XCloseDisplay(self._connection)


@contextmanager
def screen_in(folder: Path) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", str(folder), "-screen", "0", "{}x{}x24".format(*SIZE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            assert xvfb.stdout
            screen = Screen(f":{int(xvfb.stdout.readline())}", folder / "Xvfb_screen0")
            try:
                yield screen
            finally:
                screen.close()
        finally:
            xvfb.terminate()
