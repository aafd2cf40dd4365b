"""Keeps out those whom a room's host has removed."""

from netgame.protocol.text import fold
from netgame.server.party.players import OWN_MACHINE, Player

BARRED_SECONDS = 300.0


class Door:
    def __init__(self) -> None:
        self._barred: dict[str, float] = {}
        """Until when, by folded name and by machine."""

    def bar(self, player: Player, by: Player, now: float) -> None:
        self._barred = {key: until for key, until in self._barred.items() if until > now}
        self._barred |= dict.fromkeys(_keys(player) - _keys(by), now + BARRED_SECONDS)

    def admits(self, player: Player, now: float) -> bool:
        return all(self._barred.get(key, 0) <= now for key in _keys(player))

    def let_in(self, player: Player) -> None:
        for key in _keys(player):
            self._barred.pop(key, None)


def _keys(player: Player) -> set[str]:
    """The machine counts too, or a new name would do."""
    keys = {fold(player.name)}
    if player.machine != OWN_MACHINE:
        keys.add(f"@ {player.machine}")  # No name has a space.
    return keys
