"""The curves that drift behind the title. Only their ends change, so a frame costs next to nothing."""

import math
import random
from collections import deque

import pygame

from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.stamps import SUB

FRAME_SECONDS = 1 / 24
_CURVES = 6
_LENGTH = 420
_STEP = 2.0
_WIDTH = 7


class _Curve:
    def __init__(self, number: int, size: tuple[int, int], scale: float) -> None:
        self._random = rng = random.Random(number)
        self._size, self._scale = size, scale
        self._colour = theme.mix(theme.GROUND, theme.PLAYERS[number], 0.3)
        self._x, self._y = size[0] * (number % 3 + 0.5) / 3, size[1] * (number // 3 + 0.5) / 2
        self._heading, self._turn, self._steps = rng.uniform(0, math.tau), 0.0, number * 31
        self.rects: deque[pygame.Rect] = deque()
        self.pictures: deque[pygame.Surface] = deque()

    def move(self) -> list[pygame.Rect]:
        """Returns what has changed."""
        self._steps += 1
        if self._steps % 45 == 0:
            self._turn = self._random.choice((-0.022, 0.0, 0.022))
        self._heading += self._turn
        self._x = (self._x + math.cos(self._heading) * _STEP * self._scale) % self._size[0]
        self._y = (self._y + math.sin(self._heading) * _STEP * self._scale) % self._size[1]
        changed = []
        if self._steps % 190 > 13:
            width, x, y = round(_WIDTH * self._scale, 1), int(self._x * SUB), int(self._y * SUB)
            half = stamps.reach(width)
            self.pictures.append(stamps.stamps(width, self._colour, shine=0)[x % SUB * SUB + y % SUB])
            self.rects.append(pygame.Rect(x // SUB - half, y // SUB - half, 2 * half, 2 * half))
            changed.append(self.rects[-1])
        if len(self.rects) > _LENGTH:
            self.pictures.popleft()
            changed.append(self.rects.popleft())
        return changed


class Backdrop:
    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.size = size
        self._curves = [_Curve(number, size, scale) for number in range(_CURVES)]
        for _ in range(_LENGTH):
            self.move()

    def move(self) -> list[pygame.Rect]:
        return [rect for curve in self._curves for rect in curve.move()]

    def paint(self, to: pygame.Surface, area: pygame.Rect) -> None:
        to.set_clip(area)
        to.fill(theme.GROUND)
        for curve in self._curves:
            rects = list(curve.rects)
            for index in area.collidelistall(rects):
                to.blit(curve.pictures[index], rects[index], None, pygame.BLEND_RGB_MAX)
        to.set_clip(None)
