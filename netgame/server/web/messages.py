"""What the page's socket carries beyond the protocol. `python -m assets.make_page_types` declares it all for tsc."""

from typing import Any

from msgspec import Struct

from netgame.present.model import Look, News, Sight
from netgame.present.planner import Draft, EventOptions, Planner
from netgame.present.ways import Way
from netgame.protocol import updates


class Game(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    players: str
    """How many can play, in words."""
    solo: bool
    arena: bool
    compass: bool
    tile: bool
    pictures: list[str]
    ways: list[Way]


class Catalogue(Struct, frozen=True):
    """All that never changes while a server runs. The page fetches it once."""

    games: list[Game]
    labels: dict[str, str]
    local: str
    """The machine's `.local` name, for a browser that opens no socket to a bare address."""


class Told(Struct, frozen=True):
    """One of a view's events, in words."""

    n: int
    text: str


class TableSight(Struct, frozen=True):
    """A table, with whatever the window would ask its game for."""

    update: updates.Table
    at: float
    """When its clocks read as they do."""
    log: list[Told]
    advice: dict[str, Any]


class Shown(Struct, frozen=True):
    sight: Sight
    table: TableSight | None
    drafting: Planner | EventOptions | None
    """What lies over the desk."""
    room: str
    """The name of the guest's room. Some of the log's lines go when it changes."""
    engaged: bool
    """Whether they are in a match or a cup, for which their screen is to stay on."""


class Showing(Struct, frozen=True, tag="showing"):
    """What a batch of updates adds up to: at first the `whole`, and after that a `protocol.changes.Change`."""

    now: float
    """The time on the clock of every deadline."""
    news: list[News]
    whole: Shown | None = None
    drop: dict[str, list[int]] = {}
    at: dict[str, list[int]] = {}
    fields: dict[str, Any] = {}


class Looking(Struct, frozen=True, tag="look"):
    """From the page: all that its guest has chosen to look at."""

    look: Look
    draft: Draft = Draft()


PASSED_ON = (updates.Welcome, updates.Goodbye, updates.Pong, updates.Refusal)
"""The updates that the page acts on by itself."""
