"""What the keyboard's layout prints on the key at a place."""

from functools import lru_cache
from itertools import chain

import pygame

from netgame.present.model import Controls

_SCANCODES = 512
_UNPRINTED = 1 << 30
_ARROWS = {pygame.KSCAN_LEFT: "←", pygame.KSCAN_RIGHT: "→", pygame.KSCAN_UP: "↑", pygame.KSCAN_DOWN: "↓"}
_CHARACTERS = (range(8, 0x250), range(0x370, 0x700), range(0xE00, 0xE80))
"""Latin; Greek, Cyrillic, Hebrew and Arabic; Thai."""


@lru_cache(maxsize=1)
def _printed() -> dict[int, int]:
    # pygame offers SDL's table only from keycodes to scancodes, as the way to index the keyboard's state.
    # A state that holds each scancode in its own place gives that table away.
    places = type(pygame.key.get_pressed())(range(_SCANCODES))  # type: ignore[arg-type]
    printed: dict[int, int] = {}
    for keycode in chain(*_CHARACTERS):
        printed.setdefault(int(places[keycode]), keycode)
    return printed


def is_on_a_key(letter: str) -> bool:
    return any(keycode == ord(letter) for scancode, keycode in _printed().items() if scancode)


def layout_changed() -> None:
    _printed.cache_clear()


def key_name(scancode: int) -> str:
    if scancode in _ARROWS:
        return _ARROWS[scancode]
    name = pygame.key.name(_printed().get(scancode, scancode | _UNPRINTED), use_compat=False)
    return name or f"Key {scancode}"


def key_names(keys: dict[str, int], compass: bool) -> list[str]:
    roles = ("up", "left", "down", "right") if compass and "up" in keys else ("left", "right")
    return [key_name(keys[role]) for role in roles]


def controls_of(keys: dict[str, int]) -> Controls:
    return Controls("keys", tuple(key_names(keys, False)), tuple(key_names(keys, True)) if "up" in keys else ())
