"""Which gamepad and which set of keys is whose, among the people at one window."""

from collections.abc import Sequence

from netgame.client.window.input.acts import Press
from netgame.client.window.input.keynames import key_names
from netgame.client.window.settings import Settings


class Controllers:
    """Someone who has joined by a press keeps the device that they pressed.

    The others, such as the window's own player, get the free sets of keys in order, and the free gamepads from the
    last of them to the first, so that the first keep the best keys. At a TV a device is nobody's until it is pressed.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.own = ""
        """The window's own player. A TV has none."""
        self.names: Sequence[str] = ()
        """Everyone who plays here, in the order in which they came."""
        self.pads: dict[int, str] = {}
        self.pairs: dict[int, str] = {}
        """Who has joined with each gamepad, and with each set of keys. They get that name again after leaving."""

    @property
    def _others(self) -> list[str]:
        joined = {*self.pads.values(), *self.pairs.values()}
        return [name for name in self.names if name not in joined] if self.own else []

    @property
    def key_sets(self) -> dict[int, str]:
        """Whose each set of keys is, by its place in the settings."""
        joined = {place: name for place, name in self.pairs.items() if name in self.names}
        free = (place for place in range(len(self._settings.keys)) if place not in joined)
        return joined | dict(zip(free, self._others, strict=False))

    def of_pad(self, pad: int) -> str:
        if self.pads.get(pad) in self.names:
            return self.pads[pad]
        others, earlier = self._others, sum(self.pads.get(number) not in self.names for number in range(pad))
        return others[-1 - earlier] if earlier < len(others) else self.own

    def key_of(self, scancode: int) -> tuple[int, str] | None:
        """Return the place of the set that a key is in, and its role there."""
        sets = enumerate(self._settings.keys)
        return next(((place, role) for place, keys in sets for role, key in keys.items() if key == scancode), None)

    def meaning(self, press: Press) -> tuple[str, str, bool] | None:
        """Return whom a press steers, its role, and whether its device has all four directions."""
        if press.direction:
            return self.of_pad(press.pad), press.direction, True
        if (key := self.key_of(press.scancode)) is None:
            return None
        place, role = key
        sets = self.key_sets
        if self._others == [self.own]:  # Someone alone at the keys may use either of the first two sets.
            sets.setdefault(1, self.own)
        return (sets[place], role, "up" in self._settings.keys[place]) if place in sets else None

    def names_of(self, name: str, compass: bool) -> list[str]:
        """Name someone's keys, or their gamepad."""
        for place, owner in self.key_sets.items():
            if owner == name:
                return key_names(self._settings.keys[place], compass)
        return [f"Pad {pad + 1}" for pad, owner in self.pads.items() if owner == name]
