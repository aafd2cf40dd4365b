"""Which match the projector goes to, and which of its highlights it calls out."""

from collections.abc import Sequence

from netgame.client.link import is_arena
from netgame.present.highlights import weightiest
from netgame.protocol.rows import Highlight, RoomInfo

TURN_SECONDS = 20.0
"""How long each of a cup's tables is shown, while nothing is at stake at any."""
DWELL_SECONDS = 10.0
"""The least time on one match, unless another is about to be decided."""
_GLANCE_SECONDS = 3.0
"""The least time on a match even then, and on its result."""
CALL_SECONDS, _LEAST_CALL_SECONDS = 4.5, 1.5


def liveliness(room: RoomInfo) -> tuple[bool, int, int]:
    """Rank a match. People count most, and those in an arena twice, since there is more to see."""
    return bool(room.stakes and room.people), room.people * (1 + is_arena(room.game)), room.bots


def next_match(playing: Sequence[RoomInfo], here: str, shown: float, in_turn: bool) -> RoomInfo | None:
    """Return the match to go to, if it is time to go. `shown` is how long the one `here`, or its result, has been on.

    The tables of a cup are shown `in_turn`.
    """
    own = next((room for room in playing if room.name == here), None)
    best = max(playing, key=lambda room: (liveliness(room), room is own), default=None)
    if best is None or shown < _GLANCE_SECONDS or (own and liveliness(own)[0]):
        return None
    if liveliness(best)[0]:
        return best
    if not in_turn:
        return best if shown >= DWELL_SECONDS else None
    if shown < (TURN_SECONDS if own else DWELL_SECONDS / 2):
        return None
    return playing[(playing.index(own) + 1) % len(playing)] if own else best


class Calls:
    """Shows one highlight at a time, for long enough to be read. What has waited too long is dropped."""

    def __init__(self) -> None:
        self._shown: Highlight | None = None
        self.since = -CALL_SECONDS

    def at(self, now: float, heard: Sequence[tuple[float, Highlight]]) -> Highlight | None:
        """Return the highlight to show now. `heard` has each highlight with the time at which it came."""
        age, shown = now - self.since, self._shown
        waiting = weightiest(each for at, each in heard if at > max(self.since, now - CALL_SECONDS / 2))
        if waiting and (not shown or age >= _LEAST_CALL_SECONDS or waiting.weight > shown.weight):
            self._shown, self.since = waiting, now
        elif age >= CALL_SECONDS:
            self._shown = None
        return self._shown
