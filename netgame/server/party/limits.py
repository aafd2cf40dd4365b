"""How much one client, and all of them, may ask."""

import sys

CONNECTIONS = 500 if sys.platform == "win32" else 1000
"""Windows' select() takes 512 sockets."""
ROOMS = 200
MESSAGES_A_SECOND = 200
GUESSES_A_SECOND, GUESS_BURST = 0.5, 5
"""Wrong passwords, codes and keys from one address."""
REGRADES_A_SECOND, REGRADE_BURST = 0.5, 5
"""Changes of a link's grade, each of which goes to everyone."""
ARENA_BOTS_A_TICK = 64
ABSENT_SECONDS = 150.0
"""How long someone who dropped keeps their place outside a match, and their name."""
NAP_SECONDS = 600.0
"""The same for a phone, which may only be locked. A cup seats it for as long."""
NAP_TURN_SECONDS = 60.0
"""How long a locked phone keeps its turn at a table with no clock."""
ABSENT_PLAYERS = 1000
"""How many such places are kept. The oldest go first."""
CODES, CODES_A_NAME = 2000, 8
"""Rejoin codes that are kept."""
SPARE_KEYS, SPARE_KEY_LENGTH = 20, 8
"""The one-time owner keys in the desk's QR code. More would not fit a terminal."""
APPLICANTS, APPLICANT_SECONDS = 32, 300.0
"""How many may wait for the owner to let them in, and for how long after their last try."""
APPLICANT_NOTICES_A_SECOND, APPLICANT_NOTICE_BURST = 0.1, 5


class Bucket:
    """Allows `burst` at once and `rate` a second."""

    __slots__ = ("_at", "_burst", "_rate", "_tokens")

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate, self._burst, self._tokens, self._at = rate, burst, burst, now

    def level(self, now: float) -> float:
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._rate)
        self._at = now
        return self._tokens

    def is_full(self, now: float) -> bool:
        return self.level(now) >= self._burst

    def take(self, now: float) -> bool:
        if self.level(now) < 1:
            return False
        self._tokens -= 1
        return True
