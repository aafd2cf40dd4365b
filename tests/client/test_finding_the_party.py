"""A link comes back to its party wherever that is, and gives nothing to a server that only claims to be it."""

import socket
from contextlib import closing, suppress

import pytest

from netgame.client import discovery as finding
from netgame.client.credentials import Kept
from netgame.client.guest import Guest
from netgame.client.link import Link, State
from netgame.protocol import VERSION, ProtocolError, frames, requests, tls, updates
from netgame.server import discovery as answering
from netgame.server.discovery import Responder
from netgame.server.party_key import PartyKey
from netgame.store.database import Store
from netgame.testing import poor_link
from tests.store.samples import sql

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
    return Kept(guest.link.key, guest.name.lower(), guest.welcome.code)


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
    """Gives the party's identity in discovery and in its certificate, but has another key. It keeps what it is sent."""

    def __init__(self, rig, party, trick, port=0):
        self.heard, self.bytes, self._trick, self._guests = [], b"", trick, {}
        with closing(Store(None)) as store:
            store.identity = party
            self._context = PartyKey(store).context
        self._welcome = updates.Welcome(VERSION, "Den", "Ann", "code", 1, b"", party=party)
        self._listener = socket.create_server(("127.0.0.1", port))
        self._listener.setblocking(False)
        self.port = self._listener.getsockname()[1]
        self._responder = Responder(1, "Den", "127.0.0.1", self.port, False, party, lambda: 1)
        rig.raws.append(self)
        rig._sockets.enter_context(closing(self))

    def read(self):
        self._responder.answer(lambda _: True)
        with suppress(BlockingIOError):
            self._guests[self._listener.accept()[0]] = tls.Channel(self._context), frames.request_reader()
        for guest, (channel, reader) in self._guests.items():
            guest.setblocking(False)
            with suppress(OSError, ProtocolError):
                self._serve(guest, channel, reader)

    def _serve(self, guest, channel, reader):
        self.bytes += (data := guest.recv(4096))
        if self._trick == "plays old":
            guest.send(frames.encode(updates.Goodbye("malformed", "A message is over the limit.")))
        elif self._trick != "says nothing":
            self.heard += (requests_ := list(reader.feed(channel.receive(data))))
            guest.send(channel.take())
            if self._trick == "welcomes" and any(isinstance(one, requests.Login) for one in requests_):
                guest.send(channel.seal(frames.encode(self._welcome)))
                guest.shutdown(socket.SHUT_WR)  # To see what a guest gives when it rejoins.

    def close(self):
        for one in (self._listener, self._responder, *self._guests):
            one.close()

    @property
    def secrets(self):
        logins = [one for one in self.heard if isinstance(one, requests.Login)]
        return {secret for one in logins for secret in (one.code, one.password)} - {"", self._welcome.code}


TRICKS = ["listens", "plays old", "welcomes", "says nothing"]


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
    assert (ann.link.state, program.link.ended.reason) == (State.WAITING_FOR_RESTART, "shutdown")
    for _ in range(100):
        rig._now += 6
        rig.run(0.05)
    rig.revive()
    assert (hand(rig, ann), ann.link.state) == (dealt, State.ONLINE)


@pytest.mark.parametrize("trick", TRICKS)
def test_a_false_claim_gets_no_login_and_keeps_nobody_from_the_party(rig, trick):
    ann = window(rig)
    dealt = deal(rig, ann)
    claimant = Claimant(rig, ann.welcome.party, trick)
    rig.kill()
    rig.run(6)
    come_back_elsewhere(rig)
    assert (hand(rig, ann, seconds=6), ann.name) == (dealt, "Ann")
    assert claimant.bytes and not claimant.heard


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize("returns", [True, False])
def test_whoever_gets_the_partys_old_address_gets_no_secret(rig, trick, returns):
    ann = window(rig)
    dealt = deal(rig, ann)
    rig.kill()
    claimant = Claimant(rig, ann.welcome.party, trick, rig.port)
    if returns:
        come_back_elsewhere(rig)
        assert hand(rig, ann, seconds=8) == dealt
    else:
        rig.run(6)
    assert claimant.bytes and not claimant.secrets and PASSWORD.encode() not in claimant.bytes


def test_a_false_party_that_is_picked_from_the_list_gets_no_code(rig):
    ann = window(rig)
    claimant = Claimant(rig, ann.welcome.party, "listens")
    window(rig, code_of(ann), port=claimant.port, password="")
    assert isinstance(claimant.heard[0], requests.Login) and not claimant.secrets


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


def stored_by(release, rig, guest):
    """Leaves the party, and returns the guest's code, as that release had stored them: with no key."""
    guest.link.close(log_out=False)
    rig.kill()
    sql(rig._config.data_dir, "DELETE FROM party_key; UPDATE players SET body = json_remove(body, '$.exposed')")
    rig.revive()
    label = {"1.0.0": "192.168.1.20:2709", "1.1.0": f"{guest.welcome.party}@192.168.1.20:2709"}[release]
    return Kept(label, "ann", guest.welcome.code)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_code_that_was_stored_with_no_key_works_at_any_address_and_after_a_restart(rig, release):
    first = window(rig)
    dealt = deal(rig, first)
    old = stored_by(release, rig, first)
    for _ in range(2):  # The second time as a window that was killed before it could save its new code.
        again = window(rig, old, Kept("0123456789abcdef@192.168.1.20:2709", "ann", "another-party"), password="")
        assert (again.name, again.table.view["hand"]) == ("Ann", dealt)
        rig.kill()
        rig.revive()
        assert hand(rig, again) == dealt
        again.link.close(log_out=False)
        rig.run(0.1)


def test_what_a_false_party_gets_for_such_a_code_is_worth_nothing(rig):
    first = window(rig)
    old = stored_by("1.1.0", rig, first)
    claimant = Claimant(rig, first.welcome.party, "listens")
    window(rig, old, port=claimant.port, password="")
    (given,) = claimant.secrets
    assert rig.raw("Ann", given).all(updates.Refusal) and given != old.code


def test_an_older_server_is_named_with_the_way_round_it(rig):
    claimant = Claimant(rig, "0123456789abcdef", "plays old")
    message = window(rig, port=claimant.port).link.ended.message
    assert "upgrade" in message and f"http://127.0.0.1:{claimant.port}/" in message
    assert PASSWORD.encode() not in claimant.bytes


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
    for request in (requests.Own(rig.owner_key), cup, requests.TakeBreak(True)):
        ann.link.send(request)
    rig.run(0.5)
    rig._server._watch.current = ["10.0.0.77"]
    rig.run(0.5)
    ann.take_news()
    assert (ann.welcome.addresses, bool(ann.cup), ann.desk.on_break) == (["10.0.0.77"], True, True)
