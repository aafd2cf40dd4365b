"""A link comes back to its party wherever that is, and gives nothing to a server that only claims to be it."""

import socket
from contextlib import closing, suppress

import pytest

from netgame.client import discovery as finding
from netgame.client.guest import Guest
from netgame.client.handshake import Kept, server_label
from netgame.client.link import Link
from netgame.protocol import VERSION, frames, requests, updates
from netgame.protocol.identity import proof
from netgame.server import discovery as answering
from netgame.server.discovery import Responder
from netgame.testing import poor_link

PASSWORD = "sesame"


@pytest.fixture
def rig(make_rig, tmp_path, monkeypatch):
    """Discovery has a port of its own, on loopback."""
    with socket.socket(type=socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        for module in (finding, answering):
            monkeypatch.setattr(module, "DISCOVERY_PORT", free.getsockname()[1])
    return make_rig(data_dir=tmp_path, discovery=True, password=PASSWORD)


def window(rig, *kept, host="127.0.0.1", port=None, password=PASSWORD):
    """A guest that logs in as the window does."""
    login = requests.Login(VERSION, "Ann", password=password)
    guest = Guest(Link(host, port or rig.port, login, kept, rig._clock))
    guest.link.awaits_restart = True
    rig._links.append(guest.link)
    rig.until(lambda: guest.take_news() is not None and (guest.settled or guest.link.ended))
    return guest


def code_of(guest):
    return Kept(server_label(guest.welcome.party, guest.link.address), guest.name.lower(), guest.welcome.code)


def deal(rig, guest):
    """Returns the hand."""
    for request in (requests.Create("plump", {"turn_seconds": 0}), requests.AddBot(), requests.Start()):
        guest.link.send(request)
    return hand(rig, guest)


def hand(rig, guest, seconds=3):
    guest.table = None
    rig.until(lambda: guest.take_news() is not None and guest.table, seconds)
    return guest.table.view["hand"]


def come_back_elsewhere(rig):
    rig._changes["port"] = 0
    rig.revive()


class Claimant:
    """Says that it is the party, and keeps what it is sent. It answers `identify` with whatever `answer` gives."""

    def __init__(self, rig, party, answer, port=0):
        self.heard, self._answer, self._guests = [], answer, {}
        self._listener = socket.create_server(("127.0.0.1", port))
        self._listener.setblocking(False)
        self.port = self._listener.getsockname()[1]
        self._responder = Responder(1, "Den", "127.0.0.1", self.port, False, party, lambda: 1)
        rig.raws.append(self)
        rig._sockets.enter_context(closing(self))

    def read(self):
        self._responder.answer()
        with suppress(BlockingIOError):
            self._guests[self._listener.accept()[0]] = frames.request_reader()
        for guest, reader in self._guests.items():
            guest.setblocking(False)
            with suppress(OSError):
                for request in reader.feed(guest.recv(4096)):
                    self.heard.append(request)
                    if isinstance(request, requests.Identify):
                        guest.send(frames.encode(self._answer(self, request)))

    def close(self):
        for one in (self._listener, self._responder, *self._guests):
            one.close()

    @property
    def secrets(self):
        return {s for one in self.heard if isinstance(one, requests.Login) for s in (one.code, one.password) if s}


def answers(rig, guest):
    party = guest.welcome.party

    def passed_on(_, request):
        known = rig._server.party._parts.roster.code_hashes(*request.names)
        there = f"127.0.0.1:{rig.port}"
        return updates.Identity(party, there, [proof(one, request.nonce, there) for one in known])

    return {
        "guesses": lambda self, _: updates.Identity(party, f"127.0.0.1:{self.port}", [bytes(16)]),
        "plays old": lambda *_: updates.Refusal("identify", "Unknown request", ""),
        "welcomes": lambda *_: updates.Welcome(VERSION, "Den", "Eve", "code", 1, b"", party=party),
        "removes": lambda *_: updates.Goodbye("removed", "Go away."),
        "says nothing": lambda *_: updates.Pong(1),
        "passes the question on": passed_on,
    }


TRICKS = ["guesses", "plays old", "welcomes", "removes", "says nothing", "passes the question on"]


def test_a_link_finds_its_party_at_another_address_and_takes_its_seat(rig):
    ann = window(rig)
    dealt = deal(rig, ann)
    rig.kill()
    come_back_elsewhere(rig)
    assert (hand(rig, ann), ann.name, ann.link.address) == (dealt, "Ann", rig.address)


def test_a_window_that_was_told_of_a_shutdown_returns_with_the_server(rig):
    ann, program = window(rig), rig.client("Bo", password=PASSWORD)
    dealt = deal(rig, ann)
    rig._stop(quietly=False)
    rig._closed = True
    rig.run(1)
    assert (ann.link.stopped, program.link.ended.reason) == (True, "shutdown")
    for _ in range(100):
        rig._now += 6
        rig.run(0.05)
    rig.revive()
    assert (hand(rig, ann), ann.link.stopped) == (dealt, False)


@pytest.mark.parametrize("trick", TRICKS)
def test_a_false_claim_gets_no_login_and_keeps_nobody_from_the_party(rig, trick):
    ann = window(rig)
    dealt = deal(rig, ann)
    claimant = Claimant(rig, ann.welcome.party, answers(rig, ann)[trick])
    rig.kill()
    rig.run(6)
    come_back_elsewhere(rig)
    assert (hand(rig, ann, seconds=6), ann.name) == (dealt, "Ann")
    assert {type(request) for request in claimant.heard} == {requests.Identify}


@pytest.mark.parametrize("trick", TRICKS[:-1])
@pytest.mark.parametrize("returns", [True, False])
def test_whoever_gets_the_partys_old_address_gets_no_secret(rig, trick, returns):
    ann = window(rig)
    dealt = deal(rig, ann)
    rig.kill()
    claimant = Claimant(rig, ann.welcome.party, answers(rig, ann)[trick], rig.port)
    if returns:
        come_back_elsewhere(rig)
        assert hand(rig, ann, seconds=8) == dealt
    else:
        rig.run(6)
    assert claimant.heard and not claimant.secrets


@pytest.mark.parametrize("trick", ["guesses", "plays old", "passes the question on"])
def test_a_false_party_that_is_picked_from_the_list_gets_no_code(rig, trick):
    ann = window(rig)
    claimant = Claimant(rig, ann.welcome.party, answers(rig, ann)[trick])
    window(rig, code_of(ann), port=claimant.port, password="")
    assert isinstance(claimant.heard[-1], requests.Login) and not claimant.secrets


def test_a_window_gets_its_seat_however_it_addresses_the_server_and_whatever_name_it_was_given(rig):
    namesake = rig.client("Ann", password=PASSWORD)
    first = window(rig)
    dealt = deal(rig, first)
    first.link.close(log_out=False)
    namesake.close()
    rig.run(0.1)
    rig.kill()
    come_back_elsewhere(rig)
    stale = Kept("10.0.0.1:2709", "ann", "another-party")
    again = window(rig, stale, code_of(first), host="localhost", password="")
    assert (first.name, again.name, again.table.view["hand"]) == ("Ann2", "Ann2", dealt)


def test_a_code_that_the_first_release_stored_by_address_works_at_any_address(rig):
    first = window(rig)
    dealt = deal(rig, first)
    first.link.close(log_out=False)
    again = window(rig, Kept("192.168.1.20:2709", "ann", first.welcome.code))
    assert (again.name, again.table.view["hand"]) == ("Ann", dealt)


def test_behind_a_forwarded_port_the_code_goes_where_it_came_from(rig, monkeypatch):
    monkeypatch.setattr(Responder, "answer", lambda *_, **__: None)  # No broadcast gets there.
    port = rig._port_behind(poor_link.Conditions())
    first = window(rig, port=port)
    dealt = deal(rig, first)
    first.link.cut()
    assert hand(rig, first) == dealt
    first.link.close(log_out=False)
    rig.run(6)
    assert window(rig, code_of(first), port=port).table.view["hand"] == dealt


def test_a_new_address_is_taken_in_and_costs_neither_the_cup_nor_the_break(rig):
    ann = window(rig)
    cup = requests.StartCup([requests.Event("plump")])
    for request in (requests.Own(rig._server.party.owner_key), cup, requests.TakeBreak(True)):
        ann.link.send(request)
    rig.run(0.5)
    rig._server._watch.current = ["10.0.0.77"]
    rig.run(0.5)
    ann.take_news()
    assert (ann.welcome.addresses, bool(ann.cup), ann.desk.on_break) == (["10.0.0.77"], True, True)
