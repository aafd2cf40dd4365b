"""The statistics that several parts share."""

import math
from collections.abc import Sequence

from netgame.client.bots import group

_Z = 1.96


def percentile(values: Sequence[float], share: float) -> float:
    found = group.percentile(list(values), share)
    assert found is not None, "Nothing was measured."
    return found


def share_won(won: int, played: int) -> str:
    """With Wilson's 95% interval, which unlike the normal approximation holds near 100%."""
    middle = (won + _Z**2 / 2) / (played + _Z**2)
    half = _Z * math.sqrt(won * (played - won) / played + _Z**2 / 4) / (played + _Z**2)
    return f"{won / played:.1%} ({middle - half:.1%} to {middle + half:.1%})"
