"""What lies on top of the lines: power-ups, crashes and heads. It follows from the snapshot and the clock."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena import powers
from netgame.client.window.boards.arena.names import Spot, introduce
from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.box import Point
from netgame.client.window.draw.canvas import Canvas, Sprite, pixels_of
from netgame.client.window.draw.keeping import KeepingCanvas
from netgame.client.window.draw.theme import BODY, FIELD, LARGE, SMALL, TEXT, mix
from netgame.games.arena.line import COS, FINE, SIN, Line
from netgame.games.arena.status import PICKUP_RADIUS, Crash, Effect, Power, Status
from netgame.games.arena.view import Arena
from netgame.protocol.updates import SeatInfo

_BURST_TICKS = 36
_SPARKS = 14
_AFTERGLOW_TICKS = 24
_GROW_TICKS = 8
_BADGE = 34
_BORDER = mix(theme.EDGE, theme.ACCENT, 0.4)
MARGIN = 28
"""Kept free beside the field, for the badges of what acts on us."""


def draw_border(canvas: KeepingCanvas, inside: pygame.Rect, status: Status) -> None:
    """Round the pixels that the walls have left."""
    width = canvas.px(2)
    sides = shapes.sides(inside.inflate(2 * width, 2 * width), width)
    if not any(effect.power == Power.WRAP for effect in status.effects):
        for side in sides:
            canvas.band(side, theme.BAD if status.wall else _BORDER, stays=not status.wall)
        return
    top, bottom, left, right = map(canvas.box, sides)
    for dash in (*top.columns(40, 12), *bottom.columns(40, 12), *left.rows(28, 12), *right.rows(28, 12)):
        canvas.fill(dash, powers.COLOURS["all"])


@lru_cache(maxsize=64)
def _marker(radius: int, colour: theme.Colour) -> pygame.Surface:
    """Where someone crashed."""
    marker = shapes.disc(radius, FIELD).copy()
    marker.blit(shapes.disc(radius, colour, max(radius // 5, 1)), (0, 0))
    near, far = radius * 0.62, radius * 1.38
    for ends in (((near, near), (far, far)), ((near, far), (far, near))):
        marker.blit(shapes.path(ends, TEXT, radius / 4), (0, 0))
    return marker


@lru_cache(maxsize=256)
def _bead(radius: float, colour: theme.Colour, scale: float) -> tuple[pygame.Surface, float]:
    """A head, and how far its top left is from its middle."""
    rim, core = pixels_of(radius + 1.5, scale), pixels_of(radius, scale)
    bead = shapes.disc(rim, colour).copy()
    bead.blit(shapes.disc(core, mix(colour, TEXT, 0.85)), (rim - core, rim - core))
    return bead, rim - 0.5


@lru_cache(maxsize=256)
def _mark(text: str, size: int, colour: theme.Colour, bold: bool, scale: float) -> tuple[pygame.Surface, float]:
    """What stands beside a head, and how many points its middle must keep from the head's rings."""
    return lettering.whole(text, pixels_of(size, scale), bold, colour), size * (0.33 + 0.27 * len(text))


@lru_cache(maxsize=16)
def _sparks(tick: int) -> list[Point]:
    """Where those of a crash at that tick end up."""
    flights = ((spark * 2.4 + tick, 22 + spark * 13 % 34) for spark in range(_SPARKS))
    return [(math.cos(angle) * far, math.sin(angle) * far) for angle, far in flights]


@lru_cache(maxsize=8)
def _corners(crashed: Line) -> NDArray[np.int64]:
    """The x and y of a line's ends, and of the discs at which it turns."""
    discs = np.array((crashed.xs, crashed.ys), np.int64).T
    return discs.compress(np.concatenate(([True], np.diff(discs, 2, 0).any(1), [True])), 0)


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
        """`inside` is what the walls have left of the field."""
        status, canvas = self._arena.status, self._canvas
        canvas.surface.set_clip(canvas.rect(self._box.inset(-10)))
        lying = [(pickup.power, self._place(pickup.x, pickup.y)) for pickup in status.pickups]
        for pickup, (power, centre) in zip(status.pickups, lying, strict=True):
            grown = min((self._decided - pickup.since + 1) / _GROW_TICKS, 1)
            powers.badge(canvas, power, centre, PICKUP_RADIUS * self._unit * grown)
        powers.captions(canvas, self._box, lying, PICKUP_RADIUS * self._unit)
        canvas.sprites(self._crashes(inside))
        canvas.sprites(self._heads(alive, mine))
        if self._tick <= 0:
            canvas.sprites(introduce(self.spots(alive, mine), tuple(self._field), canvas.scale))
        canvas.surface.set_clip(None)
        if status.effects and status.ended is None:
            self._own_powers([line.seat for line in alive if line.seat in mine])

    def spots(self, alive: Sequence[Line], mine: Mapping[int, str]) -> tuple[Spot, ...]:
        (left, top), fine = self._field.topleft, self._pixels / FINE
        return tuple(
            Spot(self._seats[each.seat], left + each.x * fine, top + each.y * fine, each.heading, mine.get(each.seat))
            for each in alive
        )

    def _effects(self, seat: int) -> list[Effect]:
        return [effect for effect in self._arena.status.effects if effect.seats >> seat & 1]

    def _own_powers(self, seats: Sequence[int]) -> None:
        """What acts on us, beside the field, where it hides no line."""
        canvas, x, y = self._canvas, self._box.right + MARGIN / 2 + 5, self._box.y + 14
        for seat in seats:
            effects = {effect.power: effect for effect in self._effects(seat)}
            if not effects or y + _BADGE * len(effects) > self._box.bottom:
                continue
            canvas.glyph(theme.SYMBOLS[self._seats[seat].colour], (x, y), BODY, theme.colour_of(self._seats[seat]))
            for power, effect in effects.items():
                y += _BADGE
                powers.badge(canvas, power, (x, y), 12)
                canvas.ring((x, y), 15, 2, TEXT, self._left(effect))
            y += _BADGE

    def _left(self, effect: Effect) -> float:
        return (effect.until - self._tick) / (effect.until - effect.since)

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
        points = (_corners(line) * (self._pixels / FINE) + self._field.topleft).tolist()
        faint = mix(colour, FIELD, 0.4 + 0.6 * share)
        for leg in pairwise(points):
            if ends := inside.clipline(leg):
                self._canvas.underlay.mark_dirty(pygame.draw.line(self._canvas.surface, faint, *ends, 2))

    def _heads(self, alive: Sequence[Line], mine: Mapping[int, str]) -> Iterator[Sprite]:
        field, fine, scale = self._field, self._pixels / FINE, self._canvas.scale
        (left, top), named, affected = field.topleft, self._tick <= 0, self._arena.status.affected
        for line in alive:
            seat, radius = self._seats[line.seat], line.width / 2 * self._unit
            colour, x, y = theme.colour_of(seat), left + line.x * fine, top + line.y * fine
            bead, back = _bead(radius, colour, scale)
            yield bead, (x - back, y - back)
            if line.seat in mine or line.seat in affected:
                reach, (mark, aside) = self._rings(line, radius, line.seat in mine)
            else:
                reach, (mark, aside) = radius + 7, _mark(theme.mark_of(seat), SMALL, colour, False, scale)
            if named:
                continue
            # Beside the head, where it hides neither its own line nor what lies ahead.
            far = (reach + aside) * scale / 256
            dx, dy = SIN[line.heading] * far, -COS[line.heading] * far
            place = mark.get_rect(center=(x + dx, y + dy))
            if not field.contains(place):
                place = min(place, place.move(-2 * dx, -2 * dy), key=self._overhang).clamp(field)
            yield mark, place.topleft

    def _rings(self, line: Line, radius: float, is_mine: bool) -> tuple[float, tuple[pygame.Surface, float]]:
        """For a head that is ours or under a power-up. Returns how far they reach, and its mark."""
        canvas, seat, centre = self._canvas, self._seats[line.seat], self._place(line.x / FINE, line.y / FINE)
        # A colour that is shared does not say which head is ours.
        stressed = is_mine and seat.team > 0
        reach = radius + (10 if stressed else 7)
        if is_mine:
            canvas.ring(centre, reach - 1, 2.6 if stressed else 1.2, TEXT)
        effects = self._effects(line.seat)
        for effect in effects:
            reach += 4
            canvas.ring(centre, reach, 2.6, powers.colour_of(effect.power), self._left(effect))
        # A red ring alone does not say that one's keys are swapped. Two swaps cancel.
        if is_mine and sum(effect.power == Power.OTHERS_REVERSED for effect in effects) % 2:
            return reach, _mark("⇄", LARGE, theme.BAD, stressed, canvas.scale)
        size = BODY if stressed else SMALL
        return reach, _mark(theme.mark_of(seat), size, theme.colour_of(seat), stressed, canvas.scale)

    def _overhang(self, place: pygame.Rect) -> float:
        return math.dist(place.topleft, place.clamp(self._field).topleft)
