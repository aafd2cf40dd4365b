"""A replay as a program reads it."""

from typing import NamedTuple

from netgame.games.arena.clip import Clip
from netgame.games.arena.view import Arena
from netgame.protocol import replay


class Entry(NamedTuple):
    at: int
    """Ticks since the match began."""
    message: replay.Recorded

    @property
    def arena(self) -> Arena | None:
        """The arena at the end of a clip, or None for any other message."""
        if not isinstance(self.message, replay.Clip):
            return None
        clip, arena = Clip(self.message.pages, self.message.statuses), Arena()
        arena.show(self.at, clip.pages_at(clip.last))
        return arena


def read_entries(data: bytes) -> list[Entry]:
    return [Entry(at, message) for at, message in replay.read(data)]
