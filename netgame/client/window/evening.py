"""What a window remembers of the evening on one server: the cup's phase, the last announcement, the owner's things."""

from collections.abc import Callable
from typing import NamedTuple

from netgame.client.guest import Guest
from netgame.client.hosting import ChildProjector
from netgame.client.link import is_arena
from netgame.client.window.cup.ceremony import CROWNED
from netgame.client.window.cup.scene import Scene, table_of
from netgame.games.events import Programme
from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Part, Phase

_SOUNDS: dict[str, str] = {Phase.BRIEFING: "turn", Phase.STANDINGS: "round"}
_ANNOUNCED_SECONDS = 10.0


class Cue(NamedTuple):
    """One phase of one event."""

    cup: int
    phase: str
    number: int


class Announcement(NamedTuple):
    by: str
    text: str
    until: float


class Evening:
    def __init__(self, guest: Guest, clock: Callable[[], float], play: Callable[[str], None]) -> None:
        self._guest = guest
        self._clock = clock
        self._play = play
        self.announcement: Announcement | None = None
        self.draft = Programme([])
        """The cup that the owner is putting together."""
        self.projector: ChildProjector | None = None
        self._typed_key = self._owner_key = ""
        self._admitted = (0, "")
        self._phase: Cue | None = None
        self._dismissed: Cue | None = None
        self._since = 0.0
        self._fanfare: float | None = None

    def hear(self, update: updates.Update) -> None:
        now = self._clock()
        match update:
            case updates.Cup() if (cue := Cue(update.id, update.phase, update.number)) != self._phase:
                self._phase, self._since = cue, now
                self._fanfare = now + CROWNED if cue.phase == Phase.CEREMONY else None
                if cue.phase in _SOUNDS:
                    self._play(_SOUNDS[cue.phase])
            case updates.Notice() if update.by:
                self.announcement = Announcement(
                    update.by, update.text, now + _ANNOUNCED_SECONDS + len(update.text) / 20
                )
                self._play("alert")
            case updates.Notice(kind=Kind.OWNER):
                self._owner_key = self._typed_key
            case updates.Welcome():
                # A key is good for one run. Only our own server knows the code that it gave us.
                before, self._admitted = self._admitted, (update.run, update.code)
                if self._owner_key and before == self._admitted:
                    self.own(self._owner_key)
                else:
                    self._typed_key = self._owner_key = ""

    def own(self, key: str) -> None:
        """A key that is accepted is given again after every reconnection to that server."""
        self._typed_key = key
        self._guest.link.send(requests.Own(key))

    def keep_time(self) -> None:
        if self._fanfare is not None and self._clock() >= self._fanfare:
            self._fanfare = None
            self._play("win")

    @property
    def part(self) -> str:
        """Our own, in the event that is on."""
        rows = self._guest.cup.standings if self._guest.cup else []
        return next((row.part for row in rows if row.name == self._guest.name), "")

    @property
    def cue(self) -> Cue | None:
        """The phase, if the cup's screen is where we belong just now."""
        cup, room, cue, dismissed = self._guest.cup, self._guest.room, self._phase, self._dismissed
        if cup is None or cue is None:
            return None
        if room:
            return cue if room.state == "waiting" and table_of(cup, room.name) else None
        left_alone = dismissed and dismissed.cup == cup.id and self.part == Part.OUT and cup.phase != Phase.CEREMONY
        return None if left_alone or dismissed == cue else cue

    def dismiss(self) -> None:
        """Until the next phase; for someone who sits out, until the ceremony."""
        self._dismissed = self._phase

    def recall(self) -> None:
        self._dismissed = None

    def scene(self, cup: updates.Cup) -> Scene:
        guest, left = self._guest, cup.seconds
        if left is not None and not guest.desk.on_break:
            left = max(left - guest.age(updates.Cup), 0.0)
        party = guest.welcome.server if guest.welcome else ""
        room = guest.room
        seats = room.seats if room and table_of(cup, room.name) and is_arena(room.game) else ()
        return Scene(cup, self._clock() - self._since, left, party, guest.name, seats=seats)

    def close(self) -> None:
        if self.projector:
            self.projector.close()
