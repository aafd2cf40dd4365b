"""The heads, and all that goes with one: its mark, its rings, the points that it makes and the place of its return."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import pygame

from netgame.client.window.boards.arena import names, powers
from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.canvas import Sprite, pixels_of
from netgame.client.window.draw.theme import BODY, FIELD, LARGE, SMALL, TEXT, Colour, mix
from netgame.games.arena.driver import RETURN_GHOST
from netgame.games.arena.line import CIRCLE, COS, FINE, SIN, Line
from netgame.games.arena.lives import WAIT
from netgame.games.arena.status import Effect, Power, Return
from netgame.games.arena.view import Arena
from netgame.protocol.rows import SeatInfo

SHIELD = (150, 224, 255)
_GAIN_TICKS = 30
_FLIGHT_TICKS = 22
"""How long a crashed player's mark takes to fly to the place of return. The eyes, still on the crash, follow it."""
_NAMED_TICKS = 30
"""For how long after a return the name stays with the head."""
_BEACON = 84
"""The radius in points from which the ring round our own place of return closes."""
_WAYS = 32
"""A picture that points somewhere exists in that many directions."""

Mark = tuple[pygame.Surface, float]
"""What stands beside a head, and how many points its middle must keep from the head's rings."""


@lru_cache(maxsize=512)
def bead(radius: float, colour: Colour, scale: float, ghost: bool = False, shield: bool = False) -> pygame.Surface:
    """Return a head. A ghost's is hollow, and a shield is a hexagon round it."""
    rim, core = pixels_of(radius + 1.5 + ghost, scale), pixels_of(radius, scale)
    parts = [shapes.disc(rim, colour), shapes.disc(core, FIELD if ghost else mix(colour, TEXT, 0.85))]
    half = pixels_of(radius + 11, scale) if shield else rim
    picture = pygame.Surface((2 * half, 2 * half), pygame.SRCALPHA)
    if shield:
        far, turns = (radius + 8.5) * scale, [math.tau * corner / 6 for corner in range(7)]
        corners = [(half + far * math.sin(turn), half + far * math.cos(turn)) for turn in turns]
        picture.blit(*shapes.placed_path(corners, SHIELD, 2.2 * scale))
    picture.blits([(part, part.get_rect(center=(half, half))) for part in parts], False)
    return picture


@lru_cache(maxsize=512)
def _mark(text: str, size: int, colour: Colour, bold: bool, scale: float) -> Mark:
    return lettering.whole(text, pixels_of(size, scale), bold, colour), size * (0.33 + 0.27 * len(text))


@lru_cache(maxsize=2 * _WAYS)
def _wake(way: int, scale: float) -> Sprite:
    """Return the streaks of a head at (0, 0) that is faster than the rest."""
    dx, dy = (turn(math.tau * way / _WAYS) * scale for turn in (math.cos, math.sin))
    ends = ((-15, 9), (6, 0), (-15, -9))
    return shapes.placed_path([(dx * on - dy * aside, dy * on + dx * aside) for on, aside in ends], TEXT, 1.8 * scale)


def is_picked_up(effect: Effect) -> bool:
    """Whether it is a power-up's, and not the moment as a ghost after a return or a broken shield."""
    return effect.until - effect.since > RETURN_GHOST


def _way(heading: int) -> int:
    return (heading * _WAYS + CIRCLE // 2) // CIRCLE % _WAYS


def _centred(picture: pygame.Surface, x: float, y: float) -> Sprite:
    w, h = picture.get_size()
    return picture, (x - w / 2 + 0.5, y - h / 2 + 0.5)


class Heads:
    """The sprites of one frame. Places are in pixels."""

    def __init__(
        self,
        field: pygame.Rect,
        scale: float,
        arena: Arena,
        tick: float,
        seats: Mapping[int, SeatInfo],
        mine: Mapping[int, str],
    ) -> None:
        self._field, self._scale = field, scale
        self._arena, self._tick = arena, tick
        self._seats, self._mine = seats, mine
        self._pixels = field.w / arena.status.width
        self.effects: dict[int, list[Effect]] = {}
        """By seat. Someone who has come back since the snapshot is a ghost already."""
        due = [back for back in arena.status.returns if back.tick <= tick]
        for effect in arena.status.effects:
            bits = effect.seats
            while bits:
                self.effects.setdefault(seat := bits.bit_length() - 1, []).append(effect)
                bits ^= 1 << seat
        for seat, since, *_ in due:
            self.effects.setdefault(seat, []).append(Effect(Power.GHOST, 1 << seat, since, since + RETURN_GHOST))

    def left(self, effect: Effect) -> float:
        """Return the share of an effect's time that is left."""
        return (effect.until - self._tick) / (effect.until - effect.since)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self._field.x + x * self._pixels, self._field.y + y * self._pixels

    def living(self, alive: Sequence[Line]) -> Iterator[Sprite]:
        field, fine, scale, status = self._field, self._pixels / FINE, self._scale, self._arena.status
        (left, top), named, half_unit = field.topleft, self._tick <= 0, self._pixels / scale / 2
        for line in alive:
            seat, radius = self._seats[line.seat], line.width * half_unit
            colour, x, y = theme.colour_of(seat), left + line.x * fine, top + line.y * fine
            shield, effects = bool(status.shields >> line.seat & 1), self.effects.get(line.seat)
            if line.speed > status.speed > 0:
                streaks, (dx, dy) = _wake(_way(line.heading), scale)
                yield streaks, (x + dx, y + dy)
            reach, is_back = radius + (11 if shield else 7), False
            if effects or line.seat in self._mine:
                ghosts = [effect.since for effect in effects or () if effect.power == Power.GHOST]
                yield _centred(bead(radius, colour, scale, bool(ghosts), shield), x, y)
                reach, rings = self._rings(seat, effects or (), reach + 3 * shield)
                yield from [_centred(ring, x, y) for ring in rings]
                mark, aside = self._stressed_mark(seat, effects or ())
                if ghosts and line.seat in self._mine:  # A ghost has no line that shows its course.
                    yield from self._arrow(x, y, line.heading, colour)
                is_back = line.born in ghosts and self._tick < line.born + _NAMED_TICKS
            else:
                picture = bead(radius, colour, scale, False, shield)
                back = picture.get_width() / 2 - 0.5
                yield picture, (x - back, y - back)
                mark, aside = _mark(theme.mark_of(seat), SMALL, colour, False, scale)
            if is_back and self._is_named(line.seat):
                yield self._name(seat, x, y, line.heading)
            elif not named:
                # Beside the head, where it hides neither its own line nor what lies ahead.
                far = (reach + aside) * scale / 256
                dx, dy = SIN[line.heading] * far, -COS[line.heading] * far
                place = mark.get_rect(center=(x + dx, y + dy))
                if not field.contains(place):
                    place = min(place, place.move(-2 * dx, -2 * dy), key=self._overhang).clamp(field)
                yield mark, place.topleft

    def _arrow(self, x: float, y: float, heading: int, colour: Colour) -> list[Sprite]:
        parts = names.arrow(_way(heading) * CIRCLE // _WAYS, colour, self._scale)
        return [(picture, (x + dx, y + dy)) for picture, (dx, dy) in parts]

    def _overhang(self, place: pygame.Rect) -> float:
        return math.dist(place.topleft, place.clamp(self._field).topleft)

    def _ring(self, radius: float, width: float, colour: Colour, share: float = 1) -> pygame.Surface:
        outer, thickness = pixels_of(radius, self._scale), pixels_of(width, self._scale)
        if share >= 1:
            return shapes.disc(outer, colour, thickness)
        return shapes.arc(outer, colour, thickness, math.ceil(share * 30) * 12)

    def _rings(self, seat: SeatInfo, effects: Sequence[Effect], reach: float) -> tuple[float, list[pygame.Surface]]:
        """Return how far a head's rings reach, and those: for one of ours, for its meter and for each power-up."""
        rings, status = [], self._arena.status
        if seat.seat in self._mine:
            # A colour that is shared does not say which head is ours.
            reach += 3 if seat.team else 0
            rings.append(self._ring(reach - 1, 2.6 if seat.team else 1.2, TEXT))
            if status.boost and not status.square:
                reach += 4
                if (full := self._arena.upcoming.meter(seat.seat, self._tick)) > 0:
                    rings.append(self._ring(reach, 3, theme.ACCENT if full >= 1 else theme.MUTED, full))
        for effect in effects:
            if not is_picked_up(effect) and seat.seat not in self._mine:
                continue
            reach += 4
            if (left := self.left(effect)) > 0:
                rings.append(self._ring(reach, 2.6, powers.colour_of(effect.power), left))
        return reach, rings

    def _stressed_mark(self, seat: SeatInfo, effects: Sequence[Effect]) -> Mark:
        is_mine = seat.seat in self._mine
        bold = is_mine and seat.team > 0
        # A red ring alone does not say that one's keys are swapped. Two swaps cancel.
        if is_mine and sum(effect.power == Power.OTHERS_REVERSED for effect in effects) % 2:
            return _mark("⇄", LARGE, theme.BAD, bold, self._scale)
        return _mark(theme.mark_of(seat), BODY if bold else SMALL, theme.colour_of(seat), bold, self._scale)

    def _is_named(self, seat: int) -> bool:
        """A player's window names only its own returns. One that only watches may be steered by, so it names all."""
        return seat in self._mine or not (self._mine or self._seats[seat].bot)

    def _name(self, seat: SeatInfo, x: float, y: float, heading: int) -> Sprite:
        """Return a name on its plate, behind a head."""
        plate = names.plate(seat, BODY if self._mine else SMALL, self._scale)
        far = plate.get_height() / 2 + 24 * self._scale
        place = plate.get_rect(center=(x, y - far if SIN[heading] > 0 else y + far))
        return plate, place.clamp(self._field).topleft

    def coming_back(self, decided: float) -> Iterator[Sprite]:
        """Yield each place of return. `decided` is the time by which crashes are shown."""
        crashes = {crash.seat: crash for crash in self._arena.status.crashes}
        for back in self._arena.status.returns:
            if back.tick > self._tick and (crash := crashes.get(back.seat)):
                flown = min(max(decided - crash.tick, 0) / _FLIGHT_TICKS, 1)
                yield from self._beacon(back, self._place(crash.x, crash.y), flown * flown * (3 - 2 * flown))

    def _beacon(self, back: Return, crash: tuple[float, float], flown: float) -> Iterator[Sprite]:
        seat, (x, y), scale = self._seats[back.seat], self._place(back.x, back.y), self._scale
        colour, wait = theme.colour_of(seat), min((back.tick - self._tick) / WAIT, 1)
        yield _centred(self._ring(13, 2, colour), x, y)
        if not self._is_named(back.seat):
            yield _centred(_mark(theme.mark_of(seat), SMALL, colour, False, scale)[0], x, y)
            return
        if back.seat in self._mine:
            # In steps, so that its pictures are few enough to be kept.
            yield _centred(self._ring(13 + _BEACON * math.ceil(wait * 15) / 15, 3, TEXT), x, y)
            count, dot = int(math.dist(crash, (x, y)) / (18 * scale)), shapes.disc(pixels_of(2, scale), TEXT)
            for share in (step / count for step in range(1, count)):
                yield _centred(dot, crash[0] + (x - crash[0]) * share, crash[1] + (y - crash[1]) * share)
        yield from self._arrow(x, y, back.heading, colour)
        yield self._name(seat, crash[0] + (x - crash[0]) * flown, crash[1] + (y - crash[1]) * flown, back.heading)

    def gains(self, alive: Sequence[Line], decided: float) -> Iterator[Sprite]:
        """Yield the points that have just been won or lost, rising from their head or crash."""
        status, scale = self._arena.status, self._scale
        for seat, tick, points in status.gains:
            if not 0 <= (age := decided - tick) < _GAIN_TICKS:
                continue
            if line := next((line for line in alive if line.seat == seat), None):
                x, y = self._place(line.x / FINE, line.y / FINE)
            elif crash := next((crash for crash in status.crashes if crash.seat == seat), None):
                x, y = self._place(crash.x, crash.y)
            else:
                continue
            size, colour = LARGE if seat in self._mine else SMALL, theme.GOLD if points > 0 else theme.BAD
            words = _mark(f"{points:+}".replace("-", "−"), size, colour, True, scale)[0]
            place = words.get_rect(center=(x, y - (size + 12 + age / 2) * scale))
            yield words, place.clamp(self._field).topleft
