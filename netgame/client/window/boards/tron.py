"""Tron's board."""

from itertools import pairwise

from netgame.client.window.boards.arena import ArenaBoard, lesson
from netgame.client.window.draw import stamps, theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas

# For the tile, on a grid of 200 × 100.
_RIDES = (
    ((14, 84), (14, 44), (58, 44), (58, 70), (112, 70), (112, 42)),
    ((186, 16), (40, 16), (40, 30), (92, 30), (92, 52)),
    ((134, 86), (184, 86), (184, 36), (134, 36), (134, 66), (162, 66)),
)


class Board(ArenaBoard):
    def picture(self, canvas: Canvas, box: Box) -> None:
        box = box.fit(2)
        for colour, corners in zip(theme.PLAYERS, _RIDES, strict=False):
            points = []
            for (x1, y1), (x2, y2) in pairwise(corners):
                length = abs(x2 - x1) + abs(y2 - y1)
                for n in range(length + 1):
                    points.append(box.at((x1 + (x2 - x1) * n / length) / 200, (y1 + (y2 - y1) * n / length) / 100))
            scale = canvas.scale
            stamps.stamp_path(
                canvas.surface, box.w * 0.018 * scale, colour, ((x * scale, y * scale) for x, y in points)
            )
            canvas.disc(points[-1], box.w * 0.012, theme.TEXT)

    def illustrate(self, canvas: Canvas, box: Box, name: str) -> None:
        lesson.illustrate(canvas, box, name, square=True)
