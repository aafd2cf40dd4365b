"""Real key events on several layouts, a real clipboard, and a real compositor that doubles every window."""

import json
import shutil
import socket
import threading
import time
from ctypes import c_void_p, cast

import pygame
import pytest

from netgame.client.window import sdl
from tests.client.window.looks import pixels
from tests.client.window.two_screens import TwoScreens, eventually
from tests.lan import NETGAME, Lan

pytestmark = [pytest.mark.slow, pytest.mark.racing]

# X's numbers for places on the keyboard, by what a US one prints there.
Q, T, A, V, M, SEMICOLON = 24, 28, 38, 55, 58, 47
NO_SUSPEND, NO_IDLE = 4, 8
"""What a program may ask of GNOME's session manager."""


@pytest.fixture
def desktop(tmp_path):
    with TwoScreens(tmp_path) as desktop:
        desktop.switch_on((1920, 1080))
        yield desktop


@pytest.mark.skipif(not (shutil.which("xclip") and shutil.which("setxkbmap")), reason="needs xclip and setxkbmap")
@pytest.mark.parametrize(
    ("layout", "mute", "keys", "typed"),
    [
        ("de", M, [f"ISO_Level3_Shift+{Q}", SEMICOLON, "Caps_Lock", A, "Caps_Lock"], "@öA"),
        ("fr", SEMICOLON, [Q, f"shift+{A}", f"alt+{T}", "Num_Lock", 84, "Num_Lock"], "aQ5"),
        ("ru", M, [Q, f"shift+{A}"], "йФ"),
    ],
)
def test_typing_pasting_and_shortcuts_on_a_layout(desktop, tmp_path, layout, mute, keys, typed):
    def muted():
        return json.loads((tmp_path / "netgame" / "settings.json").read_text()).get("muted", False)

    desktop.xdotool("key", "Shift_L")  # Only then does xdotool's keyboard take a layout.
    desktop.run("setxkbmap", layout)
    (tmp_path / "copied").write_text(" from Åsa\n", encoding="utf-8")
    desktop.start("xclip", "-quiet", "-selection", "clipboard", tmp_path / "copied")
    address, telnet = desktop.serve()
    with socket.create_connection(("127.0.0.1", telnet), timeout=30) as witness:
        witness.sendall(b"#name Bo\n")
        lines = witness.makefile(encoding="utf-8")
        window = desktop.open("join", address, "--name", "Ann")
        eventually(lambda: desktop.is_filled(desktop.place(window)), True)
        desktop.press(window, f"ctrl+{mute}", T, *keys, f"ctrl+{V}", "Return")
        assert next(line for line in lines if "<Ann>" in line).strip() == f"<Ann> {typed}from Åsa"
    assert not muted()
    desktop.press(window, mute)
    eventually(muted, True)


@pytest.mark.skipif(not shutil.which("weston"), reason="needs weston")
def test_text_is_sharp_and_clicks_are_true_on_a_screen_of_double_density(desktop, desk):
    def shows(text):
        """Waits until the screen has it, pixel for pixel as a 1080p window would. Returns where."""
        desk.app.draw()
        area = next(one.rect for one in desk.app.ui.written if one.text == text)
        wanted = pixels(desk.app.display.surface.subsurface(area))
        eventually(lambda: pixels(desktop.picture(area)) == wanted, True)
        return area.center

    options = ("--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", "--no-config", "--socket=double")
    desktop.start("weston", *options, "--fullscreen", "--scale=2", "--width=960", "--height=540")
    desktop.find("--class", "weston")
    env = desktop.env | {"WAYLAND_DISPLAY": "double", "SDL_VIDEODRIVER": "wayland", "SDL_RENDER_DRIVER": "opengl"}
    desk.resize((1920, 1080))
    desk.app.go.title()
    with Lan() as lan:
        lan.host("10.9.0.1/24").start(*NETGAME, env=env)
        button = shows("Settings")
        # weston follows the pointer by its steps, so the two agree only once they have met in a corner.
        for place in ((1919, 1079), (0, 0), button):
            desktop.xdotool("mousemove", *place, "sleep", 0.2)
        desktop.xdotool("click", 1)
        desk.click("Settings")
        shows("Default keys")


@pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="needs dbus-daemon")
def test_a_server_and_the_projector_view_ask_the_desktop_to_stay_awake(desktop, tmp_path):
    from jeepney import HeaderFields, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    def asked():
        while (call := gnome.receive(timeout=30)).header.fields.get(HeaderFields.member) != "Inhibit":
            pass
        gnome.send(new_method_return(call, "u", (1,)))
        return call.body[-1]

    daemon = desktop.start("dbus-daemon", "--session", "--print-address", f"--address=unix:path={tmp_path}/bus")
    bus = desktop.env["DBUS_SESSION_BUS_ADDRESS"] = daemon.stdout.readline().strip()
    with open_dbus_connection(bus) as gnome:
        gnome.send_and_get_reply(message_bus.RequestName("org.gnome.SessionManager"))
        address, _ = desktop.serve()
        assert asked() == NO_SUSPEND
        desktop.open("join", address, "--watch")
        assert asked() & NO_IDLE


def test_other_threads_run_while_the_pump_stands_still(desk, plug_in):
    """SDL_Delay as a watcher of events blocks the pump from C, as the system does while a window is resized."""
    pad, wakes, done = plug_in(), [], threading.Event()
    delay = cast(sdl.function("Delay"), c_void_p)

    def network():
        while not done.wait(0.01):
            wakes.append(time.monotonic())

    pad.set("Button", 9, 1, pump=False)
    sdl.function("AddEventWatch", None, c_void_p, c_void_p)(delay, 500)
    threading.Thread(target=network).start()
    began = time.monotonic()
    events = desk.app.devices.events()
    done.set()
    sdl.function("DelEventWatch", None, c_void_p, c_void_p)(delay, 500)
    assert pygame.JOYBUTTONDOWN in [event.type for event in events]
    assert any(began + 0.1 < wake < began + 0.4 for wake in wakes)
