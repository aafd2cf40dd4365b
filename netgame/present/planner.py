"""Behind the owner's desk: a cup of one's own, and the options of one event."""

from collections import Counter

from msgspec import Struct

from netgame.games.events import FINALISTS, MOST_EVENTS, Event, Programme, party_event
from netgame.games.table import counted
from netgame.present import desk, ways
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Row, Screen, Section, Setting, Status
from netgame.present.room import settings
from netgame.present.words import dotted, length
from netgame.protocol import requests

HEADING = "A cup of your own"
NO_EVENTS = "No events yet. Add the games in the order in which you want to play them."


class Draft(Struct, frozen=True):
    """What the owner is putting together. As in a request, an event names only the options that they have changed."""

    open: bool = False
    """Whether they look at the `events` and the `final`."""
    events: tuple[requests.Event, ...] = ()
    final: requests.Event | None = None
    editing: requests.Event | None = None
    """The event whose options they look at."""


class Planner(Screen, frozen=True, kw_only=True, tag="planner"):
    """A cup that is being put together. Its `main` has the draft's events, and then its final."""

    has_room: bool


class EventOptions(Screen, frozen=True, kw_only=True, tag="event"):
    game: str
    settings: list[Setting]


def outlook(event: Event, people: int, final: bool = False) -> str:
    """Say how long an event takes and who sits where: "About 6 min · 2 tables of 4 and 1 of 3"."""
    sizes = Counter(event.table_sizes(min(people, FINALISTS) if final else people))
    tables = [
        f"{count} of {size}" if n else f"{counted(count, 'table')} of {size}"
        for n, (size, count) in enumerate(sizes.items())
    ]
    seating = "all together" if sizes.total() == 1 else "each alone" if set(sizes) == {1} else " and ".join(tables)
    return f"About {length(event.minutes(people, final))} · {seating}"


def title(event: Event) -> str:
    return ways.way_title(event.game.name, event.options)


def changed_options(event: Event) -> list[str]:
    """Name the options that differ from the defaults of the event's way to play: "Rounds: 8"."""
    way = ways.way_of(event.game.name, event.options)
    usual = event.game.configure(way.options if way else None)
    changed = [option for option in event.game.options if event.options[option.key] != usual[option.key]]
    return [f"{option.label}: {option.show(event.options[option.key])}" for option in changed]


def total(cup: Programme, people: int) -> str:
    return f"about {length(cup.minutes(people))} for {counted(people, 'person', 'people')}"


def drafting(known: Knowledge, draft: Draft) -> Planner | EventOptions | None:
    """Return the page behind the desk at which the owner looks, if any."""
    if not known.is_owner:
        return None
    try:
        if draft.editing:
            return _options(party_event(draft.editing.game, draft.editing.options), desk.people(known))
        return _planner(draft, desk.people(known)) if draft.open else None
    except ValueError:  # A draft is the front end's own, and may name a game or an option that there is not.
        return None


def _options(event: Event, people: int) -> EventOptions:
    game = event.game
    return EventOptions(
        key=f"event {game.name}",
        heading=game.title,
        subheading=game.blurb,
        status=Status(outlook(event, people)),
        main=Section("Options" if game.options else "", rows=ways.chosen(game.name, event.options)),
        game=game.name,
        settings=settings(game, event.options),
    )


def _planner(draft: Draft, people: int) -> Planner:
    def row(event: Event, name: str, final: bool = False) -> Row:
        return Row(name, dotted(*changed_options(event)), outlook(event, people, final), game=event.game.name)

    events = list(draft.events[:MOST_EVENTS])
    final = party_event(draft.final.game, draft.final.options) if draft.final else None
    cup = Programme([party_event(event.game, event.options) for event in events], final)
    rows = [row(event, f"{number}. {title(event)}") for number, event in enumerate(cup.events, 1)]
    if final:
        rows.append(row(final, f"Final: {title(final)}", final=True))
    start = Action("start cup", "Start the cup", requests.StartCup(events, draft.final), tone="primary")
    return Planner(
        key="planner",
        heading=HEADING,
        main=Section("Events", total(cup, people) if events else "", rows, "" if events else NO_EVENTS),
        actions=[desk.save_cup(cup), start] if events else [],
        has_room=len(events) < MOST_EVENTS,
    )
