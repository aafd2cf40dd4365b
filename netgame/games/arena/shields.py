"""Who gets a shield, which takes one crash."""

from collections.abc import Mapping

SHIELD_GHOST = 45
"""Ticks for which a head is a ghost once its shield has taken a crash."""
FAR_BEHIND = 3
"""The least points behind the leader that earn a shield."""


def far_behind(points: Mapping[int, int]) -> set[int]:
    """Return the sides that are in the lower half, with less than half of the leader's points."""
    ranked = sorted(points.values(), reverse=True)
    best, middle = ranked[0], ranked[len(ranked) // 2 - 1]
    return {side for side, own in points.items() if own < middle and 2 * own < best and own + FAR_BEHIND <= best}
