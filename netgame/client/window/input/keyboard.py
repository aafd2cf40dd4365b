"""Keys and text: layouts, modifiers, the keypad, repeats and paste."""

import sys
from collections.abc import Container

import pygame

from netgame.client.window import sdl
from netgame.client.window.input import keynames
from netgame.client.window.input.acts import Act, Press
from netgame.client.window.ui import Input
from netgame.protocol.text import clean

_NAMED = {
    **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), "enter"),
    pygame.K_ESCAPE: "escape",
    pygame.K_SPACE: "space",
    pygame.K_TAB: "tab",
    pygame.K_END: "end",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_INSERT: "insert",
    pygame.K_DELETE: "delete",
    pygame.K_F1: "f1",
    pygame.K_F2: "f2",
    pygame.K_F3: "f3",
    pygame.K_F4: "f4",
    pygame.K_F11: "f11",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
}
# Digits go by place, since AZERTY needs Shift for them. Letters do where the layout lacks the Latin one.
_DIGITS = {first + n: "1234567890"[n] for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1) for n in range(10)}
_LETTERS = {pygame.KSCAN_A + n: chr(ord("a") + n) for n in range(26)}
_GREEK = range(0x370, 0x10000)
"""And the scripts after it."""
_KEYPAD = dict(
    enumerate(
        ("end", "down", "pagedown", "left", "", "right", "", "up", "pageup", "insert", "delete"), pygame.KSCAN_KP_1
    )
)
"""From 1 to 9, then 0 and the point, with Num Lock off."""
_MODIFIERS = {
    pygame.KSCAN_LCTRL: (pygame.KMOD_LCTRL, "ctrl"),
    pygame.KSCAN_RCTRL: (pygame.KMOD_RCTRL, "ctrl"),
    pygame.KSCAN_LALT: (pygame.KMOD_LALT, "alt"),
    pygame.KSCAN_RALT: (pygame.KMOD_RALT | pygame.KMOD_MODE, "alt"),
    pygame.KSCAN_LGUI: (pygame.KMOD_LGUI, "cmd"),
    pygame.KSCAN_RGUI: (pygame.KMOD_RGUI, "cmd"),
}
_CHORDS = {
    "alt+enter": "f11",
    "cmd+ctrl+f": "f11",
    "ctrl+v": "paste",
    "cmd+v": "paste",
    "ctrl+a": "select all",
    "cmd+a": "select all",
    "ctrl+backspace": "erase word",
    "alt+backspace": "erase word",
    "ctrl+u": "erase all",
    "cmd+backspace": "erase all",
}
"""Every other key with Ctrl, Alt or Cmd belongs to the system."""
_SHIFTED = {"tab": "backtab", "insert": "paste"}
_REPEATING = {"left", "right", "up", "down", "backspace", "erase word", "pageup", "pagedown"}
_MOST_PASTED = 4096


def _name(event: pygame.event.Event) -> str:
    # A Mac's keypad has no Num Lock.
    numbers = sys.platform == "darwin" or (event.mod & pygame.KMOD_NUM and not event.mod & pygame.KMOD_SHIFT)
    if event.scancode in _KEYPAD and not numbers:
        return _KEYPAD[event.scancode]
    if name := _NAMED.get(event.key) or _DIGITS.get(event.scancode):
        return _SHIFTED.get(name, name) if event.mod & pygame.KMOD_SHIFT else name
    if pygame.K_a <= event.key <= pygame.K_z:
        return chr(event.key)
    letter = _LETTERS.get(event.scancode)
    if letter and (event.key in _GREEK or not keynames.is_on_a_key(letter)):
        return letter
    return chr(event.key) if 32 < event.key < 127 else ""


def _is_for_typing(held: set[str], mod: int) -> bool:
    """AltGr, which Windows also reports as Ctrl and Alt, and a Mac's Option key choose other characters."""
    if held == {"alt"}:
        return sys.platform == "darwin" or not mod & pygame.KMOD_LALT
    return held in (set(), {"alt", "ctrl"})


class Keyboard:
    def __init__(self) -> None:
        self._down: set[int] = set()
        self._may_repeat: set[int] = set()
        self._typing = False
        self._text_is_due = True
        """False while the text that follows a key would be that of a shortcut."""
        self._came_with_text = True
        pygame.key.set_repeat(350, 50)
        pygame.key.stop_text_input()

    def set_typing(self, typing: bool) -> None:
        """Outside a field, an input method would swallow the shortcuts, and macOS would offer accents."""
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()

    def pumped(self) -> None:
        self._came_with_text = self._typing

    def stop_repeats(self) -> None:
        self._may_repeat.clear()

    def read(self, event: pygame.event.Event, steering: Container[int]) -> list[Act]:
        """Turn an event into acts. `steering` has the keys that steer just now, which may include Ctrl and Alt."""
        if event.type == pygame.KEYDOWN:
            return self._key_down(event, steering)
        if event.type == pygame.KEYUP:
            self._down.discard(event.scancode)
            self._text_is_due = True
            return [Act(Press(False, event.scancode))]
        if event.type == pygame.TEXTINPUT and self._text_is_due:
            return [Act(input=Input("text", event.text))]
        return []

    def _key_down(self, event: pygame.event.Event, steering: Container[int]) -> list[Act]:
        key = event.scancode
        held = {
            name for its, (bit, name) in _MODIFIERS.items() if event.mod & bit and its != key and its not in steering
        }
        name = _CHORDS.get("+".join([*sorted(held), _name(event)]), "") if held else _name(event)
        given = Input("key", name) if name else None
        if key in self._down:
            return [Act(input=given)] if name in _REPEATING and key in self._may_repeat else []
        self._down.add(key)
        self._may_repeat.add(key)
        self._text_is_due = self._typing and _is_for_typing(held, event.mod)
        if name == "paste" and self._typing:
            given = Input("text", clean(" ".join(sdl.clipboard()[:_MOST_PASTED].splitlines())))
        elif self._text_is_due and not self._came_with_text and event.unicode and event.unicode.isprintable():
            given = Input("text", event.unicode)  # It was queued behind the key that opened the field.
        return [Act(Press(True, key) if not held or key in steering else None, given)]
