"""The rows of the lists in the server's updates: one for each room, player, seat, score or event."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from netgame.protocol.fields import Count, Index, Options, Points, Seconds, Text, Word

State = Literal["waiting", "playing", "over"]


class RoomInfo(Struct, frozen=True):
    id: Count
    name: Word
    game: Word
    state: State
    host: Word
    people: Count
    bots: Count
    watchers: Count
    open: bool
    """Whether someone who joins can play without waiting for the match to end."""
    minutes: Count = 0
    progress: Word = ""
    stakes: Word = ""


class PlayerInfo(Struct, frozen=True):
    name: Word
    room: Word
    free: bool
    won: Count
    drawn: Count
    lost: Count
    can_host: bool = False
    link: Word = ""
    """Its grade (signal.py)."""
    colour: Index | None = None
    """Their face for the night: a colour with its symbol."""
    keyboard: Word = ""
    """At whose screen they steer, with keys or a gamepad."""
    has_screen: bool = True
    """False for someone who has only those, and so cannot hold cards."""
    owner: bool = False


class Standing(Struct, frozen=True):
    name: Word
    points: Count
    won: Count
    drawn: Count
    lost: Count
    colour: Index | None = None


class SeatInfo(Struct, frozen=True):
    seat: Index
    name: Word
    owner: Word
    """The player whose connection has the seat; empty for a bot."""
    colour: Index
    team: Annotated[int, Meta(ge=0, le=4)] = 0
    bot: Word = ""
    """A bot's level."""
    away: Literal["", "dropped", "idle", "left"] = ""
    ready: bool = False
    link: Word = ""
    """The grade of its owner's."""


class Score(Struct, frozen=True):
    seat: Index
    name: Word
    points: Points
    gained: Points = 0
    place: Count = 0
    """From 1, as it is stored, when `final`. Team-mates share one place, and the next team has the next."""
    team: Annotated[int, Meta(ge=0, le=4)] = 0
    """0 for none."""
    colour: Index = 0


class Trap(Struct, frozen=True):
    """How often in a match one seat's line has caught a rival."""

    seat: Index
    caught: Index
    times: Count


class Highlight(Struct, frozen=True):
    """Something that has happened in a match, and is worth telling."""

    kind: Word
    title: Word
    text: Word
    name: Word = ""
    """Whose deed it is, if it is one person's."""
    weight: Count = 0
    """From 1. The more it weighs, the more it is worth telling."""
    seat: Index | None = None
    """Who crashed at `tick`, if it is a crash."""
    tick: Count = 0


class Clock(Struct, frozen=True):
    seat: Index
    left: Seconds
    total: Seconds


class MatchInfo(Struct, frozen=True):
    id: Count
    game: Word
    finished: Word
    scores: dict[Word, Points]
    winners: list[Word]
    replay: bool
    event: Word = ""
    """The cup's event that it was a table of: "Event 2"."""
    final: bool = False


class Victory(Struct, frozen=True):
    finished: Word
    names: list[Word]
    people: Count


class Feat(Struct, frozen=True):
    kind: Word
    """Most `titles`, the longest `streak` of wins, or most `wins` in a game."""
    names: list[Word]
    count: Count
    game: Word = ""


class Rivalry(Struct, frozen=True):
    name: Word
    won: Count
    drawn: Count
    lost: Count


class EventInfo(Struct, frozen=True):
    game: Word
    options: Options
    state: Word
    """A `codes.EventState`."""
    final: bool = False
    minutes: Count = 0
    """How long it should take for those who are here."""
    winners: list[Word] = []
    """Of all its tables."""
    play_off: bool = False
    """Whether it follows a final that was tied."""


class TableInfo(Struct, frozen=True):
    room: Word
    names: list[Word]
    """The people who sit there."""
    bots: Count = 0
    progress: Word = ""
    done: bool = False
    winners: list[Word] = []


class CupRow(Struct, frozen=True):
    name: Word
    place: Count
    points: Count
    gained: Count = 0
    """In the last event that was played."""
    was: Count = 0
    """The place before that event; 0 for none."""
    part: Word = ""
    """A `codes.Part`, in the event that is on."""
    keyboard: Word = ""
    """Whose keyboard they share."""
    colour: Index | None = None


class Award(Struct, frozen=True):
    title: Word
    names: list[Word]
    text: Word


class Plan(Struct, frozen=True):
    """A cup that has been put together and saved."""

    name: Word
    text: Text
    """As `games.events.read_cup` takes it."""


class Awaited(Struct, frozen=True):
    name: Word
    why: Word
    """A `codes.Delay`."""


class Applicant(Struct, frozen=True):
    """Someone who was refused at the door, and whom the owner can admit."""

    number: Count
    name: Word
    obstacle: Word
    """A `codes.Obstacle`."""
