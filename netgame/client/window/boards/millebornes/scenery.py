"""The evening landscape behind the road, and what stands by it."""

import math
import random
from functools import lru_cache

import pygame

from netgame.client.window.boards.millebornes.pictograms import RED
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.pen import Sheet
from netgame.client.window.draw.theme import GOLD, INK, PAPER, Colour, mix

ASPHALT: Colour = (41, 46, 64)
MARKING = mix(ASPHALT, PAPER, 0.4)
_NIGHT: Colour = (20, 27, 68)
_DUSK: Colour = (226, 118, 96)
_RIDGES: tuple[tuple[Colour, float], ...] = (((84, 62, 112), 0.5), ((40, 56, 92), 0.34), ((18, 62, 66), 0.17))
_POPLAR: Colour = (12, 44, 52)


def landscape(canvas: Canvas, box: Box, radius: float = theme.RADIUS, shaded: bool = False) -> None:
    """Draw the landscape with rounded upper corners. If `shaded`, its left half is dark enough to write on."""
    rect = canvas.rect(box)
    canvas.surface.blit(_landscape(max(rect.w, 1), max(rect.h, 1), canvas.px(radius), shaded), rect)


@lru_cache(maxsize=6)
def _landscape(width: int, height: int, radius: int, shaded: bool) -> pygame.Surface:
    w, h, rng = 2 * width, 2 * height, random.Random(1000)
    large = pygame.Surface((w, h), pygame.SRCALPHA)
    for y in range(h):
        large.fill(mix(_NIGHT, _DUSK, min(y / h / 0.8, 1) ** 2.4), (0, y, w, 1))
    for _ in range(w * h // (radius * radius * 40 + 400)):
        star = (rng.uniform(0.3, 1) * w, rng.uniform(0, 0.35) * h)
        pygame.draw.circle(large, mix(_NIGHT, PAPER, rng.uniform(0.3, 0.7)), star, max(radius / 7, 1))
    relief = min(h, w / 4)
    pygame.draw.circle(large, mix(_DUSK, GOLD, 0.7), (w * 0.72, h - relief * 0.5), relief * 0.22)
    for colour, rise in _RIDGES:
        phase, wave = rng.uniform(0, math.tau), max(relief * 0.55, w / 30)
        swell = [(x, math.sin(x / wave + phase) + math.sin(x / wave * 2.3 + 2 * phase) / 2) for x in range(0, w + 8, 8)]
        ridge = [(x, h - relief * rise * (1 + 0.2 * share)) for x, share in swell]
        pygame.draw.polygon(large, colour, [(0, h), *ridge, (w, h)])
    for _ in range(round(2 * w / relief)):
        x, tall = rng.uniform(0, w), relief * rng.uniform(0.2, 0.34)
        pygame.draw.ellipse(large, _POPLAR, (x, h - tall * 1.12, tall * 0.26, tall))
        pygame.draw.rect(large, _POPLAR, (x + tall * 0.11, h - tall * 0.2, tall * 0.05 + 1, tall))
    for x in range(w // 2 if shaded else 0):
        large.fill([round(255 - 150 * (1 - (2 * x / w) ** 3))] * 3, (x, 0, 1, h), pygame.BLEND_RGB_MULT)
    mask = pygame.Surface((w, h), pygame.SRCALPHA)
    mask.fill((255, 255, 255, 0))
    pygame.draw.rect(mask, "white", (0, 0, w, h + 4 * radius), border_radius=2 * radius)
    large.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return pygame.transform.smoothscale(large, (width, height))


def milestone(canvas: Canvas, foot: Point, width: float, km: int, goal: bool = False) -> None:
    canvas.image(_milestone(canvas.px(width), km, goal), (foot[0], foot[1] - width / 2))


@lru_cache(maxsize=48)
def _milestone(width: int, km: int, goal: bool) -> pygame.Surface:
    sheet = Sheet((width, width), 100, INK)
    sheet.box(GOLD if goal else RED, (-46, -48), (46, 48), 44)
    sheet.box(PAPER, (-46, -12), (46, 44))
    sheet.box(mix(PAPER, INK, 0.4), (-50, 42), (50, 50), 2)
    sheet.text(INK, str(km), (0, 15), 46, 84)
    return sheet.finish()


def chequers(canvas: Canvas, box: Box, columns: int = 2) -> None:
    rows = max(round(box.h * columns / box.w), 1)
    canvas.fill(box, INK)
    for index, row in enumerate(box.rows(rows, 0)):
        for square in row.columns(columns, 0)[index % 2 :: 2]:
            canvas.fill(square, PAPER)


def dashes(canvas: Canvas, line: Box, length: float = 18) -> None:
    for dash in line.columns(max(round(line.w / length / 2), 1), length):
        canvas.fill(dash, MARKING)


@lru_cache(maxsize=8)
def beam(width: int) -> pygame.Surface:
    """A headlight's cone, which fades to the right."""
    w, h = 2 * width, max(width * 2 // 3, 2)
    large = pygame.Surface((w, h), pygame.SRCALPHA)
    large.fill((*GOLD, 0))
    for x in range(w):
        spread = h * (0.2 + 0.8 * x / w)
        large.fill((*GOLD, round(150 * (1 - x / w) ** 1.5)), (x, (h - spread) / 2, 1, spread))
    return pygame.transform.smoothscale(large, (width, h // 2))
