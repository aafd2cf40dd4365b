"""The statistics that several parts share."""

from collections.abc import Sequence

from netgame.client.bots import group
from netgame.duel.tally import win_interval


def percentile(values: Sequence[float], share: float) -> float:
    found = group.percentile(list(values), share)
    assert found is not None, "Nothing was measured."
    return found


def share_won(won: int, played: int) -> str:
    low, high = win_interval(won, played)
    return f"{won / played:.1%} ({low:.1%} to {high:.1%})"
