"""A Kurve duellist on the public API alone: 400 paths of two seconds, then Voronoi from the ends of the best.

It is for the usual speed and no power-ups.
"""

import cmath

import numpy as np

PERIOD, STEP, POINTS, RADIUS = 6, 6, 40, 45
"""Ticks between thoughts; units between a path's points; their number; the turn radius."""
CELL, TILE, HALO = 2, 10, 20
CLOSES, CLOSING, FINALISTS = 90 * 60, 30 * 60, 3
WORDS = ("left", "straight", "right")
_LEGS = [(2, 4, 10, 24), (4, 8, 12, 16), (2, 8, 15, 15), (8, 8, 8, 16), (14, 8, 8, 10)]
_SIDES = np.array([np.repeat(np.array(sides) - 1, legs) for legs in _LEGS for sides in np.ndindex(3, 3, 3, 3)])
PATHS = np.cumsum(STEP * np.exp(1j * (np.cumsum(_SIDES, 1) - _SIDES / 2) * STEP / RADIUS), 1).astype(np.complex64)
FIRST, BENT = _SIDES[:, 0] + 1, np.abs(_SIDES).mean(1)
TRAVEL = np.arange(1, POINTS + 1, dtype=np.float32) * STEP
_AROUND = np.arange(-HALO // CELL, HALO // CELL + 1) * CELL
STAMP = np.hypot(_AROUND, _AROUND[:, None]).astype(np.float32)


def bits(tiles):
    return int.from_bytes(np.packbits(tiles, bitorder="little").tobytes(), "little")


class Bot:
    period = PERIOD

    def choose(self, arena, seat):
        heads, tick = arena.heads, arena.tick
        if tick < 0 or len(heads) != 2:
            return None
        if tick == 0:
            self.size, self.neck = arena.bounds[2:], []
            x, y = (np.arange(-HALO, side + HALO, CELL, dtype=np.float32) + CELL / 2 for side in self.size)
            self.walls = np.minimum(np.minimum(x, self.size[0] - x), np.minimum(y, self.size[1] - y)[:, None]) + 3.5
            self.room, self.wall = np.minimum(self.walls, HALO), 0  # From each place to the middle of a line.
        for other in set(heads) - arena.gaps:
            self.neck.append((tick + 5 * (other == seat), heads[other]))
        for _, head in [entry for entry in self.neck if entry[0] <= tick]:
            row, column = int(head.y // CELL), int(head.x // CELL)
            patch = self.room[row : row + len(STAMP), column : column + len(STAMP)]
            np.minimum(patch, STAMP, out=patch)
        self.neck = [entry for entry in self.neck if entry[0] > tick]
        if (wall := max(tick + 60 - CLOSES, 0) * self.size[1] // (2 * CLOSING)) > self.wall + 2:
            self.wall = wall
            np.minimum(self.room, self.walls - wall, out=self.room)
        return None if tick % self.period else self.think(heads[seat], heads[1 - seat])

    def think(self, me, rival):
        points = PATHS * cmath.rect(1, np.radians(me.heading)) + complex(me.x, me.y)
        rows, columns = ((part + HALO) * (1 / CELL) for part in (points.imag, points.real))
        room = self.room.take(rows.astype(np.int32) * self.room.shape[1] + columns.astype(np.int32), mode="clip")
        odds = np.clip((room - 7) / 2.5, 0, 1)
        facing, place = cmath.rect(1, np.radians(rival.heading)), complex(rival.x, rival.y)
        if abs(place - complex(me.x, me.y)) < 300:  # It may be there first: surely straight ahead, less so aside.
            seen = (points - place) * facing.conjugate()
            ahead, aside = seen.real, np.abs(seen.imag)
            reached = (ahead > -8) & (np.abs(seen) < TRAVEL + 20) & (aside < 10 + ahead * ahead / (2 * RADIUS))
            odds *= 1 - reached * np.clip(0.7 - np.abs(ahead) / 200 - aside / 120, 0.02, 1)
        odds = np.multiply.accumulate(odds, axis=1)
        # Running beside a line wastes no ground, and room at the end leaves a way on.
        value = odds.mean(1) + odds[:, -1] * (0.3 + room[:, -3:].mean(1) / 100 - room[:, :12].mean(1) / 200 - BENT / 50)
        clear = self.room[HALO // CELL :: TILE // CELL, HALO // CELL :: TILE // CELL] > 12
        self.row, free = clear.shape[1], bits(clear)
        theirs, unclaimed = self.tiles([place + facing * ahead for ahead in (10, 20, 30, 40)]) & free, []
        for _ in range(70):
            free ^= theirs
            unclaimed.append(free)
            theirs = self.spread(theirs) & free
        scores = {}
        for side in range(3):
            ranked = np.argsort(np.where(side == FIRST, -value, 9))
            for path in ranked[: 4 * FINALISTS : 4]:
                if value[path] > value.max() - 0.25:
                    way = points[path, : max(int((odds[path] > 0).sum()), 1)].tolist()
                    scores[path] = value[path] * (self.ground(way, unclaimed) + 300) ** 0.3
        return WORDS[FIRST[max(scores, key=scores.get)]]

    def tiles(self, places):
        return sum({1 << max(round(place.imag / TILE) * self.row + round(place.real / TILE), 0) for place in places})

    def spread(self, tiles):
        return tiles << 1 | tiles >> 1 | tiles << self.row | tiles >> self.row

    def ground(self, way, unclaimed):
        """The tiles that are ours from the middle of the way on, with its first half drawn."""
        half = len(way) // 2
        mine, undrawn = self.tiles(way[half:]) & unclaimed[12], ~self.tiles(way[:half])
        for free in unclaimed[12:]:
            mine |= self.spread(mine) & free & undrawn
        return mine.bit_count()
