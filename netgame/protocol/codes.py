"""The words in updates that a client may act on.

On the wire they are plain strings, since a newer server may send one that is not listed here.
"""

from enum import StrEnum


class Title(StrEnum):
    """The title of a refusal."""

    CANNOT_CHANGE_CUP = "Cannot change the cup"
    CANNOT_HAND_OVER = "Cannot hand over"
    CANNOT_INVITE = "Cannot invite"
    CANNOT_READ_STORE = "Cannot read the store"
    CANNOT_REMOVE = "Cannot remove"
    CANNOT_SAY_THAT = "Cannot say that"
    CANNOT_START_YET = "Cannot start yet"
    COLOUR_TAKEN = "Colour taken"
    CUP_ON = "A cup is on"
    ILLEGAL_MOVE = "Illegal move"
    INVALID_NAME = "Invalid name"
    INVALID_ROOM_NAME = "Invalid room name"
    KEYBOARD_FULL = "The keyboard is full"
    LOGGED_IN_ALREADY = "Logged in already"
    MATCHES_ON = "Matches are on"
    MATCH_ON = "The match is on"
    MOVING = "The party is moving"
    NAME_TAKEN = "Name taken"
    NEEDS_WINDOW = "Needs the window"
    NOBODY_OF_THAT_NAME = "Nobody of that name"
    NOT_IN_ROOM = "Not in a room"
    NOT_LOGGED_IN = "Not logged in"
    NOT_YOUR_SEAT = "Not your seat"
    NOT_YOUR_TURN = "Not your turn"
    NO_CLOCK = "No clock"
    NO_CUP = "No cup"
    NO_HINTS = "No hints"
    NO_INVITATION = "No invitation"
    NO_MATCH = "No match"
    NO_MORE_EXTRA_TIME = "No more extra time"
    NO_MORE_PAUSES = "No more pauses"
    NO_SUCH_REPLAY = "No such replay"
    NO_SUCH_ROOM = "No such room"
    NO_SUCH_TEAM = "No such team"
    ONE_SEAT_EACH = "One seat each"
    ON_BREAK = "It is a break"
    ONLY_HOST = "Only the host"
    ONLY_OWNER = "Only the owner"
    PAUSED = "Paused"
    REMOVED = "Removed"
    REMOVED_FROM_ROOM = "Removed from the room"
    ROOM_EXISTS = "Room exists"
    ROOM_FULL = "The room is full"
    SERVER_FAULT = "Server fault"
    SERVER_FULL = "The server is full"
    STILL_CONNECTED = "Still connected"
    STILL_LOOKING = "Still looking"
    TOO_LATE = "Too late"
    TOO_MANY_MESSAGES = "Too many messages"
    TOO_MANY_TRIES = "Too many tries"
    TOO_MUCH_CHAT = "Too much chat"
    TOO_OFTEN = "Too often"
    UNKNOWN_CODE = "Unknown code"
    UNKNOWN_GAME = "Unknown game"
    UNKNOWN_LEVEL = "Unknown level"
    UNKNOWN_REQUEST = "Unknown request"
    WRONG_KEY = "Wrong key"
    WRONG_OPTION = "Wrong option"
    WRONG_PASSWORD = "Wrong password"
    WRONG_TURN = "Wrong turn"
    WRONG_VERSION = "Wrong version"
    YOU_ARE_PLAYING = "You are playing"
    YOU_ARE_WATCHING = "You are watching"
    YOU_HAVE_SEAT_HERE = "You have a seat here"


class Reason(StrEnum):
    """The reason of a goodbye."""

    FAULT = "fault"
    FLOOD = "flood"
    FULL = "full"
    LOGOUT = "logout"
    MALFORMED = "malformed"
    MOVED = "moved"
    NO_LOGIN = "no-login"
    OUTSIDE = "outside"
    REMOVED = "removed"
    REPLACED = "replaced"
    SHUTDOWN = "shutdown"
    SILENT = "silent"


class Kind(StrEnum):
    """The kind of a notice."""

    ABANDONED = "abandoned"
    CUP = "cup"
    DROPPED = "dropped"
    EXTRA = "extra"
    HOST = "host"
    IDLE = "idle"
    INFO = "info"
    INVITATION = "invitation"
    JOINED = "joined"
    LEFT = "left"
    OWNER = "owner"
    PARTY = "party"
    PAUSE = "pause"
    READY = "ready"
    RETURNED = "returned"
    TIMEOUT = "timeout"
    TURN = "turn"
    WARNING = "warning"


class Phase(StrEnum):
    """The phase of a cup."""

    GATHERING = "gathering"
    BRIEFING = "briefing"
    """The tables are drawn, and everyone waits in their room."""
    PLAYING = "playing"
    STANDINGS = "standings"
    CEREMONY = "ceremony"


class EventState(StrEnum):
    COMING = "coming"
    ON = "on"
    PLAYED = "played"
    SKIPPED = "skipped"
    REPLAYED = "replayed"
    """Its result counts no more, and it is in the list again."""


class Part(StrEnum):
    """What someone does in the event that is on."""

    SEATED = "seated"
    READY = "ready"
    EXCUSED = "excused"
    """Their telnet or shared keyboard cannot play this game."""
    WATCHING = "watching"
    """They came late, have left the match, or are not in the final."""
    OUT = "out"
    """They sit out by their own wish."""
    IDLE = "idle"
    """They have stopped playing, and are sat out until they touch something."""
    AWAY = "away"
    REMOVED = "removed"


class Stop(StrEnum):
    """Why a match stands still. Where several reasons hold, the first of these is given."""

    BREAK = "break"
    OUTAGE = "outage"
    """Its cup waits for guests who have dropped."""
    PAUSE = "pause"
    """By the room's host."""
    READING = "reading"
    """A player had the rules open at the start."""
    DESERTED = "deserted"
    """None of its players is connected."""
    RESUMING = "resuming"
    """An arena counts down before it moves again."""


class Delay(StrEnum):
    """How a guest keeps the party waiting."""

    DROPPED = "dropped"
    NOT_READY = "not-ready"
    SLOW = "slow"
    """Their turn at a table is taking long."""


class Obstacle(StrEnum):
    """What keeps an applicant out, until the owner admits them."""

    NO_CODE = "no-code"
    """The name is kept for someone who is away."""
    CONNECTED = "connected"
    """They have the name's rejoin code, but so has someone who is connected."""
    ADDRESS = "address"
    """A guest at the same address has been removed."""


class Stage(StrEnum):
    """The stage of a hand-over."""

    ASKED = "asked"
    MOVING = "moving"
    DONE = "done"
