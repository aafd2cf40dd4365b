"""Works out how far ahead of the snapshots a client must run for its keys to reach the server in time."""

import math
from collections import deque

_SAFETY = 0.003
_REPEAT = 0.012
"""What a lost key costs beyond another round trip: the chasers, and TCP's doubt about their order."""
MOST = 0.33
"""The longest lead, in seconds. Further ahead, rivals would be mere guesses."""
_SECONDS_KEPT = 10
_KEYS_KEPT, _KEY_SECONDS = 100, 30.0


class Lead:
    """The lead is a high quantile of recent delays. An average would lose every key that meets a stall.

    Snapshots are many, and a radio that stalls does so both ways, so they tell the most. The keys themselves are
    the check on a link that is worse on the way up.
    """

    def __init__(self) -> None:
        self.stall = 0.0
        """Seconds by which snapshots are held up again and again."""
        self._worst: deque[float] = deque([0.0], maxlen=_SECONDS_KEPT)
        """The longest hold-up in each of the last seconds of play."""
        self._second = self._peak_at = -math.inf
        self._peak = self._last = -math.inf
        self._keys: deque[tuple[float, float]] = deque(maxlen=_KEYS_KEPT)
        self._for_keys = 0.0

    def snapshot(self, offset: float, now: float, continues: bool) -> None:
        """Note a snapshot by its arrival less the time of its tick. Only delay that is made up again is the link's."""
        if offset >= self._last or not continues:
            self._peak, self._peak_at = offset, now
        self._last = offset
        if self._peak_at >= self._second + 1:
            self._second = self._peak_at
            self._worst.append(0.0)
            self._weigh(now)
        if self._peak - offset > self._worst[-1]:
            self._worst[-1] = self._peak - offset
            self._weigh(now)

    def key(self, needed: float, now: float) -> None:
        """Note that a key would have been late with a lead of less than `needed` seconds."""
        self._keys.append((now, needed))
        self._weigh(now)

    def _weigh(self, now: float) -> None:
        # One hiccup says little, unless it is nearly all we have seen.
        self.stall = sorted(self._worst)[-2 if len(self._worst) > _SECONDS_KEPT // 2 else -1]
        needed = sorted(seconds for at, seconds in self._keys if at > now - _KEY_SECONDS)
        self._for_keys = needed[-3] if len(needed) >= 3 else 0.0

    def seconds(self, round_trip: float, lossy: bool) -> float:
        margin = max(self.stall, round_trip + _REPEAT if lossy else 0.0)
        return min(max(round_trip + margin, self._for_keys) + _SAFETY, MOST)
