"""What a window remembers of the evening on one server: the cup's phase, the last announcement, the owner's things."""

from collections.abc import Callable
from typing import NamedTuple

from netgame.client.guest import Guest
from netgame.client.hosting import ChildProjector
from netgame.client.window.cup.ceremony import CROWNED
from netgame.games.events import Programme
from netgame.present import show
from netgame.present.cup import cup_key
from netgame.present.model import News
from netgame.protocol import requests, updates
from netgame.protocol.codes import Kind, Phase

_SOUNDS: dict[str, str] = {Phase.BRIEFING: "turn", Phase.STANDINGS: "round"}
_ANNOUNCED_SECONDS = 10.0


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
        self._admitted = (0, "", "")
        self._phase = ""
        self.since = 0.0
        """When the cup's phase was first seen here, for what moves."""
        self._fanfare: float | None = None

    def hear(self, update: updates.Update) -> None:
        now = self._clock()
        match update:
            case updates.Cup() if cup_key(update) != self._phase:
                self._phase, self.since = cup_key(update), now
                due = show.podium_due(self._guest, update) if update.phase == Phase.CEREMONY else None
                self._fanfare = due + CROWNED if due and due + CROWNED > now else None
                if update.phase in _SOUNDS:
                    self._play(_SOUNDS[update.phase])
            case updates.Notice(kind=Kind.OWNER):
                self._owner_key = self._typed_key
            case updates.Welcome():
                # An owner key is good for one run, and goes to no other party's server.
                before, self._admitted = self._admitted, (update.run, update.code, self._guest.link.key)
                if self._owner_key and before == self._admitted:
                    self.own(self._owner_key)
                else:
                    self._typed_key = self._owner_key = ""

    def announce(self, news: News) -> None:
        self.announcement = Announcement(news.by, news.text, self._clock() + _ANNOUNCED_SECONDS + len(news.text) / 20)

    def own(self, key: str) -> None:
        """A key that is accepted is given again after every reconnection to that server."""
        self._typed_key = key
        self._guest.link.send(requests.Own(key))

    def keep_time(self) -> None:
        if self._fanfare is not None and self._clock() >= self._fanfare:
            self._fanfare = None
            if not self._guest.audience.music:  # That one has a real fanfare.
                self._play("win")

    def close(self) -> None:
        if self.projector:
            self.projector.close()
