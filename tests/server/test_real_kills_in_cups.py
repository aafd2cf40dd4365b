"""A real server process is killed, and only the owner comes back at first."""

import time

import pytest

from netgame.client.guest import Guest
from netgame.client.link import Link, wait_for
from netgame.protocol import VERSION
from netgame.protocol import requests as r
from netgame.protocol.codes import Phase
from netgame.store.database import Reader
from netgame.store.files import reading
from netgame.store.queries import load
from tests.commands.programs import Programs

pytestmark = pytest.mark.slow


class Party:
    """Its guests notice the restart only while they are pumped."""

    def __init__(self, programs, *names):
        self._programs = programs
        self.server = programs.server()
        self.guests = [Guest(Link("127.0.0.1", self.server.port, r.Login(VERSION, name))) for name in names]
        for guest in self.guests:
            programs.callback(guest.link.close)
        self.until(lambda: all(guest.settled for guest in self.guests))

    def own(self):
        key = next(line for line in self.server.stdout if line.startswith("Owner key")).split()[-1]
        self.guests[0].link.send(r.Own(key))

    def until(self, condition, guests=None):
        deadline, guests = time.monotonic() + 60, guests or self.guests
        while not condition():
            assert time.monotonic() < deadline
            wait_for([guest.link for guest in guests], 0.02)
            for guest in guests:
                guest.link.pump()
                guest.take_news()

    def kill(self):
        self.server.kill()
        self.server.wait()
        self.server = self._programs.server(port=self.server.port)

    def bring_back(self, guests, others=()):
        before = [guest.link.reconnects for guest in guests]

        def are_back():
            return all(g.link.reconnects > n and g.settled for g, n in zip(guests, before, strict=True))

        self.until(are_back, [*guests, *others])


def test_a_cup_waits_for_everyone_and_not_only_for_the_owner(tmp_path):
    with Programs(tmp_path) as programs:
        party = Party(programs, "Ann", "Bo", "Cy", "Di")
        ann, *others = party.guests
        party.own()
        ann.link.send(r.StartCup([r.Event("plump", {"turn_seconds": 1, "pace": 0})]))
        party.until(lambda: ann.cup and ann.cup.phase == Phase.BRIEFING)
        party.kill()
        party.bring_back([ann])
        ann.link.send(r.Ready())
        party.until(lambda: ann.cup and ann.room.seats[ann.seats[0]].ready and len(ann.cup.missing) == 3, [ann])
        assert (ann.cup.phase, ann.cup.seconds, sorted(ann.cup.missing)) == (Phase.BRIEFING, None, ["Bo", "Cy", "Di"])
        party.bring_back(others, [ann])
        for guest in others:
            guest.link.send(r.Ready())
        party.until(lambda: ann.cup.phase == Phase.PLAYING)
        party.kill()
        party.bring_back([ann])
        step, later = ann.table.step, time.monotonic() + 4  # A stand-in would have moved by then.
        party.until(lambda: time.monotonic() > later, [ann])
        assert (ann.room.stopped, ann.table.step) == ("outage", step)
        party.bring_back(others, [ann])
        party.until(lambda: ann.table.step > step)
    assert len(Reader(tmp_path).cups()[0].events[0].tables[0].names) == 4


def test_a_waiting_room_a_watcher_and_extra_time_are_kept(tmp_path):
    def stored_members():
        with reading(tmp_path) as db:
            return sorted(name for room in load(db).rooms for name in room.members)

    with Programs(tmp_path) as programs:
        party = Party(programs, "Ann", "Bo", "Cy")
        ann, bo, cy = party.guests
        for request in (r.Create("tron", {"speed": 200}), r.AddBot("hard")):
            ann.link.send(request)
        for request in (r.Create("tictactoe"), r.AddBot(), r.Start(), r.MoreTime()):
            bo.link.send(request)
        party.until(lambda: bo.table and bo.table.extra and ann.room and len(ann.room.seats) == 2)
        cy.link.send(r.Join("tictactoe", watch=True))
        party.until(lambda: stored_members() == ["Ann", "Bo", "Cy"])
        party.kill()
        party.bring_back(party.guests)
        party.until(lambda: bo.table and cy.table)
        assert (ann.room.options["speed"], [seat.bot for seat in ann.room.seats]) == (200, ["", "hard"])
        assert (cy.room.watchers, bo.table.extra, bo.table.clocks[0].total) == (["Cy"], [0], 180)
