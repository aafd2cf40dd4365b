"""Who is who as a round starts: each head's name, and an arrow for its direction. Lengths are in pixels."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from netgame.client.window.draw import lettering, shapes, theme
from netgame.client.window.draw.canvas import Canvas, Sprite, pixels_of
from netgame.client.window.draw.theme import BODY, FIELD, SMALL
from netgame.games.arena.line import CIRCLE, COS, SIN
from netgame.protocol.updates import SeatInfo

_CROWD = 12
_WIDTHS = (10, 6, 3, 0)
"""In text sizes."""
_PLACES = (
    *((0, 1), (0.7, 1), (-0.7, 1), (1, 0), (-1, 0), (0, -1), (0.7, -1), (-0.7, -1)),
    *((0, down * side) for down in (2, 2.2, 2.5, 3.1, 3.5, 4, 5) for side in (1, -1)),
)
_ARROW = 26


class Spot(NamedTuple):
    seat: SeatInfo
    x: float
    y: float
    heading: int


@lru_cache(maxsize=64)
def _arrow(heading: int, colour: theme.Colour, scale: float) -> list[Sprite]:
    """For a head at (0, 0)."""
    dx, dy = (turn(math.tau * heading / CIRCLE) * scale for turn in (math.cos, math.sin))
    tip = _ARROW + 7
    shaft = [(dx * far, dy * far) for far in (13, tip - 8)]
    point = [(dx * far - dy * aside, dy * far + dx * aside) for far, aside in ((tip, 0), (tip - 12, 7), (tip - 12, -7))]
    return [shapes.placed_path(shaft, colour, 3 * scale), shapes.placed_path(point, colour, 0)]


@lru_cache(maxsize=256)
def _label(seat: SeatInfo, keys: str | None, room: int, scale: float) -> pygame.Surface:
    """One of our own seats has its keys too, on a plate."""
    colour, ours = theme.colour_of(seat), keys is not None
    points = BODY if ours else SMALL
    size, pixels = points * scale, pixels_of(points, scale)
    name = lettering.shorten(seat.name, pixels, ours, int(room * size))
    text = f"{theme.mark_of(seat)} {name}  {keys or ''}".strip()
    words = lettering.whole(text, pixels, ours, FIELD if ours else colour)
    if not ours:
        return words
    plate = pygame.Surface((words.get_width() + round(14 * scale), round(size * 1.3)), pygame.SRCALPHA)
    shapes.rounded(plate, plate.get_rect(), round(8 * scale), colour)
    plate.blit(words, words.get_rect(center=plate.get_rect().center))
    return plate


class Names:
    def __init__(self, canvas: Canvas, field: pygame.Rect, spots: Sequence[Spot], players: int) -> None:
        self._canvas, self._field, self._spots = canvas, field, spots
        self._widths = _WIDTHS[players > _CROWD :]
        side, far = 18 * canvas.scale, _ARROW * canvas.scale / 256
        self.taken: list[pygame.Rect] = []
        """Where a name would cover a head, an arrow or another name."""
        for _, x, y, heading in spots:
            head = pygame.Rect(x - side / 2, y - side / 2, side, side)
            self.taken += head, head.move(COS[heading] * far, SIN[heading] * far)

    def draw_arrows(self) -> None:
        self._canvas.sprites(
            (picture, (x + left, y + top))
            for seat, x, y, heading in self._spots
            for picture, (left, top) in _arrow(heading, theme.colour_of(seat), self._canvas.scale)
        )

    def draw(self, mine: Mapping[int, str]) -> None:
        labels = []
        for spot in sorted(self._spots, key=lambda spot: spot.seat.seat not in mine):
            for label, place in self._candidates(spot, mine.get(spot.seat.seat)):  # noqa: B007
                if place.collidelist(self.taken) < 0:
                    break
            self.taken.append(place)
            labels.append((label, place.topleft))
        self._canvas.sprites(labels)

    def _candidates(self, spot: Spot, keys: str | None) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
        """Round the head, behind it first, and then the same with a shorter name."""
        (seat, x, y, heading), scale = spot, self._canvas.scale
        behind = -1 if SIN[heading] > 0 else 1
        for room in self._widths:
            label = _label(seat, keys, room, scale)
            w, h = label.get_size()
            dx, dy = w / 2 + 12 * scale, (h / 2 + 12 * scale) * behind
            for across, down in _PLACES:
                yield label, pygame.Rect(x + across * dx - w / 2, y + down * dy - h / 2, w, h).clamp(self._field)
