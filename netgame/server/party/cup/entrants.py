"""Who is in a cup, and who of them can sit down to an event."""

import zlib
from collections import Counter
from typing import NamedTuple

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.events import FINALISTS
from netgame.protocol.text import fold
from netgame.server.party.context import Context
from netgame.server.party.limits import NAP_SECONDS
from netgame.server.party.players import Player, Players
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import Entrant, SavedCup, SavedEvent, cup_standings

MOST_ENTRANTS = 2000
EXPECTED_SECONDS = 20.0
"""For this long after a drop someone is still given a seat."""


class Lineup(NamedTuple):
    seats: dict[Player, list[str]]
    """Each connection's player, with the names that play through it."""
    excused: list[str]


class Entrants:
    def __init__(self, context: Context, cup: SavedCup, players: Players, rooms: Rooms) -> None:
        self._context = context
        self._cup = cup
        self._players = players
        self._rooms = rooms
        self._by_key = {fold(entrant.name): entrant for entrant in cup.entrants}
        self._took_part = {fold(name) for event in cup.events for name in _taking_part(event)}
        self.present: list[Player] = []
        """Those who are online, or can be expected back in a moment."""

    def get(self, name: str) -> Entrant | None:
        return self._by_key.get(fold(name))

    @property
    def keyboards(self) -> dict[str, str]:
        return {key: entrant.keyboard for key, entrant in self._by_key.items()}

    @property
    def heads(self) -> int:
        """How many are here to play."""
        return len(
            {name for player in self.present if player.online and not self.is_out(player) for name in player.names}
        )

    @property
    def all_are_back(self) -> bool:
        return all(player.online or self.is_out(player) for player in self.present)

    def spelling(self, name: str) -> str:
        entrant = self.get(name)
        return entrant.name if entrant else name

    def is_out(self, player: Player) -> bool:
        return not self._plays(player.name)

    def _plays(self, name: str) -> bool:
        entrant = self.get(name)
        return entrant is not None and not entrant.out

    def _is_expected(self, player: Player) -> bool:
        now = self._context.now
        is_recent = self._context.on_break or now < player.gone_since + EXPECTED_SECONDS
        just_dropped = is_recent and fold(player.name) in self._by_key
        napping = player.naps and now < player.gone_since + NAP_SECONDS
        return not player.projector and (player.online or just_dropped or napping)

    def enrol(self) -> None:
        """Everyone who is here is in. Someone who has gone without having played leaves no trace."""
        self.present = [player for player in self._players.values() if self._is_expected(player)]
        if self._cup.decided:
            return
        here = {fold(name): (name, "") for player in self.present for name in player.names[:1]}
        here |= {fold(name): (name, player.name) for player in self.present for name in player.companions}
        first = max((number for number, event in enumerate(self._cup.events, 1) if event.tables), default=0)
        for key, (name, keyboard) in here.items():
            if key not in self._by_key and len(self._by_key) < MOST_ENTRANTS:
                self._by_key[key] = Entrant(name, first)
            if entrant := self._by_key.get(key):
                entrant.keyboard = keyboard
                if entrant.name != name:
                    self._cup.respell(name)
        for key in self._by_key.keys() - here.keys() - self._took_part:
            if not self._by_key[key].out:
                del self._by_key[key]
        self._cup.entrants = list(self._by_key.values())

    def note(self, event: SavedEvent) -> None:
        self._took_part |= set(map(fold, _taking_part(event)))

    def lineup(self, game: Game, final: bool, passing: set[Player]) -> Lineup:
        """`passing` has those who have walked out of this event."""
        lineup, arena = Lineup({}, []), isinstance(game, ArenaGame)
        free = [p for p in self.present if not (self.is_out(p) or p in passing or self._is_busy(p))]
        at_keyboards = {fold(name) for player in free if not player.terminal for name in player.companions}
        with_screens = {fold(player.name) for player in self.present}
        for player in free:
            names = list(filter(self._plays, player.names))
            without_screens = [name for name in names if fold(name) not in with_screens]
            if not arena:
                lineup.seats[player] = [player.name]
                lineup.excused.extend(without_screens)
            elif fold(player.name) in at_keyboards:
                continue
            elif player.terminal:
                lineup.excused.extend([player.name, *without_screens])
            else:
                lineup.seats[player] = names
        return self._finalists(lineup, game) if final else lineup

    def _is_busy(self, player: Player) -> bool:
        """A match of their own is never taken from them."""
        room = self._rooms.of(player)
        return room is not None and room.playing and room.keeps_busy(player)

    def _lot(self, name: str) -> int:
        """The same at each look, and after a restart."""
        return zlib.crc32(f"{self._cup.id} {name}".encode())

    def _finalists(self, lineup: Lineup, game: Game) -> Lineup:
        """The best of those who can play. A tie for the last seat lets all in, as far as the game has seats."""
        able = {name for names in lineup.seats.values() for name in names}
        rows = [row for row in cup_standings(self._cup) if fold(row.name) in self._took_part]
        wins = Counter(name for event in self._cup.played for name in event.winners)
        best = [row for row in rows if row.name in able]
        best.sort(key=lambda row: (row.place, -wins[row.name], self._lot(row.name)))
        if not best:
            return Lineup({}, [])
        cut = best[:FINALISTS][-1].place
        most = game.max_players if game.max_players > 1 else len(best)
        chosen = [row.name for row in best if row.place <= cut][:most]
        seats = {player: [name for name in names if name in chosen] for player, names in lineup.seats.items()}
        excused = [row.name for row in rows if row.name in lineup.excused and row.place <= min(len(chosen), FINALISTS)]
        return Lineup({player: names for player, names in seats.items() if names}, excused)


def _taking_part(event: SavedEvent) -> list[str]:
    return [*event.excused, *(name for table in event.tables for name in table.names)]
