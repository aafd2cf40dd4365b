"""Tracks whether a room's players are connected.

When all drop at once the cause is the network or the server, so they are waited for and no bot plays for them.
"""

from collections.abc import Iterable, Sequence

from netgame.server.party.players import Player

RETURN_SECONDS = 30.0
"""How long those who went together are waited for, once the first of them is back."""
_TOGETHER_SECONDS = 10.0


class Attendance:
    def __init__(self) -> None:
        self.attended = False
        self.is_waived = False
        """Whether stand-ins play on although none of the players is there."""
        self._changed = 0.0
        self._doubted: list[Player] = []
        """Those who are still connected while others have dropped."""
        self.missing: list[Player] = []
        """Those who are still waited for."""

    @property
    def waits_until(self) -> float:
        """When the wait for the missing ends; 0 if nobody is waited for."""
        return self._changed + RETURN_SECONDS if self.missing else 0.0

    def awaits(self, player: Player | None, now: float) -> bool:
        return now < self.waits_until and player in self.missing

    def expect(self, players: Iterable[Player]) -> None:
        self.missing = list(dict.fromkeys(players))

    def _heard(self, now: float) -> list[Player]:
        """Return the doubted who are not silent. One outage is noticed at a different moment on each connection."""
        return [player for player in self._doubted if player.session and not player.session.is_quiet(now)]

    def is_stale(self, now: float) -> bool:
        """Say whether silence, or its end, calls for a review."""
        return bool(self._doubted) and self.attended != bool(self._heard(now))

    def review(self, players: Sequence[Player], now: float) -> bool:
        """Look at who is there, and return whether the match is to stop or go on because of that."""
        there = [player for player in players if player.online]
        self._doubted = there if len(there) < len(players) else []
        if self._doubted:
            there = self._heard(now)
        if self.attended and now >= self.waits_until:
            self.missing = []
        was_waiting = self.attended and bool(self.missing)
        flipped = self.attended != bool(there)
        if flipped and not there:
            self.expect(p for p in players if p.online or p.gone_since >= now - _TOGETHER_SECONDS)
        if flipped:
            self.attended, self._changed, self.is_waived = bool(there), now, False
        self.missing = [player for player in self.missing if player in players and player not in there]
        return flipped or (was_waiting and not self.missing)
