"""What one event costs a crowd in bytes: TicTacToe for everyone, on a supplied clock, with every message counted."""

import random
import time
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from benchmarks.server_load import Row
from netgame.present.knowledge import Knowledge
from netgame.protocol import VERSION, changes, frames, requests
from netgame.protocol.codes import Phase
from netgame.server.party.effects import Send, Stored
from netgame.server.party.party import Party, Setup
from netgame.server.web.viewer import Viewer
from netgame.store.records import Saved

_STEP = 0.05
_HEADER_BYTES = 52 + 22
"""Of IP, TCP and a TLS record, counted for every message as if none shared a packet."""


class Cost(NamedTuple):
    bytes_each: float
    mbit: float
    cpu_share: float
    """Of one core, for the party and for all that is made for its guests."""


class _Guest:
    def __init__(self, is_phone: bool, party: "_Crowd") -> None:
        self.viewer = Viewer(lambda: party.now) if is_phone else None
        self.known = self.viewer.known if self.viewer else Knowledge()
        self.sender = changes.Sender(changes.KINDS)
        self.acts_at: float | None = None


class _Crowd:
    def __init__(self, guests: int, phones: bool) -> None:
        self.now, self.bytes = 0.0, 0
        self.party = Party(Setup(seed=1), Saved(), self.now)
        self.guests = [_Guest(phones, self) for _ in range(guests)]
        for id in range(guests):
            self.party.connect(id, "127.0.0.1", self.now, 10, 1e9)
            self.party.receive(id, requests.Login(VERSION, f"Guest{id}"), self.now)
            self.deliver()

    def deliver(self) -> None:
        while effects := self.party.take():
            for effect in effects:
                if isinstance(effect, Stored):
                    self.party.done(effect, None, None, self.now)
                for guest in (self.guests[id] for id in effect.to) if isinstance(effect, Send) else ():
                    if guest.viewer:
                        guest.viewer.take(effect.update)
                    else:
                        guest.known.apply(effect.update, self.now)
                        self.bytes += len(frames.encode(guest.sender.shorten(effect.update))) + _HEADER_BYTES

    def step(self) -> None:
        self.now += _STEP
        self.party.tick(self.now)
        self.deliver()
        for guest in self.guests:
            if guest.viewer and (showing := guest.viewer.showing()):
                self.bytes += len(msgspec.json.encode(showing)) + _HEADER_BYTES


def _wish(known: Knowledge, chance: random.Random) -> requests.Request | None:
    if known.may_move and known.table:
        return requests.Move(known.table.turn, chance.choice(known.table.view["legal"]))
    unready = known.room and known.room.state == "waiting" and not all(s.ready for s in known.seats_in(known.room))
    return requests.Ready() if unready else None


def event_cost(guests: int, phones: bool) -> Cost:
    """From the owner's order to the ceremony. Everyone takes 1 to 3 s to get ready, and for each move."""
    crowd, chance = _Crowd(guests, phones), random.Random(1)
    for _ in range(40):
        crowd.step()
    owner, began, cpu, crowd.bytes = crowd.guests[0].known, crowd.now, time.process_time(), 0
    crowd.party.receive(0, requests.Own(crowd.party.owner_key), crowd.now)
    crowd.party.receive(0, requests.StartCup([requests.Event("tictactoe")]), crowd.now)
    while not (owner.cup and owner.cup.phase == Phase.CEREMONY):
        assert crowd.now < began + 900, "The event did not end."
        crowd.step()
        for id, guest in enumerate(crowd.guests):
            if guest.acts_at is None and _wish(guest.known, chance):
                guest.acts_at = crowd.now + chance.uniform(1, 3)
            elif guest.acts_at is not None and crowd.now >= guest.acts_at:
                guest.acts_at = None
                if wish := _wish(guest.known, chance):
                    crowd.party.receive(id, wish, crowd.now)
    seconds = crowd.now - began
    return Cost(crowd.bytes / guests, crowd.bytes * 8 / 1e6 / seconds, (time.process_time() - cpu) / seconds)


def rows(scale: float) -> Iterator[Row]:
    for phones in (False, True):
        few, many = event_cost(12, phones), event_cost(120, phones)
        measured = (
            f"{many.bytes_each / 1000:.0f} kB each, {many.bytes_each / few.bytes_each:.1f} times as much as with 12; "
            f"{many.mbit:.1f} Mbit/s in all; {many.cpu_share:.0%} of a core"
        )
        yield f"One TicTacToe event with 120 {'phones' if phones else 'windows'}", measured, "10 times; 5 Mbit/s"
