"""Who is in a cup, who of them is there, and who can sit down to an event."""

import math
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.events import FINALISTS
from netgame.protocol.codes import EventState, Kind
from netgame.protocol.text import fold
from netgame.server.party.context import Context
from netgame.server.party.limits import NAP_SECONDS
from netgame.server.party.players import Player, Players
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import Entrant, Lapse, SavedCup, SavedEvent, cup_standings

MOST_ENTRANTS = 2000
EXPECTED_SECONDS = 20.0
"""For this long after a drop someone is still given a seat. Only time in which the cup runs is counted."""
_RETURN_SECONDS = 10.0
"""Coming back after this long is a sign of life. Sooner, the client may have reconnected by itself."""
_OBJECTION_SECONDS = 8.0
"""How much of a briefing a guest has to show that they are there, before a rival's order sits them out."""


class Lineup(NamedTuple):
    seats: dict[Player, list[str]]
    """Each connection's player, with the names that play through it."""
    unable: list[str]
    """Those who are there, but have no device for the game just now."""


class Entrants:
    def __init__(self, context: Context, cup: SavedCup, players: Players, rooms: Rooms) -> None:
        self._context = context
        self._cup = cup
        self._players = players
        self._rooms = rooms
        self._by_key = {fold(entrant.name): entrant for entrant in cup.entrants}
        self._took_part = {fold(name) for event in cup.events for name in _taking_part(event)}
        self._devices: dict[str, list[Player]] = {}
        """By folded name: someone's devices, such as a keyboard and a phone. The one in use is first."""
        self._away: dict[Player, float] = {}
        """For how long the cup has run since each of these dropped."""
        self._touched: dict[str, float] = {}
        """By folded name: when they last did something."""
        self._on_notice: dict[str, float | None] = {}
        """By folded name: when they are sat out, or None until a briefing has begun."""
        self.present: list[Player] = []
        """Those who are online, or can be expected back in a moment."""
        self.changed = False
        """Whether the entrants have to be stored again."""

    # Looking someone up

    def get(self, name: str) -> Entrant | None:
        return self._by_key.get(fold(name))

    def spelling(self, name: str) -> str:
        entrant = self.get(name)
        return entrant.name if entrant else name

    def plays(self, name: str) -> bool:
        """Say whether someone is in the cup and takes part in its next event."""
        entrant = self.get(name)
        return entrant is not None and not entrant.out and not entrant.lapse

    def is_out(self, player: Player) -> bool:
        return not any(map(self.plays, player.companions if player.projector else [player.name]))

    @property
    def active(self) -> list[str]:
        """The names of those who take part. A locked phone that has never been there is not yet one of them."""
        return [e.name for e in self._by_key.values() if not (e.out or e.lapse) and (e.had_arena or e.had_table)]

    @property
    def heads(self) -> int:
        """How many are here to play."""
        return len({name for p in self.present if p.online and not self.is_out(p) for name in p.names})

    def devices(self, name: str) -> list[Player]:
        return self._devices.get(fold(name), [])

    def is_heard(self, name: str) -> bool:
        """Say whether the device that someone is using is connected and not silent, the first sign of an outage."""
        now = self._context.now
        return any(player.session and not player.session.is_quiet(now) for player in self.devices(name)[:1])

    def has_just_dropped(self, name: str) -> bool:
        return any(self._away.get(player, 0.0) < EXPECTED_SECONDS for player in self.devices(name)[:1])

    def touched_since(self, name: str, time: float) -> bool:
        return self._touched.get(fold(name), -math.inf) > time

    def is_excused(self, name: str, game: Game) -> bool:
        """Say whether someone has had no device for this game in the whole cup."""
        entrant = self.get(name)
        return entrant is not None and not (entrant.had_arena if isinstance(game, ArenaGame) else entrant.had_table)

    # Coming, going and stopping

    def set_lapse(self, names: Iterable[str], lapse: Lapse) -> None:
        for entrant in filter(None, map(self.get, names)):
            if entrant.lapse != lapse and not self._cup.decided:
                entrant.lapse, self.changed = lapse, True

    def touch(self, player: Player) -> None:
        """Note that a guest has done something, which brings back whoever was sat out at their keyboard."""
        for name in player.names:
            self._touched[key := fold(name)] = self._context.now
            self._on_notice.pop(key, None)
            if (entrant := self._by_key.get(key)) and entrant.lapse == "idle":
                self.set_lapse([name], "")

    def enrol(self, seconds: float = 0.0) -> None:
        """Enter everyone who is here, after the cup has run for another `seconds`."""
        guests, known = [player for player in self._players.values() if player.names], self._devices
        self._devices = {}
        for player in guests:
            for name in player.names:
                self._devices.setdefault(fold(name), []).append(player)
            if player.online and (self._away.get(player, 0.0) >= _RETURN_SECONDS or fold(player.name) not in known):
                self.touch(player)
        self._away = {player: self._away.get(player, 0.0) + seconds for player in guests if not player.online}
        self.present = list(filter(self._is_expected, guests))
        self._sort_devices()
        if self._cup.decided:
            return
        self.set_lapse([key for key in known.keys() - self._devices.keys() if self.plays(key)], "gone")
        here = {fold(player.name): (player.name, "") for player in self.present if not player.projector}
        here |= {fold(name): (name, player.name) for player in self.present for name in player.companions}
        for key, (name, keyboard) in here.items():
            self._enter(key, name, keyboard)
        for key in self._by_key.keys() - here.keys() - self._took_part:  # They have gone without having played.
            if not (self._by_key[key].out or self._by_key[key].head_start):
                del self._by_key[key]
                self.changed = True
        self._cup.entrants = list(self._by_key.values())

    def _sort_devices(self) -> None:
        """Put first the device that each needs for the event that is on: a keyboard, or the screen with their cards."""
        game = next((games.load(event.game) for event in self._cup.events if event.state == EventState.ON), None)

        def is_needed(player: Player, key: str) -> bool:
            if isinstance(game, ArenaGame):
                return fold(player.name) != key and not player.terminal and player in self.present
            return game is not None and fold(player.name) == key

        for key, devices in self._devices.items():
            if len(devices) > 1:
                devices.sort(key=lambda player: (is_needed(player, key), player.online), reverse=True)

    def _is_expected(self, player: Player) -> bool:
        away, entrant = self._away.get(player), self.get(player.name)
        if away is None:
            return True
        if entrant is None:
            return player.naps and self._context.now < player.gone_since + NAP_SECONDS
        return entrant.lapse != "gone" and away < (NAP_SECONDS if player.naps else EXPECTED_SECONDS)

    def _enter(self, key: str, name: str, keyboard: str) -> None:
        if key not in self._by_key:
            if len(self._by_key) >= MOST_ENTRANTS:
                return
            self._by_key[key], self.changed = Entrant(name), True
        entrant, online = self._by_key[key], [player for player in self._devices[key] if player.online]
        if entrant.name != name:
            self._cup.respell(name)
            self.changed = True
        before = entrant.keyboard, entrant.had_arena, entrant.had_table
        entrant.keyboard = keyboard
        entrant.had_arena |= any(not player.terminal for player in online)
        entrant.had_table |= any(player.name == name for player in online)
        self.changed |= before != (keyboard, entrant.had_arena, entrant.had_table)
        if entrant.lapse in ("gone", "removed") and self.is_heard(name):
            self.set_lapse([name], "")

    def sit_out(self, name: str, why: str, even_a_program: bool = False) -> None:
        """Go on without someone until they touch something, or are back if they have dropped.

        A program that has failed in one event is seated in the next: it has no way to touch anything.
        """
        online = [player for player in self.devices(name) if player.online]
        if self.plays(name) and (even_a_program or not any(player.program for player in online)):
            self.set_lapse([name], "idle" if online else "gone")
            told = [player for player in online if player.name == name]
            self._context.outbox.tell(told, Kind.IDLE, f"{why} Say that you are back, and you play the next event.")

    def give_notice(self, name: str, by: str) -> None:
        """Have a guest sat out in the next briefing, unless they touch something first."""
        self._on_notice.setdefault(fold(name), None)
        told = [player for player in self.devices(name) if player.name == name]
        self._context.outbox.tell(told, Kind.IDLE, f"{by} will have you sat out, unless you do something.")

    def follow_notices(self) -> None:
        """Sit out those who have let a part of this briefing pass after their notice."""
        now = self._context.now
        for key, due in list(self._on_notice.items()):
            self._on_notice[key] = due or now + _OBJECTION_SECONDS
            if due and now >= due:
                del self._on_notice[key]
                self.sit_out(self.spelling(key), "The owner has sat you out.", even_a_program=True)

    def recall_idlers(self) -> None:
        """Seat those who were sat out again if nobody else plays, since then they hold nobody up."""
        if not self.active:
            self.set_lapse([entrant.name for entrant in self._by_key.values() if entrant.lapse == "idle"], "")

    def note(self, event: SavedEvent) -> None:
        """Note who takes part in an event that begins. Whoever has been away for too long is no longer counted on."""
        self._on_notice = dict.fromkeys(self._on_notice)
        self._took_part |= set(map(fold, _taking_part(event)))
        expected = {name for player in self.present for name in player.names}
        self.set_lapse([name for name in self.active if name not in expected], "gone")

    # Seats

    def lineup(self, game: Game, event: SavedEvent, passing: Iterable[Player] = ()) -> Lineup:
        """Say who would play an event now. `passing` has those who have walked out of it."""
        candidates = self.present
        if event.final:  # A finalist's seat is kept for however long they have been away.
            candidates = [player for player in self._players.values() if player.names]
        passing = set(passing)
        free = [p for p in candidates if not (self.is_out(p) or p in passing or self._is_busy(p))]
        lineup, arena = Lineup({}, []), isinstance(game, ArenaGame)
        at_keyboards = {fold(name) for player in free if not player.terminal for name in player.companions}
        with_screens = {fold(player.name) for player in candidates}
        for player in free:
            names = list(filter(self.plays, player.names))
            without_screens = [name for name in names if fold(name) not in with_screens]
            if not arena:
                if not player.projector:
                    lineup.seats[player] = [player.name]
                lineup.unable.extend(without_screens)
            elif fold(player.name) in at_keyboards:
                continue
            elif player.terminal:
                lineup.unable.extend([player.name, *without_screens])
            else:
                lineup.seats[player] = names
        return self._finalists(lineup, game, event) if event.final else lineup

    def _is_busy(self, player: Player) -> bool:
        """Say whether a guest plays a match of their own, which is never taken from them."""
        room = self._rooms.of(player)
        return room is not None and room.policy.hosted and room.playing and room.keeps_busy(player)

    def _finalists(self, lineup: Lineup, game: Game, final: SavedEvent) -> Lineup:
        """Keep the best of those who can play. A tie for the last seat lets all in, as far as the game has seats."""
        cup = self._cup
        able = {name for names in lineup.seats.values() for name in names}
        qualified = set(final.contenders) or cup.players or able
        best = [row for row in cup_standings(cup) if row.name in able and row.name in qualified]
        wins = Counter(name for event in cup.played for name in event.winners)
        best.sort(key=lambda row: (row.place, -wins[row.name], zlib.crc32(f"{cup.lot} {row.name}".encode())))
        cut = best[:FINALISTS][-1].place if best else 0
        most = game.max_players if game.max_players > 1 else len(best)
        chosen = {row.name for row in best[:most] if row.place <= cut} - final.caps.keys()
        seats = {player: [name for name in names if name in chosen] for player, names in lineup.seats.items()}
        return Lineup({player: names for player, names in seats.items() if names}, lineup.unable)


def _taking_part(event: SavedEvent) -> list[str]:
    return [*event.excused, *event.granted, *(name for table in event.tables for name in table.names)]
