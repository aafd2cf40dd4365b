"""Messages from the server to a client. Each but `Changes` holds the whole of what it describes."""

from typing import Annotated, Any

from msgspec import Meta

from netgame.protocol.fields import Count, Index, Message, Options, PartyId, Points, Seconds, Secret, Text, Word
from netgame.protocol.rows import (
    Applicant,
    Awaited,
    Award,
    Clock,
    CupRow,
    EventInfo,
    Feat,
    Highlight,
    MatchInfo,
    Plan,
    PlayerInfo,
    Rivalry,
    RoomInfo,
    Score,
    SeatInfo,
    Standing,
    State,
    TableInfo,
    Trap,
    Victory,
)

PARTY_BYTES = 32_000_000
_PER_SEAT = Meta(max_length=32)


class Update(Message, frozen=True):
    pass


class Welcome(Update, tag="welcome", frozen=True):
    version: Count
    server: Word
    name: Word
    code: Word
    run: Annotated[int, Meta(ge=0, le=2**32 - 1)]
    token: Secret
    addresses: list[Word] = []
    """What guests can type to reach this server."""
    party: PartyId = ""
    web: bool = False
    """Whether a browser finds the page at those addresses."""
    ticket: Word = ""
    """What a QR code carries, and a browser keeps, in place of the password."""


class Addresses(Update, tag="addresses", frozen=True):
    """Replaces the welcome's."""

    addresses: list[Word]


class Goodbye(Update, tag="goodbye", frozen=True):
    """The last message of a connection."""

    reason: Word
    message: Text
    address: Word = ""
    """Where the party has moved to."""


class Refusal(Update, tag="refusal", frozen=True):
    origin: Word
    title: Word
    message: Text


class Pong(Update, tag="pong", frozen=True):
    stamp: Count


class Notice(Update, tag="notice", frozen=True):
    kind: Word
    text: Text
    by: Word = ""
    """Set for the owner's announcement to every screen."""


class Said(Update, tag="said", frozen=True):
    name: Word
    text: Text


class Rooms(Update, tag="rooms", frozen=True):
    rooms: list[RoomInfo]


class Players(Update, tag="players", frozen=True):
    players: list[PlayerInfo]


class Standings(Update, tag="standings", frozen=True):
    standings: list[Standing]


class Changes(Update, tag="changes", frozen=True):
    """What makes the next update of a kind out of the last one. `changes.py` makes and applies these."""

    drop: dict[Word, list[Count]]
    at: dict[Word, list[Count]]
    rooms: list[RoomInfo] = []
    players: list[PlayerInfo] = []
    standings: list[Standing] = []
    of: Word = ""
    """The kind of update."""
    fields: dict[str, Any] = {}
    """The new values and rows, for a kind other than the three lists."""


class Room(Update, tag="room", frozen=True):
    id: Count
    name: Word
    game: Word
    state: State
    host: Word
    options: Options
    seats: Annotated[list[SeatInfo], _PER_SEAT]
    queue: list[Word] = []
    """Those who wait for a seat."""
    watchers: list[Word] = []
    match: Count = 0
    paused: bool = False
    starts_in: Seconds | None = None
    wanted: Count = 0
    """How many must sit for the room to start by itself; 0 if it never does."""
    minutes: Count = 0
    """How long a match should take."""
    progress: Word = ""
    """Of the match that is on: "Round 3 of 8"."""
    readers: list[Word] = []
    """Those for whom a match is paused at its start, while they read the rules."""
    free_restart: bool = False
    """Whether the host can restart or void the match without finishing last in it."""
    unanimous: bool = False
    """Whether the next match needs everyone's `ready`, the host's too."""
    stakes: Word = ""
    """Set while the match is about to be decided: "Match point"."""
    stopped: Word = ""
    """A `codes.Stop`: why the match that is on stands still."""
    awaited: list[Word] = []
    """Those who have dropped, and whom the match waits for."""


class Left(Update, tag="left", frozen=True):
    """You are in the lobby now."""

    message: Text = ""


class Scoreboard(Update, tag="scoreboard", frozen=True):
    match: Count
    rows: Annotated[list[Score], _PER_SEAT]
    """Best first."""
    round: Count = 0
    target: Count = 0
    winners: Annotated[list[Word], _PER_SEAT] = []
    """Of the round once it is decided, or of the match when `final`."""
    final: bool = False
    awards: dict[Word, Count] = {}
    """The party points given, when `final`."""
    rounds: Count = 0
    """How many the match has at most; 0 for no limit."""
    time_up: Points | None = None
    """The tick of this round at which the match's minutes run out."""
    ending: Text = ""
    """Why the match has ended before its rules would have ended it."""
    traps: list[Trap] = []
    """In an arena, once a round is decided."""
    highlights: list[Highlight] = []
    """Since the last scoreboard."""


class Table(Update, tag="table", frozen=True):
    match: Count
    step: Count
    """How many moves have been made."""
    names: Annotated[list[Word], _PER_SEAT]
    view: dict[str, Any]
    turn: Count = 0
    """What this seat's next move must name."""
    hold: Seconds = 0.0
    """How long the last move stays on show before the clocks run."""
    clocks: Annotated[list[Clock], _PER_SEAT] = []
    extra: Annotated[list[Index], _PER_SEAT] = []
    """The seats that have had their extra time in this deal."""
    hints: Annotated[list[Count], _PER_SEAT] = []
    """In a cup: how many hints each seat has asked for."""
    highlights: list[Highlight] = []
    """Of the last move."""


class Audience(Update, tag="audience", frozen=True):
    """What someone who is not playing can do about a match that is on. All is empty for someone who plays."""

    names: list[Word] = []
    """Those who can be picked to win, best first."""
    pick: Word = ""
    may_cheer: bool = False
    backed: dict[Word, Count] = {}
    """For a projector: how many have picked each player of the match that it shows."""
    music: bool = False
    """For a projector: whether it is the one that plays the music."""


class Cheered(Update, tag="cheered", frozen=True):
    """Sent to the projectors, and to whoever cheers."""

    by: Word
    name: Word = ""
    """Their pick."""


class Hint(Update, tag="hint", frozen=True):
    turn: Count
    move: Word
    words: Word
    """The move as advice: "Play the queen of spades"."""
    reason: Word


class Invitation(Update, tag="invitation", frozen=True):
    """Sent to both sides; with empty names once it is settled."""

    inviter: Word = ""
    invited: Word = ""
    game: Word = ""
    seconds: Seconds = 0.0
    others: Annotated[list[Word], _PER_SEAT] = []
    """For the inviter: who else has yet to answer."""


class Pages(Update, tag="pages", frozen=True):
    """A snapshot's datagrams, for a client that gets no UDP."""

    datagrams: list[bytes]


class Matches(Update, tag="matches", frozen=True):
    matches: list[MatchInfo]


class ReplayPart(Update, tag="replay_part", frozen=True):
    id: Count
    offset: Count
    size: Count
    data: bytes


class Keepsake(Update, tag="keepsake", frozen=True):
    """The evening as a page to take home."""

    file: Word
    html: str


class Records(Update, tag="records", frozen=True):
    """What all the stored parties add up to."""

    name: Word
    victories: list[Victory]
    feats: list[Feat]
    rivals: list[Rivalry]
    """How `name` has done against each of them."""


class Cup(Update, tag="cup", frozen=True):
    """A cup, or one game for everyone. With no `phase` there is neither."""

    id: Count = 0
    phase: Word = ""
    """A `codes.Phase`."""
    titled: bool = False
    """False for one game for everyone, which has no standings and no ceremony."""
    events: list[EventInfo] = []
    number: Count = 0
    """From 1: the event that is on, or else the last one played."""
    seconds: Seconds | None = None
    """Until the next phase, the end of the last tables, or the end of the wait for the `missing`, if that is known."""
    wanted: Count = 0
    """While gathering: how many make it begin; 0 leaves it to the owner."""
    tables: list[TableInfo] = []
    standings: list[CupRow] = []
    """Everyone in it, best first."""
    champion: list[Word] = []
    awards: list[Award] = []
    highlights: list[Highlight] = []
    """At the ceremony: the best of the cup, in the order in which they are told."""
    missing: list[Word] = []
    """Those who have dropped, and for whom the whole cup stands still."""


class Desk(Update, tag="desk", frozen=True):
    """What the owner has ordered."""

    on_break: bool = False
    spotlight: Word = ""
    """The room that the projector is to show."""
    removed: list[Word] = []
    """For the owner alone: those who cannot come back yet."""
    break_seconds: Seconds = 0.0
    """How long the break has lasted."""
    plans: list[Plan] = []
    """For the owner alone."""
    reigning: list[Word] = []
    """The champions of the last cup that was decided, at any party."""
    awaited: list[Awaited] = []
    """For the owner alone: those whom the cup is waiting for."""
    without_device: list[Word] = []
    """For the owner alone: those who could not play the cup's final with the device that they have."""
    applicants: list[Applicant] = []
    """For the owner alone."""


class HandOver(Update, tag="handing_over", frozen=True):
    """Sent to both sides; empty once it has come to nothing."""

    stage: Word = ""
    host: Word = ""
    heir: Word = ""
    reached: bool = False
    """Whether the heir's server has answered, so that the heir is to confirm with `take_over`."""


class PartyPart(Update, tag="party_part", frozen=True):
    offset: Count
    size: Annotated[int, Meta(ge=0, le=PARTY_BYTES)]
    data: bytes
    password: Word = ""
