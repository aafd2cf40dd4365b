"""Coming and going: connections, logins, drops, and forgetting those who stay away."""

import secrets
from functools import partial

from netgame.games.arena.game import ArenaGame
from netgame.protocol import VERSION, updates
from netgame.protocol.datagrams import TOKEN_BYTES
from netgame.protocol.requests import Login
from netgame.protocol.text import clean, fold
from netgame.server.party import limits
from netgame.server.party.door import Door
from netgame.server.party.effects import Close, Refused, Send
from netgame.server.party.hall import Hall
from netgame.server.party.invitations import Invitations
from netgame.server.party.limits import Bucket
from netgame.server.party.lobby import Lobby
from netgame.server.party.players import Player, Session
from netgame.server.party.room import Room
from netgame.server.party.setup import Setup


class Reception:
    def __init__(self, hall: Hall, setup: Setup, lobby: Lobby, invitations: Invitations, preset: Room | None) -> None:
        self._hall = hall
        self._setup = setup
        self._lobby = lobby
        self._invitations = invitations
        self._preset = preset
        self.door = Door(hall, setup.password)
        self.sessions: dict[int, Session] = {}

    def connect(self, id: int, address: str, login_seconds: float, silence_seconds: float | None) -> Session:
        now, rate = self._hall.now, limits.MESSAGES_A_SECOND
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

    def disconnect(self, id: int) -> None:
        hall, session = self._hall, self.sessions.pop(id, None)
        if session is None or (player := session.player) is None:
            return
        # A terminal sends no pings, so its last line says nothing about when it went.
        player.session, player.gone_since = None, hall.now if session.terminal else session.heard
        hall.stale.add("players")
        if room := player.room:
            hall.guarded(room, partial(room.dropped, player))
        self._invitations.sweep()

    def dismiss(self, id: int, reason: str, message: str) -> None:
        self._hall.effects += [Send((id,), updates.Goodbye(reason, message)), Close(id)]
        self.disconnect(id)

    def log_in(self, session: Session, login: Login) -> None:
        hall, setup = self._hall, self._setup
        if session.player:
            raise Refused("Logged in already", f"You are {session.player.name}. Log out to change your name.")
        player, code = self.door.admit(session, login)
        old = hall.players.get(fold(player.name))
        if old and old is not player:
            self.forget(old)
        was_away = not player.online
        if player.session:
            player.session.player = None
            self.dismiss(player.session.id, "replaced", "You have logged in from somewhere else.")
        hall.players[fold(player.name)] = session.player = player
        player.session, session.lists = session, login.lists
        server = clean(setup.name)[:256]
        hall.send(
            player, updates.Welcome(VERSION, server, player.name, code, setup.run, session.token, setup.addresses)
        )
        hall.stale.add("players")
        if room := player.room:
            hall.guarded(room, partial(room.returned, player, was_away))
        elif self._preset and session.terminal and isinstance(self._preset.game, ArenaGame):
            hall.tell(player, "info", f"This server plays {self._preset.game.title}, which needs the window.")
        elif self._preset:
            hall.guarded(self._preset, partial(self._preset.enter, player, player.projector))
        elif not player.projector:
            hall.tell([other for other in hall.lobby if other is not player], "joined", f"{player.name} is here.")
        self._invitations.show(player)

    def log_out(self, session: Session, reason: str, message: str) -> None:
        if player := session.player:
            player.session = session.player = None
            self.forget(player)
        self.dismiss(session.id, reason, message)

    def expel(self, guest: Player, by: Session) -> None:
        message = "The person who runs the server has removed you."
        self.door.bar(guest, by)
        if room := guest.room:
            self._hall.guarded(room, partial(room.expel, guest, message))
        if guest.session:
            self.log_out(guest.session, "removed", message)
        else:
            self.forget(guest)

    def forget(self, player: Player) -> None:
        self._lobby.step_out(player)
        del self._hall.players[fold(player.name)]
        self._hall.stale.add("players")
        self._invitations.sweep()

    def sweep(self) -> None:
        now = self._hall.now
        for session in list(self.sessions.values()):
            if session.player is None:
                if now >= session.login_by:
                    self.dismiss(session.id, "no-login", "You did not log in in time. Connect again.")
            elif session.silence_seconds and now >= session.heard + session.silence_seconds:
                self.dismiss(session.id, "silent", f"Nothing was heard from you for {session.silence_seconds:g} s.")
        absent = [p for p in self._hall.players.values() if p.session is None and not (p.room and p.room.holds(p))]
        absent.sort(key=lambda player: player.gone_since, reverse=True)
        for place, player in enumerate(absent):
            if place >= limits.ABSENT_PLAYERS or now >= player.gone_since + limits.ABSENT_SECONDS:
                self.forget(player)
        self._invitations.sweep()
        self.door.sweep()
