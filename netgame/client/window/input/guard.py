"""Nothing that pops up takes a key or a click that was already on its way."""

from netgame.client.window.ui import Input

SECONDS = 0.6
_PAUSE_SECONDS, _LONGEST_SECONDS = 0.35, 2.5
"""Someone who goes on pressing keys has not looked up yet, so the guard lasts until they pause."""


class Guard:
    def __init__(self) -> None:
        self._until = self._latest = float("-inf")

    def lift(self) -> None:
        self._until = float("-inf")

    def start(self, now: float) -> None:
        self._until, self._latest = now + SECONDS, now + _LONGEST_SECONDS

    def stops(self, given: Input, now: float, typing: bool) -> bool:
        """Typing into a field decides nothing, so it goes on."""
        writes = given.kind == "text" or len(given.name) == 1 or given.name in ("space", "backspace")
        if now >= self._until or (typing and writes):
            return False
        self._until = min(max(self._until, now + _PAUSE_SECONDS), self._latest)
        return True
