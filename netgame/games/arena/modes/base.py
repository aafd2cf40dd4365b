"""What a mode in which the crashed come back must say: who scores for what."""

import random
from typing import ClassVar

from netgame.games.arena.copying import Lot
from netgame.games.arena.round import Round
from netgame.games.arena.status import Crash


class Mode:
    """One for each round. It gives points with `round.score`, and shows its things with `round.note`.

    A copy of a round gets a `twin` of it, so its state is plain values and flat containers.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    line: ClassVar[str]
    """What it is about, for choosing it."""
    goal: ClassVar[tuple[str, str]]
    """The heading and the text of its step on the page of rules."""
    details: ClassVar[tuple[str, ...]] = ()
    centre: ClassVar[float] = 0
    """The share of the arena, as a circle round its centre, in which no start is drawn."""

    def __init__(self, rng: random.Random) -> None:
        self.lot = Lot(rng)

    @staticmethod
    def ground(players: int) -> float:
        """Return the arena's size, in twelfths of a classic one for eight."""
        return players + 4

    def begin(self, round: Round) -> None:
        """Lay out what shows during the countdown."""

    def act(self, round: Round) -> None:
        """Act after a move."""

    def crashed(self, round: Round, crash: Crash, trapper: int | None) -> None:
        """Act on a crash. `trapper` is the rival whose line it hit, unless the two hit each other."""
