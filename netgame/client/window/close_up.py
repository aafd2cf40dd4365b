"""A crash again, slowly, close up and marked. It is drawn from the snapshots that came anyway."""

from array import array
from collections.abc import Iterable, Mapping

import numpy as np
import pygame

from netgame.client.window.boards.arena.brush import Brush
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box, Point
from netgame.client.window.draw.theme import BODY, FIELD, GOLD, TEXT, mix
from netgame.client.window.ui import Ui
from netgame.games.arena.corners import BadPage
from netgame.games.arena.line import FINE, MAX_WIDTH, RATE, Line, speed_of
from netgame.games.arena.pages import read_page
from netgame.games.arena.view import Arena
from netgame.protocol.rows import Highlight, SeatInfo
from netgame.protocol.snapshots import Snapshot

BEFORE, AFTER = 42, 8
"""The ticks that are shown before and after the crash."""
_SPEED = 0.55
SECONDS = (BEFORE + AFTER) / RATE / _SPEED
_UNITS = 360
"""How much of the arena is seen across, at the usual speed and below."""
_USUAL_SPEED = speed_of(120)
_WALL = mix(FIELD, theme.EDGE, 0.8)


class CloseUp:
    def __init__(self, highlight: Highlight, history: Iterable[Snapshot], seats: Mapping[int, SeatInfo]) -> None:
        """Take the snapshots round a highlight's crash. Raise `BadPage` if they do not hold it."""
        self.highlight, self._seats = highlight, seats
        ticks = ((read_page(snapshot.pages[-1]).last, snapshot) for snapshot in history)
        self._film = [frame for frame in ticks if -BEFORE <= frame[0] - highlight.tick <= AFTER]
        self._arena = Arena()
        if self._film:
            self._arena.show(self._film[-1][1].key, self._film[-1][1].pages)
        crash = next(
            (c for c in self._arena.status.crashes if (c.seat, c.tick) == (highlight.seat, highlight.tick)), None
        )
        if crash is None or self._film[0][0] >= highlight.tick or not seats.keys() >= self._arena.lines.keys():
            raise BadPage("The snapshots do not hold that crash.")
        self.crash = crash
        self._comes_from_above = sum(y - crash.y * FINE for y in self._arena.lines[crash.seat].ys[-BEFORE:]) < 0
        self._units = _UNITS * max(self._arena.status.speed + _USUAL_SPEED, 2 * _USUAL_SPEED) // (2 * _USUAL_SPEED)
        self.rest()

    def rest(self) -> None:
        """Let go of the lines and the pixels, until it is next drawn."""
        self._arena, self._layer = Arena(), pygame.Surface((0, 0))
        self._brush = Brush(0, 1, {})
        self._laid: object = None
        self._drawn: dict[int, int] = {}

    def draw(self, ui: Ui, box: Box, age: float) -> None:
        """Draw it as it is `age` seconds after it began. The crash is always in the middle."""
        tick = self.highlight.tick - BEFORE + age * RATE * _SPEED
        snapshot = next((snapshot for its, snapshot in self._film if its >= tick), self._film[-1][1])
        arena, crash, rect = self._arena, self.crash, ui.rect(box)
        try:
            arena.show(snapshot.key, snapshot.pages)
        except BadPage:
            return
        unit = box.w / self._units
        left, top = crash.x - self._units / 2, crash.y - box.h / unit / 2

        def place(x: float, y: float) -> Point:
            return box.x + (x - left) * unit, box.y + (y - top) * unit

        changed = self._lay(rect.size, left, top)
        ui.lay_trails(self._layer, rect, changed)
        ui.surface.set_clip(rect)
        heads = {line.seat: place(line.x / FINE, line.y / FINE) for line in arena.alive}
        for line in arena.alive:
            ui.disc(heads[line.seat], line.width * unit * 0.62, mix(theme.colour_of(self._seats[line.seat]), TEXT, 0.8))
        since = (tick - crash.tick) / AFTER
        ui.ring(box.centre, unit * (15 + round(12 * min(max(-since / 5, 0), 1))), unit * 1.2, GOLD)
        if arena.tick >= crash.tick:
            ui.glyph("✖", box.centre, unit * 17, TEXT)
            ui.ring(box.centre, unit * (20 + round(10 * min(since, 1))), unit * 2, GOLD)
        self._draw_names(ui, box, heads)
        ui.surface.set_clip(None)
        if age < SECONDS:
            ui.again()

    def _draw_names(self, ui: Ui, box: Box, heads: Mapping[int, Point]) -> None:
        """Name one of those involved above the crash and one below, so that no name covers it or the other."""
        middle, far = box.centre[1], box.w / self._units * 32 + BODY
        for number in {self.crash.cause, self.crash.seat} & self._seats.keys():
            seat, (x, y) = self._seats[number], heads.get(number, box.centre)
            is_above = self._comes_from_above == (number == self.crash.seat)
            y = min(y, middle) - far if is_above else max(y, middle) + far
            text = f"{theme.mark_of(seat)} {seat.name}"
            plate = Box.around((x, y), ui.measure(text, BODY, True) + 16, BODY * 1.4).within(box)
            ui.panel(plate, theme.colour_of(seat), 8)
            ui.glyph(text, plate.centre, BODY, FIELD, True)

    def _lay(self, size: tuple[int, int], left: float, top: float) -> list[pygame.Rect]:
        """Bring the layer of walls and lines up to date, and return its parts that have changed."""
        arena, scale, changed = self._arena, size[0] / self._units, list[pygame.Rect]()
        if size != self._layer.get_size():
            self._layer = pygame.Surface(size, 0, 32)
            self._brush = Brush(size[0], self._units, {n: theme.colour_of(seat) for n, seat in self._seats.items()})

        def pixels(x: int, y: int, right: int, bottom: int) -> pygame.Rect:
            rect = pygame.Rect((x - left) * scale, (y - top) * scale, (right - x) * scale, (bottom - y) * scale)
            return rect.clip(self._layer.get_rect())

        lines = arena.deadly
        if (laid := (size, lines, arena.bounds)) != self._laid:
            self._laid, self._drawn, changed = laid, {}, [self._layer.fill(_WALL)]
            self._layer.fill(FIELD, pixels(*arena.bounds))
            for obstacle in arena.obstacles:
                self._layer.fill(_WALL, pixels(*obstacle))
        pieces = []
        for line in lines:
            start, self._drawn[line.seat] = self._drawn.get(line.seat, 0), len(line.xs)
            if (piece := _seen(line, start, Box(left, top, self._units, size[1] / scale))).xs:
                pieces.append((piece, 0))
        return [*changed, *self._brush.stamp(self._layer, pieces)]


def _seen(line: Line, start: int, seen: Box) -> Line:
    """Return a line's discs from `start` on that are in the picture, measured from its top left."""
    xs = np.array(line.xs[start:], np.intc) - round(seen.x * FINE)
    ys = np.array(line.ys[start:], np.intc) - round(seen.y * FINE)
    margin = MAX_WIDTH * FINE
    near = (xs > -margin) & (ys > -margin) & (xs < seen.w * FINE + margin) & (ys < seen.h * FINE + margin)
    piece = line.pen()
    piece.xs, piece.ys = array("i", xs[near].tobytes()), array("i", ys[near].tobytes())
    piece.widths = array("B", np.array(line.widths[start:], np.uint8)[near].tobytes())
    return piece
