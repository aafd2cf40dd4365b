"""All that a client knows about the party, kept up to date from its link. It never blocks."""

from collections import deque
from contextlib import suppress

from msgspec.structs import replace

from netgame.client.forecast import arena_at
from netgame.client.link import Link
from netgame.client.lists import Lists
from netgame.client.prediction import Prediction
from netgame.games.arena.corners import BadPage
from netgame.games.arena.pages import read_page
from netgame.games.arena.view import Arena
from netgame.protocol import requests, updates
from netgame.protocol.codes import Stage, Title
from netgame.protocol.snapshots import Snapshot

HISTORY = 130
"""Snapshots kept, for a second look at the last crash."""


def scores_of(board: updates.Scoreboard | None, table: updates.Table | None) -> dict[str, int]:
    """By name. A table has no scoreboard until its match is over."""
    if board:
        return {row.name: row.points for row in board.rows}
    return dict(zip(table.names, table.view["scores"], strict=True)) if table else {}


class Guest:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.welcome: updates.Welcome | None = None
        self.settled = False
        """Whether the server has said all there is to know after a login."""
        self.rooms: list[updates.RoomInfo] = []
        self.players: list[updates.PlayerInfo] = []
        self.standings: list[updates.Standing] = []
        self.invitation: updates.Invitation | None = None
        self.cup: updates.Cup | None = None
        self.desk = updates.Desk()
        self.hand_over: updates.HandOver | None = None
        self.room: updates.Room | None = None
        self.scoreboard: updates.Scoreboard | None = None
        self.table: updates.Table | None = None
        self.called_off = False
        """Whether the room has closed on us, or its match has ended with no result."""
        self.history: deque[Snapshot] = deque(maxlen=HISTORY)
        self.received: dict[type[updates.Update], float] = {}
        """When the newest update of each kind came, by the link's clock."""
        self.prediction = Prediction()
        self._lists = Lists()
        self._arena = Arena()
        self._shown: Snapshot | None = None
        self._answered = 0
        self._room_confirmed = self._reading = False
        self.hint: updates.Hint | None = None

    @property
    def name(self) -> str:
        return self.welcome.name if self.welcome else ""

    @property
    def seats(self) -> list[int]:
        """Our seats in the room, our own first."""
        name = self.name
        ours = [seat for seat in self.room.seats if seat.owner == name] if self.room else []
        return [seat.seat for seat in sorted(ours, key=lambda seat: seat.name != name)]

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.name

    @property
    def finished(self) -> bool:
        return self.scoreboard is not None and self.scoreboard.final

    @property
    def my_turn(self) -> bool:
        table, room = self.table, self.room
        if not (table and room and self.link.online and self.settled) or room.paused or self.finished:
            return False
        return bool(table.view.get("legal")) and table.turn != self._answered

    @property
    def awaits_move(self) -> bool:
        """Whether the table has yet to show the move that we sent."""
        return bool(self.room and self.table and self.table.turn == self._answered > 0 and not self.finished)

    @property
    def arena(self) -> Arena | None:
        """The newest snapshot, which is only read when someone asks for it."""
        if self.history and self.history[-1] is not self._shown:
            self._shown = self.history[-1]
            with suppress(BadPage):
                self._arena.show(self._shown.key, self._shown.pages)
                self.prediction.confirm(self._arena, self._shown.arrived)
        return self._arena if self.history and self._arena.key else None

    def ahead(self, seat: int) -> Arena | None:
        """The arena as it will be just before the move in which a key that the seat presses now will count."""
        arena = self.arena
        if arena is None or (at := self.prediction.next_tick(seat, self.link.clock())) is None:
            return arena
        return arena_at(arena, at - 1, self.prediction.sent(self.seats))

    def press(self, seat: int, held: int) -> None:
        """Change a seat's keys, in the move that is being drawn."""
        self.send_keys(seat, held, self.prediction.next_tick(seat, self.link.clock()) if self.arena else None)

    def send_keys(self, seat: int, held: int, at: int | None) -> bool:
        """False if the link is down."""
        sent = self.link.send(requests.Keys(seat, held, at))
        if sent:
            self.prediction.pressed(seat, held, at, self.link.clock())
        return sent

    def age(self, kind: type[updates.Update]) -> float:
        return self.link.clock() - self.received.get(kind, 0.0)

    def say_reading(self, reading: bool) -> None:
        """A first-release server, which has no party's identity, would refuse it."""
        if reading != self._reading and self.welcome and self.welcome.party:
            self._reading = reading if self.link.send(requests.Reading(reading)) else False

    def send_move(self, move: str) -> None:
        turn = self.table.turn if self.table else 0
        if self.link.send(requests.Move(turn, move)) and self.my_turn:
            self._answered = turn

    def look_away(self) -> None:
        """Forget the table and the arena. A result stays."""
        self.table, self._answered, self.called_off = None, 0, False
        self.history.clear()
        self.prediction.let_go()

    def take_news(self, one_match: bool = False) -> list[updates.Update]:
        """Take in what has arrived, and return the messages among it.

        With `one_match` it stops short of what would replace a result that the caller has not seen yet.
        """
        news: list[updates.Update] = []
        was_finished = self.finished
        while self.link.updates:
            if one_match and self.finished and not was_finished and self._is_next_match(self.link.updates[0][1]):
                return news
            at, arrived = self.link.updates.popleft()
            for update in self._lists.whole(arrived):
                self.received[type(update)] = at
                self._apply(update)
                news.append(update)
        while self.link.snapshots:
            snapshot = self.link.snapshots.popleft()
            if self.room and snapshot.key.room == self.room.id and self.room.state != "waiting":
                self.history.append(snapshot)
                self._keep_time(snapshot)
        return news

    def _keep_time(self, snapshot: Snapshot) -> None:
        link, prediction = self.link, self.prediction
        lead = prediction.lead.seconds(link.pings.least or 0.0, link.receiver.loss > 0) if self.seats else 0.0
        with suppress(BadPage):
            round = snapshot.key._replace(epoch=0)
            prediction.hear(round, read_page(snapshot.pages[-1]).last, snapshot.arrived, lead)
        link.stall = prediction.lead.stall

    def _is_next_match(self, update: updates.Update) -> bool:
        if not isinstance(update, updates.Room):
            return False
        old = self.room
        # A restarted server gives a running match's room a new id.
        if not old or (update.id != old.id and not update.match) or update.name != old.name:
            return True
        # A room can reopen in the same breath as its match ends, so a result stays until the next match.
        return update.match != old.match and not (self.finished and not update.match)

    def _apply(self, update: updates.Update) -> None:
        match update:
            case updates.Welcome():
                self._reading = False
                self.welcome, self.settled, self._room_confirmed = update, False, False
                self.invitation, self.hand_over, self._answered = None, None, 0
                self.cup, self.desk = None, updates.Desk()  # They follow only if they hold something.
                self.prediction.let_go()
            case updates.Addresses() if self.welcome:
                self.welcome = replace(self.welcome, addresses=update.addresses)
            case updates.Cup():
                self.cup = update if update.phase else None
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
                if self._is_next_match(update):
                    old, self.scoreboard = self.room, None
                    self.look_away()
                    self.called_off = bool(old and old.id == update.id and old.state == "playing" and not update.match)
                self.room, self._room_confirmed = update, True
            case updates.Left():
                self.room, self.called_off = None, True
            case updates.Scoreboard():
                self.scoreboard = update
            case updates.Hint():
                self.hint = update
            case updates.Table():
                if self.hint and (self.table is None or self.hint.turn != update.turn):
                    self.hint = None
                self.table = update
            case updates.Refusal(origin="move") if update.title != Title.TOO_LATE:
                self._answered = 0
