"""Keeps the keyboard with the owner's window while the projector's window opens beside it."""

_OPENING_SECONDS = 30.0
_SETTLING_SECONDS = 1.5
"""A new window may take the focus once more as it goes to full screen."""


class FocusKeeper:
    def __init__(self) -> None:
        self._projector: object = None
        self._until = float("-inf")

    def follow(self, projector: object, now: float) -> None:
        if projector is not self._projector:
            self._projector, self._until = projector, now + _OPENING_SECONDS if projector else float("-inf")

    def takes_back(self, now: float) -> bool:
        """Say whether a loss of the focus is the projector's doing. Later ones are the user's own choice."""
        self._until = min(self._until, now + _SETTLING_SECONDS)
        return now < self._until
