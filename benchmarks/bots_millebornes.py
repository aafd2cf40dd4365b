"""How strong the Mille Bornes bots are."""

import math
from collections.abc import Iterator

from netgame import games

PAIRINGS = (("normal", "easy", 200, 85), ("hard", "normal", 1000, 55))
"""The stronger level, the weaker, the matches to play at scale 1, and the percentage to reach."""


def wins(level: str, other: str, matches: int) -> int:
    """Two-player matches under the default rules. Each seed is played from both seats; a draw is no win."""
    game = games.load("millebornes")
    won = 0
    for number in range(matches):
        seed, seat = divmod(number, 2)
        match = game.start(2, seed=seed)
        bots = {seat: game.bot(level, seed), 1 - seat: game.bot(other, seed)}
        while match.to_move:
            mover = match.to_move[0]
            match.play(mover, bots[mover].choose(match.view(mover)))
        won += match.winners == (seat,)
    return won


def wilson(won: int, played: int, z: float = 1.96) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal approximation it holds near 100%."""
    middle = (won + z * z / 2) / (played + z * z)
    half = z * math.sqrt(won * (played - won) / played + z * z / 4) / (played + z * z)
    return middle - half, middle + half


def rows(scale: float) -> Iterator[tuple[str, str, str]]:
    """What was measured, the figure, and what it must reach."""
    for level, other, matches, goal in PAIRINGS:
        played = 2 * max(1, round(matches * scale / 2))
        won = wins(level, other, played)
        low, high = wilson(won, played)
        measured = f"{won / played:.1%} of {played} matches (95%: {low:.1%} to {high:.1%})"
        yield f"Mille Bornes, two players: {level} beats {other}", measured, f"{goal}%"
