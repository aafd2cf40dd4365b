"""How the owner changes a cup on the way."""

from netgame.games.events import MOST_EVENTS, Event
from netgame.protocol.codes import EventState, Phase, Title
from netgame.server.party.cup.cup import Cup
from netgame.server.party.effects import Refused
from netgame.store.cups import SavedEvent


def saved_event(event: Event, final: bool = False) -> SavedEvent:
    return SavedEvent(event.game.name, event.options, final)


def _refuse(message: str) -> Refused:
    return Refused(Title.CANNOT_CHANGE_CUP, message)


def _need_space(cup: Cup) -> None:
    """Skipped events stay in the list, so it may be longer than a new cup's."""
    if len(cup.saved.events) >= 2 * MOST_EVENTS:
        raise _refuse(f"A cup lists at most {2 * MOST_EVENTS} events. End it, and start another.")


def _numbered(cup: Cup, number: int) -> SavedEvent:
    if number > len(cup.saved.events):
        raise _refuse(f"The events have the numbers 1 to {len(cup.saved.events)}.")
    return cup.saved.events[number - 1]


def _index(cup: Cup, event: SavedEvent) -> int:
    return next(index for index, each in enumerate(cup.saved.events) if each is event)


def _check_no_matches(cup: Cup, confirm: bool) -> None:
    if cup.saved.phase == Phase.PLAYING and not confirm:
        raise Refused(Title.MATCHES_ON, "The event that is being played would be lost, at all of its tables.")


def _first_open(cup: Cup) -> int:
    """Where an event must stand to be played next. A briefing gives way to it, but not a match."""
    begun = (EventState.PLAYED, EventState.ON) if cup.saved.phase == Phase.PLAYING else (EventState.PLAYED,)
    return max((number for number, e in enumerate(cup.saved.events, 1) if e.state in begun or e.tables), default=0)


def _has_had_final(cup: Cup) -> bool:
    return any(event.final for event in cup.saved.events[: _first_open(cup)] if event.state != EventState.SKIPPED)


def _go_by_the_list(cup: Cup) -> None:
    """The list has changed, so another event may now come first."""
    events, current = cup.saved.events, cup.current
    overtaken = current and any(event.state == EventState.COMING for event in events[: _index(cup, current)])
    if overtaken or cup.saved.phase == Phase.CEREMONY or (cup.tables and not current):
        cup.brief_again("The owner has changed the cup.")
    else:
        cup.save()


def add(cup: Cup, event: Event) -> None:
    events = cup.saved.events
    _need_space(cup)
    if not cup.saved.titled:
        events.append(saved_event(event))
    elif cup.saved.decided or _has_had_final(cup):
        raise _refuse("Nothing comes after the final or the ceremony. Start a new cup.")
    else:
        waiting = (n for n, e in enumerate(events) if e.final and e.state in (EventState.COMING, EventState.ON))
        events.insert(next(waiting, len(events)), saved_event(event))
    _go_by_the_list(cup)


def skip(cup: Cup, number: int, confirm: bool) -> None:
    event = _numbered(cup, number) if number else cup.current or next(iter(cup.coming), None)
    if event is None or event.state not in (EventState.COMING, EventState.ON):
        raise _refuse("Only the event that is on, or one still to come, can be skipped.")
    if event.state == EventState.ON:
        _check_no_matches(cup, confirm)
    event.state = EventState.SKIPPED
    _go_by_the_list(cup)


def replay(cup: Cup, number: int, confirm: bool) -> None:
    """The event is played again next, and its first result counts no more."""
    playing = cup.current if cup.saved.phase == Phase.PLAYING else None
    event = _numbered(cup, number) if number else playing or next(reversed(cup.saved.played), None)
    if event is not None and event is playing:
        _check_no_matches(cup, confirm)
        cup.brief_again("The owner has the event played again.")
        return
    if event is None or event.state != EventState.PLAYED:
        raise _refuse("Only an event that has been played, or is being played, can be replayed.")
    if _has_had_final(cup) and not event.final:
        raise _refuse("Once the final has begun, only the final can be replayed.")
    _need_space(cup)
    cup.saved.events.insert(_first_open(cup), SavedEvent(event.game, event.options, event.final))
    event.state = EventState.SKIPPED
    _go_by_the_list(cup)


def go_on(cup: Cup) -> None:
    if cup.saved.phase == Phase.PLAYING:
        raise _refuse("The matches are on. End one as it stands, or skip the event.")
    cup.go_on()


def end(cup: Cup, confirm: bool) -> None:
    """What has been played decides it."""
    _check_no_matches(cup, confirm)
    if cup.saved.phase == Phase.CEREMONY:
        cup.go_on()
        return
    for event in cup.saved.events:
        if event.state != EventState.PLAYED:
            event.state = EventState.SKIPPED
    cup.brief_again("The owner has ended the cup." if cup.saved.titled else "The owner has called the game off.")
