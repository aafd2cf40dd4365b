"""The question with which a guest picks their face for the night."""

from collections.abc import Sequence
from functools import lru_cache

from netgame.present.faces import DISTINCT, NAMES
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Question
from netgame.present.sharing import shared
from netgame.protocol import COLOURS, requests
from netgame.protocol.rows import PlayerInfo, SeatInfo, Standing

_FEWEST = 4
"""Once fewer of the distinct faces are free, others are offered too."""


def change_face(known: Knowledge, seat: SeatInfo | None = None) -> Action:
    """Offer the free faces to whoever has one of the guest's seats, or else to the guest."""
    seat = seat or next(iter(known.seats_in(known.room)), None)
    worn = _worn(known.players) | _worn_in_ranking(known.standings)
    name = seat.name if seat else known.name
    title = "Your colour and symbol" if name == known.name else f"{name}'s colour and symbol"
    return _offer(title, seat.seat if seat else 0, worn.get(name), frozenset(worn.values()))


def _faces(rows: Sequence[PlayerInfo | Standing]) -> dict[str, int]:
    return {row.name: row.colour for row in rows if row.colour is not None}


_worn, _worn_in_ranking = shared(_faces), shared(_faces)


@lru_cache(maxsize=256)
def _offer(title: str, seat: int, own: int | None, taken: frozenset[int]) -> Action:
    free = [face for face in range(COLOURS) if face not in taken]
    offered = {face for number, face in enumerate(free) if face < DISTINCT or number < _FEWEST}
    choices = [
        Action("face", NAMES[face], requests.SetColour(seat, face), tone="on" if face == own else "", colour=face)
        for face in range(COLOURS)
        if face in offered or face == own
    ]
    text = "It is kept all night, in every game." if free else "Every other one is taken."
    return Action("colour", "Colour…", question=Question(title, text, choices))
