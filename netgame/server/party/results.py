"""The finished matches of the present party, and the standings that follow from them."""

from netgame.protocol.updates import Standing
from netgame.store.records import Result, Saved, standings


class Results:
    def __init__(self, saved: Saved) -> None:
        self.all: list[Result] = list(saved.results)
        self._next_id = saved.next_id
        self._standings: list[Standing] | None = None

    def new_match_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def add(self, result: Result) -> None:
        self.all.append(result)
        self._standings = None

    def clear(self) -> None:
        self.all, self._standings = [], None

    @property
    def standings(self) -> list[Standing]:
        if self._standings is None:
            self._standings = standings(self.all)
        return self._standings
