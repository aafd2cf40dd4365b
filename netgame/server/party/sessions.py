"""Handles connections, logins and drops, and forgets the players who stay away."""

import secrets
from functools import partial

from netgame.protocol import VERSION, updates
from netgame.protocol.codes import Kind, Reason, Title
from netgame.protocol.datagrams import TOKEN_BYTES
from netgame.protocol.requests import Login
from netgame.protocol.text import clean, fold, parse_address
from netgame.server.party import limits
from netgame.server.party.access import Access, is_scripted
from netgame.server.party.allowances import NOTICES
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.invitations import Invitations
from netgame.server.party.limits import Bucket
from netgame.server.party.outbox import Listing
from netgame.server.party.players import OWN_MACHINE, Player, Players, Session
from netgame.server.party.room.rooms import Rooms
from netgame.server.party.roster import Roster
from netgame.server.party.setup import Setup

_REPORT_SECONDS = 60.0
"""The least time between two reports to the owner of someone from outside the party's network."""
_REPLACED = "{} has logged in from somewhere else, with the rejoin code for that name."


class Sessions(dict[int, Session]):
    """Every open connection, by its id."""

    def __init__(
        self,
        context: Context,
        setup: Setup,
        players: Players,
        rooms: Rooms,
        invitations: Invitations,
        access: Access,
        roster: Roster,
    ) -> None:
        self._context = context
        self._outbox = context.outbox
        self._setup = setup
        self._players = players
        self._rooms = rooms
        self._invitations = invitations
        self._access = access
        self._roster = roster
        self._addresses = setup.addresses
        self._reached: set[str] = set()
        """The server's own addresses at which a guest on another machine has logged in."""
        self._outsider_reports = Bucket(1 / _REPORT_SECONDS, 1, context.now)

    def connect(self, id: int, address: str, login_seconds: float, silence_seconds: float | None) -> Session:
        now, rate = self._context.now, limits.MESSAGES_A_SECOND
        self[id] = session = Session(
            id=id,
            address=address,
            token=secrets.token_bytes(TOKEN_BYTES),
            login_by=now + login_seconds,
            silence_seconds=silence_seconds,
            terminal=silence_seconds is None,
            heard=now,
            messages=Bucket(rate, rate, now),
            excess=Bucket(rate / 10, rate, now),
        )
        if len(self) > limits.CONNECTIONS:
            self.dismiss(
                id, Reason.FULL, f"The server is full: it has {limits.CONNECTIONS} connections. Try again later."
            )
        return session

    def turn_away(self, session: Session) -> None:
        """Dismiss a connection from outside the party's network, and tell the owner how to let such guests in."""
        message = (
            f"Your address, {session.address}, is not on this party's network. "
            "Join the host's network, or ask the host to start the server with a password."
        )
        self.dismiss(session.id, Reason.OUTSIDE, message)
        if self._outsider_reports.take(self._context.now):
            text = (
                f"Someone at {session.address} was turned away, because that is outside this network. "
                "To let such guests in, start the server with a password: netgame server --password P"
            )
            self._outbox.log(text)
            self._outbox.tell(self._owners, Kind.WARNING, text)

    @property
    def _owners(self) -> list[Player]:
        return [session.player for session in self.values() if session.owner and session.player]

    def disconnect(self, id: int) -> None:
        """Note that a connection has gone. Its player counts as dropped, and keeps their seat."""
        session = self.pop(id, None)
        if session is None or (player := session.player) is None:
            return
        # A terminal sends no pings, so its last line says nothing about when it went.
        player.session, player.gone_since = None, self._context.now if session.terminal else session.heard
        player.heard_at(player.gone_since)
        self._outbox.outdate(Listing.PLAYERS)
        if room := self._rooms.of(player):
            self._rooms.act(room, partial(room.dropped, player))
        self._context.allowances.went(player)
        self._invitations.sweep()

    def dismiss(self, id: int, reason: Reason, message: str) -> None:
        """Say goodbye to a connection, and close it."""
        self._outbox.send_to([id], updates.Goodbye(reason, message))
        self._outbox.close(id)
        self.disconnect(id)

    def show_addresses(self, addresses: list[str]) -> None:
        """Tell everyone the addresses at which the server can now be reached."""
        self._addresses = sorted(addresses, key=lambda address: parse_address(address)[0] not in self._reached)
        self._outbox.send(self._players.values(), updates.Addresses(self._addresses))

    def _note_way_in(self, session: Session) -> None:
        """Put an address first that has been seen to work. The system cannot tell which network the guests are on."""
        if session.machine != OWN_MACHINE and session.reached not in self._reached:
            self._reached.add(session.reached)
            if len(self._addresses) > 1:
                self.show_addresses(self._addresses)

    def log_in(self, session: Session, login: Login, for_cup: bool) -> None:
        """Let a connection in. `for_cup` keeps it out of the room of `--game`, where it would miss the next event."""
        setup, preset = self._setup, None if for_cup else self._rooms.preset
        if session.player:
            raise Refused(Title.LOGGED_IN_ALREADY, f"You are {session.player.name}. Log out to change your name.")
        player, code = self._access.admit(session, login, for_cup)
        old = self._players.get(fold(player.name))
        if old and old is not player and old.session:
            self.log_out(old.session, Reason.REPLACED, _REPLACED.format(old.name))
        elif old and old is not player:
            self.forget(old)
        was_away = not player.online
        if player.session:
            player.heard_at(player.session.heard)
            player.session.player = None
            self.dismiss(player.session.id, Reason.REPLACED, _REPLACED.format(player.name))
        self._players[fold(player.name)] = session.player = player
        player.session, session.lists = session, login.lists
        player.machine, player.terminal = session.machine, session.terminal
        player.naps, player.device, player.scripted = login.naps, login.device, is_scripted(session, login)
        player.exposed |= not session.private
        session.can_host = login.can_host and session.private  # A hand-over carries the party's key and every hand.
        self._context.allowances.came(player)
        for name in player.names:
            self._context.faces.deal(name, self._players, login.colour if name == player.name else None)
        self._roster.save(player)
        server = clean(setup.name)[:256]
        self._outbox.send(
            player,
            updates.Welcome(
                version=VERSION,
                server=server,
                name=player.name,
                code=code,
                run=setup.run,
                token=session.token,
                addresses=self._addresses,
                party=setup.identity,
                web=setup.web,
                ticket=setup.ticket,
            ),
        )
        self._outbox.outdate(Listing.PLAYERS)
        if room := self._rooms.of(player):
            self._rooms.act(room, partial(room.returned, player, was_away))
        elif preset and not player.can_see(preset.game):
            self._outbox.tell(player, Kind.INFO, f"This server plays {preset.game.title}, which needs the window.")
        elif preset and preset.bans.admit(player, self._context.now):
            self._rooms.act(preset, partial(preset.enter, player, player.projector))
        elif not player.projector and self._context.allows(player, NOTICES):
            self._outbox.tell(
                [other for other in self._players.in_lobby if other is not player],
                Kind.JOINED,
                f"{player.name} is here.",
            )
        self._invitations.show(player)
        self._note_way_in(session)
        for _, announcement in player.announced:
            self._outbox.send(player, announcement)

    def log_out(self, session: Session, reason: Reason, message: str) -> None:
        """Close a connection for good: its player gives up their code and their seats."""
        if player := session.player:
            player.session = session.player = None
            self._roster.give_up(player)
            had_seat = self._is_held(player)
            self.forget(player)
            self._context.allowances.went(player)
            if had_seat:
                self._outbox.hold_connections([session.id])
        self.dismiss(session.id, reason, message)

    def expel(self, name: str, by: Player) -> None:
        """Put a guest whom the owner has removed out of their room and off the server, and end their codes."""
        message = "The person who runs the server has removed you."
        self._roster.revoke(name)
        if (player := self._players.get(fold(name))) is None:
            return
        if room := self._rooms.of(player):
            self._rooms.act(room, partial(room.leave, player, message, by))
        if player.session:
            self.log_out(player.session, Reason.REMOVED, message)
        else:
            self.forget(player)

    def forget(self, player: Player) -> None:
        """Take a player out of their room and off the party's list."""
        self._rooms.step_out(player)
        del self._players[fold(player.name)]
        self._outbox.outdate(Listing.PLAYERS)
        self._invitations.sweep()

    def _is_held(self, player: Player) -> bool:
        room = self._rooms.of(player)
        return room is not None and room.holds(player)

    def sweep(self) -> None:
        """Dismiss the connections that are silent or never logged in, and forget those who have been away too long."""
        now = self._context.now
        for session in list(self.values()):
            if session.player is None:
                if now >= session.login_by:
                    self.dismiss(session.id, Reason.NO_LOGIN, "You did not log in in time. Connect again.")
            elif session.silence_seconds and now >= session.heard + session.silence_seconds:
                self.dismiss(
                    session.id, Reason.SILENT, f"Nothing was heard from you for {session.silence_seconds:g} s."
                )
        absent = [p for p in self._players.values() if p.session is None and not self._is_held(p)]
        absent.sort(key=lambda player: player.gone_since, reverse=True)
        for place, player in enumerate(absent):
            kept = limits.NAP_SECONDS if player.naps else limits.ABSENT_SECONDS
            if place >= limits.ABSENT_PLAYERS or (now >= player.gone_since + kept and not self._context.on_break):
                self.forget(player)
        self._invitations.sweep()
        self._access.sweep()
        for text in self._access.applicants.take_news():
            self._outbox.tell(self._owners, Kind.WARNING, text)
        self._context.allowances.sweep(now)
