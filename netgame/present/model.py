"""The values that describe a guest's screen. They say what there is, and leave where it goes to each front end."""

from typing import Literal

from msgspec import Struct

from netgame.games.contract import Rules
from netgame.games.options import Value
from netgame.protocol.requests import Request
from netgame.protocol.rows import Highlight, SeatInfo
from netgame.protocol.updates import Keepsake


class Controls(Struct, frozen=True):
    """How a guest plays, so that the rules can speak of what is in their hands."""

    kind: Literal["keys", "touch", "typed"] = "keys"
    turns: tuple[str, ...] = ()
    """The names of the keys for left and right, where they are known."""
    compass: tuple[str, ...] = ()
    """The names of the keys for up, left, down and right, if the guest has four."""


class Look(Struct, frozen=True):
    """What a guest has chosen to look at. Their front end keeps it, and the party never hears of it."""

    dismissed: tuple[str, ...] = ()
    """The keys of the last screens that they have put away."""
    opened: Literal["", "standings", "records", "desk"] = ""
    controls: Controls = Controls()


class Status(Struct, frozen=True):
    """A line that says what is awaited."""

    text: str = ""
    deadline: float | None = None
    """A time on the guest's `Knowledge` clock. With it, `{}` in the text stands for the whole seconds until then."""


class Action(Struct, frozen=True, omit_defaults=True):
    """Something that a guest can do. A front end does each part that is set."""

    id: str
    """The same wherever the action is offered, so that a front end can give it a place, a key or a command."""
    label: str
    request: Request | None = None
    question: "Question | None" = None
    """To be asked. Its own actions say what follows."""
    look: Look | None = None
    """To replace the guest's look."""
    opens: Literal["", "rules", "planner"] = ""
    """A screen that the front end has for itself."""
    tone: Literal["", "primary", "danger", "on"] = ""
    colour: int | None = None
    """The face that it puts on."""


class Question(Struct, frozen=True, omit_defaults=True):
    title: str
    text: str = ""
    actions: list[Action] = []
    cancel: str = "Cancel"
    """The label of the answer that does nothing, or empty if there is none."""
    fills: Literal["", "game", "text", "name", "key"] = ""
    """The field of the first action's request that the guest supplies: by picking a game, or else by typing."""
    several: bool = False
    """Whether any number of the actions may be taken at once."""


class Row(Struct, frozen=True, omit_defaults=True):
    """A person, seat, room, table or event in a list."""

    name: str
    note: str = ""
    aside: str = ""
    place: int = 0
    """From 1, or 0 for none."""
    points: int | None = None
    gained: int = 0
    was: int = 0
    """The place before the points were `gained`, or 0."""
    state: str = ""
    """A word that a front end may draw as a mark: `ready`, `free`, `done`, an event's state."""
    colour: int | None = None
    team: int = 0
    game: str = ""
    link: str = ""
    """The grade of their connection."""
    crowned: bool = False
    """Whether they are the reigning champion."""
    action: Action | None = None
    """What picking the row does."""


class Section(Struct, frozen=True):
    title: str = ""
    aside: str = ""
    rows: list[Row] = []
    note: str = ""
    """A line under the rows, or in their stead if there are none."""


class Screen(Struct, frozen=True, kw_only=True, tag_field="kind"):
    key: str
    """Changes when the guest has come to another screen, and not when the same one has news."""
    heading: str
    subheading: str = ""
    status: Status = Status()
    main: Section = Section()
    actions: list[Action] = []


class Lobby(Screen, frozen=True, kw_only=True, tag="lobby"):
    """Its `main` has the rooms."""

    people: Section
    ranking: Section
    cup: Row | None
    """The way back to a cup that is on."""


class Setting(Struct, frozen=True):
    key: str
    label: str
    shown: str
    down: Value
    up: Value
    members: dict[str, bool] = {}
    """For an option that is a set: each possible member, and whether it is in."""


class Room(Screen, frozen=True, kw_only=True, tag="room"):
    """A room between matches. Its `main` has the seats."""

    size: int
    options: Section
    settings: list[Setting]
    may_set: bool


class Banner(Struct, frozen=True):
    title: str
    text: str = ""
    colour: int | None = None
    team: int = 0


class Match(Screen, frozen=True, kw_only=True, tag="match"):
    """Its `main` has an arena's scores, and its `status` says whose turn it is at a table."""

    rank: str
    """The guest's place so far in an arena, such as "3rd of 8", once someone has a point."""
    time_up: int | None
    """The tick of this round at which an arena match's minutes run out."""
    my_turn: bool
    held_status: str
    """What a table's status is for as long as its last move stays on show."""
    hint: str
    halt: Banner | None
    """Why the match stands still."""
    verdict: Banner | None
    """Who has won an arena's round, for when its snapshots show the round as decided."""


class Result(Screen, frozen=True, kw_only=True, tag="result"):
    """Its `main` has the places, and its `subheading` the guest's own."""

    headline: Banner


class Group(Struct, frozen=True):
    """A cup's table, or a team in its arena."""

    title: str
    aside: str
    rows: list[Row]
    bots: str
    team: int = 0
    room: str = ""


class Step(Struct, frozen=True):
    """One of a podium's three places."""

    place: int
    names: list[str]
    caption: str
    colours: list[int | None] = []
    """The face of each of the names."""


class Cup(Screen, frozen=True, kw_only=True, tag="cup"):
    """A cup while it gathers, between its events, or seen from outside the event. Its `main` has the standings."""

    phase: str
    programme: Section
    coming: Row | None
    seating: Section
    """The heading of the `groups`. Its rows are the groups of people who have no seat, each with their names."""
    groups: list[Group]
    own: str
    """Why the guest has no seat, or how they play."""


class Briefing(Cup, frozen=True, kw_only=True, tag="briefing"):
    event: Row
    facts: list[str]


class Reveal(Struct, frozen=True):
    """A highlight or an award, which a ceremony shows by itself for some seconds."""

    heading: str
    title: str
    text: str
    detail: str = ""
    seconds: float = 0.0
    highlight: Highlight | None = None


class Ceremony(Cup, frozen=True, kw_only=True, tag="ceremony"):
    headline: Banner
    champions: list[str]
    podium: list[Step]
    awards: Section
    reveals: list[Reveal]
    """To be shown one after another, before all the rest."""
    podium_due: float | None
    """When the last of those ends, on the guest's `Knowledge` clock. Without it they are over."""


class Standings(Screen, frozen=True, kw_only=True, tag="standings"):
    """The party's ranking, in `main`."""

    cup: Section | None


class Records(Screen, frozen=True, kw_only=True, tag="records"):
    """Its `main` has the past champions."""

    feats: Section
    rivals: Section


class Desk(Screen, frozen=True, kw_only=True, tag="desk"):
    """Its `main` has the cup's events, or else the cups that can be started."""

    orders: list[Action]
    """Those about the cup. The `actions` are the others."""
    matches: Section
    guests: Section


class Stage(Struct, frozen=True):
    """The match that a guest is in, or has just seen, as its board needs it."""

    game: str
    title: str
    match: int
    seats: list[SeatInfo]
    """As they were in the match, even after it."""
    mine: list[int]
    playing: bool
    paused: bool
    rules: Rules
    rules_note: str
    """Whether the match waits for someone who reads them."""


class Invitation(Struct, frozen=True):
    question: Question
    status: Status
    sent: bool
    """Whether it is the guest's own, which needs no answer from them."""


class Sight(Struct, frozen=True):
    """All that a guest sees at one moment."""

    me: list[str]
    """The guest's name, and then those of the people at their keyboard."""
    screen: Lobby | Room | Match | Result | Cup | Briefing | Ceremony
    opened: Standings | Records | Desk | None
    """What the guest's look has laid over the screen."""
    stage: Stage | None
    menu: list[Action]
    invitation: Invitation | None
    on_break: Banner | None
    audience: list[Action]
    """What they can do about a match that others are playing."""
    aside: str
    """Their pick, or else the match's last highlight."""
    call: str
    """Why the guest is wanted just now, for a page's title and a buzz. Empty if they are not."""


class News(Struct, frozen=True):
    """Something that has just happened, in words."""

    kind: Literal["chat", "announcement", "notice", "refusal"]
    text: str
    by: str = ""
    pops: bool = False
    """Whether it is laid over the screen for a moment."""
    stays: Literal["", "match", "room", "party"] = ""
    """For how long it belongs in the log. With none, it never goes there."""
    topic: str = ""
    """Of the log's lines on one topic, only the newest is true."""
    sound: str = ""
    question: Question | None = None
    keepsake: Keepsake | None = None
    """A page for the front end to save."""
