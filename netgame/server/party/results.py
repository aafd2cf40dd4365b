"""What the finished matches of the present party add up to. Nothing here costs more as they pile up."""

from collections import Counter

from netgame.protocol.text import fold
from netgame.server.party.outbox import Listing, Outbox
from netgame.server.party.players import Player
from netgame.store.records import Result, Saved, Totals

Duels = Counter[tuple[str, str, str]]
"""How often someone had one rival only: by game, and by the folded names of the two."""


class Results:
    def __init__(self, saved: Saved, outbox: Outbox) -> None:
        self._outbox = outbox
        self._next_id = saved.next_id
        self.totals = Totals(saved.results)
        """Of what has been stored, since anyone may ask for them."""
        self.duels = Duels()
        self._by_id: dict[int, Result] = {}
        for result in saved.results:
            self._note(result)

    def get(self, match: int) -> Result | None:
        return self._by_id.get(match)

    def new_match_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def add(self, result: Result, replay: bytes, news_for: list[Player]) -> int:
        """Returns the number of the call to the store."""

        def post(_: object) -> None:
            self.totals.add(result)
            self._outbox.outdate(Listing.STANDINGS, Listing.PLAYERS)

        self._note(result)
        return self._outbox.store(lambda store: store.finish(result, replay), post, news_for=news_for)

    def clear(self, news_for: list[Player]) -> None:
        def post(_: object) -> None:
            self.totals = Totals()
            self._outbox.outdate(Listing.STANDINGS, Listing.PLAYERS)

        self.duels.clear()
        self._by_id.clear()
        self._outbox.store(lambda store: store.new_party(), post, news_for=news_for)

    def _note(self, result: Result) -> None:
        self._by_id[result.id] = result
        people = [entry for entry in result.entries if not entry.bot]
        for place, entry in enumerate(people):
            rival = entry.rival
            if rival is None and len(people) == 2:
                rival = people[1 - place].name
            if rival:
                self.duels[result.game, fold(entry.name), fold(rival)] += 1
