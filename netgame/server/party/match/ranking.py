"""A match's places, and the party points for them. docs/party.md gives the formula and its reasons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from netgame.games.contract import Game
from netgame.protocol.text import fold
from netgame.server.party.results import Duels
from netgame.store.records import Entry, SavedSeat

PAID_DUELS = 3
"""For the same two people, in each game."""


class Finisher(NamedTuple):
    seat: SavedSeat
    score: int
    side: int
    winner: bool = False
    """Whether the game's rules have named the seat as one."""


def _merit(game: Game, one: Finisher) -> tuple[int, int]:
    """The game's winners come first, whatever their scores. Whoever left is behind all who stayed."""
    if one.seat.left:
        return 0, 0
    return (2, 0) if one.winner else (1, -one.score if game.lowest_wins else one.score)


def _rivals(one: Finisher, finishers: Sequence[Finisher]) -> list[Finisher]:
    peers = [other for other in finishers if not other.seat.bot and other.seat.program == one.seat.program]
    # The server cannot tell a friend on the same keyboard from an empty chair.
    return [other for other in peers if other.side != one.side and other.seat.device != one.seat.device]


def _points(game: Game, one: Finisher, rivals: Sequence[Finisher], duels: Duels) -> int:
    if one.seat.left or not rivals:
        return 0
    if len(rivals) == 1 and duels[game.name, fold(one.seat.name), fold(rivals[0].seat.name)] >= PAID_DUELS:
        return 0
    own, theirs = _merit(game, one), [_merit(game, rival) for rival in rivals]
    beaten = sum((own > merit) + (own == merit) / 2 for merit in theirs)
    return round(game.stake * beaten / len(rivals))  # Halves go to the even number, which leaves the mean as it is.


def rank(game: Game, finishers: Sequence[Finisher], duels: Duels) -> list[Entry]:
    """Best first. `duels` has this party's so far."""
    merits = sorted((_merit(game, one) for one in finishers), reverse=True)
    best = merits[0]
    shared = len({one.side for one in finishers if _merit(game, one) == best}) > 1
    counted = game.ranked and len({one.side for one in finishers}) > 1
    entries = []
    for one in sorted(finishers, key=lambda one: _merit(game, one), reverse=True):
        outcome: Literal["won", "drawn", "lost"] = "drawn" if shared else "won"
        if _merit(game, one) < best or one.seat.left:
            outcome = "lost"
        bot = bool(one.seat.bot)
        rivals = _rivals(one, finishers) if counted and not bot else []
        points, rival = _points(game, one, rivals, duels), rivals[0].seat.name if len(rivals) == 1 else ""
        entry = Entry(one.seat.name, one.score, outcome, points, bot, counted and not bot, rival)
        entries.append(replace(entry, place=merits.index(_merit(game, one)) + 1, side=one.side, left=one.seat.left))
    return entries
