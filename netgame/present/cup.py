"""A cup, or one game for everyone: its events, the standings between them, and the ceremony."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from netgame import games
from netgame.games.arena.game import ArenaGame
from netgame.games.table import counted
from netgame.present import seating, show
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Banner, Briefing, Ceremony, Cup, Look, Question, Row, Section, Status, Step
from netgame.present.records import SAVE_EVENING, with_crowns
from netgame.present.room import RULES, go
from netgame.present.rules import how_to_play
from netgame.present.sharing import shared
from netgame.present.ways import way_title
from netgame.present.words import about, few, length, ordinal
from netgame.protocol import requests, updates
from netgame.protocol.codes import EventState, Part, Phase
from netgame.protocol.rows import CupRow, EventInfo

_GO_ON: dict[str, str] = {
    Phase.GATHERING: "Begin",
    Phase.BRIEFING: "Start now",
    Phase.STANDINGS: "Go on",
    Phase.CEREMONY: "End the ceremony",
}
_UNSEATED: dict[str, str] = {
    Part.OUT: "You are sitting out.",
    Part.IDLE: "You seemed to have stopped playing, so the events go on without you.",
    Part.EXCUSED: "You have no device for this game, and get the mean of your other events.",
    Part.WATCHING: "You watch this one.",
}
_ABSENT: dict[str, str] = {Part.OUT: "sits out", Part.IDLE: "sat out", Part.AWAY: "away", Part.REMOVED: "removed"}
_COUNTING = (EventState.COMING, EventState.ON, EventState.PLAYED)
_DISMISSALS_KEPT = 4


def current(cup: updates.Cup) -> EventInfo | None:
    """The event that is on, or else the last one played."""
    return cup.events[cup.number - 1] if 0 < cup.number <= len(cup.events) else None


def coming(cup: updates.Cup) -> EventInfo | None:
    return next((event for event in cup.events if event.state == EventState.COMING), None)


def present(cup: updates.Cup) -> list[str]:
    return [row.name for row in cup.standings if row.part not in _ABSENT]


def own_row(known: Knowledge, cup: updates.Cup) -> CupRow | None:
    return _by_name(cup).get(known.name)


@shared
def _by_name(cup: updates.Cup) -> dict[str, CupRow]:
    return {row.name: row for row in cup.standings}


def own_part(known: Knowledge, cup: updates.Cup) -> str:
    row = own_row(known, cup)
    return row.part if row else ""


def event_name(cup: updates.Cup) -> str:
    """Name the event, such as "Event 2 of 3". The final, and what was skipped or played again, do not count."""
    event = current(cup)
    if not cup.titled:
        return "A game for everyone"
    if event and event.final:
        return "The play-off" if event.play_off else "The final"
    counts = [event.state in _COUNTING and not event.final for event in cup.events]
    return f"Event {sum(counts[: cup.number])} of {sum(counts)}"


def heading(cup: updates.Cup) -> str:
    event = current(cup)
    if cup.phase == Phase.GATHERING:
        return "The cup is about to begin"
    if cup.phase == Phase.CEREMONY:
        return "The cup is decided"
    if cup.phase == Phase.STANDINGS and event and event.state == EventState.PLAYED:
        return f"Standings after {way_title(event.game, event.options)}"
    if cup.phase == Phase.STANDINGS or not event:
        return "Standings"
    return f"{event_name(cup)}: {way_title(event.game, event.options)}"


# Putting the cup's screen away, and coming back to it


def cup_key(cup: updates.Cup) -> str:
    return f"cup {cup.id} {cup.phase} {cup.number}"


def dismissal(known: Knowledge, cup: updates.Cup) -> str:
    """What puts the cup's screen away: until the next phase, or for someone who sits out until the ceremony."""
    sits_out = own_part(known, cup) == Part.OUT and cup.phase != Phase.CEREMONY
    return f"cup {cup.id} out" if sits_out else cup_key(cup)


def dismissing(look: Look, key: str) -> Look:
    return replace(look, dismissed=(*look.dismissed, key)[-_DISMISSALS_KEPT:])


def way_back(known: Knowledge, cup: updates.Cup, look: Look) -> Row:
    note = "You are sitting out." if own_part(known, cup) == Part.OUT else "Your screen follows by itself."
    if cup.phase == Phase.CEREMONY:
        note = crowning(cup.champion)
    back = replace(look, dismissed=tuple(key for key in look.dismissed if not key.startswith("cup ")))
    return Row(heading(cup), note, action=Action("cup", "Show", look=back))


# The screens


def cup_screen(known: Knowledge, cup: updates.Cup, look: Look) -> Cup:
    event, room = current(cup), known.room
    table = room if room and known.is_cup_table(room) else None
    groups, seated = seating.groups(cup, table), bool(table and table.state == "waiting" and known.seats)
    own = _UNSEATED.get(own_part(known, cup), "") if cup.tables and not seated else ""
    is_arena = event and event.game in games.NAMES and isinstance(games.load(event.game), ArenaGame)
    if is_arena and look.controls.kind == "typed" and own == _UNSEATED[Part.WATCHING]:
        own = "This game needs the window or a browser, so you get nothing for it here."
    if seated and event and event.game in games.NAMES:
        own = how_to_play(games.load(event.game), look.controls)
    elif is_arena and own_part(known, cup) in (Part.SEATED, Part.READY) and cup.phase == Phase.BRIEFING:
        own = "You steer with your gamepad or keys, as before."
    next_up = coming(cup)
    common: dict[str, Any] = {
        "key": cup_key(cup),
        "heading": heading(cup),
        "subheading": _own_standing(known, cup),
        "status": _awaited(known, cup),
        "main": with_crowns(standings(cup), *(known.desk.reigning if cup.phase != Phase.CEREMONY else ())),
        "actions": _actions(known, cup, table, look),
        "phase": cup.phase,
        "programme": programme(cup),
        "coming": event_row(next_up) if next_up else None,
        "seating": seating.summary(cup, bool(event and event.final)),
        "groups": groups,
        "own": own,
    }
    if cup.phase == Phase.CEREMONY:
        awards = [Row(award.title, few(award.names), award.text) for award in cup.awards]
        return Ceremony(
            **common,
            headline=Banner(crowning(cup.champion, known.name)),
            champions=cup.champion,
            podium=podium(standings(cup).rows, _played_final(cup)),
            awards=Section("Awards", rows=awards),
            reveals=show.reveals(cup),
            podium_due=show.podium_due(known, cup),
        )
    if event and (cup.phase == Phase.BRIEFING or not cup.titled):
        return Briefing(**common, event=event_row(event), facts=_facts(event))
    return Cup(**common)


def _awaited(known: Knowledge, cup: updates.Cup) -> Status:
    deadline = None if known.desk.on_break else known.deadline(updates.Cup, cup.seconds)
    when, next_up = "" if deadline is None else " in {} s", coming(cup)
    if cup.missing:
        how_long = "" if deadline is None else " up to {} s"
        return Status(f"Waiting{how_long} for {few(cup.missing, 3)} to come back", deadline)
    if cup.phase == Phase.PLAYING and deadline is not None:
        return Status(f"{after_match(cup).text}, for at most {{}} s", deadline)
    if cup.phase == Phase.GATHERING:
        return Status(f"It begins when {cup.wanted} are here" if cup.wanted else "It begins when the owner says so")
    if cup.phase == Phase.BRIEFING:
        return Status(f"Starts{when}, or when all are ready" if when else "Starts when all are ready", deadline)
    if cup.phase == Phase.STANDINGS and next_up:
        return Status(
            f"{'The final' if next_up.final else 'Next'}: {way_title(next_up.game, next_up.options)}{when}", deadline
        )
    return after_match(cup) if cup.phase == Phase.PLAYING else Status()


def after_match(cup: updates.Cup, finished: str = "") -> Status:
    """What someone who is not playing waits for, while an event is on.

    `finished` names a room whose result they have, which can come a moment before the cup's news of it.
    """
    if playing := sum(not table.done and table.room != finished for table in cup.tables):
        return Status(f"{counted(playing, 'table')} still playing")
    if not cup.titled:
        return Status("All have finished")
    if (event := current(cup)) and event.final:  # A play-off may come before the ceremony.
        return Status("The final is over")
    return Status("The standings follow in a moment" if coming(cup) else "The ceremony follows in a moment")


def go_on(cup: updates.Cup) -> list[Action]:
    """The owner's way to end the wait, in the phases that have one."""
    if cup.missing:
        return [Action("go on", "Go on without them", requests.GoOn())]
    return [Action("go on", _GO_ON[cup.phase], requests.GoOn())] if cup.phase in _GO_ON else []


def _actions(known: Knowledge, cup: updates.Cup, table: updates.Room | None, look: Look) -> list[Action]:
    actions, seated = [], bool(table and table.state == "waiting" and known.seats)
    if table and seated:
        actions += go(known, table)
    if own_part(known, cup) == Part.OUT and cup.phase != Phase.CEREMONY:
        actions.append(Action("in", "Join in", requests.SitOut(False), tone="primary"))
    elif own_part(known, cup) == Part.IDLE and cup.phase != Phase.CEREMONY:
        actions.append(Action("in", "I am back", requests.SitOut(False), tone="primary"))
    elif own_row(known, cup) and cup.phase != Phase.CEREMONY:
        cost = "You get no points for the events that you miss, and can come back at any time."
        sit_out = Action("out", "Sit out", requests.SitOut())
        sure = Question("Sit out?", cost if cup.titled else "The others play on.", [sit_out])
        actions.append(Action("out", "Sit out…", question=sure))
    playing = next((each.room for each in cup.tables if not each.done), None)
    if playing and cup.phase == Phase.PLAYING:
        actions.append(Action("watch", "Watch", requests.Join(playing, watch=True)))
    if cup.phase == Phase.CEREMONY:
        actions.append(SAVE_EVENING)
    if known.is_owner:
        actions += go_on(cup)
    if cup.phase in (Phase.BRIEFING, Phase.PLAYING):
        actions.append(RULES)
    if not seated:
        away = dismissing(look, dismissal(known, cup))
        actions.append(Action("lobby", "Lobby", requests.Leave() if table else None, look=away))
    return actions


def _own_standing(known: Knowledge, cup: updates.Cup) -> str:
    own = own_row(known, cup)
    if own is None or not (cup.titled and any(event.state == EventState.PLAYED for event in cup.events)):
        return f"You are {known.name}"
    if cup.phase == Phase.CEREMONY:
        return f"You came {ordinal(own.place)}, with {counted(own.points, 'point')}"
    if ahead := [row for row in cup.standings if row.points > own.points]:
        return (
            f"You are {ordinal(own.place)}, {counted(ahead[-1].points - own.points, 'point')} behind {ahead[-1].name}"
        )
    lead = min((own.points - row.points for row in cup.standings if row is not own), default=own.points)
    return f"You lead by {counted(lead, 'point')}" if lead else "You share the lead"


@shared
def standings(cup: updates.Cup) -> Section:
    """Return the cup's standings, or before the first result a list of who is here."""
    if not any(event.state == EventState.PLAYED for event in cup.events):
        names = present(cup)
        aside = f"{len(names)} of {cup.wanted}" if cup.wanted else counted(len(names), "person", "people")
        return Section(
            "Who is here",
            aside,
            [Row(name, colour=_by_name(cup)[name].colour) for name in names],
            "" if names else "Nobody yet.",
        )
    moving = cup.phase == Phase.STANDINGS
    rows = [
        Row(
            row.name,
            note=_ABSENT.get(row.part, ""),
            place=row.place,
            colour=row.colour,
            points=row.points,
            gained=row.gained if moving else 0,
            was=row.was if moving else 0,
        )
        for row in cup.standings
    ]
    return Section("Cup points", "top by the final" if _played_final(cup) else "", rows)


@shared
def programme(cup: updates.Cup) -> Section:
    left = sum(event.minutes for event in cup.events if event.state in (EventState.COMING, EventState.ON))
    return Section("Events", f"{about(left)} to go" if left else "", [event_row(event) for event in cup.events])


def event_row(event: EventInfo) -> Row:
    """Make an event's row. Its note has the winners once there are some, and until then the length."""
    notes: dict[str, str] = {
        EventState.COMING: length(event.minutes),
        EventState.ON: "now",
        EventState.PLAYED: f"won by {few(event.winners, 2)}" if event.winners else "played",
        EventState.REPLAYED: "played again",
    }
    title = (
        f"{'Play-off' if event.play_off else 'Final'}: {way_title(event.game, event.options)}"
        if event.final
        else way_title(event.game, event.options)
    )
    return Row(
        title, notes.get(event.state, "skipped"), "final" if event.final else "", state=event.state, game=event.game
    )


def _facts(event: EventInfo) -> list[str]:
    """List an event's length, and what differs from the game's defaults: "Rounds: 8"."""
    declared = games.load(event.game).options if event.game in games.NAMES else ()
    changed = [option for option in declared if event.options.get(option.key, option.default) != option.default]
    return [f"About {length(event.minutes)}", *(f"{o.label}: {o.show(event.options[o.key])}" for o in changed)]


def _played_final(cup: updates.Cup) -> EventInfo | None:
    return next((event for event in reversed(cup.events) if event.final and event.state == EventState.PLAYED), None)


def crowning(champions: Sequence[str], me: str = "") -> str:
    if not champions:
        return "The cup has no champion"
    if len(champions) > 1:
        return "You share the title!" if me in champions else f"{few(champions, 3)} share the title!"
    return "You are the champion!" if me in champions else f"{champions[0]} is the champion!"


def podium(rows: Sequence[Row], final: EventInfo | None = None) -> list[Step]:
    """The first three places, with everyone who shares them. After a final, points do not say who stands where."""
    steps = []
    for place in (1, 2, 3):
        sharers = [row for row in rows if row.place == place]
        names = [row.name for row in sharers]
        caption = counted(sharers[0].points or 0, "point") if sharers and not final else ""
        if final and names and set(names) <= set(final.winners):
            caption = "won the final" if set(names) == set(final.winners) else "tied the final"
        steps.append(Step(place, names, caption, [row.colour for row in sharers]))
    return steps
