"""A seeded evening whose guests always play alike, so that it can be played again with one thing changed.

In an arena everyone crashes in a seeded order, whatever the starts. At a table they play the normal bot's moves.
"""

import random
import zlib
from typing import NamedTuple

from netgame import games
from netgame.protocol import requests as r
from netgame.protocol.codes import Phase
from tests.server.party.cup.evening import cup, event

ARENA = event("tron", speed=120)
_LEFT = 1
_TICKS_APART = 12


def ranking(seed, number, names):
    """The names from the worst to the best at the event of this number."""
    return random.Random(f"{seed} {number}").sample(names, len(names))


class Outcome(NamedTuple):
    points: dict[str, int]
    places: dict[str, int]
    champion: list[str]


class Evening:
    """The first guest is the owner, on the server's own machine. All clients ping, and are dropped after 5 s."""

    def __init__(self, lan, events, final=None, guests=4, seed=0, late=()):
        self.lan, self.seed = lan, seed
        self.names = [f"P{number}" for number in range(guests)]
        self.people = {}
        self.cut_off, self.idle = set(), set()
        """Those whose messages do not arrive, and those who only ping."""
        self.skill_of = {}
        """Whom a new name plays like."""
        self._steered = {}
        self._answered = {}
        """How often each has been told that they are sat out."""
        for name in self.names:
            if name not in late:
                self.come(name)
        self.owner.do(r.StartCup(events, final))
        self.began = lan.now

    @property
    def owner(self):
        return self.people["P0"]

    @property
    def cup(self):
        return cup(next(person for person in self.people.values() if not person.closed))

    def come(self, name, silence_seconds=5):
        code = self.people[name].code if name in self.people else ""
        address = "127.0.0.1" if name == "P0" else f"10.0.0.{name[1:]}"
        if name in self.people and not self.people[name].closed:
            self.people[name].drop()
        self.people[name] = person = self.lan.login(name, address, silence_seconds, code=code, lists=False)
        if name == "P0":
            person.do(r.Own(self.lan.party.owner_key))
        return person

    def order(self, number):
        return ranking(self.seed, number, self.names)

    def _act(self, person):
        room = person.room
        if (told := len(person.notices("idle"))) > self._answered.get(person, 0):
            self._answered[person] = told
            person.send(r.SitOut(False))
        seats = [seat for seat in room.seats if seat.owner == person.name] if room else []
        if not seats or room.paused or person.finished:
            return
        if room.state == "waiting":
            if not seats[0].ready:
                person.send(r.Ready())
        elif room.game == "tron":
            for seat in seats:
                self._steer(person, seat)
        elif person.legal:
            view = person.table.view
            luck = zlib.crc32(f"{self.seed} {person.name} {view['legal']}".encode())
            person.send(person.move(games.load(room.game).bot("normal", luck).choose(view)))

    def _steer(self, person, seat):
        """Tap a key in the countdown, and turn into one's own line when the time has come."""
        round = self.lan.rooms[person.room.id].match._match.round
        played = sum(each.state == "played" for each in cup(person).events)
        rank = self.order(played).index(self.skill_of.get(seat.name, seat.name))
        if round.tick >= 18 + _TICKS_APART * rank:
            person.send(r.Keys(seat.seat, _LEFT))
        elif round.tick < -30 and self._steered.get(seat.name) is not round:
            self._steered[seat.name] = round
            person.do(r.Keys(seat.seat, _LEFT), r.Keys(seat.seat, 0))

    def step(self):
        lan = self.lan
        for name, person in list(self.people.items()):
            if not person.closed and name not in self.cut_off:
                lan.party.hear(person.id, lan.now)
                if name not in self.idle:
                    self._act(person)
        moving = any(room.playing and not room.stopped and room.game.name == "tron" for room in lan.rooms.values())
        lan.wait(0.1, 6) if moving else lan.tick(0.5)

    def run(self, seconds):
        """Play for so long, or until the ceremony."""
        end = self.lan.now + seconds
        while self.lan.now < end and self.cup.phase != Phase.CEREMONY:
            self.step()

    def until(self, condition):
        for _ in range(5000):
            if condition():
                return
            self.step()
        raise AssertionError(f"It never happened: {self.cup}")

    def reach(self, phase, number=None):
        self.until(lambda: self.cup.phase == phase and number in (None, self.cup.number))

    def reach_tick(self, tick):
        """Play until a round of the arena that is on has come this far."""
        self.until(
            lambda: any(room.playing and room.match._match.round.tick >= tick for room in self.lan.rooms.values())
        )

    def outage(self, seconds, names=None):
        """Cut off everyone but the owner, and let them come back one after another."""
        self.cut_off = set(names or self.names[1:])
        self.run(seconds)
        for name in sorted(self.cut_off):
            self.cut_off.remove(name)
            if self.people[name].closed:
                self.come(name)
                self.run(1.5)

    def kill(self, seconds):
        """Kill the server, and have only the owner back for so long."""
        self.lan.restart()
        for person in self.people.values():
            person.closed = True
        self.come("P0")
        self.outage(seconds)

    def outcome(self):
        self.reach(Phase.CEREMONY)
        rows = self.cup.standings
        return Outcome({row.name: row.points for row in rows}, {row.name: row.place for row in rows}, self.cup.champion)
