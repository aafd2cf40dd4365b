"""The party's one door to the world: connections, messages, ticks and finished jobs go in; effects come out."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from netgame.games.arena.game import ArenaGame
from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.protocol import CHAT_LENGTH, VERSION, frames, requests, updates
from netgame.protocol.datagrams import TOKEN_BYTES
from netgame.protocol.text import clean, fold
from netgame.server.party import archive_requests, limits, room_requests
from netgame.server.party.door import Door
from netgame.server.party.effects import Close, Effect, Fault, Refused, Send, Stored, Think
from netgame.server.party.hall import Hall
from netgame.server.party.invitations import Invitations
from netgame.server.party.limits import Bucket
from netgame.server.party.lobby import Lobby, load_game
from netgame.server.party.players import Player, Session
from netgame.server.party.room import Room
from netgame.server.party.table_play import TablePlay
from netgame.store.records import Saved, StoreError

_SWEEP_SECONDS = 0.1
_WARN_SECONDS = 300.0


@dataclass(frozen=True)
class Preset:
    """What `--game` asks for."""

    game: Game
    options: dict[str, Value]
    players: int
    join_seconds: float


@dataclass(frozen=True)
class Setup:
    name: str = "netgame"
    run: int = 1
    password: str = ""
    addresses: list[str] = field(default_factory=list)
    preset: Preset | None = None
    seed: int | None = None


class Party:
    def __init__(self, setup: Setup, saved: Saved, now: float) -> None:
        self._setup = setup
        self.hall = hall = Hall(saved, setup.seed, now)
        self.sessions: dict[int, Session] = {}
        self._door = Door(hall, setup.password)
        self._lobby = Lobby(hall)
        self._invitations = Invitations(hall, self._lobby)
        self._ticked = self._sweep_at = self._push_at = self._warn_at = now
        self._ticks = 0
        old_preset = None
        for match, moves in saved.running:
            try:
                room = self._lobby.restore(match, moves)
            except Exception as error:  # It stays in the store, and the other matches go on.
                hall.effects.append(Fault(f"Match {match.id} could not be resumed", error))
            else:
                old_preset = room if match.preset else old_preset
        self._preset: Room | None = None
        if preset := setup.preset:
            self._preset = self._lobby.preset(
                preset.game, preset.options, preset.players, preset.join_seconds, old_preset
            )

    @property
    def owner_key(self) -> str:
        return self._door.owner_key

    @property
    def guests(self) -> int:
        return sum(player.online and not player.projector for player in self.hall.players.values())

    def take(self) -> list[Effect]:
        effects, self.hall.effects = self.hall.effects, []
        return effects

    # Connections

    def connect(
        self, id: int, address: str, now: float, login_seconds: float, silence_seconds: float | None
    ) -> Session:
        """A connection that sends no pings is a terminal."""
        self.hall.now, rate = now, limits.MESSAGES_A_SECOND
        self.sessions[id] = session = Session(
            *(id, address, secrets.token_bytes(TOKEN_BYTES), now + login_seconds, silence_seconds),
            terminal=silence_seconds is None,
            heard=now,
            messages=Bucket(rate, rate, now),
            excess=Bucket(rate / 10, rate, now),
        )
        if len(self.sessions) > limits.CONNECTIONS:
            self.dismiss(id, "full", f"The server is full: it has {limits.CONNECTIONS} connections. Try again later.")
        return session

    def disconnect(self, id: int, now: float) -> None:
        self.hall.now = now
        session = self.sessions.pop(id, None)
        if session is None or (player := session.player) is None:
            return
        player.session, player.gone_since = None, session.heard
        self.hall.stale.add("players")
        if room := player.room:
            for seat in room.seating.of(player):
                seat.keys.waiting.append(0)
                seat.ready = False
            room.announce("dropped", f"{player.name} lost the connection.")
            self._guarded(room, room.changed)
        self._invitations.sweep()

    def dismiss(self, id: int, reason: str, message: str) -> None:
        self.hall.effects += [Send((id,), updates.Goodbye(reason, message)), Close(id)]
        self.disconnect(id, self.hall.now)

    def farewell(self) -> None:
        """The server is stopping."""
        ids = list(self.sessions)
        goodbye = updates.Goodbye("shutdown", "The server has been stopped. Ask the host to start it again.")
        self.hall.effects += [Send(ids, goodbye), *map(Close, ids)]
        self.sessions.clear()

    def fault(self, id: int, error: Exception) -> None:
        """A fault in serving one connection ends that connection, and nothing else."""
        self.hall.effects.append(Fault("A fault in a connection", error))
        self.dismiss(id, "fault", "The server had a fault with this connection. Please connect again.")

    def refuse(self, id: int, origin: str, title: str, message: str) -> None:
        self.hall.effects.append(Send((id,), updates.Refusal(origin, title, message)))

    def is_storing_for(self, id: int) -> bool:
        """Whether a move at this connection's table has yet to be stored."""
        session = self.sessions.get(id)
        room = session.player.room if session and session.player else None
        return room is not None and isinstance(room.play, TablePlay) and room.playing and room.play.storing

    # Messages

    def hear(self, id: int, now: float, origin: str = "") -> bool:
        """Count a message against the connection's limit. False if it is to be dropped."""
        self.hall.now = now
        session = self.sessions.get(id)
        if session is None:
            return False
        session.heard = now
        if session.messages.take(now):
            return True
        limit = f"Send at most {limits.MESSAGES_A_SECOND} messages a second."
        if session.excess.take(now):
            self.refuse(id, origin, "Too many messages", limit)
        else:
            self.dismiss(id, "flood", limit)
        return False

    def receive(self, id: int, request: requests.Request | frames.Unknown, now: float) -> None:
        origin = clean(request.type) if isinstance(request, frames.Unknown) else frames.tag(type(request))
        if not self.hear(id, now, origin):
            return
        session = self.sessions[id]
        room = session.player.room if session.player else None
        try:
            self._handle(session, request)
        except Refused as refusal:
            self.refuse(id, origin, refusal.title, refusal.message)
        except Exception as error:
            self.refuse(id, origin, "Server fault", "The server could not do that. Its log has the details.")
            self._fail(session.player.room if session.player else room, error)

    def _handle(self, session: Session, request: requests.Request | frames.Unknown) -> None:
        player = session.player
        if isinstance(request, requests.Keys) and player and player.room:
            room_requests.handle(player.room, player, request)
        elif isinstance(request, requests.Ping):
            self.hall.effects.append(Send((session.id,), updates.Pong(request.stamp)))
        elif isinstance(request, frames.Unknown):
            raise Refused("Unknown request", "This server has no such request. It may be older than your client.")
        elif isinstance(request, requests.Logout):
            self._log_out(session, "logout", "Goodbye.")
        elif isinstance(request, requests.Login):
            self._log_in(session, request)
        elif player is None:
            raise Refused("Not logged in", "Log in with a name first.")
        else:
            self._serve(session, player, request)

    def _serve(self, session: Session, player: Player, request: requests.Request) -> None:
        match request:
            case requests.Route():
                pass  # The transport has taken it; here it only counts against the limit.
            case requests.Show(what="matches"):
                archive_requests.list_matches(self.hall, session)
            case requests.Show(what="room"):
                self._room_of(player).show(player)
            case requests.Show():
                self.hall.send(player, self._list(request.what))
            case requests.GetReplay():
                archive_requests.get_replay(self.hall, session, request)
            case requests.Say():
                self._say(player, request.text)
            case requests.Create() | requests.Invite() if player.projector:
                raise Refused("You are watching", "A projector takes no seat. Connect as a player for that.")
            case requests.Create():
                room = self._lobby.open(load_game(request.game, player), request.options, request.name)
                self._lobby.move(player, room)
                if room.game.max_players == 1:
                    room.start()
            case requests.Join():
                self._join(player, self._lobby.find(request.room), request.watch)
            case requests.Invite():
                self._invitations.invite(player, request.name, request.game)
            case requests.Answer():
                self._invitations.sweep()
                self._invitations.answer(player, request.accept)
            case requests.Withdraw():
                self._invitations.withdraw(player)
            case requests.Own() | requests.NewParty() | requests.RemoveGuest():
                self._as_owner(session, player, request)
            case _:
                room_requests.handle(self._room_of(player), player, request)

    def _room_of(self, player: Player) -> Room:
        if player.room is None:
            raise Refused("Not in a room", "You are in the lobby. Join or open a room first.")
        return player.room

    def _join(self, player: Player, room: Room, watch: bool) -> None:
        load_game(room.game.name, player)
        seated = bool(room.seating.of(player))
        if player.room is room and seated != (watch or player.projector):
            room.show(player)
        elif seated:
            raise Refused("You have a seat here", "Leave the room first, then come back to watch.")
        else:
            self._lobby.move(player, room, watch)

    def _log_in(self, session: Session, login: requests.Login) -> None:
        hall, setup = self.hall, self._setup
        if session.player:
            raise Refused("Logged in already", f"You are {session.player.name}. Log out to change your name.")
        player, code = self._door.admit(session, login)
        old = hall.players.get(fold(player.name))
        if old and old is not player:
            self._forget(old)
        was_away = not player.online
        if player.session:
            player.session.player = None
            self.dismiss(player.session.id, "replaced", "You have logged in from somewhere else.")
        hall.players[fold(player.name)] = session.player = player
        player.session, session.lists = session, login.lists
        hall.send(
            player, updates.Welcome(VERSION, setup.name, player.name, code, setup.run, session.token, setup.addresses)
        )
        hall.stale.add("players")
        if room := player.room:
            if was_away:
                room.announce("returned", f"{player.name} is back.", but=player)
            room.changed()
            room.show(player)
            room.start_if_due()
        elif self._preset and not (session.terminal and isinstance(self._preset.game, ArenaGame)):
            self._lobby.move(player, self._preset)
        elif self._preset:
            hall.tell(player, "info", f"This server plays {self._preset.game.title}, which needs the window.")
        elif not player.projector:
            hall.tell([other for other in hall.lobby if other is not player], "joined", f"{player.name} is here.")
        self._invitations.show(player)
        if login.lists:
            # The last of these tells a client that it now knows whether it is in a room.
            for what in ("standings", "players", "rooms"):
                hall.send(player, self._list(what))

    def _log_out(self, session: Session, reason: str, message: str) -> None:
        if player := session.player:
            player.session = session.player = None
            self._forget(player)
        self.dismiss(session.id, reason, message)

    def _forget(self, player: Player) -> None:
        if room := player.room:
            self._guarded(room, lambda: room.leave(player))
        del self.hall.players[fold(player.name)]
        self.hall.stale.add("players")
        self._invitations.sweep()

    def _say(self, player: Player, text: str) -> None:
        text = clean(text)
        if not 1 <= len(text) <= CHAT_LENGTH:
            raise Refused("Cannot say that", f"A chat line has 1 to {CHAT_LENGTH} characters.")
        if not player.chat.take(self.hall.now):
            raise Refused("Too much chat", f"Say at most {limits.CHAT_A_SECOND} lines a second.")
        self.hall.send(player.room.members if player.room else self.hall.lobby, updates.Said(player.name, text))

    def _as_owner(self, session: Session, player: Player, request: requests.Request) -> None:
        hall = self.hall
        if isinstance(request, requests.Own):
            self._door.check_owner(session, request.key)
            session.owner = True
            hall.tell(player, "owner", "You run this server: you can start a new party and remove guests.")
        elif not session.owner:
            raise Refused("Only the owner", "Give the owner key first. The server prints it when it starts.")
        elif isinstance(request, requests.RemoveGuest):
            guest = hall.players.get(fold(request.name)) or hall.find(request.name)
            if guest is player:
                raise Refused("Cannot remove", "That is you. Name a guest.")
            self._door.bar(guest, session)
            if guest.session:
                self._log_out(guest.session, "removed", "The person who runs the server has removed you.")
            else:
                self._forget(guest)
            hall.tell(player, "info", f"{guest.name} has been removed.")
        else:
            hall.results = []
            hall.effects.append(Stored(lambda store: store.new_party()))
            hall.stale |= {"standings", "players"}
            hall.tell(hall.players.values(), "party", "A new party has begun, and the standings start from zero.")

    def _list(self, what: str) -> updates.Update:
        if what == "players":
            return self._lobby.players(self._invitations.open)
        return self._lobby.rooms() if what == "rooms" else self._lobby.standings()

    # Time

    def tick(self, now: float) -> None:
        hall = self.hall
        hall.now, hall.bot_budget = now, limits.ARENA_BOTS_A_TICK
        seconds, self._ticked = max(now - self._ticked, 1e-9), now
        self._ticks += 1
        rooms = list(hall.rooms.values())
        first = self._ticks % (len(rooms) or 1)  # Rooms take turns to be first at the bots' budget.
        for room in rooms[first:] + rooms[:first]:
            try:
                room.tick(seconds)
            except Exception as error:
                self._fail(room, error)
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._sweep()
        if hall.stale and now >= self._push_at:
            # Each list goes to everyone, so a crowd gets its changes in larger batches.
            self._push_at = now + len(self.sessions) / 200
            readers = [session.id for session in self.sessions.values() if session.lists]
            hall.effects += [Send(readers, self._list(what)) for what in sorted(hall.stale) if readers]
            hall.stale.clear()

    def _sweep(self) -> None:
        now = self.hall.now
        for session in list(self.sessions.values()):
            if session.player is None:
                if now >= session.login_by:
                    self.dismiss(session.id, "no-login", "You did not log in in time. Connect again.")
            elif session.silence_seconds and now >= session.heard + session.silence_seconds:
                self.dismiss(session.id, "silent", f"Nothing was heard from you for {session.silence_seconds:g} s.")
        for player in list(self.hall.players.values()):
            if player.session is None and now >= player.gone_since + limits.ABSENT_SECONDS:
                room = player.room
                if not (room and room.playing and any(seat.owner is player for seat in room.seating.seats)):
                    self._forget(player)
        self._invitations.sweep()
        self._door.sweep()

    def done(self, job: Stored | Think, result: Any, error: Exception | None, now: float) -> None:
        """Take the outcome of a job that the party asked for."""
        hall = self.hall
        hall.now = now
        if error and not isinstance(error, StoreError):
            hall.effects.append(Fault("A job outside the tick failed", error))
        elif error and now >= self._warn_at:
            self._warn_at = now + _WARN_SECONDS
            hall.effects.append(Fault(str(error)))
            hall.tell(hall.players.values(), "warning", "The server cannot save (is its disk full?). Play goes on.")
        if then := job.then:
            self._guarded(hall.rooms.get(job.room), lambda: then(result))

    def _guarded(self, room: Room | None, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:
            self._fail(room, error)

    def _fail(self, room: Room | None, error: Exception) -> None:
        """A fault ends the room that it happened in, and nothing else."""
        self.hall.effects.append(Fault(f"A fault in room {room.name}" if room else "A fault in the lobby", error))
        if room and room.id in self.hall.rooms:
            room.close("The room has ended because of a fault in the server. Please open a new one.")
