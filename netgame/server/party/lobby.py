"""Opening, finding and restoring rooms, and the lists that the lobby shows."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.games.table import TableGame
from netgame.protocol.text import check_name, clean, fold, numbered
from netgame.protocol.updates import PlayerInfo, Players, Rooms, Standing, Standings
from netgame.server.party import limits
from netgame.server.party.arena_play import ArenaPlay
from netgame.server.party.door import new_player
from netgame.server.party.effects import Fault, Refused, refusing
from netgame.server.party.hall import Hall
from netgame.server.party.players import Player
from netgame.server.party.room import Room
from netgame.server.party.room_view import summary
from netgame.server.party.seats import Seat
from netgame.server.party.setup import Preset
from netgame.server.party.table_play import TablePlay
from netgame.store.records import Saved, SavedMatch, SavedMove, standings

_LISTED = 1000


def load_game(name: str, *players: Player) -> Game:
    """A game that all these players can play."""
    with refusing("Unknown game"):
        game: Game = games.load(clean(name)[:40])
    for player in players:
        if isinstance(game, ArenaGame) and player.session and player.session.terminal:
            who = "" if player is players[0] else f", and {player.name} is on telnet"
            raise Refused("Needs the window", f"{game.title} needs the window{who}. Run: netgame join")
    return game


class Lobby:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._ids = count(1)
        self._standings: tuple[tuple[int, int], list[Standing]] = ((0, 0), [])

    def open(self, game: Game, options: Mapping[str, object], name: str = "") -> Room:
        rooms = self._hall.rooms
        if len(rooms) >= limits.ROOMS:
            raise Refused("The server is full", f"It has its {limits.ROOMS} rooms. Join one of them.")
        with refusing("Wrong option"):
            values = game.configure(options)
        if name:
            with refusing("Invalid room name"):
                name = check_name(name)
            if any(fold(room.name) == fold(name) for room in rooms.values()):
                raise Refused("Room exists", f"There is a room called {name} already. Join it, or pick another name.")
        return self._add(game, values, name)

    def _add(self, game: Game, options: dict[str, Value], name: str) -> Room:
        rooms = self._hall.rooms
        taken = {fold(room.name) for room in rooms.values()}
        name = name or next(name for number in count(1) if (name := numbered(game.name, number)) not in taken)
        room = Room(self._hall, next(self._ids), name, game, options)
        rooms[room.id] = room
        self._hall.stale.add("rooms")
        return room

    def find(self, name: str) -> Room:
        """By name, or else by number."""
        key, rooms = fold(name), self._hall.rooms.values()
        for room in [room for room in rooms if fold(room.name) == key] + [r for r in rooms if str(r.id) == key]:
            return room
        raise Refused("No such room", f"There is no room called {clean(name)[:40]!r}. Look at the room list.")

    def step_out(self, player: Player) -> None:
        if room := player.room:
            self._hall.guarded(room, partial(room.leave, player))

    def move(self, players: Sequence[Player], room: Room, watch: bool = False, start: bool = False) -> None:
        with self._hall.guarding(room):
            for player in players:
                if player.room is not room:
                    self.step_out(player)
                room.enter(player, watch)
            if start:
                room.start()

    def reopen(self, saved: Saved, preset: Preset | None) -> Room | None:
        """Restore what the last server left running. Returns the room that everyone who connects is seated in."""
        found = None
        for match, moves in saved.running:
            try:
                room = self._restore(match, moves)
            except Exception as error:  # It stays in the store, and the other matches go on.
                self._hall.effects.append(Fault(f"Match {match.id} could not be resumed", error))
            else:
                found = room if preset and match.preset and room.game is preset.game else found
        if preset:
            found = found or self._add(preset.game, preset.game.configure(preset.options), "")
            found.starter.preset = preset
            found.changed()
        return found

    def _restore(self, saved: SavedMatch, moves: list[SavedMove]) -> Room:
        """The match waits for its players."""
        hall, game = self._hall, games.load(saved.game)
        if taken := [known.name for known in saved.players if fold(known.name) in hall.players]:
            raise ValueError(f"{taken[0]} sits in another match.")
        room = Room(hall, next(self._ids), saved.room, game, game.configure(saved.options))
        owners = {}
        for known in saved.players:
            owners[known.name] = player = new_player(known.name, known.code_hash, hall.now)
            player.program, player.room = known.program, room
        room.members = list(owners.values())
        room.host = owners.get(saved.host) or room.members[0]
        room.seating.seats = [Seat.restore(seat, owners.get(seat.owner)) for seat in saved.seats]
        if isinstance(game, TableGame):
            room.play = table = TablePlay(room, game, saved)
            table.resume(moves)
        else:
            room.play = arena = ArenaPlay(room, game, saved)
            arena.begin()
        hall.players |= {fold(name): player for name, player in owners.items()}
        hall.rooms[room.id] = room
        room.changed()
        return room

    def rooms(self) -> Rooms:
        return Rooms([summary(room) for room in self._hall.rooms.values()])

    def standings(self) -> Standings:
        return Standings(self._all_standings()[:_LISTED])

    def _all_standings(self) -> list[Standing]:
        results = self._hall.results
        version = (len(results), results[-1].id) if results else (0, 0)
        if version != self._standings[0]:
            self._standings = (version, standings(results))
        return self._standings[1]

    def players(self, engaged: Mapping[Player, object]) -> Players:
        """`engaged` has those who are inviting or invited."""
        records = {fold(row.name): (row.won, row.drawn, row.lost) for row in self._all_standings()}
        rows = []
        for key, player in self._hall.players.items():
            if player.online and not player.projector:
                room = player.room
                free = player not in engaged and not (room and room.keeps_busy(player))
                rows.append(PlayerInfo(player.name, room.name if room else "", free, *records.get(key, (0, 0, 0))))
        return Players(rows)
