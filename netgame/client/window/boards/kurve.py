"""Kurve's board."""

import math

from netgame.client.window.boards.arena import ArenaBoard, lesson
from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas

# For the tile: where each curve starts, its heading, and its runs as (steps, turn); a negative count is a gap.
_CURVES = (
    ((0.08, 0.8), -0.5, ((30, 0), (26, -0.05), (34, 0.07), (-7, 0), (22, 0), (24, -0.05))),
    ((0.92, 0.2), 2.9, ((22, 0), (32, -0.07), (-7, 0), (36, 0.075), (34, 0))),
    ((0.06, 0.16), 0.3, ((8, 0), (14, 0.07))),
)


class Board(ArenaBoard):
    def picture(self, canvas: Canvas, box: Box) -> None:
        box = box.fit(2)
        step = box.w / 200
        for colour, (start, heading, runs) in zip(theme.PLAYERS, _CURVES, strict=False):
            (x, y), points = box.at(*start), []
            for count, turn in runs:
                for _ in range(abs(count)):
                    heading += turn
                    x, y = x + math.cos(heading) * step, y + math.sin(heading) * step
                    points += [(x * canvas.scale, y * canvas.scale)] * (count > 0)
            stamps.stamp_path(canvas.surface, step * 3.6 * canvas.scale, colour, points)
            canvas.disc((x, y), step * 2.4, theme.TEXT)

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        lesson.illustrate(canvas, box, name, square=False)
