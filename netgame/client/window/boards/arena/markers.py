"""What lies on top of the lines: power-ups, crashes and heads. It follows from the snapshot and the clock."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena import powers
from netgame.client.window.boards.arena.heads import Heads, is_picked_up
from netgame.client.window.boards.arena.names import Spot, introduce
from netgame.client.window.boards.arena.scenery import BORDER
from netgame.client.window.draw import shapes, theme
from netgame.client.window.draw.box import Point
from netgame.client.window.draw.canvas import Canvas, Sprite
from netgame.client.window.draw.keeping import KeepingCanvas
from netgame.client.window.draw.theme import BODY, FIELD, TEXT, mix
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import PICKUP_RADIUS, Crash, Power, Status
from netgame.games.arena.view import Arena
from netgame.protocol.rows import SeatInfo

_BURST_TICKS = 36
_SPARKS = 14
_AFTERGLOW_TICKS = 24
_GROW_TICKS = 8
_BADGE = 34
MARGIN = 28
"""Kept free beside the field, for the badges of what acts on us."""


def draw_border(canvas: KeepingCanvas, inside: pygame.Rect, status: Status) -> None:
    """Round the pixels that the walls have left."""
    width = canvas.px(2)
    sides = shapes.sides(inside.inflate(2 * width, 2 * width), width)
    if not any(effect.power == Power.WRAP for effect in status.effects):
        for side in sides:
            canvas.band(side, theme.BAD if status.wall else BORDER, stays=not status.wall)
        return
    top, bottom, left, right = map(canvas.box, sides)
    for dash in (*top.columns(40, 12), *bottom.columns(40, 12), *left.rows(28, 12), *right.rows(28, 12)):
        canvas.fill(dash, powers.COLOURS["all"])


@lru_cache(maxsize=64)
def _marker(radius: int, colour: theme.Colour) -> pygame.Surface:
    """Make the marker of a crash."""
    marker = shapes.disc(radius, FIELD).copy()
    marker.blit(shapes.disc(radius, colour, max(radius // 5, 1)), (0, 0))
    near, far = radius * 0.62, radius * 1.38
    for ends in (((near, near), (far, far)), ((near, far), (far, near))):
        marker.blit(shapes.path(ends, TEXT, radius / 4), (0, 0))
    return marker


@lru_cache(maxsize=16)
def _sparks(tick: int) -> list[Point]:
    """Return where the sparks of a crash at that tick end up."""
    flights = ((spark * 2.4 + tick, 22 + spark * 13 % 34) for spark in range(_SPARKS))
    return [(math.cos(angle) * far, math.sin(angle) * far) for angle, far in flights]


@lru_cache(maxsize=32)
def _trace(crashed: Line, pixels: float, corner: tuple[int, int]) -> list[list[Point]]:
    """Return a line as strokes between its gaps, through few enough points. `pixels` are those of a unit."""
    discs = np.array((crashed.xs, crashed.ys), np.int64).T
    steps = np.diff(discs, axis=0)
    bends = np.abs(np.diff(steps, axis=0)).sum(1)
    # A right angle and the ends of a gap are kept, and of a curve every sixth disc.
    kept = np.concatenate(([True], (bends > FINE) | (bends > 2) & (np.arange(len(bends)) % 6 == 0), [True]))
    gaps = np.flatnonzero(np.abs(steps).sum(1) > crashed.width * FINE) + 1
    points = (discs[kept] * (pixels / FINE) + corner).tolist()
    ends = [0, *np.cumsum(kept)[gaps - 1].tolist(), len(points)]
    return [points[start:end] for start, end in pairwise(ends) if end - start > 1]


class Markers:
    def __init__(
        self, canvas: Canvas, field: pygame.Rect, arena: Arena, moment: Moment, seats: Mapping[int, SeatInfo]
    ) -> None:
        self._canvas = canvas
        self._field = field
        self._box = canvas.box(field)
        self._arena = arena
        self._tick = moment.tick
        """The heads' time."""
        self._decided = max(moment.tick - moment.lead, arena.tick)
        """The time of what the server has decided, which runs on between snapshots."""
        self._seats = seats
        self._unit = self._box.w / arena.status.width
        """In points."""
        self._pixels = field.w / arena.status.width

    def _place(self, x: float, y: float) -> Point:
        return self._box.x + x * self._unit, self._box.y + y * self._unit

    def draw(self, alive: Sequence[Line], mine: Mapping[int, str], inside: pygame.Rect) -> None:
        """Draw all that lies over the lines. `inside` is what the walls have left of the field."""
        status, canvas = self._arena.status, self._canvas
        canvas.surface.set_clip(canvas.rect(self._box.inset(-10)))
        lying = [(pickup.power, self._place(pickup.x, pickup.y)) for pickup in status.pickups]
        for pickup, (power, centre) in zip(status.pickups, lying, strict=True):
            grown = min((self._decided - pickup.since + 1) / _GROW_TICKS, 1)
            powers.badge(canvas, power, centre, PICKUP_RADIUS * self._unit * grown)
        powers.captions(canvas, self._box, lying, PICKUP_RADIUS * self._unit)
        canvas.sprites(self._crashes(inside))
        heads = Heads(self._field, canvas.scale, self._arena, self._tick, self._seats, mine)
        if status.returns:
            canvas.sprites(heads.coming_back(self._decided))
        if status.gains and status.ended is None:
            canvas.sprites(heads.gains(alive, self._decided))
        canvas.sprites(heads.living(alive))
        if self._tick <= 0:
            canvas.sprites(introduce(self.spots(alive, mine), tuple(self._field), canvas.scale))
        canvas.surface.set_clip(None)
        if status.effects and status.ended is None:
            self._own_powers([line for line in alive if line.seat in mine], heads)

    def spots(self, alive: Sequence[Line], mine: Mapping[int, str]) -> tuple[Spot, ...]:
        (left, top), fine = self._field.topleft, self._pixels / FINE
        return tuple(
            Spot(self._seats[each.seat], left + each.x * fine, top + each.y * fine, each.heading, mine.get(each.seat))
            for each in alive
        )

    def _own_powers(self, lines: Sequence[Line], heads: Heads) -> None:
        """The power-ups that act on us, beside the field, where they hide no line."""
        canvas, x, y = self._canvas, self._box.right + MARGIN / 2 + 5, self._box.y + 14
        for line in lines:
            acting = filter(is_picked_up, heads.effects.get(line.seat, ()))
            effects, seat = {effect.power: effect for effect in acting}, self._seats[line.seat]
            if not effects or y + _BADGE * len(effects) > self._box.bottom:
                continue
            canvas.glyph(theme.SYMBOLS[seat.colour], (x, y), BODY, theme.colour_of(seat))
            for power, effect in effects.items():
                y += _BADGE
                powers.badge(canvas, power, (x, y), 12)
                canvas.ring((x, y), 15, 2, TEXT, heads.left(effect))
            y += _BADGE

    def _crashes(self, inside: pygame.Rect) -> Iterator[Sprite]:
        fade, radius, (left, top) = self._arena.status.fade, self._canvas.px(8), self._field.topleft
        for crash in self._arena.status.crashes:
            colour, age = theme.colour_of(self._seats[crash.seat]), self._decided - crash.tick
            if fade and age >= fade:
                if age < fade + _AFTERGLOW_TICKS:
                    self._afterglow(crash.seat, colour, (age - fade) / _AFTERGLOW_TICKS, inside)
                continue
            x, y = left + crash.x * self._pixels + 0.5, top + crash.y * self._pixels + 0.5
            yield _marker(radius, colour), (x - radius, y - radius)
            if 0 <= age < _BURST_TICKS:
                yield from self._burst(crash, x, y, colour, age / _BURST_TICKS)

    def _burst(self, crash: Crash, x: float, y: float, colour: theme.Colour, share: float) -> list[Sprite]:
        canvas, spread = self._canvas, 1 - (1 - share) ** 3
        if share < 0.5:
            wave, radius = mix(colour, FIELD, share * 2), canvas.px(10 + 50 * spread)
            canvas.underlay.mark_dirty(pygame.draw.circle(canvas.surface, wave, (x, y), radius, canvas.px(2)))
        radius, far = canvas.px(3.6 * (1 - share)), spread * canvas.scale
        white, own, x, y = shapes.disc(radius, TEXT), shapes.disc(radius, colour), x - radius, y - radius
        sparks = enumerate(_sparks(crash.tick))
        return [(own if spark % 3 else white, (x + dx * far, y + dy * far)) for spark, (dx, dy) in sparks]

    def _afterglow(self, seat: int, colour: theme.Colour, share: float, inside: pygame.Rect) -> None:
        """A thin trace of a line that has just stopped being deadly."""
        line = self._arena.lines.get(seat)
        if line is None or len(line.xs) < 3:
            return
        surface, faint = self._canvas.surface, mix(colour, FIELD, 0.4 + 0.6 * share)
        clip = surface.get_clip()
        surface.set_clip(inside)
        for stroke in _trace(line, self._pixels, self._field.topleft):
            self._canvas.underlay.mark_dirty(pygame.draw.lines(surface, faint, False, stroke, self._canvas.px(1.4)))
        surface.set_clip(clip)
