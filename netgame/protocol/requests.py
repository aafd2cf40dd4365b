"""Messages from a client to the server."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from netgame.protocol.fields import Count, Index, Message, Options, Points, Port, Secret, Text, Word


class Request(Message, frozen=True):
    pass


class Login(Request, tag="login", frozen=True):
    version: Count
    name: Text = ""
    code: Text = ""
    password: Text = ""
    colour: Index | None = None
    watch: bool = False
    """A projector: never invited or listed, and with no seat of its own."""
    program: bool = False
    """Played by a program, so that people gain no party points from it."""
    take_over: bool = True
    """Whether the code also counts while its player is online, which ends their connection."""
    lists: bool = True
    """Whether the room list, the players and the standings are pushed."""
    naps: bool = False
    """A phone, which goes silent whenever it is locked and is waited for longer."""
    changes: bool | Annotated[list[Word], Meta(max_length=16)] = False
    """The kinds of update of which what has changed is enough. True stands for the three lists."""
    can_host: bool = False
    """Whether the client can take over as the server."""
    device: Annotated[str, Meta(max_length=32)] = ""
    """The same for every login from one device, so that a removal can tell it from others at its address."""


class Logout(Request, tag="logout", frozen=True):
    pass


class Ping(Request, tag="ping", frozen=True):
    stamp: Count = 0


class Route(Request, tag="route", frozen=True):
    """Snapshots by UDP to the address that was sent this cookie, or by TCP for an empty one."""

    cookie: Secret = b""
    loss: Annotated[int, Meta(ge=0, le=100)] = 0
    delay: Count = 0
    """Milliseconds there and back, with the stalls that keep coming."""


class Show(Request, tag="show", frozen=True):
    what: Literal["room", "rooms", "players", "standings", "matches"] = "room"


class Create(Request, tag="create", frozen=True):
    game: Word
    options: Options = {}
    name: Text = ""


class Join(Request, tag="join", frozen=True):
    room: Text
    watch: bool = False


class Leave(Request, tag="leave", frozen=True):
    pass


class AddSeat(Request, tag="add_seat", frozen=True):
    name: Text = ""


class Share(Request, tag="share", frozen=True):
    """Let someone play at this connection's screen, in every arena from now on. A projector may ask for that too."""

    name: Text
    on: bool = True


class AddBot(Request, tag="add_bot", frozen=True):
    level: Word = "normal"


class Remove(Request, tag="remove", frozen=True):
    name: Text


class SetOptions(Request, tag="set_options", frozen=True):
    options: Options


class SetColour(Request, tag="set_colour", frozen=True):
    seat: Index
    colour: Index


class SetTeam(Request, tag="set_team", frozen=True):
    seat: Index
    team: Annotated[int, Meta(ge=1, le=4)]


class Start(Request, tag="start", frozen=True):
    pass


class EndMatch(Request, tag="end_match", frozen=True):
    """End the room's match as it stands."""

    void: bool = False
    """With no result and back to the options, if that costs nobody anything."""


class Ready(Request, tag="ready", frozen=True):
    ready: bool = True


class Pause(Request, tag="pause", frozen=True):
    paused: bool = True


class Keys(Request, tag="keys", frozen=True):
    seat: Index
    held: Annotated[int, Meta(ge=0, le=63)]
    at: Points | None = None
    """The tick of the round at which it is to count."""


class Move(Request, tag="move", frozen=True):
    turn: Count
    move: Text


class Reading(Request, tag="reading", frozen=True):
    """The room's rules are open."""

    on: bool = True


class GetHint(Request, tag="get_hint", frozen=True):
    pass


class MoreTime(Request, tag="more_time", frozen=True):
    pass


class Say(Request, tag="say", frozen=True):
    text: Text


class Pick(Request, tag="pick", frozen=True):
    """Pick the winner of a round or a match that others play."""

    name: Text


class Cheer(Request, tag="cheer", frozen=True):
    pass


class Invite(Request, tag="invite", frozen=True):
    name: Text
    game: Word = "tictactoe"


class Answer(Request, tag="answer", frozen=True):
    accept: bool


class Withdraw(Request, tag="withdraw", frozen=True):
    pass


class GetReplay(Request, tag="get_replay", frozen=True):
    id: Count
    offset: Count = 0


class GetKeepsake(Request, tag="get_keepsake", frozen=True):
    pass


class GetRecords(Request, tag="get_records", frozen=True):
    name: Word = ""
    """Whose head-to-head scores are wanted; one's own if empty."""


class SaveCup(Request, tag="save_cup", frozen=True):
    name: Text
    text: str = ""
    """As `games.events.read_cup` takes it. With none, the cup of that name is forgotten."""


class Own(Request, tag="own", frozen=True):
    """Present the owner key that the server printed."""

    key: Text


class NewParty(Request, tag="new_party", frozen=True):
    pass


class RemoveGuest(Request, tag="remove_guest", frozen=True):
    name: Text


class Event(Struct, frozen=True):
    """A game that everyone plays at once."""

    game: Word
    options: Options = {}


class NextGame(Request, tag="next_game", frozen=True):
    """Start one game for everyone. With no options it has the game's short ones for a party."""

    game: Word
    options: Options = {}
    confirm: bool = False
    """Whether matches that are on may be lost."""


class StartCup(Request, tag="start_cup", frozen=True):
    events: Annotated[list[Event], Meta(max_length=64)]
    final: Event | None = None
    confirm: bool = False


class AddEvent(Request, tag="add_event", frozen=True):
    """Add an event after the cup's others, but before its final."""

    game: Word
    options: Options = {}


class SkipEvent(Request, tag="skip_event", frozen=True):
    number: Count = 0
    """From 1; 0 is the one that is on, or else the next."""
    confirm: bool = False


class ReplayEvent(Request, tag="replay_event", frozen=True):
    number: Count = 0
    """From 1; 0 is the one being played, or else the last one played."""
    confirm: bool = False


class GoOn(Request, tag="go_on", frozen=True):
    """End the wait: for guests, for those who have dropped, for the countdown, the standings or the ceremony."""


class FinishEvent(Request, tag="finish_event", frozen=True):
    """End all matches of the event that is being played, with their scores as they stand."""

    confirm: bool = False


class EndCup(Request, tag="end_cup", frozen=True):
    confirm: bool = False


class SitOut(Request, tag="sit_out", frozen=True):
    out: bool = True


class SitOutGuest(Request, tag="sit_out_guest", frozen=True):
    """Go on without a guest until they do something."""

    name: Text


class Announce(Request, tag="announce", frozen=True):
    text: Text


class TakeBreak(Request, tag="take_break", frozen=True):
    on: bool = True


class StopMatch(Request, tag="stop_match", frozen=True):
    room: Text
    void: bool = False
    """No result, instead of the result as it stands."""


class Readmit(Request, tag="readmit", frozen=True):
    name: Text


class Admit(Request, tag="admit", frozen=True):
    """Let in one of the desk's applicants."""

    number: Count


class Spotlight(Request, tag="spotlight", frozen=True):
    room: Text = ""
    """Empty lets the projector choose."""


class HandOver(Request, tag="hand_over", frozen=True):
    """Ask a guest to take over as the server. With no name, call that off."""

    name: Text = ""


class TakeOver(Request, tag="take_over", frozen=True):
    accept: bool
    problem: Text = ""


class GetParty(Request, tag="get_party", frozen=True):
    offset: Count


class Serving(Request, tag="serving", frozen=True):
    port: Port
    telnet_port: Port
