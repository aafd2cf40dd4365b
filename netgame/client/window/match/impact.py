"""The flash and the shake of a crash, laid over a field that has been drawn."""

import math
from functools import lru_cache

import numpy as np
import pygame

from netgame.client.window.boards.state import MatchState
from netgame.client.window.draw import shapes, theme
from netgame.client.window.ui import Ui

_FLASH_TICKS, _SHAKE_TICKS = 10, 16
_FLASH_UNITS = 60
_SHAKE_POINTS = 9
_MOST_FLASHES = 3


@lru_cache(maxsize=16)
def _glow(radius: int, step: int) -> pygame.Surface:
    """Return light to add, which is dimmer with each step."""
    across = np.linspace(-1, 1, 48)
    light = np.clip(1 - np.hypot(across[:, None], across[None, :]), 0, 1) ** 2 * (1 - step / _FLASH_TICKS)
    small = pygame.surfarray.make_surface((light[..., None] * (255, 236, 200)).astype(np.uint8))
    glow = pygame.Surface((2 * radius, 2 * radius), 0, 32)
    glow.blit(pygame.transform.smoothscale(small, glow.get_size()), (0, 0))
    return glow


def draw_impact(ui: Ui, field: pygame.Rect, state: MatchState, is_shared: bool) -> None:
    """Light every new crash. The field shakes only when nobody steers by it, which on a shared screen anyone may."""
    arena = state.arena
    if arena is None or state.room.paused:
        return
    status, scale = arena.status, field.w / arena.status.width
    fresh = [crash for crash in status.crashes[-_MOST_FLASHES:] if 0 <= arena.tick - crash.tick < _SHAKE_TICKS]
    if not fresh:
        return
    ui.surface.set_clip(field)
    for crash in fresh:
        if (age := arena.tick - crash.tick) < _FLASH_TICKS:
            glow = _glow(max(round(_FLASH_UNITS * scale), 1), age // 2 * 2)
            place = glow.get_rect(center=(field.x + crash.x * scale, field.y + crash.y * scale))
            ui.underlay.mark_dirty(ui.surface.blit(glow, place, special_flags=pygame.BLEND_RGB_ADD))
    all_out = not is_shared and all(line.seat not in state.mine for line in arena.alive)
    felt = [crash for crash in fresh if crash.tick == status.ended or (all_out and crash.seat in state.mine)]
    if felt and (seat := state.seats.get(felt[-1].seat)):
        age = arena.tick - felt[-1].tick
        left = 1 - age / _SHAKE_TICKS
        far = ui.px(_SHAKE_POINTS) * left**2
        ui.surface.scroll(round(far * math.cos(age * 2.4)), round(far * math.sin(age * 2.4)))
        for side in shapes.sides(field, math.ceil(far) + ui.px(2)):
            ui.surface.fill(theme.mix(theme.FIELD, theme.colour_of(seat), left), side)
        ui.underlay.mark_dirty(field)
    ui.surface.set_clip(None)
