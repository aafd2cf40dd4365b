"""Keeps out those whom a room's host has removed."""

from netgame.protocol.text import fold
from netgame.server.party.players import OWN_MACHINE, Player

BAN_SECONDS = 300.0


class Bans:
    def __init__(self) -> None:
        self._until: dict[str, float] = {}
        """By folded name and by machine."""

    def add(self, player: Player, by: Player, now: float) -> None:
        self._until = {key: until for key, until in self._until.items() if until > now}
        self._until |= dict.fromkeys(_keys(player) - _keys(by), now + BAN_SECONDS)

    def admit(self, player: Player, now: float) -> bool:
        return all(self._until.get(key, 0) <= now for key in _keys(player))

    def lift(self, player: Player) -> None:
        for key in _keys(player):
            self._until.pop(key, None)


def _keys(player: Player) -> set[str]:
    """Return what a ban on this player holds: their name, and their machine, or a new name would get them in."""
    keys = {fold(player.name)}
    if player.machine != OWN_MACHINE:
        keys.add(f"@ {player.machine}")  # No name has a space.
    return keys
