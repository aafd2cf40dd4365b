"""A client's knowledge of the party, fed from its link, with the arena's snapshots and keys. It never blocks."""

from collections import deque
from contextlib import suppress

from netgame.client.forecast import arena_at
from netgame.client.link import Link
from netgame.client.prediction import Prediction
from netgame.games.arena.corners import BadPage
from netgame.games.arena.pages import read_page
from netgame.games.arena.view import Arena
from netgame.present.knowledge import Knowledge
from netgame.protocol import requests, updates
from netgame.protocol.codes import Title
from netgame.protocol.snapshots import Snapshot

HISTORY = 130
"""Snapshots kept, for a second look at the last crash."""


def scores_of(board: updates.Scoreboard | None, table: updates.Table | None) -> dict[str, int]:
    """Return the scores by name. A table has no scoreboard until its match is over."""
    if board:
        return {row.name: row.points for row in board.rows}
    return dict(zip(table.names, table.view["scores"], strict=True)) if table else {}


class Guest(Knowledge):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self.history: deque[Snapshot] = deque(maxlen=HISTORY)
        self.prediction = Prediction()
        self._arena = Arena()
        self._shown: Snapshot | None = None
        self._answered = 0
        """The turn for which a move has been sent."""
        self._reading = False

    @property
    def my_turn(self) -> bool:
        """Whether a move is awaited that we have not sent yet."""
        return bool(
            self.link.online and self.settled and self.may_move and self.table and self.table.turn != self._answered
        )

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
        if arena is None:
            return None
        at = self.prediction.next_tick(seat, self.link.clock())
        return arena_at(arena, at - 1, self.prediction.sent(self.seats))

    def press(self, seat: int, held: int) -> None:
        """Change a seat's keys, in the move that is being drawn."""
        self.send_keys(seat, held, self.prediction.next_tick(seat, self.link.clock()) if self.arena else None)

    def send_keys(self, seat: int, held: int, at: int | None) -> bool:
        """Send the keys that a seat holds, and return False if the link is down."""
        sent = self.link.send(requests.Keys(seat, held, at))
        if sent:
            self.prediction.pressed(seat, held, at, self.link.clock())
        return sent

    def age(self, kind: type[updates.Update]) -> float:
        return self.link.clock() - self.received.get(kind, 0.0)

    def say_reading(self, reading: bool) -> None:
        """Tell the server whether the room's rules are open, since a match waits a little for their readers."""
        if reading != self._reading and self.welcome:
            self._reading = reading if self.link.send(requests.Reading(reading)) else False

    def send_move(self, move: str) -> None:
        turn = self.table.turn if self.table else 0
        if self.link.send(requests.Move(turn, move)) and self.my_turn:
            self._answered = turn

    def look_away(self) -> None:
        """Forget the table and the arena. A result stays."""
        super().look_away()
        self._answered = 0
        self.history.clear()
        self.prediction.let_go()

    def take_news(self, one_match: bool = False) -> list[updates.Update]:
        """Take in what has arrived, and return the messages among it.

        With `one_match` it stops short of what would replace a result that the caller has not seen yet.
        """
        news: list[updates.Update] = []
        was_finished = self.finished
        while self.link.updates:
            if one_match and self.finished and not was_finished and self.is_next_match(self.link.updates[0][1]):
                return news
            at, update = self.link.updates.popleft()
            self.apply(update, at)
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

    def apply(self, update: updates.Update, now: float) -> None:
        super().apply(update, now)
        match update:
            case updates.Welcome():
                self._reading, self._answered = False, 0
                self.prediction.let_go()
            case updates.Refusal(origin="move") if update.title != Title.TOO_LATE:
                self._answered = 0
