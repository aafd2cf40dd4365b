"""The rooms of one event: drawing them for its briefing, and moving guests between them."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from netgame.games.events import Event
from netgame.protocol.text import fold
from netgame.server.party.cup.draw import Group, Meetings, draw
from netgame.server.party.cup.entrants import Entrants, Lineup
from netgame.server.party.players import Player
from netgame.server.party.room.policy import EventPolicy
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms
from netgame.store.cups import SavedCup, SavedEvent, SavedTable


@dataclass
class Table:
    room: Room | None
    """None once it has been cleared."""
    saved: SavedTable
    read: float = 0.0
    """How long its result has been on show."""


class Tables:
    def __init__(self, rooms: Rooms, entrants: Entrants, cup: SavedCup, event: Event, saved: SavedEvent) -> None:
        self._rooms = rooms
        self._entrants = entrants
        self.event = event
        self.saved = saved
        self._policy = EventPolicy(for_title=cup.titled)
        self._meetings = Meetings(cup.played)
        self._lot = f"{cup.lot} {len(cup.played)}"
        self._drawn: list[list[Group]] = []
        self._seated: dict[Player, Room] = {}
        self._passing: set[Player] = set()
        self._shown: set[Player] = set()
        """Those who have been put in a room of this event. If they leave it, they are left in peace."""
        self.lineup = Lineup({}, [])
        self.all: list[Table] = []

    @property
    def open_rooms(self) -> list[Room]:
        return [table.room for table in self.all if table.room and not table.room.closed]

    @property
    def leavers(self) -> set[str]:
        """Those who were seated, and have left their match."""
        rooms = [(table.saved.names, table.room) for table in self.all if table.room and table.room.playing]
        return {name for names, room in rooms for name in names if not room.seating.named(fold(name))}

    def act(self, room: Room, action: Callable[[], object]) -> None:
        self._rooms.act(room, action)

    def each_room(self, action: Callable[[Room], object]) -> None:
        for room in self.open_rooms:
            self._rooms.act(room, partial(action, room))

    def tell_rooms(self, deadline: float | None, missing: list[str]) -> None:
        """Give every room the briefing's countdown, and the names of those whom the cup waits for."""
        policy = self._policy
        if (deadline, missing) != (policy.deadline, policy.missing):
            policy.deadline, policy.missing = deadline, missing
            self.each_room(Room.publish)

    # The briefing

    def is_ready(self, player: Player) -> bool:
        room = self._seated.get(player)
        return room is not None and (player.program or any(seat.ready for seat in room.seating.seated(player)))

    @property
    def not_ready(self) -> list[Player]:
        return [player for player in self._seated if player.online and not self.is_ready(player)]

    @property
    def all_are_ready(self) -> bool:
        """Whether nobody needs the rest of the countdown, as a TV's gamepads do to scan the codes for their cards."""
        scanning = any(player.projector for name in self.lineup.unable for player in self._entrants.devices(name))
        return any(player.online for player in self._seated) and not self.not_ready and not scanning

    def seat_everyone(self) -> None:
        """Draw the tables, and draw them again as people come and go."""
        self._entrants.follow_notices()
        ours = {room.id for room in self.open_rooms}
        self._passing |= {player for player, room in self._seated.items() if not room.closed}
        self._passing = {player for player in self._passing if player.room not in ours}
        lineup = self._entrants.lineup(self.event.game, self.saved, self._passing)
        if lineup != self.lineup or not all(map(self._is_in_place, self._seated)):
            self.lineup = lineup
            self._redraw()
        if self.saved.final:
            self.bring_watchers()

    def _is_in_place(self, player: Player) -> bool:
        """Say whether a player has just the seats that were drawn. They may have left, or added one, meanwhile."""
        return {seat.name for seat in self._seated[player].seating.of(player)} == set(self.lineup.seats[player])

    def take_back(self, player: Player) -> None:
        """Seat someone again who walked out of the briefing."""
        self._passing.discard(player)

    def _redraw(self) -> None:
        game, options, seats = self.event.game, self.event.options, self.lineup.seats
        groups = {tuple(map(fold, names)): player for player, names in seats.items()}
        people = sum(map(len, groups))
        sizes = [people] if self.saved.final and 1 < people <= game.max_players else self.event.table_sizes(people)
        chance = random.Random(self._lot)
        self._drawn = draw(sorted(groups), sizes, game.max_players, self._meetings, chance, self._drawn)
        ready = set(filter(self.is_ready, self._seated))
        for player, room in self._seated.items():
            if player not in seats and player.room == room.id:
                self._rooms.act(room, partial(room.leave, player))
        old, self.all, self._seated = self.open_rooms, [], {}
        for drawn in self._drawn:
            room = old.pop(0) if old else self._rooms.open_for_event(game, options, self._policy)
            self._seated |= {groups[group]: room for group in drawn}
            names = [name for group in drawn for name in seats[groups[group]]]
            bots = game.filled(len(names), options) - len(names)
            self.all.append(Table(room, SavedTable(room.name, names, bots)))
        # All get up before anyone sits down, since a room may be full until then.
        for player, room in self._seated.items():
            self._rooms.fetch(player, room)
        self.each_room(lambda room: self._seat(room, ready))
        for room in old:
            self._rooms.act(room, partial(room.close, "This table is no longer needed."))

    def _seat(self, room: Room, ready: set[Player]) -> None:
        for player in (player for player, theirs in self._seated.items() if theirs is room):
            room.take_in(player, self.lineup.seats[player], ready=player in ready or player.program)
            self._shown.add(player)
        room.seating.deal_teams()

    def settle(self) -> None:
        """Write down who plays, and who is excused."""
        self.saved.tables = [table.saved for table in self.all]
        unable = [] if self.saved.final else self.lineup.unable
        self.saved.excused = [name for name in unable if self._entrants.is_excused(name, self.event.game)]
        self._entrants.note(self.saved)

    def start(self) -> None:
        self._policy.deadline = None
        self.each_room(Room.start)
        for table in self.all:
            table.saved.match = table.room.match.id if table.room and table.room.match else 0

    def resume(self) -> None:
        """Take up the rooms that a restart has brought back."""
        for saved in self.saved.tables:
            room = next((room for room in self._rooms.values() if room.name == saved.room and room.match), None)
            if room and room.match and saved.match in (0, room.match.id):
                self._rooms.act(room, partial(room.serve, self._policy))
            else:
                room = None
            self.all.append(Table(room, saved))

    # Watching

    @property
    def liveliest(self) -> Room | None:
        """The room that is best to watch, of those that have no result yet."""
        rooms = [t.room for t in self.all if t.room and not t.room.closed and t.saved.placings is None]
        return max(rooms, key=lambda room: (room.attended, len(room.seating.people)), default=None)

    def move_on(self, table: Table) -> None:
        """Clear a table that has read its result, and let its people watch another."""
        room, target, table.room = table.room, self.liveliest, None
        if room and target and not room.closed:
            self._watch(room.members[:], target)
            self._rooms.act(room, partial(room.close, ""))

    def _watch(self, players: list[Player], room: Room) -> None:
        for player in filter(lambda player: player.can_see(room.game) and not player.projector, players):
            self._shown.add(player)
            self._rooms.fetch(player, room)
            self._rooms.act(room, partial(room.take_in, player, []))

    def bring_watchers(self) -> None:
        """Take those who are in the lobby with nothing to play to a table, such as late arrivals."""
        if room := self.liveliest:
            idle = [p for p in self._entrants.present if not (p.room or p in self._shown or self._entrants.is_out(p))]
            self._watch(idle, room)

    def close(self, message: str) -> None:
        """Close every room. Matches that are still on have no result."""
        self.each_room(lambda room: room.close(message))
        for table in self.all:
            table.room = None
