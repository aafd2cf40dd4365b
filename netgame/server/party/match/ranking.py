"""Works out a match's places, and the party points for them. docs/party.md gives the formula and its reasons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from netgame.games.contract import Game
from netgame.protocol.text import fold
from netgame.server.party.results import Duels
from netgame.store.records import Entry, Excuse, Outcome, SavedSeat

PAID_DUELS = 3
"""For the same two people, in each game."""


class Finisher(NamedTuple):
    seat: SavedSeat
    score: int
    side: int
    winner: bool = False
    """Whether the game's rules have named the seat as one."""
    conceded: bool = False
    """Whether its keyboard has cut the match short, or it has stalled until the match was ended."""
    absent: bool = False
    """Whether its player has not played, in a match where only one's own play counts."""


Merit = tuple[int, int, int]
_LEFT, _CONCEDED, _SCORED, _WON = range(4)


def _own_merit(game: Game, one: Finisher) -> Merit:
    """Return what places a finisher. Winners come first whatever their scores, and whoever left comes last."""
    if one.absent or (one.seat.left and not one.seat.excuse):
        return _LEFT, 0, 0
    if one.conceded:
        return _CONCEDED, 0, 0
    return (_WON, 0, 0) if one.winner else (_SCORED, -one.score if game.lowest_wins else one.score, 0)


def _was_ousted_by(one: Finisher, host: Finisher) -> bool:
    return one.seat.excuse is not None and one.seat.excuse.host == host.seat.device != ""


def _merit(game: Game, one: Finisher, finishers: Sequence[Finisher]) -> Merit:
    """Return a finisher's merit, which for a host is at best just behind that of anyone whom they removed."""
    ousted = (_own_merit(game, other) for other in finishers if _was_ousted_by(other, one))
    return min([_own_merit(game, one), *((kind, score, -1) for kind, score, _ in ousted)])


def _rivals(one: Finisher, finishers: Sequence[Finisher]) -> list[Finisher]:
    peers = [
        other for other in finishers if not (other.seat.bot or other.absent) and other.seat.program == one.seat.program
    ]
    played = [other for other in peers if not other.seat.walkover or _was_ousted_by(other, one)]
    # The server cannot tell a friend on the same keyboard from an empty chair.
    return [other for other in played if other.side != one.side and other.seat.device != one.seat.device]


def _points(game: Game, one: Finisher, rivals: Sequence[Finisher], merits: Mapping[str, Merit], duels: Duels) -> int:
    own = merits[one.seat.name]
    if own[0] < _SCORED or one.seat.walkover or not rivals:
        return 0
    if len(rivals) == 1 and duels[game.name, fold(one.seat.name), fold(rivals[0].seat.name)] >= PAID_DUELS:
        return 0
    beaten = sum((own > merits[rival.seat.name]) + (own == merits[rival.seat.name]) / 2 for rival in rivals)
    return round(game.stake * beaten / len(rivals))  # Halves go to the even number, which leaves the mean as it is.


def _excused(entry: Entry, excuse: Excuse, walkover: bool) -> Entry:
    outcome = min(entry.outcome, excuse.outcome, key=get_args(Outcome).index)
    points = max(entry.points, excuse.points)
    counted = entry.counted and not walkover and (points > 0 or outcome != "lost")
    return replace(entry, outcome=outcome, points=points, counted=counted, left=False)


def rank(game: Game, finishers: Sequence[Finisher], duels: Duels, counts: bool = True) -> list[Entry]:
    """Place the finishers, best first. A team takes one place. `duels` has this party's so far."""
    merits = {one.seat.name: _merit(game, one, finishers) for one in finishers}
    order = sorted((merit for merit, _ in {(merits[one.seat.name], one.side) for one in finishers}), reverse=True)
    shared = order.count(order[0]) > 1
    counts = counts and game.ranked and len({one.side for one in finishers}) > 1
    entries = []
    for one in sorted(finishers, key=lambda one: merits[one.seat.name], reverse=True):
        seat, merit = one.seat, merits[one.seat.name]
        outcome: Outcome = "drawn" if shared else "won"
        if merit < order[0] or merit[0] < _SCORED:
            outcome = "lost"
        counted = counts and not seat.bot
        rivals = _rivals(one, finishers) if counted else []
        entry = Entry(
            *(seat.name, one.score, outcome, _points(game, one, rivals, merits, duels), bool(seat.bot), counted),
            rival=rivals[0].seat.name if len(rivals) == 1 else "",
            place=order.index(merit) + 1,
            side=one.side,
            left=seat.left,
            absent=one.absent,
        )
        entries.append(_excused(entry, seat.excuse, seat.walkover) if seat.excuse else entry)
    return entries
