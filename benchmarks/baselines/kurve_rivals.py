"""A family of Kurve duellists on the public API alone, each drawn from a seed.

Each weighs a few hundred random paths by their safety, wary of where the rival could be first. Then it draws the best
of them on a coarse map, and takes the one that leaves it the most ground beside the rival's, by Voronoi.
"""

import cmath
import random
from typing import NamedTuple

import numpy as np

from benchmarks.baselines import kurve
from benchmarks.baselines.kurve import CELL, HALO, RADIUS, STEP, TILE, WORDS, bits


class Style(NamedTuple):
    period: int
    """Ticks between thoughts."""
    paths: int
    points: int
    """In a path. Forty are two seconds."""
    margin: float
    """The units of room at which it feels safe."""
    wary: float
    """The chance that it gives the rival of being in its way, where the rival can be first."""
    horizon: float
    """Units of the rival's way that it minds."""
    hug: float
    """Its liking for running beside lines."""
    drawn: float
    """The share of a path that it draws on the map."""
    spite: float
    """What a tile of the rival's costs, in its own."""
    greed: float
    """How much ground counts beside safety."""
    finalists: int


def style(seed: int) -> Style:
    rng = random.Random(f"rival {seed}")
    between = rng.uniform
    return Style(
        *(rng.choice((3, 4, 4, 6)), rng.choice((300, 400, 500)), rng.choice((32, 40, 40, 48))),
        *(between(1.5, 4), between(0.1, 0.8), between(50, 160), between(0, 1)),
        *(between(0.3, 1), between(0, 1.5), between(0.3, 2), rng.choice((2, 3, 4))),
    )


class Rival(kurve.Bot):
    """It keeps its map of the lines as the baseline does."""

    def __init__(self, style: Style) -> None:
        self.style, self.period = style, style.period
        rng, count = np.random.default_rng(style.paths), style.points
        ends = np.sort((rng.random((style.paths, 3)) ** 1.5 * count).astype(int) + 2, axis=1)
        legs = (np.arange(count)[None, :, None] >= ends[:, None, :]).sum(2)
        sides = np.take_along_axis(rng.integers(-1, 2, (style.paths, 4)), legs, 1)
        sides[:3] = [[-1], [0], [1]]
        angles = (np.cumsum(sides, 1) - sides / 2) * STEP / RADIUS
        self.paths = np.cumsum(STEP * np.exp(1j * angles), 1).astype(np.complex64)
        self.first, self.travel = sides[:, 0] + 1, np.arange(1, count + 1, dtype=np.float32) * STEP

    def think(self, me, rival):
        style, here, there = self.style, complex(me.x, me.y), complex(rival.x, rival.y)
        points = self.paths * np.complex64(cmath.rect(1, np.radians(me.heading))) + np.complex64(here)
        rows, columns = ((part + HALO) * (1 / CELL) for part in (points.imag, points.real))
        room = self.room.take(rows.astype(np.int32) * self.room.shape[1] + columns.astype(np.int32), mode="clip")
        odds = np.clip((room - 7) / style.margin, 0, 1)
        facing = cmath.rect(1, np.radians(rival.heading))
        if abs(there - here) < self.travel[-1] + style.horizon:
            seen = (points - np.complex64(there)) * np.complex64(facing.conjugate())
            ahead, aside, far = seen.real, np.abs(seen.imag), np.abs(seen)
            first = (ahead > -8) & (far < self.travel + 20) & (aside < 10 + ahead * ahead / (2 * RADIUS))
            odds *= 1 - first * style.wary * np.clip(1 - far / style.horizon, 0, 1)
        odds = np.multiply.accumulate(odds, axis=1)
        value = odds.mean(1) + odds[:, -1] * (0.3 + room[:, -3:].mean(1) / 100 - style.hug * room[:, :12].mean(1) / 100)
        clear = self.room[HALO // CELL :: TILE // CELL, HALO // CELL :: TILE // CELL] > 12
        self.row, free = clear.shape[1], bits(clear)
        theirs = self.tiles([there + facing * ahead for ahead in (10, 20, 30, 40)]) & free
        scores = {}
        for side in range(3):
            for path in np.argsort(np.where(side == self.first, -value, 9))[: 4 * style.finalists : 4]:
                if value[path] > value.max() - 0.25:
                    way = points[path, : max(int((odds[path] > 0).sum() * style.drawn), 1)].tolist()
                    own, other = self.voronoi(way, theirs, free)
                    scores[path] = value[path] + style.greed * (own - style.spite * other) / (free.bit_count() + 300)
        return WORDS[self.first[max(scores, key=scores.get)]]

    def voronoi(self, way, theirs, free):
        """The tiles that each head reaches first once the way is drawn. The rival moves while it is."""
        drawn = self.tiles(way[:-3])
        free &= ~(drawn | drawn << 1 | drawn << self.row)
        for _ in range(len(way) * STEP // TILE):
            theirs |= self.spread(theirs) & free
        mine = self.spread(self.tiles(way[-1:])) & free
        free &= ~(mine | theirs)
        for _ in range(60):
            grown = self.spread(mine) & free
            taken = self.spread(theirs) & free & ~grown
            if not (grown or taken):
                break
            mine, theirs, free = mine | grown, theirs | taken, free ^ grown ^ taken
        return mine.bit_count(), theirs.bit_count()
