"""What lies on top of the lines: walls, power-ups, crashes and heads. It follows from the snapshot and the clock."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame

from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena import powers
from netgame.client.window.draw import shapes, theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import BODY, FIELD, LARGE, SMALL, TEXT, mix
from netgame.games.arena.line import CIRCLE, FINE, Line
from netgame.games.arena.status import PICKUP_RADIUS, Crash, Effect, Power
from netgame.games.arena.view import Arena
from netgame.protocol.updates import SeatInfo

_BURST_TICKS = 36
_SPARKS = 14
_AFTERGLOW_TICKS = 24
_GROW_TICKS = 8
_NAMED_TICKS = 45
"""Names stay on for this long after the start."""
_CROWD = 12
_NAME_WIDTHS = (10, 6, 3, 0)
"""In text sizes."""
_NAME_PLACES = (
    *((0, 1), (0.7, 1), (-0.7, 1), (1, 0), (-1, 0), (0, -1), (0.7, -1), (-0.7, -1)),
    *((0, down * side) for down in (2, 2.2, 2.5, 3.1, 3.5, 4, 5) for side in (1, -1)),
)
_ARROW = 26
_BADGE = 34
MARGIN = 28
"""Kept free beside the field, for the badges of what acts on us."""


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
def _bead(rim: int, core: int, colour: theme.Colour) -> pygame.Surface:
    """A head."""
    bead = shapes.disc(rim, colour).copy()
    bead.blit(shapes.disc(core, mix(colour, TEXT, 0.85)), (rim - core, rim - core))
    return bead


class Markers:
    def __init__(self, canvas: Canvas, box: Box, arena: Arena, moment: Moment, seats: Mapping[int, SeatInfo]) -> None:
        self._canvas = canvas
        self._box = box
        self._arena = arena
        self._tick = moment.tick
        """The heads' time."""
        self._decided = max(moment.tick - moment.lead, arena.tick)
        """The time of what the server has decided, which runs on between snapshots."""
        self._seats = seats
        self._unit = box.w / arena.status.width
        self._inland = box.inset(BODY)
        """Where no mark can stick out of the field."""
        self._taken: list[pygame.Rect] = []
        """Where a name would cover a head, an arrow or another name."""

    def place(self, x: float, y: float) -> Point:
        return self._box.x + x * self._unit, self._box.y + y * self._unit

    def _where(self, line: Line) -> Point:
        return self.place(line.x / FINE, line.y / FINE)

    def _arrow(self, line: Line) -> list[Point]:
        """The head, and the middle of its arrow's tip."""
        (x, y), angle = self._where(line), math.tau * line.heading / CIRCLE
        return [(x, y), (x + math.cos(angle) * _ARROW, y + math.sin(angle) * _ARROW)]

    def draw(self, alive: Sequence[Line], mine: Mapping[int, str]) -> None:
        arena, canvas = self._arena, self._canvas
        canvas.surface.set_clip(canvas.rect(self._box.inset(-10)))
        self._closed_walls()
        for pickup in arena.status.pickups:
            grown = min((self._decided - pickup.since + 1) / _GROW_TICKS, 1)
            powers.badge(canvas, pickup.power, self.place(pickup.x, pickup.y), PICKUP_RADIUS * self._unit * grown)
        lying = [(pickup.power, self.place(pickup.x, pickup.y)) for pickup in arena.status.pickups]
        powers.captions(canvas, self._box, lying, PICKUP_RADIUS * self._unit)
        for crash in arena.status.crashes:
            self._crash(crash)
        for line in alive:
            self._head(line, line.seat in mine)
        if self._tick < _NAMED_TICKS:
            self._taken = [self._canvas.rect(Box.around(spot, 18, 18)) for line in alive for spot in self._arrow(line)]
            for line in sorted(alive, key=lambda line: line.seat not in mine):
                self._introduce(line, mine.get(line.seat))
        canvas.surface.set_clip(None)
        self._border()
        if arena.status.ended is None:
            self._own_powers([line.seat for line in alive if line.seat in mine])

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

    def _closed_walls(self) -> None:
        box, depth = self._box, self._arena.status.wall * self._unit
        if depth:
            for cut in (box.cut_top, box.cut_bottom, box.cut_left, box.cut_right):
                self._canvas.fill(cut(depth)[0], mix(FIELD, theme.BAD, 0.16))

    def _border(self) -> None:
        status = self._arena.status
        wall = self._box.inset(status.wall * self._unit - 2)
        if not any(effect.power == Power.WRAP for effect in status.effects):
            self._canvas.outline(wall, theme.BAD if status.wall else mix(theme.EDGE, theme.ACCENT, 0.4), 2, 2)
            return
        sides = (wall.cut_top(2)[0].columns(40, 12), wall.cut_bottom(2)[0].columns(40, 12))
        for dashes in (*sides, wall.cut_left(2)[0].rows(28, 12), wall.cut_right(2)[0].rows(28, 12)):
            for dash in dashes:
                self._canvas.fill(dash, powers.COLOURS["all"])

    def _crash(self, crash: Crash) -> None:
        canvas, status = self._canvas, self._arena.status
        colour, age = theme.colour_of(self._seats[crash.seat]), self._decided - crash.tick
        if status.fade and age >= status.fade:
            self._afterglow(crash.seat, colour, (age - status.fade) / _AFTERGLOW_TICKS)
            return
        x, y = centre = self.place(crash.x, crash.y)
        canvas.image(_marker(canvas.px(8), colour), centre)
        if 0 <= age < _BURST_TICKS:
            share = age / _BURST_TICKS
            spread = 1 - (1 - share) ** 3
            for spark in range(_SPARKS):
                angle, far = spark * 2.4 + crash.tick, (22 + spark * 13 % 34) * spread
                at = (x + math.cos(angle) * far, y + math.sin(angle) * far)
                canvas.disc(at, 3.6 * (1 - share), colour if spark % 3 else TEXT)
            if share < 0.5:
                pixel = (x * canvas.scale, y * canvas.scale)
                wave = mix(colour, FIELD, share * 2)
                canvas.underlay.soil(
                    pygame.draw.circle(canvas.surface, wave, pixel, canvas.px(10 + 50 * spread), canvas.px(2))
                )

    def _afterglow(self, seat: int, colour: theme.Colour, share: float) -> None:
        """A thin trace of a line that has just stopped being deadly."""
        line = self._arena.lines.get(seat)
        if share < 1 and line and len(line.xs) > 2:
            scale = self._canvas.scale
            places = (self.place(x / FINE, y / FINE) for x, y in zip(line.xs[::2], line.ys[::2], strict=True))
            points = [(x * scale, y * scale) for x, y in places]
            faint = mix(colour, FIELD, 0.4 + 0.6 * share)
            self._canvas.underlay.soil(pygame.draw.lines(self._canvas.surface, faint, False, points, 2).inflate(4, 4))

    def _head(self, line: Line, is_mine: bool) -> None:
        canvas, seat, tick = self._canvas, self._seats[line.seat], self._tick
        colour, radius = theme.colour_of(seat), line.width / 2 * self._unit
        x, y = centre = self._where(line)
        canvas.image(_bead(canvas.px(radius + 1.5), canvas.px(radius), colour), centre)
        # A colour that is shared does not say which head is ours.
        stressed = is_mine and seat.team > 0
        reach = radius + (10 if stressed else 7)
        if is_mine:
            canvas.ring(centre, reach - 1, 2.6 if stressed else 1.2, TEXT)
        effects = self._effects(line.seat)
        for effect in effects:
            reach += 4
            canvas.ring(centre, reach, 2.6, powers.colour_of(effect.power), self._left(effect))
        if tick < _NAMED_TICKS:
            return
        label, size = theme.mark_of(seat), BODY if stressed else SMALL
        # A red ring alone does not say that one's keys are swapped. Two swaps cancel.
        if is_mine and sum(effect.power == Power.OTHERS_REVERSED for effect in effects) % 2:
            label, size, colour = "⇄", LARGE, theme.BAD
        # Beside the head, where it hides neither its own line nor what lies ahead.
        angle, aside = math.tau * line.heading / CIRCLE, reach + size * (0.33 + 0.27 * len(label))
        dx, dy = math.sin(angle) * aside, -math.cos(angle) * aside
        centre = x + dx, y + dy
        if not self._inland.holds(centre):
            sides = [Box.around((x + dx * side, y + dy * side), 0.8 * size * len(label), size) for side in (1, -1)]
            centre = min(sides, key=self._overhang).within(self._box).centre
        canvas.glyph(label, centre, size, colour, stressed)

    def _overhang(self, box: Box) -> float:
        return math.dist(box.centre, box.within(self._box).centre)

    def _introduce(self, line: Line, keys: str | None) -> None:
        """The name, and an arrow for the direction."""
        canvas, seat, angle = self._canvas, self._seats[line.seat], math.tau * line.heading / CIRCLE
        colour, (x, y) = theme.colour_of(seat), self._where(line)
        dx, dy = math.cos(angle), math.sin(angle)
        if self._tick <= 0:
            tip = _ARROW + 7
            canvas.path([(x + dx * far, y + dy * far) for far in (13, tip - 8)], colour, 3)
            corners = ((tip, 0), (tip - 12, 7), (tip - 12, -7))
            canvas.path([(x + dx * far - dy * aside, y + dy * far + dx * aside) for far, aside in corners], colour)
        size = SMALL if keys is None else BODY
        label, text = self._place_name(seat, f"  {keys}" if keys else "", (x, y), -1 if dy > 0 else 1, size)
        self._taken.append(canvas.rect(label))
        if keys is not None:
            canvas.panel(label, colour, 8)
        canvas.glyph(text, label.centre, size, colour if keys is None else FIELD, keys is not None)

    def _place_name(self, seat: SeatInfo, keys: str, head: Point, behind: int, size: int) -> tuple[Box, str]:
        """The first free place round the head, behind it if possible. The name is shortened until there is one."""
        for room in _NAME_WIDTHS[len(self._arena.lines) > _CROWD :]:
            name = self._canvas.shorten(seat.name, room * size, size, bool(keys))
            text = f"{theme.mark_of(seat)} {name}{keys}".strip()
            w, h = self._canvas.measure(text, size, bool(keys)) + 14 * bool(keys), size * 1.3
            for across, down in _NAME_PLACES:
                centre = (head[0] + across * (w / 2 + 12), head[1] + down * behind * (h / 2 + 12))
                label = Box.around(centre, w, h).within(self._box)
                if self._canvas.rect(label).collidelist(self._taken) < 0:
                    return label, text
        return label, text
