"""Tron's boost: riding close beside another player's line earns a dash.

Whether a line is there is for the server to say, so each dash is announced, and clients can draw it when it begins.
"""

from netgame.games.arena.line import COS, FINE, SIN
from netgame.games.arena.round import Round

NOTICE = 21
"""Ticks from the announcement of a dash, or of its lengthening, to when that takes effect."""
BESIDE = 24
"""Units between the middles of the two lines."""
_EVERY, _LOOKS = 6, 2
"""It looks every so many ticks, and must find a line that many times in a row: passing a line's end is not riding."""
_DASH = 54


class Riding:
    def __init__(self) -> None:
        self._looks: dict[int, int] = {}

    def act(self, round: Round) -> None:
        tick = round.tick
        if tick % _EVERY:
            return
        looks, self._looks = self._looks, {}
        for driver in round.alive:
            line, aside = driver.line, BESIDE * FINE // 512
            dx, dy = SIN[line.heading] * aside, -COS[line.heading] * aside
            if driver.ghost or not any(round.has_line(line, line.x + s * dx, line.y + s * dy, BESIDE) for s in (-1, 1)):
                continue
            self._looks[line.seat] = looks.get(line.seat, 0) + 1
            if self._looks[line.seat] < _LOOKS or tick < driver.dash_until < tick + NOTICE:
                continue
            if driver.dash_until <= tick:
                driver.dash_from = tick + NOTICE
            driver.dash_until = driver.charged = tick + NOTICE + _DASH
            driver.keys.changed = True
