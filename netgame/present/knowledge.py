"""What one guest knows of the party, kept up to date from the server's updates."""

from collections import deque

from msgspec.structs import replace

from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Phase, Stage, Title
from netgame.protocol.rows import Highlight, PlayerInfo, RoomInfo, SeatInfo, Standing

Moment = tuple[int, str, int]
"""A cup's id, its phase and the number of its event."""


class Knowledge:
    def __init__(self) -> None:
        self.welcome: updates.Welcome | None = None
        self.settled = False
        """Whether the server has said all there is to know after a login."""
        self.is_owner = False
        self.rooms: list[RoomInfo] = []
        self.players: list[PlayerInfo] = []
        self.standings: list[Standing] = []
        self.invitation: updates.Invitation | None = None
        self.cup: updates.Cup | None = None
        self.desk = updates.Desk()
        self.hand_over: updates.HandOver | None = None
        self.room: updates.Room | None = None
        self.scoreboard: updates.Scoreboard | None = None
        self.table: updates.Table | None = None
        self.records: updates.Records | None = None
        self.hint: updates.Hint | None = None
        self.highlights: deque[tuple[float, Highlight]] = deque(maxlen=64)
        """Of the round or the table that is on, each with the time at which it came."""
        self.audience = updates.Audience()
        self.cheers: deque[tuple[float, updates.Cheered]] = deque(maxlen=16)
        self.played: updates.Room | None = None
        """The room as it last was in the match of `scoreboard` and `table`. It outlasts the room, as a result does."""
        self.played_in_cup = False
        """Whether that match was at a cup's table."""
        self.called_off = False
        """Whether the room has closed on us, or its match has ended with no result."""
        self.received: dict[type[updates.Update], float] = {}
        """When the newest update of each kind came."""
        self.unconfirmed: requests.Request | None = None
        """The order that has just been refused because it would cost running matches, as it is to be repeated."""
        self._order: requests.Request | None = None
        self._moment: Moment | None = None
        self._room_confirmed = False

    @property
    def name(self) -> str:
        return self.welcome.name if self.welcome else ""

    @property
    def seats(self) -> list[int]:
        """Our seats in the room, our own first."""
        return [seat.seat for seat in self.seats_in(self.room)]

    def seats_in(self, room: updates.Room | None) -> list[SeatInfo]:
        name = self.name
        ours = [seat for seat in room.seats if seat.owner == name] if room else []
        return sorted(ours, key=lambda seat: seat.name != name)

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.name

    @property
    def finished(self) -> bool:
        return self.scoreboard is not None and self.scoreboard.final

    @property
    def may_move(self) -> bool:
        table, room = self.table, self.room
        return bool(table and room and not room.paused and not self.finished and table.view.get("legal"))

    @property
    def invited(self) -> list[str]:
        """Those whom we have invited, and who have yet to answer."""
        sent = self.invitation
        return sorted([sent.invited, *sent.others]) if sent and sent.inviter == self.name else []

    def is_cup_table(self, room: updates.Room) -> bool:
        return self.cup is not None and any(table.room == room.name for table in self.cup.tables)

    def deadline(self, kind: type[updates.Update], seconds: float | None) -> float | None:
        """The time that the newest update of this kind meant by `seconds` from now."""
        return None if seconds is None else self.received.get(kind, 0.0) + seconds

    def sent(self, request: requests.Request) -> None:
        """Note an order that the server may want confirmed."""
        if hasattr(request, "confirm"):
            self._order, self.unconfirmed = request, None

    def look_away(self) -> None:
        """Forget the table. A result stays."""
        self.table, self.hint, self.called_off = None, None, False
        self.highlights.clear()

    def is_next_match(self, update: updates.Update) -> bool:
        """Whether the update makes the table and the scoreboard things of the past."""
        if not isinstance(update, updates.Room):
            return False
        old = self.room
        # A restarted server gives a running match's room a new id.
        if not old or (update.id != old.id and not update.match) or update.name != old.name:
            return True
        # A room can reopen in the same breath as its match ends, so a result stays until the next match.
        return update.match != old.match and not (self.finished and not update.match)

    def apply(self, update: updates.Update, now: float) -> None:
        self.received[type(update)] = now
        match update:
            case updates.Welcome():
                self.welcome, self.settled, self._room_confirmed = update, False, False
                self.invitation, self.hand_over, self.is_owner = None, None, False
                self.cup, self.desk = None, updates.Desk()  # They follow only if they hold something.
                self.audience = updates.Audience()
            case updates.Addresses() if self.welcome:
                self.welcome = replace(self.welcome, addresses=update.addresses)
            case updates.Notice(kind=Kind.OWNER):
                self.is_owner = True
            case updates.Refusal(title=Title.MATCHES_ON) if self._order:
                self.unconfirmed = replace(self._order, confirm=True)
            case updates.Cup():
                self._take_cup(update)
            case updates.Desk():
                self.desk = update
            case updates.Rooms():
                self.rooms = update.rooms
                if self.room and not self.settled and not self._room_confirmed:
                    self.room, self.called_off = None, True
                self.settled = True
            case updates.Players():
                self.players = update.players
            case updates.Standings():
                self.standings = update.standings
            case updates.Invitation():
                self.invitation = update if update.inviter else None
            case updates.HandOver():
                self.hand_over = update if update.stage in (Stage.ASKED, Stage.MOVING) else None
            case updates.Room():
                self._take_room(update)
            case updates.Left():
                self.room, self.called_off = None, True
            case updates.Audience():
                self.audience = update
            case updates.Cheered():
                self.cheers.append((now, update))
            case updates.Scoreboard():
                if self.scoreboard and self.scoreboard.round != update.round:
                    self.highlights.clear()
                if update != self.scoreboard:
                    self.highlights.extend((now, each) for each in update.highlights)
                self.scoreboard = update
                # A result is for those who were there, and a phone may have been locked through its end.
                if not self.played and any(row.name == self.name for row in update.rows):
                    self.played = self.room
            case updates.Records():
                self.records = update
            case updates.Hint():
                self.hint = update
            case updates.Table():
                if self.table and self.table.step != update.step:
                    self.highlights.extend((now, each) for each in update.highlights)
                if self.hint and (self.table is None or self.hint.turn != update.turn):
                    self.hint = None
                self.table = update

    def _take_room(self, room: updates.Room) -> None:
        if self.is_next_match(room):
            old, self.scoreboard, self.played = self.room, None, None
            self.look_away()
            self.called_off = bool(old and old.id == room.id and old.state == "playing" and not room.match)
        self.room, self._room_confirmed = room, True
        self.played_in_cup = not room.host and not room.wanted
        if room.state == "playing":
            self.played = room

    def _take_cup(self, cup: updates.Cup) -> None:
        self.cup = cup if cup.phase else None
        before, self._moment = self._moment, (cup.id, cup.phase, cup.number) if cup.phase else self._moment
        is_past = before and before != self._moment and cup.phase != Phase.PLAYING
        if is_past and self.finished and (self.played_in_cup or not self.room):
            self.played = None  # The cup has gone on, and the result must not come back after it.
