"""The window's side of a hand-over. Its new server is a real process, on loopback."""

import time

import pytest

from netgame.client import take_over
from netgame.client.window import hosting
from netgame.protocol import requests, updates
from netgame.store import files
from netgame.store.database import Store
from tests.client.window.desk import Desk


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "default_folder", lambda: tmp_path / "data")
    monkeypatch.setattr(hosting, "server_arguments", lambda _: ["--port=0", "--telnet-port=0", "--no-discovery"])
    return tmp_path / "data"


@pytest.fixture
def owner(desk, server):
    """Has asked the window, in the middle of a deal."""
    owner = server.client("Owner")
    owner.create("plump", {"turn_seconds": 0})
    desk.join(room="plump")
    desk.run(0.2)
    owner.start()
    for request in (requests.Own(server.owner_key), requests.HandOver("Ann")):
        owner._guest.link.send(request)
    desk.wait(lambda: desk.app.dialog)
    desk.run(1)
    return owner


def in_real_time(desk, condition):
    """The new server has the real clock, so ours must not run ahead of it."""
    desk.wait(lambda: condition() or time.sleep(0.05), seconds=60)


def hears(desk, owner, text):
    heard = []

    def has_heard():
        heard.extend(update.text for update in owner.poll(0) if isinstance(update, updates.Notice))
        return any(text in line for line in heard)

    in_real_time(desk, has_heard)


def test_a_guest_who_agrees_becomes_the_host_and_can_go_on_with_that_party_later(desk, owner, folder):
    Store(folder).close()
    own, view, others = (folder / files.DATABASE).read_bytes(), desk.guest.table.view, owner.view
    assert "Owner is going home" in desk.texts and take_over.unfinished() is None
    desk.click("Take over")
    visit = desk.app.visit
    in_real_time(
        desk, lambda: desk.guest.is_owner and desk.guest.settled and owner.reconnects and owner.poll(0) is not None
    )
    assert (desk.guest.table.view, owner.view, desk.app.dialog) == (view, others, None)
    assert not desk.guest.desk.on_break
    assert owner._guest.link.place == ("127.0.0.1", visit.server.port)
    desk.app.go.title()
    desk.run(1)
    desk.press("h")
    assert "Go on with that party" in desk.texts
    assert (folder / files.DATABASE).read_bytes() == own


def test_a_stray_enter_declines(desk, owner):
    desk.press("enter")
    hears(desk, owner, "Ann said no")


def test_a_party_that_comes_unasked_is_not_stored(desk, owner, server, folder):
    data = server._server._workers._store.pack().data
    desk.guest.link.updates.append((0, updates.PartyPart(0, len(data), data)))
    desk.run(1)
    assert desk.app.visit.hosting.take_over is None and not folder.exists()


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (updates.PartyPart(5, 10, b"12345"), "do not fit"),
        (updates.PartyPart(0, 3, b"12345"), "do not fit"),
        (updates.PartyPart(0, 10, b""), "do not fit"),
        (updates.PartyPart(0, 5, b"12345"), "is damaged"),
    ],
)
def test_a_bad_party_is_declined_with_the_cause_and_leaves_nothing_behind(desk, owner, folder, part, cause):
    desk.click("Take over")
    desk.guest.link.updates.append((0, part))
    hears(desk, owner, cause)
    in_real_time(desk, lambda: not list(folder.glob("*/*")))
    assert not owner.room.paused and desk.app.visit.server is None


def test_a_folder_that_cannot_be_written_is_named_to_the_host(desk, owner, folder):
    folder.touch()
    desk.click("Take over")
    hears(desk, owner, f"Cannot write to the folder {folder}")


def test_a_server_that_cannot_start_leaves_the_party_where_it_is(desk, owner, folder, monkeypatch):
    monkeypatch.setattr(hosting, "server_arguments", lambda _: [f"--port={desk.server._server.port}"])
    desk.click("Take over")
    hears(desk, owner, "is in use")
    in_real_time(desk, lambda: not list(folder.glob("*/*")))


def test_the_owner_is_offered_only_those_who_can_host_and_can_call_it_off(desk, server):
    server.client("Program")
    desk.join()
    desk.app.visit.evening.own(server.owner_key)
    desk.run(1)
    desk.press("f2", "h")
    assert "Nobody here can take over" in desk.texts
    desk.press("enter")
    bo = Desk(server, "Bo").join()
    desk.run(1)
    desk.press("h")
    assert [label for label, _ in desk.app.dialog.choices] == ["Bo", "Cancel"]
    desk.click("Bo")
    bo.run(1)
    assert "Will you take over?" in bo.texts
    desk.run(1)
    desk.click("Call it off")
    bo.run(0.2)
    assert bo.app.dialog is None
    bo.app.close()


def test_a_typed_owner_key_goes_to_no_other_server(desk, server, monkeypatch):
    desk.join()
    desk.app.visit.evening.own(server.owner_key)
    desk.run(0.2)
    sent = []
    monkeypatch.setattr(desk.guest.link, "send", sent.append)
    welcome = desk.guest.welcome
    desk.app.visit.evening.hear(welcome)
    desk.app.visit.evening.hear(updates.Welcome(1, "Den", "Ann", "guessed", welcome.run, b"", party=welcome.party))
    assert sent == [requests.Own(server.owner_key)]
