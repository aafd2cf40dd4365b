"""The owner's desk: cups, one game for everyone, and a hand on every match and guest."""

from functools import cache, lru_cache

from msgspec.structs import replace

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.events import READY_MADE, Event, Programme, read_cup
from netgame.games.table import counted
from netgame.present import cup as cups
from netgame.present.going_home import hand_over
from netgame.present.knowledge import Knowledge
from netgame.present.lobby import removal
from netgame.present.model import Action, Desk, Question, Row, Section, Status
from netgame.present.seating import table_name
from netgame.present.ways import way_title
from netgame.present.words import dotted, few, length, room_title, title_of
from netgame.protocol import requests, updates
from netgame.protocol.codes import Delay, EventState, Obstacle, Part, Phase
from netgame.protocol.rows import Applicant, Plan, RoomInfo

_HEADING = "The owner's desk"
_UNLOCK = Question(
    "Owner key",
    "Whoever runs the server runs the evening. Type its owner key.",
    [Action("own", "OK", requests.Own(""), tone="primary")],
    fills="key",
)
UNLOCK = Action("own", "I run this server…", question=_UNLOCK, tone="primary")
_ANNOUNCE = Question(
    "Announce", "It shows on every screen.", [Action("announce", "Announce", requests.Announce(""))], fills="text"
)
_END_CUP = Question(
    "End the cup now?",
    "The standings as they are decide it, and the ceremony follows.",
    [Action("end cup", "End the cup", requests.EndCup(), tone="danger")],
)
_FINISH = Question(
    "Finish this event now?",
    "Every match that is still on ends with its scores as they stand, and the event counts.",
    [Action("finish", "Finish it", requests.FinishEvent(), tone="danger")],
)
_DELAYS: dict[str, str] = {Delay.DROPPED: "dropped", Delay.NOT_READY: "not ready", Delay.SLOW: "slow"}
_OBSTACLES: dict[str, str] = {
    Obstacle.NO_CODE: "Has no rejoin code. They get the name with its seat and points.",
    Obstacle.CONNECTED: "Has the code, but so has whoever is connected, who would be put out.",
    Obstacle.ADDRESS: "At the same address as a removed guest.",
}
_RESTING: dict[str, str] = {Part.OUT: "sits out", Part.IDLE: "sat out"}


def desk(known: Knowledge) -> Desk:
    if not known.is_owner:
        nothing = Section()
        return Desk(
            key="locked",
            heading=_HEADING,
            subheading=_UNLOCK.text,
            actions=[UNLOCK],
            orders=[],
            matches=nothing,
            guests=nothing,
        )
    cup, on_break = known.cup, known.desk.on_break
    running = cup if cup and cup.titled and cup.phase != Phase.CEREMONY else None
    return Desk(
        key="desk",
        heading=_HEADING,
        subheading=warning(known),
        status=Status(waiting_for(known)),
        main=_events(running) if running else _offers(people(known)),
        actions=[
            Action("announce", "Announce…", question=_ANNOUNCE),
            Action("break", "End the break" if on_break else "Take a break", requests.TakeBreak(not on_break)),
            hand_over(known),
        ],
        orders=[
            *(cups.go_on(cup) if cup else []),
            *_orders(cup, running is not None),
            *([] if running else _saved(known)),
        ],
        matches=_matches(known),
        guests=_guests(known),
    )


def waiting_for(known: Knowledge) -> str:
    """Say whom the party is waiting for, and why."""
    awaited = known.desk.awaited if known.cup else []
    names = {words: [one.name for one in awaited if one.why == why] for why, words in _DELAYS.items()}
    groups = [f"{few(who, 3)} ({words})" for words, who in names.items() if who]
    return f"Waiting for {', '.join(groups)}" if groups else ""


def warning(known: Knowledge) -> str:
    """Say who could not play the final, and so could not win the cup."""
    names = known.desk.without_device
    final = next((event for event in reversed(known.cup.events) if event.final), None) if known.cup else None
    if not (names and final):
        return ""
    need = "the window or a browser" if isinstance(games.load(final.game), ArenaGame) else "a screen of their own"
    return f"{few(names, 3)} cannot play the final without {need}."


def people(known: Knowledge) -> int:
    """How many the next event is for."""
    cup = known.cup
    return max(len(cups.present(cup)) if cup and cup.phase != Phase.CEREMONY else len(known.players), 1)


def start_cup(programme: Programme) -> requests.StartCup:
    def wired(event: Event) -> requests.Event:
        return requests.Event(event.game.name, dict(event.options))

    return requests.StartCup([wired(event) for event in programme.events], programme.final and wired(programme.final))


def save_cup(programme: Programme) -> Action:
    text = ", ".join([*map(str, programme.events), *([f"final {programme.final}"] if programme.final else [])])
    save = Action("save cup", "Save", requests.SaveCup("", text))
    return Action("save cup", "Save as…", question=Question("A name for this cup", actions=[save], fills="name"))


def _saved(known: Knowledge) -> list[Action]:
    choices = [_plan(plan, people(known)) for plan in known.desk.plans]
    return [Action("saved cups", "Saved cups…", question=Question("Saved cups", actions=choices))] if choices else []


@lru_cache(maxsize=64)
def _plan(plan: Plan, heads: int) -> Action:
    forget = Action("forget cup", "Forget it", requests.SaveCup(plan.name), tone="danger")
    try:
        offer = _offer(plan.name, read_cup(plan.text), heads)
    except ValueError as error:  # Another release has saved it.
        return Action("saved cup", plan.name, question=Question(plan.name, str(error), [forget]))
    choices = [*filter(None, [offer.action]), forget]
    return Action("saved cup", plan.name, question=Question(plan.name, f"{offer.note} About {offer.aside}.", choices))


@cache
def _offers(heads: int) -> Section:
    rows = [_offer(made.title, made.programme, heads) for made in READY_MADE]
    return Section("Start a cup", f"for {counted(heads, 'person', 'people')}", rows)


def _offer(title: str, cup: Programme, heads: int) -> Row:
    titles = ", ".join(dict.fromkeys(event.game.title for event in cup.events))
    final = f", and a final in {cup.final.game.title}" if cup.final else ""
    return Row(
        title,
        note=f"{counted(len(cup.events), 'event')}: {titles}{final}.",
        aside=length(cup.minutes(heads)),
        action=Action("start cup", "Start", start_cup(cup), tone="primary"),
    )


def _pick_event(id: str, title: str, request: requests.Request) -> Action:
    return Action(id, f"{title}…", question=Question(title, actions=[Action(id, title, request)], fills="game"))


def _orders(cup: updates.Cup | None, running: bool) -> list[Action]:
    finish = [Action("finish", "Finish this event…", question=_FINISH)] if cup and cup.phase == Phase.PLAYING else []
    if running:
        add = _pick_event("add event", "Add an event", requests.AddEvent(""))
        return [*finish, add, Action("end cup", "End the cup…", question=_END_CUP)]
    orders = [Action("end cup", "Call it off", requests.EndCup())] if cup and not cup.titled else []
    one_game = _pick_event("next game", "Take everyone to one game", requests.NextGame(""))
    return [*finish, *orders, Action("own cup", "Your own cup…", opens="planner"), one_game]


def _events(cup: updates.Cup) -> Section:
    rows = []
    for number, event in enumerate(cup.events, 1):
        choices = []
        if event.state in (EventState.ON, EventState.PLAYED):
            choices.append(Action("replay", "Play it again", requests.ReplayEvent(number), tone="danger"))
        if event.state in (EventState.COMING, EventState.ON):
            choices.append(Action("skip", "Skip it", requests.SkipEvent(number), tone="danger"))
        text = "Playing it again replaces its points." if event.state == EventState.PLAYED else ""
        change = Action("event", "Change", question=Question(way_title(event.game, event.options), text, choices))
        rows.append(replace(cups.event_row(event), action=change if choices else None))
    return Section(cups.heading(cup), cups.programme(cup).aside, rows)


def _matches(known: Knowledge) -> Section:
    rows = [_match(known, room) for room in known.rooms if room.state == "playing"]
    return Section("Matches", "pick one to end or show it" if rows else "", rows, "" if rows else "No match is on.")


def _match(known: Knowledge, room: RoomInfo) -> Row:
    table = table_name(known.cup, room.name) if known.cup else ""
    title = dotted(title_of(room.game), table) if table else room_title(room)
    on_show = room.name == known.desk.spotlight
    void = Action("void", "Void it", requests.StopMatch(room.name, void=True), tone="danger")
    choices = [
        Action("project", "Let the projector choose", requests.Spotlight())
        if on_show
        else Action("project", "Show it on the projector", requests.Spotlight(room.name)),
        Action("stop", "End it as it stands", requests.StopMatch(room.name)),
        Action("void", "Void it…", question=Question("Void this match?", "It ends with no result.", [void])),
    ]
    text = ""
    if (
        table
        and known.cup
        and known.cup.titled
        and any(known.name in t.names for t in known.cup.tables if t.room == room.name)
    ):
        text, choices = "You play in this match. If you end it, you finish last and get no points.", choices[:2]
    return Row(
        title,
        note=dotted(counted(room.people, "person", "people"), room.progress),
        aside="on show" if on_show else "",
        game=room.game,
        action=Action("match", "More", question=Question(title, text, choices)),
    )


def _applicant(one: Applicant) -> Row:
    admit = Action("admit", "Let them in", requests.Admit(one.number), tone="primary")
    name = f"{one.name} (number {one.number})"
    return Row(name, note=_OBSTACLES.get(one.obstacle, ""), aside="asks to come in", state="ready", action=admit)


def _guests(known: Knowledge) -> Section:
    def removed(name: str) -> Row:
        readmit = Action("readmit", "Let them back in", requests.Readmit(name), tone="primary")
        question = Question(name, "They were removed from the party.", [readmit])
        return Row(name, aside="removed", state="removed", action=Action("readmit", "More", question=question))

    def guest(name: str, link: str) -> Row:
        action, part = removal(name), parts.get(name)
        if part is not None and part not in _RESTING:
            sit_out = Action("sit out guest", "Sit them out", requests.SitOutGuest(name), tone="primary")
            text = "If they have stopped playing, the events can go on without them until they do something."
            action = Action("guest", "More", question=Question(name, text, [sit_out, action]))
        aside = _DELAYS.get(awaited[name], "") if name in awaited else _RESTING.get(part or "", "")
        return Row(name, aside=aside, link=link, colour=faces.get(name), action=action)

    cup = known.cup if known.cup and known.cup.phase != Phase.CEREMONY else None
    parts = {row.name: row.part for row in cup.standings} if cup else {}
    awaited = {one.name: one.why for one in known.desk.awaited} if cup else {}
    online = {player.name: player.link for player in known.players if player.name != known.name}
    faces = {player.name: player.colour for player in known.players}
    dropped = {name: "" for name in awaited if name not in online and name != known.name}
    rows = [
        *map(_applicant, known.desk.applicants),
        *map(removed, known.desk.removed),
        *(guest(name, link) for name, link in (dropped | online).items()),
    ]
    return Section("Guests", f"{len(online)} online", rows, "" if rows else "Nobody else is here yet.")
