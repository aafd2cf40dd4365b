"""A Tron duellist on the public API alone: one-ply Voronoi on a 10-unit grid, held in bit sets.

It is for the usual speed, at which a cell is five ticks. It knows that the walls close in on the centre.
"""

CELL, TICKS, CLEAR = 10, 5, 7
CLOSES, CLOSING = 45 * 60, 30 * 60
WORDS = ("east", "south", "west", "north")


class Bot:
    def choose(self, arena, seat):
        heads = arena.heads
        if arena.tick < 0 or len(heads) != 2:
            return None
        if arena.tick == 0:
            self.lay_out(arena.bounds[2], heads[seat])
        for head in heads.values():
            self.free &= ~self.near(head.x, head.y, CLEAR)
        if arena.tick % TICKS:
            return None
        me, rival = heads[seat], heads[1 - seat]
        here, facing = self.near(me.x, me.y, CELL / 2), round(me.heading / 90)
        free = self.free & self.inside(arena.tick + TICKS)
        theirs = 0
        for turn in (-1, 0, 1):
            if arena.clearance(1 - seat, 90 * turn, CELL) >= CELL:
                ahead = complex(rival.x, rival.y) + CELL * 1j ** round(rival.heading / 90 + turn)
                theirs |= self.near(ahead.real, ahead.imag, CLEAR) & free
        steps = {way % 4: self.step(here, way % 4) & free for way in (facing, facing - 1, facing + 1)}
        ways = [way for way, cell in steps.items() if cell] or [facing]
        worths = {way: self.worth(steps[way], theirs, free, arena.tick) if ways[1:] else (0, 0, 0) for way in ways}
        together = any(met for met, _, _ in worths.values())
        best = max(ways, key=lambda way: worths[way][1 if together else 2])
        return WORDS[best] if best != facing else None

    def lay_out(self, size, head):
        """The grid runs through the start, so that the head is on a node at every fifth tick."""
        self.x, self.y, self.row = head.x % CELL, head.y % CELL, size // CELL + 2
        self.free = (1 << self.row**2) - 1
        self.squares = []  # The nodes that are still inside the walls, for each cell's time that they have closed.
        for tick in range(0, CLOSING, TICKS):
            self.squares.append(self.near(size / 2, size / 2, size / 2 * (1 - tick / CLOSING) - 3.5))
        self.rings = [(CLOSES + n * TICKS, self.squares[n]) for n in (*range(350, 290, -10), 280, 240, 180, 100, 0)]

    def near(self, x, y, reach):
        columns = range(max(int((x - reach - self.x) // CELL) + 1, 0), -int((self.x - x - reach) // CELL))
        rows = range(max(int((y - reach - self.y) // CELL) + 1, 0), -int((self.y - y - reach) // CELL))
        line = sum(1 << column for column in columns)
        return sum(line << row * self.row for row in rows)

    def inside(self, tick):
        return self.squares[min(max(tick - CLOSES + TICKS - 1, 0) // TICKS, len(self.squares) - 1)]

    def step(self, cells, way):
        return (cells << 1, cells << self.row, cells >> 1, cells >> self.row)[way]

    def spread(self, cells):
        return cells << 1 | cells >> 1 | cells << self.row | cells >> self.row

    def lifetime(self, cells, tick):
        """One move for each cell, and no longer than until a ring closes and the cells inside it are used up."""
        ends = [max(closes, tick) + TICKS * (cells & ring).bit_count() for closes, ring in self.rings]
        return min(tick + TICKS * cells.bit_count(), *ends)

    def worth(self, cell, theirs, free, tick):
        """Whether the two can still meet, and what the move is worth if they can and if they cannot."""
        head_on, hug = bool(cell & theirs), 4 - (self.spread(cell) & free).bit_count()
        front, mine, rivals, row = cell, cell, theirs, self.row
        free &= ~(cell | theirs)
        for time in range(tick + 2 * TICKS, CLOSES + CLOSING, TICKS):
            if time > CLOSES:
                free &= self.inside(time)
            front = (front << 1 | front >> 1 | front << row | front >> row) & free
            theirs = theirs and (theirs << 1 | theirs >> 1 | theirs << row | theirs >> row) & free
            if not (front or theirs):
                break
            free ^= front | theirs
            mine |= front
            rivals |= theirs
        met = self.spread(mine) & rivals
        mine, rivals = mine & ~rivals, rivals & ~mine
        life, ground = self.lifetime(mine, tick), mine.bit_count()
        outward = sum(not cell & square for square in self.squares[::10])
        centre = sum(((mine & r).bit_count() - (rivals & r).bit_count()) / r.bit_count() for _, r in self.rings[1:])
        lead = life - self.lifetime(rivals, tick)
        fight = lead + (ground - rivals.bit_count()) / 10 + 20 * centre + hug / 10 - 500 * head_on
        # Apart: stay alive, use up the outside first, and leave no holes. Ground that is about to go does not count.
        lasting = (mine & self.inside(tick + 150)).bit_count()
        return met, fight, 10 * life + lasting + hug + 1.5 * outward
