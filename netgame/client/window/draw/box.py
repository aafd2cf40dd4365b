"""Rectangles in points, and cutting them up."""

from typing import NamedTuple

from netgame.client.window.draw.theme import UNIT

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point that far across and down, each from 0 to 1."""
        return self.x + self.w * across, self.y + self.h * down

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def middle(self, w: float, h: float) -> "Box":
        return Box.around(self.centre, w, h)

    def fit(self, aspect: float) -> "Box":
        """The largest centred box of that width over height."""
        return self.middle(min(self.w, self.h * aspect), min(self.h, self.w / aspect))

    def within(self, outer: "Box") -> "Box":
        """Moved as little as it takes to lie inside."""
        x = max(outer.x, min(self.x, outer.right - self.w))
        return Box(x, max(outer.y, min(self.y, outer.bottom - self.h)), self.w, self.h)

    # Each cut returns the piece and the rest.

    def cut_top(self, h: float, gap: float = UNIT) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, self.w, h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = UNIT) -> tuple["Box", "Box"]:
        return Box(self.x, self.bottom - h, self.w, h), Box(self.x, self.y, self.w, self.h - h - gap)

    def cut_left(self, w: float, gap: float = UNIT) -> tuple["Box", "Box"]:
        return Box(self.x, self.y, w, self.h), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = UNIT) -> tuple["Box", "Box"]:
        return Box(self.right - w, self.y, w, self.h), Box(self.x, self.y, self.w - w - gap, self.h)

    def columns(self, count: int, gap: float = UNIT) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Box(self.x + (w + gap) * index, self.y, w, self.h) for index in range(count)]

    def rows(self, count: int, gap: float = UNIT, most: float = float("inf")) -> list["Box"]:
        """Cut the box into rows from the top, each at most `most` high."""
        h = min((self.h - gap * (count - 1)) / max(count, 1), most)
        return [Box(self.x, self.y + (h + gap) * index, self.w, h) for index in range(count)]
