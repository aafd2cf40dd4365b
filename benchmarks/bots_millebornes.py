"""How strong the Mille Bornes bots are."""

from collections.abc import Iterator

from benchmarks.figures import share_won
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


def rows(scale: float) -> Iterator[tuple[str, str, str]]:
    """What was measured, the figure, and what it must reach."""
    for level, other, matches, goal in PAIRINGS:
        played = 2 * max(1, round(matches * scale / 2))
        measured = f"{share_won(wins(level, other, played), played)} of {played} matches"
        yield f"Mille Bornes, two players: {level} beats {other}", measured, f"{goal}%"
