"""Cuts a round into clips as it is played. clip.py shows them again."""

from collections.abc import Callable

from netgame.games.arena.pages import LifeBook
from netgame.games.arena.round import Round

Keep = Callable[[int, list[bytes], list[tuple[int, bytes]]], None]
"""Takes a clip: when it began, its last snapshot and its statuses."""


class Recorder:
    def __init__(self, round: Round, now: int, keep: Keep) -> None:
        """`now` is the replay's time, in ticks."""
        self._round = round
        self._keep = keep
        self._begin(now)

    def _begin(self, now: int) -> None:
        round = self._round
        self._began, self._epoch, self._status, self._pages = now, round.epoch, round.status, round.pages
        self._statuses = [(round.tick, round.status.pack())]

    def follow(self, now: int) -> None:
        """Record the round's last step."""
        round = self._round
        if round.epoch != self._epoch and not round.status.limit:
            self.cut()
            self._begin(now)
        elif round.status is not self._status:
            self._status = round.status
            self._statuses.append((round.tick, round.status.pack()))
        self._pages = round.pages

    def cut(self) -> None:
        """Hand over the clip that is on."""
        book = self._round.book
        pages = book.history(self._round.tick) if isinstance(book, LifeBook) else list(self._pages)
        self._keep(self._began, pages, self._statuses)
