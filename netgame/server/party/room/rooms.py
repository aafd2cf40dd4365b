"""Opens, finds, stores and restores rooms. Whatever acts on a room does so through `request` or `act`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count

from netgame import games
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.protocol.codes import Title
from netgame.protocol.text import check_name, clean, fold, numbered
from netgame.server.party import limits
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player, Players, new_player
from netgame.server.party.room.policy import Policy, PresetPolicy
from netgame.server.party.room.room import Room
from netgame.server.party.setup import Preset
from netgame.store.records import Saved, SavedMatch, SavedMove, SavedRoom


def load_game(name: str, *players: Player) -> Game:
    """Load a game, or refuse it if one of these players has no device for it."""
    with refusing(Title.UNKNOWN_GAME):
        game: Game = games.load(clean(name)[:40])
    for player in players:
        if not player.can_see(game):
            who = "" if player is players[0] else f", and {player.name} is on telnet"
            raise Refused(Title.NEEDS_WINDOW, f"{game.title} needs the window{who}. Run: netgame join")
    return game


class Rooms(dict[int, Room]):
    """All rooms, by id."""

    def __init__(self, context: Context, players: Players) -> None:
        self._context = context
        self._players = players
        self._ids = count(1)
        self._ticks = 0
        self.preset: Room | None = None
        """The room that everyone who connects is seated in."""
        self._saved: dict[str, SavedRoom] = {}
        """The rooms as they are stored, by name."""

    def of(self, player: Player) -> Room | None:
        return self.get(player.room)

    def is_taken(self, name: str) -> bool:
        """Say whether a name belongs to someone online, to someone who shares a keyboard, or to a seat."""
        key = fold(name)
        player = self._players.get(key)
        sharing = any(key == fold(name) for other in self._players.values() for name in other.companions)
        return bool(player and player.online) or sharing or any(room.seating.named(key) for room in self.values())

    # Acting on a room

    def _settle(self, room: Room) -> None:
        if room.closed:
            self.pop(room.id, None)
        else:
            room.publish()

    def _fail(self, room: Room, error: Exception) -> None:
        """Close a room in which a fault has happened. The other rooms go on."""
        self._context.outbox.log(f"A fault in room {room.name}", error)
        if not room.closed:
            room.close("The room has ended because of a fault in the server. Please open a new one.")
        self._settle(room)

    def act(self, room: Room, action: Callable[[], object]) -> None:
        """Run an action on a room and publish what it has changed. After a fault in it the caller goes on."""
        try:
            action()
            self._settle(room)
        except Exception as error:
            self._fail(room, error)

    @contextmanager
    def request(self, room: Room) -> Iterator[Room]:
        """Serve a request to a room and publish what it has changed. A fault in it refuses the request."""
        try:
            yield room
            self._settle(room)
            room.start_if_due()
        except Refused:
            self._settle(room)
            raise
        except Exception as error:
            self._fail(room, error)
            raise Refused(Title.SERVER_FAULT, "The room had a fault and has ended. Please open a new one.") from None

    def tick(self, seconds: float) -> None:
        outbox, rooms = self._context.outbox, list(self.values())
        self._ticks += 1
        first = self._ticks % (len(rooms) or 1)  # Rooms take turns to be first at the bots' budget.
        for room in rooms[first:] + rooms[:first]:
            try:
                messages = outbox.messages
                room.tick(seconds)
                if outbox.messages != messages:  # Most ticks have nothing to say, and then nothing has changed.
                    self._settle(room)
            except Exception as error:
                self._fail(room, error)

    # Opening and entering

    def open(self, game: Game, options: Mapping[str, object], name: str = "") -> Room:
        spare = self._deserted()[: len(self) + 1 - limits.ROOMS] if len(self) >= limits.ROOMS else []
        if len(self) - len(spare) >= limits.ROOMS:
            raise Refused(Title.SERVER_FULL, f"It has its {limits.ROOMS} rooms. Join one of them.")
        with refusing(Title.WRONG_OPTION):
            values = game.configure(options)
        if name:
            with refusing(Title.INVALID_ROOM_NAME):
                name = check_name(name)
            if any(fold(room.name) == fold(name) for room in self.values()):
                raise Refused(
                    Title.ROOM_EXISTS, f"There is a room called {name} already. Join it, or pick another name."
                )
        for room in spare:
            self.act(room, partial(room.close, ""))
        return self._add(game, values, name)

    def _deserted(self) -> list[Room]:
        """List the guests' rooms in which nobody is connected, beginning with those that would be missed least."""

        def worth(room: Room) -> tuple[bool, bool, float]:
            counts = room.playing and room.game.ranked
            return counts, counts and len(room.members) > 1, room.stop_changed

        guests = [room for room in self.values() if room.policy.hosted and not room.policy.is_preset]
        return sorted((room for room in guests if not any(member.online for member in room.members)), key=worth)

    def open_for_event(self, game: Game, options: dict[str, Value], policy: Policy) -> Room:
        """Open a cup's table. The limit on rooms does not apply, or one guest could keep all others from playing."""
        room = self._add(game, options, "")
        room.serve(policy)
        return room

    def fetch(self, player: Player, to: Room) -> None:
        """Take a player out of any other room, for a table of a game for everyone."""
        if (room := self.of(player)) and room is not to:
            leave = partial(room.leave, player, f"Everyone plays {to.game.title} now.")
            self.act(room, leave if room.policy.hosted else partial(room.release, player))

    def _add(self, game: Game, options: dict[str, Value], name: str) -> Room:
        taken = {fold(room.name) for room in self.values()}
        name = name or next(name for number in count(1) if (name := numbered(game.name, number)) not in taken)
        room = Room(self._context, self._players, next(self._ids), name, game, options)
        self[room.id] = room
        self._context.outbox.outdate(Listing.ROOMS)
        return room

    def find(self, name: str) -> Room:
        """Find a room by its name, also as a window writes it ("Mille Bornes 2"), or else by its number."""
        key, rooms = fold(name), self.values()
        squeezed = "".join(key.replace("-", " ").split())
        for room in [r for wanted in (key, squeezed) for r in rooms if fold(r.name) == wanted] + [
            r for r in rooms if str(r.id) == key
        ]:
            return room
        raise Refused(Title.NO_SUCH_ROOM, f"There is no room called {clean(name)[:40]!r}. Look at the room list.")

    def step_out(self, player: Player) -> None:
        if room := self.of(player):
            self.act(room, partial(room.leave, player))

    def move(self, players: Sequence[Player], room: Room, watch: bool = False, start: bool = False) -> None:
        with self.request(room):
            for player in players:
                if player.room != room.id:
                    self.step_out(player)
                room.enter(player, watch)
            if start:
                room.start()

    # Storing and restoring

    def save(self) -> None:
        """Store the guests' rooms that have changed, and forget those that have closed. A cup stores its own."""
        rooms = {room.name: room for room in self.values() if room.policy.hosted}
        changed, closed = [], [name for name in self._saved if name not in rooms]
        for room in rooms.values():
            if room.is_unsaved and (saved := room.saved_room()) != self._saved.get(room.name):
                self._saved[room.name] = saved
                changed.append(saved)
            room.is_unsaved = False
        for name in closed:
            del self._saved[name]
        if changed or closed:
            self._context.outbox.store(lambda store: store.save_rooms(changed, closed))

    def restore(self, stored: list[SavedRoom]) -> None:
        """Bring back the rooms that had no match on, and everyone who was watching, once the players are known."""
        self._saved = {saved.name: saved for saved in stored}
        for saved in stored:
            try:
                self._restore_room(saved)
            except Exception as error:
                self._context.outbox.log(f"Room {saved.name} could not be restored", error)

    def _restore_room(self, saved: SavedRoom) -> None:
        known = (self._players.get(fold(name)) for name in saved.members)
        members = {player.name: player for player in known if player and not player.room}
        room = next((room for room in self.values() if (room.name, room.game.name) == (saved.name, saved.game)), None)
        if room and room is self.preset and not room.playing:
            if saved.preset != room.policy.fresh_options:
                return
            members = {}  # This room seats everyone as they log in.
            room.set_options(room.game.configure(saved.options))
        elif room is None:
            is_taken = any(other.name == saved.name for other in self.values())
            if saved.preset is not None or is_taken or not members:
                return
            game = games.load(saved.game)
            room = self._add(game, game.configure(saved.options), saved.name)
        room.restore(saved, members)
        if room.host is None and room is not self.preset:
            room.close("")
        self._settle(room)

    def reopen(self, saved: Saved, preset: Preset | None) -> None:
        """Restore the matches that the last server left running, and open the room of `--game`."""
        for match, moves in saved.running:
            try:
                room = self._restore_match(match, moves)
            except Exception as error:  # It stays in the store, and the other matches go on.
                self._context.outbox.log(f"Match {match.id} could not be resumed", error)
            else:
                if preset and match.preset and room.game is preset.game:
                    self.preset = room
        if preset:
            self.preset = self.preset or self._add(preset.game, preset.game.configure(preset.options), "")
            self.preset.policy = PresetPolicy(preset)
            self._settle(self.preset)

    def _restore_match(self, saved: SavedMatch, moves: list[SavedMove]) -> Room:
        game = games.load(saved.game)
        if taken := [known.name for known in saved.players if fold(known.name) in self._players]:
            raise ValueError(f"{taken[0]} sits in another match.")
        room = Room(self._context, self._players, next(self._ids), saved.room, game, game.configure(saved.options))
        owners = {}
        for known in saved.players:
            owners[known.name] = player = new_player(known.name, known.code_hash, self._context.now)
            player.program, player.room = known.program, room.id
            player.projector = all(seat.owner != known.name for seat in saved.seats)
        room.resume(saved, moves, owners)
        self._players |= {fold(name): player for name, player in owners.items()}
        self[room.id] = room
        self._settle(room)
        return room
