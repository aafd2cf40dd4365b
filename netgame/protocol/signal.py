"""How good a guest's link is, in the one word that the guest and the host both see."""

GOOD, FAIR, BAD = "", "fair", "bad"

_LIMITS = {BAD: (200, 15), FAIR: (60, 5)}
"""The milliseconds of delay or the percent of loss from which a link has that grade."""
_RECOVERY = 0.75
"""A link keeps its grade until it is this far under the limits, so that the word does not flicker."""


def grade(delay: int, loss: int, before: str = GOOD) -> str:
    for word, (most_delay, most_loss) in _LIMITS.items():
        share = _RECOVERY if before in (word, BAD) else 1
        if delay >= most_delay * share or loss >= most_loss * share:
            return word
    return GOOD
