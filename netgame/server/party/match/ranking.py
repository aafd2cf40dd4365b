"""A match's places, and the party points for them. docs/party.md gives the formula and its reasons."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from netgame.games.contract import Game
from netgame.protocol.text import fold
from netgame.store.records import Entry, Result, SavedSeat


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


def _is_farmed(game: Game, people: Sequence[Finisher], earlier: Sequence[Result]) -> bool:
    if game.repeats is None:
        return False
    names = {fold(person.seat.name) for person in people}
    same = (r for r in earlier if r.game == game.name and {fold(e.name) for e in r.entries if not e.bot} == names)
    return sum(1 for _ in same) >= game.repeats


def _points(game: Game, one: Finisher, finishers: Sequence[Finisher], earlier: Sequence[Result]) -> int:
    peers = [other for other in finishers if not other.seat.bot and other.seat.program == one.seat.program]
    # The server cannot tell a friend on the same keyboard from an empty chair.
    rivals = [other for other in peers if other.side != one.side and other.seat.device != one.seat.device]
    if one.seat.bot or one.seat.left or not rivals or _is_farmed(game, peers, earlier):
        return 0
    own, theirs = _merit(game, one), [_merit(game, rival) for rival in rivals]
    beaten = sum((own > merit) + (own == merit) / 2 for merit in theirs)
    return round(game.stake * beaten / len(rivals))  # Halves go to the even number, which leaves the mean as it is.


def rank(game: Game, finishers: Sequence[Finisher], earlier: Sequence[Result]) -> list[Entry]:
    """Best first. `earlier` has this party's results so far."""
    best = max(_merit(game, one) for one in finishers)
    shared = len({one.side for one in finishers if _merit(game, one) == best}) > 1
    counted = game.ranked and len({one.side for one in finishers}) > 1
    entries = []
    for one in sorted(finishers, key=lambda one: _merit(game, one), reverse=True):
        outcome: Literal["won", "drawn", "lost"] = "drawn" if shared else "won"
        if _merit(game, one) < best or one.seat.left:
            outcome = "lost"
        points = _points(game, one, finishers, earlier) if counted else 0
        bot = bool(one.seat.bot)
        entries.append(Entry(one.seat.name, one.score, outcome, points, bot, counted and not bot))
    return entries
