import sys
from ctypes import c_char_p, c_int

import pygame
import pytest
from pygame import KMOD_CAPS, KMOD_LALT, KMOD_LCTRL, KMOD_LGUI, KMOD_LSHIFT, KMOD_MODE, KMOD_NUM, KMOD_RALT, KMOD_RCTRL

from netgame.client.window import display, sdl
from netgame.client.window.input import keynames
from netgame.client.window.input.keyboard import Keyboard
from netgame.protocol import CHAT_LENGTH, requests
from tests.client.window.desk import key_event
from tests.client.window.test_screens import start_arena, start_duel, steers


@pytest.fixture
def keyboard(monkeypatch):
    display.start()
    monkeypatch.setattr(sys, "platform", "linux")
    return Keyboard()


def inputs(keyboard, *events):
    return [act.input.name for event in events for act in keyboard.read(event, ()) if act.input]


def text(typed):
    return pygame.event.Event(pygame.TEXTINPUT, text=typed)


def copy(words):
    assert sdl.function("SetClipboardText", c_int, c_char_p)(words.encode()) == 0


@pytest.mark.parametrize(
    ("key", "mod", "meaning"),
    [
        ("h", KMOD_CAPS | KMOD_NUM | KMOD_LSHIFT, ["h"]),
        ("enter", KMOD_CAPS | KMOD_NUM, ["enter"]),
        ("kp_enter", KMOD_RALT, ["f11"]),
        ("f", KMOD_LGUI | KMOD_LCTRL, ["f11"]),
        ("tab", KMOD_LSHIFT, ["backtab"]),
        ("kp_8", KMOD_NUM, ["8"]),
        ("kp_8", 0, ["up"]),
        ("kp_8", KMOD_NUM | KMOD_LSHIFT, ["up"]),
        ("kp_period", 0, ["delete"]),
        ("kp_5", 0, []),
        ("8", KMOD_LSHIFT, ["8"]),
    ],
)
def test_what_a_key_means(keyboard, key, mod, meaning):
    assert inputs(keyboard, key_event(pygame.KEYDOWN, key, mod)) == meaning


def test_a_macs_keypad_always_gives_digits(keyboard, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert inputs(keyboard, key_event(pygame.KEYDOWN, "kp_8")) == ["8"]


@pytest.mark.parametrize("mod", [KMOD_LCTRL, KMOD_RCTRL, KMOD_LALT, KMOD_RALT, KMOD_MODE, KMOD_LGUI])
def test_the_systems_shortcuts_reach_no_screen(keyboard, mod):
    for key in (*"hjmntwx1", "tab", "space", "escape", "left", "delete"):
        assert keyboard.read(key_event(pygame.KEYDOWN, key, mod), ()) == [(None, None)]


@pytest.mark.parametrize(
    ("place", "printed", "latin_keys", "meaning"),
    [("M", ",", True, ","), ("SEMICOLON", "m", True, "m"), ("H", "р", False, "h"), ("W", "'", False, "w")],
    ids=["AZERTY's comma", "AZERTY's M", "Russian", "Hebrew"],
)
def test_letters_go_by_the_layout_or_else_by_place(keyboard, monkeypatch, place, printed, latin_keys, meaning):
    monkeypatch.setattr(keynames, "is_on_a_key", lambda letter: latin_keys)
    event = pygame.event.Event(pygame.KEYDOWN, key=ord(printed), scancode=getattr(pygame, f"KSCAN_{place}"), mod=0)
    assert inputs(keyboard, event) == [meaning]


@pytest.mark.parametrize(
    ("system", "mod", "typed"),
    [
        ("linux", KMOD_RALT, ["@"]),
        ("win32", KMOD_RALT | KMOD_LCTRL, ["@"]),
        ("darwin", KMOD_LALT, ["@"]),
        ("linux", KMOD_LALT, []),
        ("linux", KMOD_LGUI, []),
    ],
)
def test_altgr_and_option_type_but_alt_does_not(keyboard, monkeypatch, system, mod, typed):
    monkeypatch.setattr(sys, "platform", system)
    keyboard.set_typing(True)
    assert inputs(keyboard, key_event(pygame.KEYDOWN, "q", mod), text("@")) == typed


def test_a_letter_that_was_queued_before_the_field_opened_is_typed(keyboard):
    keyboard.pumped()
    keyboard.set_typing(True)
    event = key_event(pygame.KEYDOWN, "h")
    event.unicode = "H"
    assert keyboard.read(event, ())[0].input == ("text", "H")


def test_alt_enter_is_full_screen_and_not_the_move(desk, server):
    start_duel(desk, server)
    desk.press("5")
    desk.press("enter", mod=KMOD_LALT)
    desk.press("m", mod=KMOD_LGUI)
    assert desk.app.fullscreen and desk.guest.my_turn and desk.app.settings.muted


def test_ctrl_and_alt_can_steer_without_blocking_other_keys(desk):
    desk.app.settings.keys[1] = {"left": pygame.KSCAN_LCTRL, "right": pygame.KSCAN_LALT}
    start_arena(desk, seats=2)
    desk.down("lctrl", KMOD_LCTRL)
    desk.down("right", KMOD_LCTRL | KMOD_RCTRL)
    assert steers(desk) == [1, -1]
    desk.press("escape", mod=KMOD_LCTRL)
    assert desk.app.dialog


@pytest.mark.parametrize(("key", "mod"), [("v", KMOD_LCTRL), ("v", KMOD_LGUI), ("insert", KMOD_LSHIFT)])
def test_paste_gives_one_clean_line(desk, key, mod):
    copy("\ufeffJörg\r\nsays\x1b[2J hi\n")
    desk.join().press(key, mod=mod)
    desk.press("t")
    desk.press(key, mod=mod)
    desk.press("enter")
    assert "Ann: Jörg says hi" in desk.texts


def test_a_field_keeps_its_limit_and_has_the_usual_editing_keys(desk):
    copy("word " * 2000)
    desk.join().press("t")
    field = desk.app.visit.chat._field
    desk.press("v", mod=KMOD_LCTRL)
    assert len(field.text) == CHAT_LENGTH
    desk.press("a", mod=KMOD_LCTRL)
    desk.type("one two")
    desk.press("backspace", mod=KMOD_LCTRL)
    assert field.text == "one "
    desk.press("backspace", mod=KMOD_LGUI)
    assert field.text == ""


def test_text_input_is_on_only_in_a_field(desk):
    is_on = sdl.function("IsTextInputActive", c_int)
    desk.join().app.visit.send(requests.Create("guess"), requests.Start())
    desk.wait(lambda: desk.screen == "MatchScreen")
    assert not is_on()
    desk.down("t")
    assert is_on()
    desk.press("escape")
    assert not is_on()
