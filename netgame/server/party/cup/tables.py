"""The rooms of one event, from the draw to the last result."""

from collections.abc import Callable
from functools import partial

from netgame.games.arena.game import ArenaGame
from netgame.games.events import RESULT_SECONDS, Event
from netgame.protocol.text import fold
from netgame.server.party.context import Context
from netgame.server.party.cup import points
from netgame.server.party.cup.draw import Group, Meetings, draw
from netgame.server.party.cup.entrants import Entrants, Lineup
from netgame.server.party.players import Player
from netgame.server.party.room.policy import EventPolicy
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import MEAN, Placing, SavedEvent, SavedTable

DESERTED_SECONDS = 60.0
"""How long the others wait for a table at which nobody is connected."""
OVERTIME = 4
"""A table is stopped after so many times its expected length, and a minute."""


class Table:
    def __init__(self, room: Room | None, saved: SavedTable) -> None:
        self.room = room
        """None once it has been cleared."""
        self.saved = saved
        self.seconds = 0.0
        """How long it has been played."""
        self.deserted = 0.0
        self.read = 0.0
        """How long its result has been on show."""


class Tables:
    def __init__(self, context: Context, rooms: Rooms, entrants: Entrants, event: Event, saved: SavedEvent) -> None:
        self._context = context
        self._rooms = rooms
        self._entrants = entrants
        self._event = event
        self._saved = saved
        self._policy = EventPolicy()
        self._drawn: list[list[Group]] = []
        self._seated: dict[Player, Room] = {}
        self._passing: set[Player] = set()
        self._shown: set[Player] = set()
        """Those who have been put in a room of this event. If they leave it, they are left in peace."""
        self.lineup = Lineup({}, [])
        self.all: list[Table] = []

    def _each_room(self, action: Callable[[Room], object]) -> None:
        for table in self.all:
            if table.room and not table.room.closed:
                self._rooms.act(table.room, partial(action, table.room))

    # The briefing

    def count_down_to(self, deadline: float | None) -> None:
        if deadline != self._policy.deadline:
            self._policy.deadline = deadline
            self._each_room(Room.publish)

    def is_ready(self, player: Player) -> bool:
        room = self._seated.get(player)
        return room is not None and (player.program or any(seat.ready for seat in room.seating.seated(player)))

    @property
    def all_are_ready(self) -> bool:
        online = [player for player in self._seated if player.online]
        return bool(online) and all(map(self.is_ready, online))

    def seat_everyone(self, meetings: Meetings) -> None:
        """Draw the tables, and draw again as people come and go."""
        ours = {table.room.id for table in self.all if table.room}
        self._passing |= {player for player, room in self._seated.items() if not room.closed}
        self._passing = {player for player in self._passing if player.room not in ours}
        lineup = self._entrants.lineup(self._event.game, self._saved.final, self._passing)
        if lineup != self.lineup or not all(map(self._is_in_place, self._seated)):
            self.lineup = lineup
            self._redraw(meetings)
        self._bring_watchers(finalists_only=True)

    def _is_in_place(self, player: Player) -> bool:
        """Between two looks one can leave and come back without a seat, or add one that the draw has not given."""
        return {seat.name for seat in self._seated[player].seating.of(player)} == set(self.lineup.seats[player])

    def take_back(self, player: Player) -> None:
        """Someone who walked out of the briefing wants to play after all."""
        self._passing.discard(player)

    def _redraw(self, meetings: Meetings) -> None:
        game, seats = self._event.game, self.lineup.seats
        groups = {tuple(map(fold, names)): player for player, names in seats.items()}
        people = sum(map(len, groups))
        sizes = [people] if self._saved.final and 1 < people <= game.max_players else self._event.table_sizes(people)
        self._drawn = draw(list(groups), sizes, game.max_players, meetings, self._context.random, self._drawn)
        ready = set(filter(self.is_ready, self._seated))
        for player, room in self._seated.items():
            if player not in seats and player.room == room.id:
                self._rooms.act(room, partial(room.leave, player))
        old, self.all, self._seated = [t.room for t in self.all if t.room and not t.room.closed], [], {}
        for drawn in self._drawn:
            room = old.pop(0) if old else self._rooms.open_for_event(game, self._event.options, self._policy)
            self._seated |= {groups[group]: room for group in drawn}
            names = [name for group in drawn for name in seats[groups[group]]]
            bots = game.enough_players(len(names), self._event.options) - len(names)
            self.all.append(Table(room, SavedTable(room.name, names, bots)))
        # All get up before anyone sits down, since a room may be full until then.
        for player, room in self._seated.items():
            self._rooms.fetch(player, room)
        self._each_room(lambda room: self._seat(room, ready))
        for room in old:
            self._rooms.act(room, partial(room.close, "This table is no longer needed."))

    def _seat(self, room: Room, ready: set[Player]) -> None:
        for player in (player for player, theirs in self._seated.items() if theirs is room):
            room.take_in(player, self.lineup.seats[player], ready=player in ready or player.program)
            self._shown.add(player)
        room.seating.deal_teams()

    def settle(self) -> None:
        """Write down who plays."""
        self._saved.tables, self._saved.excused = [table.saved for table in self.all], self.lineup.excused
        self._entrants.note(self._saved)

    def start(self) -> None:
        self._policy.deadline = None
        self._each_room(Room.start)
        for table in self.all:
            table.saved.match = table.room.match.id if table.room and table.room.match else 0

    # The matches

    def resume(self) -> None:
        """Take up the rooms that a restart has brought back."""
        for saved in self._saved.tables:
            room = next((room for room in self._rooms.values() if room.name == saved.room and room.match), None)
            if room and room.match and saved.match in (0, room.match.id):
                self._rooms.act(room, partial(room.serve, self._policy))
            else:
                room = None
            self.all.append(Table(room, saved))

    def follow(self, seconds: float) -> bool:
        """Take results, stop tables that hold up the rest, and let those who are done watch. True if a table ended."""
        ended = False
        for table in self.all:
            if table.saved.placings is None:
                self._keep_time(table, seconds)
                if not (table.room and table.room.playing):
                    self._take_result(table)
                    ended = True
            else:
                table.read += seconds
        if self._liveliest():
            for table in self.all:
                if table.room and table.read >= RESULT_SECONDS:
                    self._move_on(table)
            self._bring_watchers(finalists_only=False)
        return ended

    @property
    def are_over(self) -> bool:
        return all(t.saved.placings is not None and (t.room is None or t.read >= RESULT_SECONDS) for t in self.all)

    def _keep_time(self, table: Table, seconds: float) -> None:
        room = table.room
        if not (room and room.playing):
            return
        table.seconds += seconds if room.attended else 0
        table.deserted = 0 if room.attended else table.deserted + seconds
        expected = self._event.game.minutes(len(room.seating.seats), room.options)
        if table.deserted >= DESERTED_SECONDS or table.seconds >= (OVERTIME * expected + 1) * 60:
            table.seconds = float("inf")
            self._rooms.act(room, partial(room.stop, "The others are waiting, so this match ends as it stands."))

    def _take_result(self, table: Table) -> None:
        saved, room = table.saved, table.room
        if result := self._context.results.get(saved.match):
            # At a table everyone has a screen of their own.
            keyboards = self._entrants.keyboards if isinstance(self._event.game, ArenaGame) else {}
            saved.placings = points.placings(result, keyboards)
            for placing in saved.placings:
                placing.name = self._entrants.spelling(placing.name)
            return
        # It was voided, or cut short by a fault. That costs nothing to those who were still at it.
        blameless = {seat.key for seat in room.seating.seats if seat.owner} if room else set(map(fold, saved.names))
        if table.seconds == float("inf"):
            blameless = set()
        saved.placings = [Placing(name, MEAN if fold(name) in blameless else 0) for name in saved.names]

    def _liveliest(self) -> Room | None:
        rooms = [t.room for t in self.all if t.room and not t.room.closed and t.saved.placings is None]
        return max(rooms, key=lambda room: (room.attended, len(room.seating.people)), default=None)

    def _move_on(self, table: Table) -> None:
        room, target, table.room = table.room, self._liveliest(), None
        if room and target and not room.closed:
            self._watch(room.members[:], target)
            self._rooms.act(room, partial(room.close, ""))

    def _watch(self, players: list[Player], room: Room) -> None:
        for player in filter(lambda player: player.can_see(room.game) and not player.projector, players):
            self._shown.add(player)
            self._rooms.fetch(player, room)
            self._rooms.act(room, partial(room.take_in, player, []))

    def _bring_watchers(self, finalists_only: bool) -> None:
        """Those who are in the lobby with nothing to play: all but the finalists, and late arrivals."""
        if (room := self._liveliest()) and (self._saved.final or not finalists_only):
            idle = [p for p in self._entrants.present if not (p.room or p in self._shown or self._entrants.is_out(p))]
            self._watch(idle, room)

    def close(self, message: str) -> None:
        """Matches that are still on have no result."""
        self._each_room(lambda room: room.close(message))
        for table in self.all:
            table.room = None
