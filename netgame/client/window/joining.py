"""Lets a gamepad or a pair of keys join the party by a press, at any time and with no dialog."""

from collections.abc import Callable

from netgame.client.window.input.acts import Act, Press
from netgame.client.window.input.controllers import Controllers
from netgame.client.window.ui import Input
from netgame.client.window.visit import Visit
from netgame.present import sofa
from netgame.protocol import requests
from netgame.protocol.codes import Part


class Joining:
    def __init__(self, controllers: Controllers, toast: Callable[[str], None]) -> None:
        self._controllers = controllers
        self._toast = toast
        self._own_pad: int | None = None
        """The gamepad that the window's own player has been seen to use."""
        self._used_keys = False
        self._steered_by: set[int] = set()
        """The sets of keys with which the own player has steered."""
        self._waiting: dict[tuple[int, str], Input | None] = {}
        """The keys of free pairs that are down, each with what it means if its partner does not follow."""

    def sift(self, act: Act, visit: Visit | None, is_open: bool, steering: bool) -> list[Act]:
        """Return what is left of an act for the screen. Nobody joins unless the screen `is_open` to that."""
        press = act.press
        if press is None or not press.direction:
            self._used_keys = True
        if press is None:
            return [act]
        if visit is None:
            if press.direction and self._own_pad is None:
                self._own_pad = press.pad
            return [act]
        is_open &= not visit.plan.private or steering  # A private game has no phones for cards.
        if press.direction:
            if press.down and is_open and self._takes_pad(visit, press, steering):
                return []
            return [Act(press)] if visit.plan.tv else [act]  # On a TV no gamepad reaches the owner's keys.
        return self._sift_key(act, press, visit, is_open, steering)

    def _takes_pad(self, visit: Visit, press: Press, steering: bool) -> bool:
        controllers, pad = self._controllers, press.pad
        name = controllers.of_pad(pad)
        if name != controllers.own:
            if press.direction == "escape" and name == controllers.pads.get(pad) and sofa.may_leave(visit.guest):
                visit.send(requests.Share(name, on=False))
                self._toast(sofa.left(name))
                return True
            self._show_life(visit, name, is_ready=press.direction == "enter")
            return False
        if controllers.own and self._own_pad in (None, pad):
            # A stick works the menus and steers as ever. The first button of a pad that has not done so joins,
            # unless nobody has been at the keys and the mouse.
            is_own = not self._used_keys or (steering and not self._steered_by and press.direction != "enter")
            if is_own:
                self._own_pad = pad
            if self._own_pad == pad or press.direction != "enter":
                return False
        if press.direction != "escape":
            self._join(visit, controllers.pads, pad)
        return True

    def _sift_key(self, act: Act, press: Press, visit: Visit, is_open: bool, steering: bool) -> list[Act]:
        controllers, key = self._controllers, self._controllers.key_of(press.scancode)
        if key is None:
            return [act]
        if not press.down:
            return [act, Act(input=self._waiting.pop(key, None))]
        (place, role), name = key, controllers.key_sets.get(key[0])
        meaning = controllers.meaning(press)
        if steering and meaning and meaning[0] == controllers.own:
            self._steered_by.add(place)
        if name and is_open:
            self._show_life(visit, name, is_ready=True)
        is_own_second_set = steering and self._steered_by == {place} and self._own_pad is None
        if name or not is_open or role not in ("left", "right") or is_own_second_set:
            return [act]
        partner = place, "left" if role == "right" else "right"
        if partner in self._waiting:
            self._waiting[partner] = None
            self._join(visit, controllers.pairs, place)
            return []
        self._waiting[key] = None if meaning and steering else act.input
        return [Act(press)]

    def _join(self, visit: Visit, devices: dict[int, str], number: int) -> None:
        controllers = self._controllers
        dealt = [*controllers.pads.values(), *controllers.pairs.values(), *controllers.key_sets.values()]
        device = number if devices is controllers.pads else -1 - number
        devices[number] = name = sofa.name_for(visit.guest, devices.get(number, ""), dealt, device)
        visit.send(requests.Share(name))
        self._toast(sofa.joined(name, number + 1 if devices is controllers.pads else 0))

    def _show_life(self, visit: Visit, name: str, is_ready: bool) -> None:
        """A press brings back someone whom a cup has gone on without, and on a TV it says that they are ready."""
        guest = visit.guest
        if name != guest.name and guest.cup and any((r.name, r.part) == (name, Part.IDLE) for r in guest.cup.standings):
            visit.send(requests.Share(name))
        if visit.plan.tv and is_ready and sofa.is_awaited(guest):
            visit.send(requests.Ready())
