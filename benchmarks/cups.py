"""How long the ready-made cups take, and how long a table that has finished waits for the others.

The party runs on a supplied clock, with no sockets. Guests take 2 to 10 s over each move and each briefing, and play
the normal bot's moves at the tables. In the arenas they steer at random, which matters little since those events end
by the clock. One of them walks off in the second event, with their client still connected.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.figures import percentile
from netgame import games
from netgame.games.events import READY_MADE, ReadyMade
from netgame.games.table import TableGame
from netgame.present.desk import start_cup
from netgame.protocol import requests, updates
from netgame.protocol.codes import Phase
from tests.server.party.harness import STEP, Lan, Person

GUESTS = (5, 12, 30)
_LOOK_SECONDS = 0.25


class Evening(NamedTuple):
    minutes: float
    waits: list[float]
    """For each table of an event with several: the seconds from its result to the event's end."""
    events: list[tuple[str, float]]
    """Each event's game and minutes."""


class Guest:
    def __init__(self, person: Person, chance: random.Random) -> None:
        self.person = person
        self._chance = chance
        self._task: object = None
        self._due = 0.0

    def act(self, now: float) -> None:
        person, room = self.person, self.person.room
        seat = next((seat for seat in room.seats if seat.owner == person.name), None) if room else None
        if room is None or seat is None or person.finished:
            return
        game = games.load(room.game)
        if room.state == "waiting":
            if not seat.ready and self._has_thought((room.game, room.options), now):
                person.send(requests.Ready())
        elif not isinstance(game, TableGame):
            if self._chance.random() < 0.3:
                person.send(requests.Keys(seat.seat, self._chance.choice((0, 0, 1, 2))))
        elif person.legal and self._has_thought((room.match, person.table.turn), now):
            person.send(person.move(game.bot("normal", self._chance.getrandbits(32)).choose(person.table.view)))

    def _has_thought(self, task: object, now: float) -> bool:
        if task != self._task:
            hold = self.person.table.hold if self.person.table else 0.0
            self._task, self._due = task, now + hold + self._chance.uniform(2, 10)
        return now >= self._due


def play(made: ReadyMade, count: int, seed: int) -> Evening:
    lan, chance = Lan(seed=seed), random.Random(seed)
    people = [lan.login(f"Guest{number}", f"10.0.0.{number}", lists=False) for number in range(count)]
    guests = [Guest(person, chance) for person in people]
    people[0].do(requests.Own(lan.party.owner_key), start_cup(made.programme))
    began, cup = lan.now, updates.Cup()
    event_began, done, waits, events = began, {}, [], []
    while cup.phase != Phase.CEREMONY:
        in_arena = any(room.playing and not isinstance(room.game, TableGame) for room in lan.rooms.values())
        lan.wait(_LOOK_SECONDS, round(_LOOK_SECONDS / STEP) if in_arena else 1)
        before, cup = cup, (people[0].all(updates.Cup) or [cup])[-1]
        for person in people:
            person.inbox.clear()
        if cup.phase == Phase.PLAYING:
            done = {table.room: lan.now for table in cup.tables if table.done} | done
        elif before.phase == Phase.PLAYING:
            waits += [lan.now - time for time in done.values()] if len(before.tables) > 1 else []
            events.append((before.events[before.number - 1].game, (lan.now - event_began) / 60))
            event_began, done = lan.now, {}
        has_walked_off = cup.number > 2 or (cup.number == 2 and lan.now > event_began + 60)
        for guest in guests[:-1] if has_walked_off else guests:
            guest.act(lan.now)
    lan.store.close()
    return Evening((lan.now - began) / 60, waits, events)


def rows(scale: float) -> Iterator[tuple[str, str, str]]:
    waits = []
    for made in READY_MADE:
        for count in GUESTS:
            evenings = [play(made, count, seed) for seed in range(max(round(scale), 1))]
            measured, stated = sum(one.minutes for one in evenings) / len(evenings), made.programme.minutes(count)
            waits += [wait for one in evenings for wait in one.waits]
            yield (
                f"Length of the cup `{made.key}`, {count} guests",
                f"{measured:.0f} minutes; stated {stated} ({stated / measured - 1:+.0%})",
                "within 25%",
            )
    share = sum(wait < 120 for wait in waits) / len(waits)
    yield (
        f"Finished tables that wait under 2 minutes, of {len(waits)}",
        f"{share:.0%}; median {percentile(waits, 0.5):.0f} s, longest {max(waits):.0f} s",
        "95%",
    )
