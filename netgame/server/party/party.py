"""The party's one interface: connections, messages, ticks and finished jobs go in; effects come out."""

from collections.abc import Container
from functools import partial
from typing import Any

from netgame.protocol import frames, requests, updates
from netgame.protocol.codes import Reason, Title
from netgame.protocol.text import clean
from netgame.server.party import limits
from netgame.server.party.access import Access
from netgame.server.party.audience import Audience
from netgame.server.party.context import Context
from netgame.server.party.cup.cups import Cups
from netgame.server.party.desk import Desk
from netgame.server.party.effects import Effect, Job, Refused, Stored
from netgame.server.party.handlers import HANDLERS
from netgame.server.party.handlers.call import Parts
from netgame.server.party.handover import Handover
from netgame.server.party.invitations import Invitations
from netgame.server.party.lists import Lists
from netgame.server.party.memory import Memory
from netgame.server.party.players import OWN_MACHINE, Players, Session
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.saving import Saving
from netgame.server.party.sessions import Sessions
from netgame.server.party.setup import Preset, Setup
from netgame.store.records import Saved, StoreError

__all__ = ["Party", "Preset", "Setup"]

_SWEEP_SECONDS = 0.1


class Party:
    def __init__(self, setup: Setup, saved: Saved, now: float) -> None:
        self._context = context = Context(saved, setup.seed, now)
        self._outbox = context.outbox
        players = Players()
        self._rooms = rooms = Rooms(context, players)
        rooms.reopen(saved, setup.preset)
        roster = Roster(context, players, saved.players, setup.fingerprint)
        rooms.restore(saved.rooms)
        invitations, access = Invitations(context, rooms), Access(context, players, rooms, roster, setup, saved)
        self._sessions = sessions = Sessions(context, setup, players, rooms, invitations, access, roster)
        lists = Lists(context, players, rooms, invitations, sessions)
        cups = Cups(context, players, rooms, saved, setup.cup)
        desk = Desk(context, players, rooms, access, cups)
        self._handover = handover = Handover(context, setup, players, sessions, desk.hold)
        self._parts = Parts(
            context,
            players,
            rooms,
            invitations,
            access,
            sessions,
            lists,
            roster,
            cups,
            desk,
            handover,
            Memory(),
            Audience(context, players, rooms, cups),
        )
        self._ticked = self._sweep_at = now
        self._saving = Saving(context, players)

    @property
    def owner_key(self) -> str:
        return self.owner_keys[0]

    @property
    def owner_keys(self) -> tuple[str, ...]:
        """The owner key, then the spare ones for a phone."""
        return self._parts.access.owner_keys.keys

    @property
    def guests(self) -> int:
        return len(self._parts.players.guests)

    @property
    def has_moved(self) -> bool:
        """Whether it has been handed over. Those who come are then sent on, until it `is_forsaken`."""
        return self._handover.is_done

    @property
    def is_forsaken(self) -> bool:
        return self._handover.is_long_done

    @property
    def room_ids(self) -> Container[int]:
        return self._rooms.keys()

    @property
    def has_effects(self) -> bool:
        return bool(self._outbox)

    def take(self) -> list[Effect]:
        return self._outbox.take()

    # Connections

    def connect(
        self, id: int, address: str, now: float, login_seconds: float, silence_seconds: float | None
    ) -> Session:
        """A connection that sends no pings is a terminal."""
        self._context.now = now
        return self._sessions.connect(id, address, login_seconds, silence_seconds)

    def describe(self, id: int, native: bool, encrypted: bool) -> None:
        """Note how a connection speaks. A program on this machine needs no TLS to keep its secrets off the network."""
        if session := self._sessions.get(id):
            session.native, session.private = native, encrypted or (native and session.machine == OWN_MACHINE)

    def extend_login(self, id: int, seconds: float) -> None:
        """Give a connection that long from now to log in."""
        if session := self._sessions.get(id):
            session.login_by = self._context.now + seconds

    def turn_away(self, id: int) -> None:
        """Dismiss a connection from outside the party's network."""
        if session := self._sessions.get(id):
            self._sessions.turn_away(session)

    def disconnect(self, id: int, now: float) -> None:
        self._context.now = now
        self._sessions.disconnect(id)

    def dismiss(self, id: int, reason: Reason, message: str) -> None:
        self._sessions.dismiss(id, reason, message)

    def show_addresses(self, addresses: list[str]) -> None:
        """What guests can type has changed."""
        self._sessions.show_addresses(addresses)

    def farewell(self) -> None:
        """The server is stopping, and the store has done all that it was asked."""
        self._outbox.release_all()
        ids = list(self._sessions)
        goodbye = updates.Goodbye(Reason.SHUTDOWN, "The server has been stopped. Ask the host to start it again.")
        self._outbox.send_to(ids, goodbye)
        for id in ids:
            self._outbox.close(id)
        self._sessions.clear()

    def fault(self, id: int, error: Exception) -> None:
        """A fault in serving one connection ends that connection, and nothing else."""
        self._outbox.log("A fault in a connection", error)
        self.dismiss(id, Reason.FAULT, "The server had a fault with this connection. Please connect again.")

    def _refuse(self, id: int, origin: str, title: Title, message: str) -> None:
        self._outbox.send_to([id], updates.Refusal(origin, title, message))

    def is_storing_for(self, id: int) -> bool:
        """Whether this connection's news, or a move at its table, has yet to be stored."""
        if self._outbox.is_holding(id):
            return True
        session = self._sessions.get(id)
        room = self._rooms.of(session.player) if session and session.player else None
        return bool(room and room.match and room.playing and room.match.storing)

    # Messages

    def hear(self, id: int, now: float, origin: str = "") -> bool:
        """Count a message against the connection's limit. False if it is to be dropped."""
        self._context.now = now
        session = self._sessions.get(id)
        if session is None:
            return False
        session.heard = now
        if session.messages.take(now):
            return True
        limit = f"Send at most {limits.MESSAGES_A_SECOND} messages a second."
        if session.excess.take(now):
            self._refuse(id, origin, Title.TOO_MANY_MESSAGES, limit)
        else:
            self.dismiss(id, Reason.FLOOD, limit)
        return False

    def receive(self, id: int, request: requests.Request | frames.Unknown, now: float) -> None:
        origin = clean(request.type) if isinstance(request, frames.Unknown) else frames.tag(type(request))
        if not self.hear(id, now, origin):
            return
        try:
            if isinstance(request, frames.Unknown):
                raise Refused(
                    Title.UNKNOWN_REQUEST, "This server has no such request. It may be older than your client."
                )
            session = self._sessions[id]
            if not self._handover.intercepts(session, request):
                if session.player:
                    self._parts.cups.notice(session.player, request)
                HANDLERS[type(request)](self._parts, session, request)
        except Refused as refusal:
            self._refuse(id, origin, refusal.title, refusal.message)
        except Exception as error:  # Rooms guard themselves, so this one is no room's fault.
            self._outbox.log("A fault in the lobby", error)
            self._refuse(id, origin, Title.SERVER_FAULT, "The server could not do that. Its log has the details.")

    # Time

    def tick(self, now: float) -> None:
        context = self._context
        context.now, context.bot_budget = now, limits.ARENA_BOTS_A_TICK
        context.hard_bots, context.hard_bots_so_far = context.hard_bots_so_far, 0
        seconds, self._ticked = max(now - self._ticked, 1e-9), now
        self._handover.tick()
        if self.has_moved:
            self._sessions.sweep()
            return
        self._rooms.tick(seconds)
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._sessions.sweep()
            self._rooms.save()
            self._saving.tick()
            self._parts.desk.publish()
            self._parts.audience.review()
        self._parts.cups.tick()
        self._parts.lists.tick()

    def done(self, job: Job, result: Any, error: Exception | None, now: float) -> None:
        """Take the outcome of a job that the party asked for."""
        self._context.now = now
        if isinstance(job, Stored):
            self._outbox.answered()
        if isinstance(error, StoreError):
            self._saving.failed(error)
        elif error:
            self._outbox.log("A job outside the tick failed", error)
        if not job.then:
            return
        if room := self._rooms.get(job.room):
            self._rooms.act(room, partial(job.then, result))
            return
        try:
            job.then(result)
        except Exception as fault:
            self._outbox.log("A fault in the lobby", fault)
