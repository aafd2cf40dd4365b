"""How the owner changes a cup on the way. In their own match an owner is a player like any other."""

from functools import partial
from typing import NamedTuple

from netgame.games.events import MOST_EVENTS, Event
from netgame.protocol.codes import EventState, Phase, Title
from netgame.protocol.text import clean
from netgame.server.party.cup.cup import Cup, event_of
from netgame.server.party.effects import Refused
from netgame.server.party.players import Player
from netgame.server.party.room.powers import FREE_RESTARTS
from netgame.server.party.room.room import Room
from netgame.server.party.seats import Seat
from netgame.store.cups import SavedEvent

_TO_PLAY = (EventState.COMING, EventState.ON)


class Order(NamedTuple):
    """The circumstances of an order."""

    cup: Cup
    by: Player
    confirmed: bool = False

    @property
    def owners(self) -> list[Player]:
        """Those who must not gain by the order: its sender or, from a desk where nobody plays, all with the key.

        A TV has the key, but those who play at it are guests.
        """
        cup = self.cup
        if not cup.saved.titled:
            return []
        if _is_contender(cup, self.by) and not self.by.projector:
            return [self.by]
        return [one for one in cup.players.values() if one.session and one.session.owner and not one.projector]

    def confirm(self, consequence: str) -> None:
        if not self.confirmed:
            raise Refused(Title.MATCHES_ON, consequence)


def saved_event(event: Event, final: bool = False) -> SavedEvent:
    return SavedEvent(event.game.name, event.options, final)


def _refuse(message: str) -> Refused:
    return Refused(Title.CANNOT_CHANGE_CUP, message)


# The list of events


def _need_space(cup: Cup) -> None:
    """Refuse to make the list longer than twice a new cup's. Skipped and replayed events stay in it."""
    if len(cup.saved.events) >= 2 * MOST_EVENTS:
        raise _refuse(f"A cup lists at most {2 * MOST_EVENTS} events. End it, and start another.")


def _numbered(cup: Cup, number: int) -> SavedEvent:
    if number > len(cup.saved.events):
        raise _refuse(f"The events have the numbers 1 to {len(cup.saved.events)}.")
    return cup.saved.events[number - 1]


def _index(cup: Cup, event: SavedEvent) -> int:
    return next(index for index, each in enumerate(cup.saved.events) if each is event)


def _first_open(cup: Cup) -> int:
    """Return where an event must stand to be played next. A briefing gives way to it, but a match does not."""
    begun = (EventState.PLAYED, EventState.ON) if cup.saved.phase == Phase.PLAYING else (EventState.PLAYED,)
    return max((number for number, e in enumerate(cup.saved.events, 1) if e.state in begun or e.tables), default=0)


def _has_had_final(cup: Cup) -> bool:
    return any(event.final for event in cup.saved.events[: _first_open(cup)] if event.state != EventState.SKIPPED)


def _go_by_the_list(cup: Cup) -> None:
    """Follow a change of the list, after which another event may come first."""
    events, current = cup.saved.events, cup.current
    overtaken = current and any(event.state == EventState.COMING for event in events[: _index(cup, current)])
    if overtaken or cup.saved.phase == Phase.CEREMONY or (cup.tables and not current):
        cup.brief_again("The owner has changed the cup.")
    else:
        cup.save()


# What an order costs an owner who plays


def _seats_of(cup: Cup, player: Player) -> list[Seat]:
    return [seat for room in cup.tables.open_rooms for seat in room.seating.seated(player)] if cup.tables else []


def _is_contender(cup: Cup, player: Player) -> bool:
    """Say whether someone has played in the cup, be it only a move of the match that is on."""
    has_result = any(placing.place and placing.name in player.names for e in cup.saved.events for placing in e.placings)
    return has_result or any(seat.moves for seat in _seats_of(cup, player))


def _own_matches(order: Order) -> list[tuple[Room, Player]]:
    """Return the cup's running matches in which the owners sit."""
    rooms = order.cup.tables.open_rooms if order.cup.tables else []
    return [(room, owner) for owner in order.owners for room in rooms if room.playing and room.seating.seated(owner)]


def _stakes(order: Order, event: SavedEvent) -> dict[str, int]:
    """Return what the owners have from an event so far, by name. That is nothing while their match is on."""
    sitting = {name for table in event.tables for name in table.names}
    if len(sitting) < 2:
        return {}
    placings = {placing.name: placing for placing in event.placings}
    names = [name for owner in order.owners for name in owner.names if name in sitting]
    if event.final:
        return {name: 0 for name in names if name not in placings or placings[name].place != 1}
    return {name: placings[name].points if name in placings else 0 for name in names}


def _has_just_begun(order: Order, event: SavedEvent) -> bool:
    """Say whether nothing shows yet how the running event goes, so that it can be undone at no cost."""
    untouched = all(table.placings is None for table in event.tables) and order.cup.restarts < FREE_RESTARTS
    return untouched and all(room.match and room.match.has_just_begun(owner) for room, owner in _own_matches(order))


def _concede(order: Order, rooms: list[tuple[Room, Player]]) -> None:
    """End the owners' own matches as they stand, with the owners last."""
    cup, event = order.cup, order.cup.current
    if not (rooms and event and cup.tables):
        return
    for room, owner in rooms:
        event.caps |= {seat.name: 0 for seat in room.seating.seated(owner)}
    cup.save()
    for room, owner in rooms:
        message = f"{owner.name} has ended the match as it stands, and so finishes last."
        cup.tables.act(room, partial(room.stop, message, owner))


def _forgone_final(order: Order, dropped: list[SavedEvent]) -> tuple[SavedEvent, list[str], list[str]] | None:
    """Return the final that is never played once these events are dropped, its finalists, and the owners among them."""
    cup = order.cup
    finals = [event for event in cup.saved.events if event.final and event.state != EventState.REPLAYED]
    left = [e for e in cup.saved.events if e.state in _TO_PLAY and not any(e is other for other in dropped)]
    if left or not finals or not cup.saved.played or finals[-1].state == EventState.PLAYED:
        return None
    final = finals[-1]
    seats = cup.entrants.lineup(event_of(final).game, final).seats
    finalists = [name for names in seats.values() for name in names]
    owners = [name for owner in order.owners for name in owner.names if name in finalists]
    return (final, finalists, owners) if len(finalists) > len(owners) > 0 else None


def _drop(order: Order, events: list[SavedEvent]) -> None:
    """Skip events. An owner who so calls off a final that they would have played concedes it."""
    if forgone := _forgone_final(order, events):
        order.confirm("You would play in the final. If you call it off, you finish behind the other finalists.")
        final, finalists, owners = forgone
        final.contenders = finalists
        final.caps |= dict.fromkeys(owners, 0)
    for event in events:
        event.state = EventState.SKIPPED


# The orders


def add(cup: Cup, event: Event) -> None:
    events = cup.saved.events
    _need_space(cup)
    if not cup.saved.titled:
        events.append(saved_event(event))
    elif cup.saved.decided or _has_had_final(cup):
        raise _refuse("Nothing comes after the final or the ceremony. Start a new cup.")
    else:
        waiting = (number for number, each in enumerate(events) if each.final and each.state in _TO_PLAY)
        events.insert(next(waiting, len(events)), saved_event(event))
    _go_by_the_list(cup)


def skip(order: Order, number: int) -> None:
    cup = order.cup
    event = _numbered(cup, number) if number else cup.current or next(iter(cup.coming), None)
    if event is None or event.state not in _TO_PLAY:
        raise _refuse("Only the event that is on, or one still to come, can be skipped.")
    if event is cup.current and cup.referee:
        if _stakes(order, event) and not _has_just_begun(order, event):
            raise _refuse("You play in this event yourself, so you cannot undo it. You can finish it now.")
        if not _forgone_final(order, [event]):
            order.confirm("The event that is being played would be lost, at all of its tables.")
    _drop(order, [event])
    _go_by_the_list(cup)


def replay(order: Order, number: int) -> None:
    """Have an event played again next. Its first result counts no more, but the owner's is the most that they get."""
    cup = order.cup
    playing = cup.current if cup.referee else None
    event = _numbered(cup, number) if number else playing or next(reversed(cup.saved.played), None)
    if event is not None and event is playing:
        caps = {} if _has_just_begun(order, event) else _stakes(order, event)
        price = " You play in it, so you can get no more from it than you have now." if caps else ""
        order.confirm(f"The event that is being played would be lost, at all of its tables.{price}")
        cup.restarts += bool(_own_matches(order))
        event.caps |= caps
        cup.brief_again("The owner has the event played again.")
        return
    if event is None or event.state != EventState.PLAYED:
        raise _refuse("Only an event that has been played, or is being played, can be replayed.")
    if _has_had_final(cup) and not event.final:
        raise _refuse("Once the final has begun, only the final can be replayed.")
    later = cup.saved.events[_index(cup, event) + 1 :]
    if event.final and any(each.state not in (EventState.SKIPPED, EventState.REPLAYED) for each in later):
        raise _refuse("That final has gone to a play-off. Only the last play-off can be replayed.")
    _need_space(cup)
    caps = _stakes(order, event) | event.caps
    again = SavedEvent(event.game, event.options, event.final, caps=caps, contenders=event.contenders)
    cup.saved.events.insert(_first_open(cup), again)
    event.state = EventState.REPLAYED
    _go_by_the_list(cup)


def go_on(cup: Cup) -> None:
    """End the wait for those who have dropped, or else the wait of this phase."""
    cup.review()
    if cup.outage.missing:
        cup.outage.give_up()
    elif cup.referee:
        raise _refuse("The matches are on. Finish the event now, or skip it.")
    elif cup.saved.phase:
        cup.go_on()


def stop_own_match(order: Order, room: Room) -> bool:
    """End a match of the cup as a concession if an owner sits in it, and return whether one does."""
    own = [(each, owner) for each, owner in _own_matches(order) if each is room]
    _concede(order, own)
    return bool(own)


def check_void(order: Order, room: Room) -> None:
    """Refuse to let an owner who is in the cup wipe out their rivals' match, once it shows how that goes."""
    cup, event, match = order.cup, order.cup.current, room.match
    if not (cup.tables and room in cup.tables.open_rooms and match and event) or event.final:
        return
    if any(_is_contender(cup, owner) and not match.has_just_begun(owner) for owner in order.owners):
        raise _refuse("You play in this cup, so you cannot void your rivals' match. You can end it as it stands.")


def finish(order: Order) -> None:
    """End every match of the running event as it stands, and count it."""
    cup, own = order.cup, _own_matches(order)
    if not cup.referee:
        raise _refuse("No event is being played.")
    if own:
        order.confirm("Your own match is still on. If you end it, you finish last in it and get no points.")
    _concede(order, own)
    cup.referee.finish(f"{order.by.name} has finished the event, so the match ends as it stands.")
    cup.save()


def end(order: Order) -> None:
    """End the cup, which the events played so far decide.

    A running event is lost, unless an owner would get out of a result in it that way. Then it counts as it stands.
    """
    cup, event = order.cup, order.cup.current
    if cup.saved.phase == Phase.CEREMONY:
        cup.go_on()
        return
    if event and cup.referee and _stakes(order, event) and not _has_just_begun(order, event):
        price = " Your own match is on, so you finish last in it." if _own_matches(order) else ""
        order.confirm(f"The event that is being played counts as it stands.{price}{_final_price(order)}")
        finish(order)
        cup.count(event)
    elif cup.referee:
        order.confirm(f"The event that is being played would be lost, at all of its tables.{_final_price(order)}")
    _drop(order, [each for each in cup.saved.events if each.state in _TO_PLAY])
    cup.brief_again("The owner has ended the cup." if cup.saved.titled else "The owner has called the game off.")


def _final_price(order: Order) -> str:
    forgone = _forgone_final(order, order.cup.saved.events)
    return " You would finish behind the other finalists." if forgone else ""


def sit_out(order: Order, name: str) -> str:
    """Go on without a guest until they touch something, and return their name as it is written."""
    cup = order.cup
    entrant = cup.entrants.get(name)
    if entrant is None or not cup.entrants.plays(name):
        raise Refused(Title.NOBODY_OF_THAT_NAME, f"Nobody called {clean(name)[:40]!r} is playing in the cup.")
    # An owner must not get rid of a rival who is there, so a rival gets time to object, and keeps a seat that they use.
    is_rival = any(cup.entrants.plays(owner.name) and entrant.name not in owner.names for owner in order.owners)
    if is_rival and cup.entrants.is_heard(name):
        cup.entrants.give_notice(entrant.name, order.by.name)
    else:
        cup.entrants.sit_out(entrant.name, f"{order.by.name} has sat you out.", even_a_program=True)
    for room in cup.tables.open_rooms if cup.tables else ():
        if cup.tables and (not is_rival or any(seat.name == entrant.name for seat in room.awaited_seats)):
            cup.tables.act(room, partial(room.set_idle, entrant.name))
    return entrant.name
