"""Which key or gamepad steers which of this window's seats."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from netgame.client.window.input.acts import Press
from netgame.games.arena import keys as bits

_TURNS = {"left": bits.LEFT, "right": bits.RIGHT, "enter": bits.BOTH}
_COMPASS = {"left": bits.WEST, "right": bits.EAST, "up": bits.NORTH, "down": bits.SOUTH}


class Steering:
    def __init__(self, key_sets: Sequence[dict[str, int]], compass: bool, send: Callable[[int, int], object]) -> None:
        """`send` takes a seat and the keys that it holds."""
        self._key_sets = key_sets
        self._compass = compass
        self._send = send
        self._held: dict[Press, tuple[int, int]] = {}
        self._sent: dict[int, int] = {}

    def _meaning(self, press: Press, seats: Sequence[int]) -> tuple[int, int] | None:
        """The seat and its key's bit."""
        # A stick cannot hold left and right together, so a pad's first button does.
        if press.direction in _COMPASS or (press.direction == "enter" and not self._compass):
            # Pads go to the last seats, so that the first ones keep the best keys.
            seat = seats[-1 - press.pad % len(seats)]
            return seat, (_COMPASS if self._compass else _TURNS).get(press.direction, 0)
        # Someone alone may use either of the first two sets.
        for seat, keys in zip(seats if len(seats) > 1 else [*seats, *seats], self._key_sets, strict=False):
            for role, scancode in keys.items():
                if scancode == press.scancode:
                    return seat, (_COMPASS if self._compass and "up" in keys else _TURNS).get(role, 0)
        return None

    def take(self, press: Press, seats: Sequence[int]) -> bool:
        """Returns whether the press was for steering."""
        if not press.down:
            self._held.pop(press._replace(down=True), None)
        elif seats and (meaning := self._meaning(press, seats)):
            self._held[press] = meaning
        else:
            return False
        self._tell(seats)
        return True

    def resend(self, seats: Sequence[int]) -> None:
        """At the start and after a rejoin, when the server may have the keys of an earlier match or of a bot."""
        self._sent = dict.fromkeys(seats, -1)
        self._tell(seats)

    def _tell(self, seats: Sequence[int]) -> None:
        for seat in seats:
            held = reduce(or_, [bit for owner, bit in self._held.values() if owner == seat], 0)
            if held != self._sent.get(seat, 0):
                self._sent[seat] = held
                self._send(seat, held)
