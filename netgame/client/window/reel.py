"""Keeps the best crash of each round, for the rest that follows it and for the ceremony."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from netgame.client.window.close_up import AFTER, CloseUp
from netgame.games.arena.corners import BadPage
from netgame.games.arena.view import Arena
from netgame.protocol.rows import Highlight, SeatInfo
from netgame.protocol.snapshots import Snapshot

_KEPT = 24


class Reel:
    """One lasts for a whole visit."""

    def __init__(self) -> None:
        self._round: object = None
        self._best: tuple[Highlight, Sequence[Snapshot]] | None = None
        """The round's weightiest crash so far, with the snapshots that there were just after it."""
        self._judged = False
        self.close_up: CloseUp | None = None
        """Of the round that has just been decided."""
        self._kept: dict[Highlight, CloseUp] = {}

    def follow(
        self, arena: Arena, history: Sequence[Snapshot], highlights: Sequence[Highlight], seats: Mapping[int, SeatInfo]
    ) -> None:
        """Take in a frame. `highlights` are those of the round, oldest first."""
        round = history[-1].key._replace(epoch=0)
        if round != self._round:
            if self.close_up:
                self.close_up.rest()
            self._round, self._best, self._judged, self.close_up = round, None, False, None
        if self._judged:
            return
        filmed = [each for each in highlights if each.seat is not None and each.tick + AFTER <= arena.tick]
        best = max(filmed, key=lambda each: (each.weight, each.tick), default=None)
        is_new = best and not (self._best and (self._best[0].weight, self._best[0].tick) >= (best.weight, best.tick))
        if best and is_new:
            self._best = best, tuple(history)
        if self._best and arena.status.ended is not None and arena.tick >= arena.status.ended + 2 * AFTER:
            (highlight, film), self._best, self._judged = self._best, None, True
            with suppress(BadPage):  # We came too late for it, or its snapshots were lost.
                film = [snapshot for snapshot in film if snapshot.key._replace(epoch=0) == round]
                self.close_up = self._kept[highlight] = CloseUp(highlight, film, seats)
            if len(self._kept) > _KEPT:
                del self._kept[min(self._kept, key=lambda each: each.weight)]

    def find(self, told: Highlight) -> CloseUp | None:
        """Return the close-up of a highlight that the ceremony tells, if this window saw it happen."""
        return next(
            (film for each, film in self._kept.items() if (each.text, each.tick) == (told.text, told.tick)), None
        )
