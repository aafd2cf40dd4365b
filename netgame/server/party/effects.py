"""What the party asks the world to do. It does no I/O and nothing slow itself."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from netgame.games.table import View
from netgame.protocol.codes import Title
from netgame.protocol.updates import Update
from netgame.store.records import Archive


class Send(NamedTuple):
    to: Sequence[int]
    update: Update


class Close(NamedTuple):
    connection: int


class Broadcast(NamedTuple):
    """An arena's snapshot of this tick."""

    to: Sequence[int]
    room: int
    round: int
    epoch: int
    sealed: Sequence[bytes]
    live: bytes


class Stored(NamedTuple):
    """A call to the store. These run in order, and each is reported back to `Party.done`."""

    call: Callable[[Archive], Any]
    then: Callable[[Any], None] | None = None
    """Gets the call's result, or None if it failed."""
    room: int = 0


class Think(NamedTuple):
    """A table bot's move, to be reported back to `Party.done`."""

    game: str
    level: str
    seed: int
    view: View
    then: Callable[[str | None], None]
    room: int


class Probe(NamedTuple):
    """Asks another server which party it is, to be reported back to `Party.done`."""

    host: str
    port: int
    then: Callable[[str | None], None]
    room: int = 0


class Fault(NamedTuple):
    """Something for the server's log."""

    text: str
    error: Exception | None = None


Job = Stored | Think | Probe
Effect = Send | Close | Broadcast | Job | Fault


class Refused(Exception):
    """A request that changes nothing. The message says what to do."""

    def __init__(self, title: Title, message: str) -> None:
        super().__init__(message)
        self.title = title
        self.message = message


@contextmanager
def refusing(title: Title) -> Iterator[None]:
    """Turns a check's ValueError into a refusal."""
    try:
        yield
    except ValueError as error:
        raise Refused(title, str(error)) from None
