"""A real X server with a laptop's screen, a projector to the right of it, and a window manager."""

import os
import re
import shutil
import struct
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy
import pygame
import pytest

from netgame.client.window.draw import theme
from tests.lan import NETGAME

XORG = "/usr/lib/xorg/Xorg"
CONFIG = """
Section "ServerFlags"
    Option "AutoAddDevices" "off"
    Option "AutoAddGPU" "off"
EndSection
Section "Device"
    Identifier "none"
    Driver "dummy"
    VideoRam 32768
EndSection
Section "Screen"
    Identifier "both"
    Device "none"
    SubSection "Display"
        Virtual 3840 1200
    EndSubSection
EndSection
"""


def eventually(look, wanted, seconds=15):
    deadline = time.monotonic() + seconds
    while (seen := look()) != wanted and time.monotonic() < deadline:
        time.sleep(0.1)
    assert seen == wanted, f"{seen} is not {wanted}"


class TwoScreens(ExitStack):
    def __init__(self, folder):
        super().__init__()
        tools = all(map(shutil.which, (XORG, "xrandr", "openbox", "xdotool", "xwininfo", "xwd")))
        if not (tools and Path("/usr/lib/xorg/modules/drivers/dummy_drv.so").exists()):
            pytest.skip("Two screens need Xorg with its dummy driver, openbox, xdotool and the X utilities.")
        self._folder = folder
        self.env = {key: value for key, value in os.environ.items() if key not in ("WAYLAND_DISPLAY", "DISPLAY")}
        self.env |= dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(folder))
        self.env |= {"SDL_VIDEODRIVER": "x11"}

    def switch_on(self, laptop):
        (config := self._folder / "xorg.conf").write_text(CONFIG)
        options = ("-config", config, "-configdir", self._folder, "-logfile", self._folder / "xorg.log")
        xorg = self.start(
            XORG, "-quiet", "-displayfd", 1, "-noreset", "-novtswitch", "-sharevts", "-nolisten", "tcp", *options
        )
        self.env["DISPLAY"] = f":{int(xorg.stdout.readline())}"
        self.laptop = self._connect("DUMMY0", laptop, 0, "--primary")
        # It runs that command once it manages windows.
        self.start("openbox", "--sm-disable", "--startup", "echo ready").stdout.readline()

    def plug_in(self, size):
        self.projector = self._connect("DUMMY1", size, self.laptop.w)

    def _connect(self, output, size, left, *options):
        (w, h), mode = size, f"mode-{output}"
        megahertz = (w + 100) * (h + 30) * 60 / 1e6
        self.run("xrandr", "--newmode", mode, megahertz, w, w + 20, w + 40, w + 100, h, h + 5, h + 10, h + 30)
        self.run("xrandr", "--addmode", output, mode)
        self.run("xrandr", "--output", output, "--mode", mode, "--pos", f"{left}x0", *options)
        self.run("xrandr", "--query")  # The driver reports an output as connected only when it is asked.
        return pygame.Rect(left, 0, w, h)

    def start(self, *command):
        process = subprocess.Popen(list(map(str, command)), env=self.env, stdout=subprocess.PIPE, text=True)
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def run(self, *command):
        return subprocess.run(list(map(str, command)), env=self.env, capture_output=True, check=True, timeout=60).stdout

    def xdotool(self, *words):
        return self.run("xdotool", *words).decode()

    def serve(self):
        """Starts a server on loopback. Returns its address and its telnet port."""
        options = ("--bind", "127.0.0.1", "--port", 0, "--telnet-port", 0, "--no-discovery")
        found = re.search(r"(127\S+), telnet on (\d+)", self.start(*NETGAME, "server", *options).stdout.readline())
        return found[1], int(found[2])

    def open(self, *arguments):
        """Starts netgame, and returns the id of its window."""
        self.newest = process = self.start(*NETGAME, *arguments)
        return self.find("--pid", process.pid)

    def find(self, *terms):
        for _ in range(300):
            # A search fails when it meets a window that SDL is just making anew for OpenGL.
            with suppress(subprocess.CalledProcessError):
                return self.xdotool("search", "--onlyvisible", *terms).split()[-1]
            time.sleep(0.2)
        pytest.fail(f"No window with {terms} has opened.")

    def press(self, window, *keys):
        self.xdotool("windowactivate", "--sync", window, "sleep", 0.2, "key", "--delay", 60, *keys)

    def place(self, window):
        """None while it is minimised."""
        info = self.run("xwininfo", "-id", window).decode()
        numbers = re.findall(r"(?:Absolute upper-left .|Width|Height): +(-?\d+)", info)
        return pygame.Rect(*map(int, numbers)) if "IsViewable" in info else None

    def picture(self, area):
        """What a person sees there."""
        dump = self.run("xwd", "-root", "-silent")
        w, h, bits, row = struct.unpack_from(">2I20x2I", dump, 16)
        rows = numpy.frombuffer(dump[-row * h :], numpy.uint8).reshape(h, row)
        pixels = rows[:, : w * bits // 8].reshape(h, w, -1)[area.top : area.bottom, area.left : area.right, 2::-1]
        return pygame.surfarray.make_surface(pixels.swapaxes(0, 1))

    def is_filled(self, area):
        """Whether a screen has been laid out to this very size: its panels end one margin from the right edge."""
        picture = self.picture(area)
        panels = pygame.mask.from_threshold(picture, theme.PANEL, (1, 1, 1)).get_bounding_rects()
        right = max((panel.right for panel in panels if panel.w > 100), default=0)
        return 0.98 < right / area.w < 0.995 and picture.get_at((area.w - 1, area.h - 1))[:3] == theme.GROUND
