"""The party's one door to the world: connections, messages, ticks and finished jobs go in; effects come out."""

from functools import partial
from typing import Any

from netgame.protocol import frames, requests, updates
from netgame.protocol.text import clean
from netgame.server.party import limits, room_requests
from netgame.server.party.effects import Close, Effect, Fault, Refused, Send, Stored, Think
from netgame.server.party.hall import Hall
from netgame.server.party.invitations import Invitations
from netgame.server.party.lobby import Lobby
from netgame.server.party.lobby_requests import LobbyRequests
from netgame.server.party.players import Session
from netgame.server.party.reception import Reception
from netgame.server.party.setup import Preset, Setup
from netgame.server.party.table_play import TablePlay
from netgame.store.records import Saved, StoreError

__all__ = ["Party", "Preset", "Setup"]

_SWEEP_SECONDS = 0.1
_WARN_SECONDS = 300.0


class Party:
    def __init__(self, setup: Setup, saved: Saved, now: float) -> None:
        self.hall = hall = Hall(saved, setup.seed, now)
        lobby = Lobby(hall)
        preset = lobby.reopen(saved, setup.preset)
        invitations = Invitations(hall, lobby)
        self._reception = Reception(hall, setup, lobby, invitations, preset)
        self._requests = LobbyRequests(hall, lobby, invitations, self._reception)
        self.sessions = self._reception.sessions
        self._ticked = self._sweep_at = self._push_at = self._warn_at = now
        self._ticks = 0

    @property
    def owner_key(self) -> str:
        return self._reception.door.owner_key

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
        self.hall.now = now
        return self._reception.connect(id, address, login_seconds, silence_seconds)

    def disconnect(self, id: int, now: float) -> None:
        self.hall.now = now
        self._reception.disconnect(id)

    def dismiss(self, id: int, reason: str, message: str) -> None:
        self._reception.dismiss(id, reason, message)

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
        try:
            self._handle(self.sessions[id], request)
        except Refused as refusal:
            self.refuse(id, origin, refusal.title, refusal.message)
        except Exception as error:  # Rooms guard themselves, so this one is no room's fault.
            self.hall.fail(None, error)
            self.refuse(id, origin, "Server fault", "The server could not do that. Its log has the details.")

    def _handle(self, session: Session, request: requests.Request | frames.Unknown) -> None:
        player = session.player
        if isinstance(request, requests.Keys) and player and player.room:
            room_requests.press(player.room, player, request)
        elif isinstance(request, requests.Ping):
            self.hall.effects.append(Send((session.id,), updates.Pong(request.stamp)))
        elif isinstance(request, frames.Unknown):
            raise Refused("Unknown request", "This server has no such request. It may be older than your client.")
        elif isinstance(request, requests.Logout):
            self._reception.log_out(session, "logout", "Goodbye.")
        elif isinstance(request, requests.Login):
            self._reception.log_in(session, request)
            if request.lists:
                # The last of these tells a client that it now knows whether it is in a room.
                for what in ("standings", "players", "rooms"):
                    self.hall.effects.append(Send((session.id,), self._requests.list(what)))
        elif player is None:
            raise Refused("Not logged in", "Log in with a name first.")
        else:
            self._requests.handle(session, player, request)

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
                hall.fail(room, error)
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._reception.sweep()
        if hall.stale and now >= self._push_at:
            # Each list goes to everyone, so a crowd gets its changes in larger batches.
            self._push_at = now + len(self.sessions) / 200
            readers = [session.id for session in self.sessions.values() if session.lists]
            hall.effects += [Send(readers, self._requests.list(what)) for what in sorted(hall.stale) if readers]
            hall.stale.clear()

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
        if job.then:
            hall.guarded(hall.rooms.get(job.room), partial(job.then, result))
