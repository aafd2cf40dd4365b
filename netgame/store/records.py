"""What is stored, as plain values, and what the party asks of a store."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal, Protocol

from msgspec import Struct

from netgame.games.options import Value
from netgame.protocol.rows import Plan, Standing
from netgame.protocol.text import fold
from netgame.store.cups import SavedCup

PLAYER_SECONDS = 24 * 3600
"""How long after a login its code is kept. Next month's Ann may be somebody else."""


class StoreError(Exception):
    """The text names the cause and the cure, in one line."""


class SavedPlayer(Struct, frozen=True):
    name: str
    code_hash: bytes
    program: bool = False
    projector: bool = False
    address: str = ""
    """Where they last logged in from."""
    companions: list[str] = []
    """The names on their keyboard."""
    naps: bool = False
    """Whether they came from a phone."""
    device: str = ""
    scripted: bool = True
    """Whether they came from a program. 1.1.0 did not note it."""
    exposed: bool = True
    """Whether their code has crossed the network unencrypted, as all did in 1.1.0."""
    faces: dict[str, int] = {}
    """Their own and their companions', by name."""


class Removal(Struct, frozen=True):
    """A guest whom the owner has removed. An empty address or device is not kept out."""

    name: str
    address: str
    device: str
    spared: list[str]
    """The folded names of others at that address, whose rejoin codes still count."""


Outcome = Literal["won", "drawn", "lost"]


class Excuse(Struct, frozen=True):
    """The excuse of a seat that was given up through no fault of its own. It keeps what it had earned by then."""

    host: str
    """Who brought that about, and finishes behind it; empty for nobody."""
    outcome: Outcome = "lost"
    points: int = 0


class SavedSeat(Struct, frozen=True):
    number: int
    name: str
    owner: str
    """The name of a player in the same match; empty for a bot, and for a seat whose player has left."""
    colour: int
    team: int = 0
    bot: str = ""
    left: bool = False
    device: str = ""
    """Who brought the seat. Unlike `owner` it stays when they leave."""
    program: bool = False
    walkover: bool = False
    """Its match ended for it before it had really played."""
    excuse: Excuse | None = None
    moves: int = 1
    """How many moves its player has made, or keys they have pressed. Earlier releases did not count."""
    missed: int = 0
    """How many turns were played for them, or for how many of an arena's ticks they were away."""


class SavedMatch(Struct, frozen=True):
    """A running match, but for its moves."""

    id: int
    game: str
    room: str
    host: str
    options: dict[str, Value]
    seats: list[SavedSeat]
    players: list[SavedPlayer]
    preset: bool = False
    """Whether it is the room that `--game` opened."""
    decks: list[list[str]] = []
    """Tables: every deck as dealt."""
    points: list[tuple[int, int]] = []
    """Arenas: each side with its points after `rounds` rounds, which took `ticks`, and in the part of the next
    that has been shown."""
    rounds: int = 0
    ticks: int = 0
    leavers: list[tuple[SavedSeat, int]] = []
    """Arenas: those who have left, with their points."""
    decided: bool = False
    """Arenas: whether `points` are final."""
    edition: int = 1
    """Tables: of the rules."""
    paused: bool = False
    extra: list[tuple[int, int]] = []
    """Tables: each seat that has asked for extra time, with the number of moves made by then."""
    reserves: list[float] = []
    """Tables of an event: the seconds that each seat has in reserve."""
    hints: list[int] = []
    """Tables: how many each seat has asked for."""
    played: int = 0
    """Arenas: the ticks of the round that was on, if its points are among `points` and it has a limit."""
    traps: list[tuple[int, int, int]] = []
    """Arenas: a seat, a rival's seat, and how often the first one's line has caught the second."""


class SavedRoom(Struct, frozen=True):
    """A guests' room. While a match is on there, its `SavedMatch` has the seats."""

    name: str
    game: str
    options: dict[str, Value]
    host: str
    members: list[str]
    seats: list[SavedSeat]
    """With those who wait for one."""
    preset: dict[str, Value] | None = None
    """For the room of `--game`: the options that its flags gave."""


class SavedMove(Struct, frozen=True):
    seat: int
    move: str


class Entry(Struct, frozen=True):
    name: str
    score: int
    outcome: Outcome
    points: int = 0
    """Party points."""
    bot: bool = False
    counted: bool = True
    """Whether it goes into the standings."""
    rival: str | None = None
    """The other person in a duel, and empty otherwise. The first release did not note it."""
    place: int = 0
    """From 1, and shared where equal. The first release stored none of these three."""
    side: int = 0
    left: bool = False
    absent: bool = False
    """In a cup: they never acted in the match, or were away for most of it."""


class Result(Struct, frozen=True):
    id: int
    game: str
    entries: list[Entry]
    """Best first."""
    party: int = 0
    finished: str = ""
    """UTC, as 2026-01-31T20:15:00Z. The store fills in this, `party` and `replay`."""
    replay: bool = False


class Saved(Struct, frozen=True):
    """What a server goes on from."""

    next_id: int = 1
    results: list[Result] = []
    """Of the present party, oldest first."""
    running: list[tuple[SavedMatch, list[SavedMove]]] = []
    players: list[SavedPlayer] = []
    """Those who logged in lately, in the order in which they first did."""
    cups: list[SavedCup] = []
    """Of the present party, oldest first."""
    next_cup: int = 1
    on_break: bool = False
    plans: list[Plan] = []
    reigning: list[str] = []
    """The champions of the last cup that was decided, at any party."""
    rooms: list[SavedRoom] = []
    removals: list[tuple[Removal, int]] = []
    """Each with its age in seconds."""


class Parcel(Struct, frozen=True):
    """The present party, packed for another machine."""

    data: bytes
    play: bytes
    """Differs between two parcels if anything was played in between."""


class Past(Protocol):
    """What can be read of the stored parties, by the server or beside it."""

    def results(self, limit: int | None = None) -> list[Result]:
        """Return the results of all parties, newest first."""

    def replay(self, id: int) -> bytes | None: ...

    def cups(self) -> list[SavedCup]:
        """Return the cups of all parties, oldest first."""


class Archive(Past, Protocol):
    """What the party writes to. Each call is one transaction, and raises StoreError if it could not be made."""

    def save(self, match: SavedMatch, replay: bytes = b"") -> None:
        """Add or replace a running match, keeping its moves, and add entries to its replay."""

    def add_move(self, id: int, number: int, move: SavedMove, replay: bytes, match: SavedMatch | None) -> None:
        """Add a move, numbered from 1, and with it the match if that has changed."""

    def finish(self, result: Result, replay: bytes) -> None:
        """Turn a running match into its result and its sealed replay, once."""

    def discard(self, id: int) -> None:
        """Forget a running match that will never finish."""

    def new_party(self) -> None: ...

    def save_cup(self, id: int, body: str) -> None:
        """Add or replace one, as `SavedCup.body` gave it."""

    def save_rooms(self, rooms: Sequence[SavedRoom], closed: Sequence[str]) -> None:
        """Add or replace some rooms, and forget those of the `closed` names."""

    def set_break(self, on: bool) -> None: ...

    def catch_up(self) -> str:
        """Make the writes that failed before. Returns what the owner should know, if anything."""

    def add_player(self, player: SavedPlayer) -> None:
        """Note a login. A code that is known already keeps its place in the order."""

    def add_removal(self, key: str, removal: Removal) -> None:
        """Add one under its folded name, or replace it and keep its age."""

    def drop_removals(self, keys: Sequence[str]) -> None: ...

    def pack(self) -> Parcel: ...

    def give_away(self) -> None:
        """The party goes on elsewhere. Its results stay, and whatever is hosted here next is another party."""

    def drop_players(self, code_hashes: Sequence[bytes]) -> None: ...

    def set_plans(self, plans: Sequence[Plan]) -> None:
        """Replace the saved cups."""


def _order(row: Standing) -> tuple[int, int, int, int, str]:
    return -row.points, -row.won, -row.drawn, row.lost, row.name.casefold()


class Totals:
    """Standings that are kept in order as results come."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self._by_name: dict[str, Standing] = {}
        for result in results:
            for entry in result.entries:
                if entry.counted:
                    self._count(entry)
        self.rows = sorted(self._by_name.values(), key=_order)
        """Most points first; then most wins, most draws and fewest losses."""

    def of(self, folded_name: str) -> Standing:
        return self._by_name.get(folded_name) or Standing("", 0, 0, 0, 0)

    def add(self, result: Result) -> None:
        for entry in result.entries:
            if entry.counted:
                if old := self._by_name.get(fold(entry.name)):
                    del self.rows[bisect_left(self.rows, _order(old), key=_order)]
                insort(self.rows, self._count(entry), key=_order)

    def _count(self, entry: Entry) -> Standing:
        old = self.of(key := fold(entry.name))
        self._by_name[key] = new = Standing(
            entry.name,
            old.points + entry.points,
            old.won + (entry.outcome == "won"),
            old.drawn + (entry.outcome == "drawn"),
            old.lost + (entry.outcome == "lost"),
        )
        return new


def standings(results: Iterable[Result]) -> list[Standing]:
    return Totals(results).rows


def places(points: Sequence[int]) -> list[int]:
    """Return the places from 1, for points in falling order. Equal points share a place."""
    return [points.index(each) + 1 for each in points]


def placed(rows: Sequence[Standing]) -> list[tuple[int, Standing]]:
    return list(zip(places([row.points for row in rows]), rows, strict=True))


def local_time(finished: str, layout: str, earlier: timedelta = timedelta()) -> str:
    """Format when a match finished, or return the text as it is where that has no local time."""
    try:
        return (datetime.fromisoformat(finished) - earlier).astimezone().strftime(layout)
    except (ValueError, OverflowError, OSError):  # Windows has none for a clock that was reset to 1970.
        return finished
