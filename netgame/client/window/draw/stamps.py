"""A line is one glowing disc stamped again and again.

Stamps are blended by taking the brighter of two pixels, so their order never matters.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat

import numpy as np
import pygame
from numpy.typing import NDArray

from netgame.client.window.draw.theme import Colour

SUB = 4
"""A stamp exists at 4 × 4 offsets within a pixel."""
_GLOW = 0.34
_SHINE = 0.35


def reach(width: float) -> int:
    """How many pixels a stamp of that width covers to each side."""
    return math.ceil(width / 2 + min(width, 12) + 1)


@lru_cache(maxsize=16)
def _shape(width: float) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """How much colour and how much white each pixel gets, with all offsets side by side."""
    half, radius = reach(width), width / 2
    along = np.arange(2 * half, dtype=np.float32) + 0.5 - half
    axis = np.concatenate([along - (offset + 0.5) / SUB for offset in range(SUB)])
    distance = np.hypot(axis[:, None], axis[None, :])
    core = np.clip(radius + 0.5 - distance, 0, 1)
    glow = _GLOW * np.clip(1 - (distance - radius) / (half - 1 - radius), 0, 1) ** 2.2
    return core + (1 - core) * glow, np.clip(1 - (distance / radius) ** 2, 0, 1)


@lru_cache(maxsize=192)
def stamps(width: float, colour: Colour, shine: float = _SHINE) -> list[pygame.Surface]:
    """Indexed by x offset × SUB + y offset."""
    light, middle = _shape(width)
    sheet = pygame.Surface(light.shape, 0, 32)
    packed = np.zeros(light.shape, np.uint32)
    for part, shift in zip(colour, sheet.get_shifts(), strict=False):
        packed |= (light * part + middle * (shine * (255 - part))).astype(np.uint32) << shift
    pygame.surfarray.blit_array(sheet, packed)
    size = 2 * reach(width)
    # Copies, since a subsurface is a quarter slower to blit.
    return [sheet.subsurface(x * size, y * size, size, size).copy() for x in range(SUB) for y in range(SUB)]


def lighten(to: pygame.Surface, pictures: Iterable[pygame.Surface], corners: NDArray[np.int64]) -> None:
    """Blend pictures in so that the lighter pixel wins. `corners` has a row of x and a row of y."""
    places = zip(*corners.tolist(), strict=True)
    to.blits(zip(pictures, places, repeat(None), repeat(pygame.BLEND_RGB_MAX)), False)  # type: ignore[arg-type]


def stamp_path(to: pygame.Surface, width: float, colour: Colour, pixels: Iterable[tuple[float, float]]) -> None:
    """Stamp a glowing line for a picture. The points must be close together."""
    whole, offsets = np.divmod((np.array(list(pixels)) * SUB).astype(np.int64).T, SUB)
    width = round(width, 1)
    lighten(to, map(stamps(width, colour).__getitem__, (offsets[0] * SUB + offsets[1]).tolist()), whole - reach(width))
