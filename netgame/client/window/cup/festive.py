"""The ceremony's lights, steps, trophy and confetti."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame

from netgame.client.window.draw import pen, theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import GOLD, Colour, mix
from netgame.client.window.ui import Ui

_RAYS = 14
_PIECES = 260
_FALL_SECONDS = 14.0
"""The confetti slows down and then hangs still, for the photograph."""
_FRAME_SECONDS = 1 / 30


@lru_cache(maxsize=2)
def _glow(size: tuple[int, int], centre: tuple[float, float]) -> pygame.Surface:
    w, h = 640, max(round(640 * size[1] / size[0]), 1)
    x, y = (np.arange(w)[:, None] - centre[0] * w) / h, (np.arange(h)[None, :] - centre[1] * h) / h
    distance = np.hypot(x, y)
    rays = np.clip(0.5 + 3 * np.cos(np.arctan2(x, y) * _RAYS), 0, 1) * np.clip(distance * 6, 0, 1)
    blue = (0.55 + 0.3 * rays) * np.exp(-((distance / 0.75) ** 2))
    warm = np.exp(-((distance / 0.24) ** 2))
    edge = np.clip((h - 1 - np.arange(h)[None, :]) / (0.12 * h), 0, 1)
    light = (blue * (1 - warm))[..., None] * (34, 26, 112) + (warm * (0.8 + 0.2 * rays))[..., None] * (176, 92, 24)
    pixels = np.clip(np.array(theme.GROUND) + light * edge[..., None], 0, 255).astype(np.uint8)
    return pygame.transform.smoothscale(pygame.surfarray.make_surface(pixels), size)


def glow(ui: Ui, box: Box, centre: Point) -> None:
    """Rays from a point, which fade into the ground at the bottom of the box."""
    where = (round((centre[0] - box.x) / box.w, 2), round((centre[1] - box.y) / box.h, 2))
    ui.image(_glow(ui.rect(box).size, where), box.centre)


@lru_cache(maxsize=8)
def _metal(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    across, down = np.linspace(0, 1, size[0])[:, None], np.linspace(0, 1, size[1])[None, :]
    shine = 0.97 - 0.3 * down + 0.12 * np.exp(-(((across - 0.3 + 0.15 * down) / 0.2) ** 2)) - 0.1 * across
    # In its shadows a metal loses blue first.
    pixels = np.minimum(shine, 1)[..., None] ** (1.0, 1.2, 1.45 if colour[0] > colour[2] else 1.0) * colour
    return pygame.surfarray.make_surface(pixels.astype(np.uint8))


def step(ui: Ui, box: Box, colour: Colour, height: float) -> None:
    """The top of a block of metal that is `height` high when it has risen."""
    front = box.inset(5, 0)
    metal = _metal((ui.px(front.w), ui.px(height)), colour)
    ui.image(metal.subsurface(0, 0, metal.get_width(), min(ui.px(box.h), metal.get_height())), front.centre)
    ui.shade(front.cut_top(min(17, box.h))[0], 0.25)
    ui.panel(box.cut_top(12)[0], mix(colour, theme.TEXT, 0.4), 4)


@lru_cache(maxsize=4)
def _trophy(pixels: int) -> pygame.Surface:
    dark, light = mix(GOLD, (150, 84, 10), 0.55), mix(GOLD, (255, 255, 255), 0.6)
    sheet = pen.Sheet((pixels, pixels), 100, GOLD)
    for side in (-1, 1):
        handle = [*pen.curve((26, -36), (52, -42), (42, -20)), *pen.curve((42, -20), (35, -6), (16, -2))]
        sheet.line(dark, [(side * x, y) for x, y in handle], 5)
    sheet.shape(dark, pen.mirrored([(5, 8), *pen.curve((4, 16), (4, 30), (16, 33))]))
    bowl = pen.curve((30, -43), (31, 4), (5, 11))
    sheet.shape(GOLD, pen.mirrored(bowl))
    sheet.shape(mix(GOLD, dark, 0.5), [*bowl, *pen.curve((2, 11), (22, 0), (21, -43))])
    sheet.line(light, pen.curve((-22, -35), (-22, -14), (-14, -4)), 3.4)
    sheet.box(light, (-33, -48), (33, -41), 3)
    sheet.box(GOLD, (-9, 12), (9, 17), 2.5)
    sheet.box(GOLD, (-19, 31), (19, 37), 2.5)
    sheet.box(theme.EDGE, (-25, 37), (25, 49), 3)
    sheet.box(light, (-11, 41), (11, 45), 1.5)
    corners = [(math.tau * n / 10, 5.6 if n % 2 else 13) for n in range(10)]
    sheet.shape((255, 252, 236), [(r * math.sin(a), -20 - r * math.cos(a)) for a, r in corners])
    return sheet.finish()


def trophy(ui: Ui, box: Box) -> None:
    ui.image(_trophy(ui.px(min(box.w, box.h))), box.centre)


@lru_cache(maxsize=1)
def _pieces() -> list[tuple[float, ...]]:
    chance = random.Random(7)
    return [tuple(chance.random() for _ in range(5)) for _ in range(_PIECES)]


@lru_cache(maxsize=512)
def _scrap(long: int, short: int, colour: Colour) -> pygame.Surface:
    """Make a scrap of confetti. It has a clear rim, so that its edges stay smooth when it is turned."""
    scrap = pen.enlarged((long + 4, short + 4), 1, colour)
    scrap.fill(colour, (2, 2, long, short))
    return scrap


def confetti(ui: Ui, box: Box, age: float, clear: Sequence[Box]) -> None:
    """Pieces shrink away in the `clear` boxes, where there are names to read."""
    if ui.less_motion and age >= 0:
        age = _FALL_SECONDS
    if age < _FALL_SECONDS:
        ui.again(max(-age, _FRAME_SECONDS))
    time = _FALL_SECONDS / 2 * (1 - (1 - min(max(age, 0) / _FALL_SECONDS, 1)) ** 3)
    for number, (across, delay, speed, spin, size) in enumerate(_pieces()):
        fallen = time * (0.16 + 0.16 * speed) - delay * 0.8
        x, y = box.at(across + 0.015 * math.sin(time * 2 + spin * 9), fallen % 1)
        away = min(max(one.x - x, x - one.right, one.y - y, y - one.bottom) for one in clear)
        if fallen < 0 or away <= 0:
            continue
        long = (7 + 8 * size) * min(away / 16, 1)
        short = long * (0.2 + 0.4 * abs(math.sin(time * 3 + number)))
        scrap = _scrap(ui.px(long), ui.px(short), theme.PLAYERS[number % 8])
        ui.image(pygame.transform.rotozoom(scrap, time * (spin * 340 - 170) + number * 57, 1), (x, y))
