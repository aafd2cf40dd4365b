"""Turns the presses of this window's keys and gamepads into the keys that its seats hold."""

from functools import reduce
from operator import or_

from netgame.client.guest import Guest
from netgame.client.window.input.acts import Press
from netgame.client.window.input.controllers import Controllers
from netgame.games.arena import keys as bits

# A stick cannot hold left and right together, so a pad's first button does.
_TURNS = {"left": bits.LEFT, "right": bits.RIGHT, "up": 0, "down": 0, "enter": bits.BOTH}
_COMPASS = {"left": bits.WEST, "right": bits.EAST, "up": bits.NORTH, "down": bits.SOUTH}


class Steering:
    def __init__(self, controllers: Controllers, guest: Guest, compass: bool) -> None:
        self._controllers = controllers
        self._guest = guest
        self._compass = compass
        self._held: dict[Press, tuple[int, int]] = {}
        self._sent: dict[int, int] = {}
        self._reconnects: int | None = None

    @property
    def _seats(self) -> dict[str, int]:
        return {seat.name: seat.seat for seat in self._guest.seats_in(self._guest.room)}

    @property
    def labels(self) -> dict[int, str]:
        """What each seat is steered with."""
        return {seat: " ".join(self._controllers.names_of(name, self._compass)) for name, seat in self._seats.items()}

    def take(self, press: Press) -> bool:
        """Returns whether the press was for steering."""
        if not press.down:
            self._held.pop(press._replace(down=True), None)
        else:
            name, role, has_four = self._controllers.meaning(press) or ("", "", False)
            seat, bit = self._seats.get(name), (_COMPASS if self._compass and has_four else _TURNS).get(role)
            if seat is None or bit is None:
                return False
            self._held[press] = seat, bit
        self._tell()
        return True

    def keep_up(self) -> None:
        """Send all keys at the start and after a rejoin, when the server may have a bot's or an earlier match's."""
        guest = self._guest
        if guest.settled and guest.link.reconnects != self._reconnects:
            self._reconnects, self._sent = guest.link.reconnects, dict.fromkeys(guest.seats, -1)
            self._tell()

    def _tell(self) -> None:
        for seat in self._guest.seats:
            held = reduce(or_, [bit for owner, bit in self._held.values() if owner == seat], 0)
            if held != self._sent.get(seat, 0):
                self._sent[seat] = held
                self._guest.press(seat, held)
