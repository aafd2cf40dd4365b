"""Limits how far a room's host may hold up or undo a match that other people are playing."""

from netgame.protocol.codes import Title
from netgame.server.party.effects import Refused
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.players import Player

PAUSES, PAUSE_SECONDS = 5, 180.0
"""How many pauses one match may have while others wait, and how long they may last in all."""
FREE_RESTARTS = 2
"""How many restarts in a row cost nothing. With no limit, a host could deal until the hand is good."""


class Powers:
    def __init__(self) -> None:
        self.restarts = 0
        self.begin_match()

    def begin_match(self) -> None:
        self._pauses = PAUSES
        self.pause_seconds = PAUSE_SECONDS

    def take_pause(self) -> None:
        if not self._pauses or self.pause_seconds <= 0:
            limit = f"{PAUSES} pauses and {PAUSE_SECONDS / 60:g} minutes in all"
            raise Refused(Title.NO_MORE_PAUSES, f"The others have waited enough: a match has at most {limit}.")
        self._pauses -= 1

    def is_free_to_restart(self, match: RunningMatch, host: Player) -> bool:
        if not match.concerns_others(host):
            return True
        return self.restarts < FREE_RESTARTS and not match.has_excuses and match.has_just_begun(host)
